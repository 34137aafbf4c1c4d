//! Changes in words. A write's reply, history and conflicts all use them.

use std::collections::BTreeMap;

use super::Style;
use crate::log::{Field, Kind, Splice};
use crate::model::{Occurrence, UNDONE};
use crate::text::clip;
use crate::time::{Series, When};
use crate::{Book, Id, Priority, Result, Status};

const VALUE_CHARS: usize = 80;
const MOST_MEMBERS: usize = 20;

/// A field's way from one stored value to another.
#[derive(Clone, Debug, Default)]
pub(crate) struct Move {
    pub from: Option<String>,
    pub to: Option<String>,
}

pub(crate) type Moves = BTreeMap<Field, Move>;

impl Book<'_> {
    /// A phrase for each field that moved, and for each set. `style` is that of new dates.
    pub(crate) fn describe(&self, moves: &Moves, style: Style) -> Result<Vec<String>> {
        let mut parts = Vec::new();
        let mut sets: Vec<(&str, Vec<(bool, String)>)> = Vec::new();
        for (field, step) in moves
            .iter()
            .filter(|(field, step)| step.from != step.to && !field.is_bookkeeping())
        {
            let member = match field {
                Field::Tag(tag) => clip(tag, VALUE_CHARS),
                Field::After(id) => self.label_of(*id)?,
                Field::DayOff(date) => self.date(*date),
                _ => {
                    parts.push(self.describe_move(field, step, style)?);
                    continue;
                }
            };
            match sets
                .last_mut()
                .filter(|set| set.0 == self.field_name(field))
            {
                Some((_, members)) => members.push((step.to.is_some(), member)),
                None => sets.push((self.field_name(field), vec![(step.to.is_some(), member)])),
            }
        }
        parts.extend(
            sets.into_iter()
                .map(|(name, members)| format!("{name} {}", self.signed(&members))),
        );
        Ok(parts)
    }

    /// `+a,b −c`.
    pub(super) fn signed(&self, members: &[(bool, String)]) -> String {
        let side = |(sign, added): (char, bool)| {
            let names: Vec<&str> = members
                .iter()
                .filter(|member| member.0 == added)
                .map(|member| member.1.as_str())
                .collect();
            let shown = &names[..names.len().min(MOST_MEMBERS)];
            (!names.is_empty()).then(|| {
                format!(
                    "{sign}{}{}",
                    shown.join(","),
                    self.and_more(names.len() - shown.len())
                )
            })
        };
        [('+', true), ('−', false)]
            .into_iter()
            .filter_map(side)
            .collect::<Vec<_>>()
            .join(" ")
    }

    fn describe_move(
        &self,
        field: &Field,
        Move { from, to }: &Move,
        style: Style,
    ) -> Result<String> {
        let (lang, name) = (self.lang, self.field_name(field));
        Ok(match (field, to.as_deref()) {
            (Field::Deleted, Some(UNDONE)) => tr!(lang, "removed", "追加を取り消し"),
            (Field::Deleted, Some(_)) => tr!(lang, "deleted", "削除"),
            (Field::Deleted, None) => tr!(lang, "restored", "復元"),
            (Field::Archived, Some(_)) => tr!(lang, "archived", "アーカイブ"),
            (Field::Archived, None) => tr!(lang, "unarchived", "アーカイブ解除"),
            (Field::Done(date), Some(done)) => {
                let (date, next) = (
                    self.date(*date),
                    Occurrence::next_in(done)
                        .map(|next| self.when(next.into(), style))
                        .unwrap_or_default(),
                );
                tr!(
                    lang,
                    "done for {date}, next {next}",
                    "{date}の分を完了、次回 {next}"
                )
            }
            (Field::Done(date), None) => tr!(
                lang,
                "not done for {}",
                "{}の分を未完了に",
                self.date(*date)
            ),
            (Field::WaitingOn | Field::DoneWhen | Field::Goal, Some(to)) if from.is_none() => {
                format!("{name} {}", self.value(field, Some(to), style)?)
            }
            (_, to) => {
                let (from, to) = (
                    self.value(field, from.as_deref(), Style::Bare)?,
                    self.value(field, to, style)?,
                );
                format!("{name} {from}→{to}")
            }
        })
    }

    /// `description changed (+131 chars)`.
    pub(crate) fn describe_text(&self, name: &str, splices: &[Splice]) -> String {
        let count = |part: fn(&Splice) -> &str| {
            splices
                .iter()
                .map(|splice| part(splice).chars().count())
                .sum::<usize>()
        };
        let sizes = [
            ('+', count(|splice| &splice.put)),
            ('−', count(|splice| &splice.cut)),
        ];
        let sizes = sizes
            .iter()
            .filter(|size| size.1 > 0)
            .map(|(sign, count)| tr!(self.lang, "{sign}{count}", "{sign}{count}字"));
        match sizes.collect::<Vec<_>>().join(" ").as_str() {
            "" => tr!(self.lang, "{name} conflict settled", "{name}の競合を解消"),
            sizes => tr!(
                self.lang,
                "{name} changed ({sizes} chars)",
                "{name}を変更（{sizes}）"
            ),
        }
    }

    pub(super) fn value(
        &self,
        field: &Field,
        stored: Option<&str>,
        style: Style,
    ) -> Result<String> {
        let lang = self.lang;
        let none = || tr!(lang, "none", "なし");
        Ok(match (field, stored) {
            (Field::Status, _) => Status::from_stored(stored).label(lang).to_owned(),
            (Field::Priority, _) => format!("P{}", Priority::from_stored(stored).level()),
            (Field::DueOf(date), None) => self.when((*date).into(), style),
            (Field::StartOf(_), None) => tr!(lang, "usual", "通常"),
            (_, None) => none(),
            (Field::Start | Field::Due | Field::StartOf(_) | Field::DueOf(_), Some(when)) => {
                When::from_iso(when).map_or_else(none, |when| self.when(when, style))
            }
            (Field::Repeat, Some(series)) => {
                Series::parse(series).map_or_else(none, |series| series.rule.text(lang))
            }
            (Field::Project, Some(id)) => clip(self.project_name(Id::parse(id)), VALUE_CHARS),
            (Field::Parent | Field::Milestone, Some(id)) => {
                Id::parse(id).map_or_else(|| Ok(none()), |id| self.label_of(id))?
            }
            (Field::Tag(_) | Field::After(_) | Field::Deleted | Field::Archived, Some(_)) => {
                tr!(lang, "yes", "あり")
            }
            (
                Field::Title | Field::Name | Field::WaitingOn | Field::DoneWhen | Field::Goal,
                Some(text),
            ) => {
                tr!(lang, "\"{}\"", "「{}」", clip(text, VALUE_CHARS))
            }
            (_, Some(text)) => clip(text, VALUE_CHARS),
        })
    }

    pub(crate) fn field_name(&self, field: &Field) -> &'static str {
        let (en, ja) = match field {
            Field::Title => ("title", "タイトル"),
            Field::Name => ("name", "名前"),
            Field::Status | Field::Done(_) | Field::Closed => ("status", "状態"),
            Field::Priority => ("priority", "優先度"),
            Field::Start | Field::StartOf(_) => ("start", "開始"),
            Field::Due | Field::DueOf(_) => ("due", "期限"),
            Field::Repeat => ("repeat", "繰り返し"),
            Field::Project => ("project", "プロジェクト"),
            Field::Parent => ("parent", "親タスク"),
            Field::Milestone => ("milestone", "マイルストーン"),
            Field::Tag(_) => ("tags", "タグ"),
            Field::After(_) => ("after", "先行タスク"),
            Field::WaitingOn => ("waiting on", "何待ち"),
            Field::DoneWhen => ("done when", "完了の条件"),
            Field::Text => ("description", "説明"),
            Field::Deleted => ("deleted", "削除"),
            Field::Goal => ("goal", "目標"),
            Field::Archived => ("archived", "アーカイブ"),
            Field::Language => ("language", "言語"),
            Field::Holidays => ("holidays", "祝日"),
            Field::WeekStart => ("week start", "週の始まり"),
            Field::FoldMinutes => ("fold minutes", "履歴をまとめる分数"),
            Field::DayOff(_) => ("days off", "休みの日"),
            Field::Order => ("order", "並び順"),
            Field::Number | Field::Origin | Field::Quote | Field::Created | Field::ImportKey => {
                ("origin", "出どころ")
            }
        };
        self.lang.pick(en, ja)
    }

    /// What a line of history is about.
    pub(crate) fn subject(&self, id: Id, kind: Kind) -> Result<String> {
        let lang = self.lang;
        let task = || {
            self.task(id)?.map_or_else(
                || Ok(tr!(lang, "(a task not yet synced)", "（未同期のタスク）")),
                |task| self.mention(&task),
            )
        };
        Ok(match kind {
            Kind::Task => task()?,
            Kind::Milestone => tr!(lang, "milestone {}", "マイルストーン {}", task()?),
            Kind::Project => {
                let name = self.projects.get(id).map_or(
                    lang.pick("(removed)", "（取り消し済み）"),
                    |project| &project.name,
                );
                tr!(
                    lang,
                    "project {}",
                    "プロジェクト {}",
                    clip(name, VALUE_CHARS)
                )
            }
            Kind::Scratchpad => tr!(lang, "scratchpad", "メモ"),
            Kind::Settings => tr!(lang, "settings", "設定"),
        })
    }

    pub(super) fn label_of(&self, id: Id) -> Result<String> {
        self.task(id)?
            .map_or_else(|| Ok("#?".to_owned()), |task| self.label(&task))
    }
}
