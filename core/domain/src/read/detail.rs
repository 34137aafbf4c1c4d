//! One task in full, and the scratchpad.

use super::{HistoryQuery, Style};
use crate::log::{Field, Kind, Record};
use crate::model::Origin;
use crate::text::{clip, indent, one_line};
use crate::{Book, Id, Result, Source, Task, Version};

const LATEST_LINES: usize = 5;
const MOST_RELATED: usize = 50;

/// A field that two devices set differently. It stands until the field is next set.
#[derive(Clone, Debug, PartialEq)]
pub struct Conflict {
    /// The field, as commands name it.
    pub field: String,
    pub text: String,
    /// For long text, each version that lost.
    pub other_texts: Vec<String>,
}

impl Book<'_> {
    pub(crate) fn detail(&self, task: &Task) -> Result<String> {
        let lang = self.lang;
        let kind = if task.is_milestone() {
            lang.pick("milestone ", "マイルストーン ")
        } else {
            ""
        };
        let mut lines = vec![format!("{kind}{}", self.line(task, Style::Full)?)];
        if let Some(what) = task.waiting_on.as_ref().filter(|_| task.is_open()) {
            let (since, days) = (
                self.moment(task.waiting_since()),
                self.clock.days_since(task.waiting_since()),
            );
            lines.push(tr!(
                lang,
                "Waiting on: {what} (since {since}, {days}d)",
                "何待ち: {what}（{since}から{days}日）"
            ));
        }
        lines.extend(
            task.done_when
                .as_ref()
                .map(|what| tr!(lang, "Done when: {what}", "完了の条件: {what}")),
        );
        lines.extend(self.relations(task)?);
        if !task.description().is_empty() {
            lines.push(tr!(
                lang,
                "Description:\n{}",
                "説明:\n{}",
                indent(task.description(), "  ")
            ));
        }
        lines.extend(self.conflict_lines(&task.record)?);
        lines.push(tr!(lang, "Origin: {}", "出どころ: {}", self.origin(task)));
        lines.extend(
            self.quote(task)
                .map(|(label, quote)| format!("{label}:\n{}", indent(quote, "  "))),
        );
        let latest = HistoryQuery {
            id: Some(task.id.to_string()),
            limit: LATEST_LINES,
            ..HistoryQuery::default()
        };
        let history = self.history(&latest)?;
        let footer = history
            .footer
            .as_ref()
            .filter(|_| history.has_earlier)
            .map(|cut| cut.replace("offset", "get_history offset"));
        lines.push(tr!(
            lang,
            "History:\n{}",
            "履歴:\n{}",
            indent(&super::History { footer, ..history }.text(), "  ")
        ));
        Ok(lines.join("\n"))
    }

    fn relations(&self, task: &Task) -> Result<Vec<String>> {
        let lang = self.lang;
        let linked = if task.is_milestone() {
            self.linked(task)?
        } else {
            Vec::new()
        };
        let groups = [
            (
                lang.pick("Milestone", "マイルストーン"),
                self.live(task.milestone)?.into_iter().collect(),
                false,
            ),
            (
                lang.pick("Parent", "親タスク"),
                self.parent(task)?.into_iter().collect(),
                false,
            ),
            (
                lang.pick("Subtasks", "サブタスク"),
                self.subtasks(task)?,
                true,
            ),
            (lang.pick("Linked tasks", "紐づくタスク"), linked, true),
            (
                lang.pick("After", "先行タスク"),
                self.prerequisites(task)?,
                false,
            ),
            (
                lang.pick("Blocks", "後続タスク"),
                self.dependents(task)?,
                false,
            ),
        ];
        let mut lines = Vec::new();
        for (name, tasks, has_progress) in groups.into_iter().filter(|group| !group.1.is_empty()) {
            let (done, total) = (
                tasks.iter().filter(|task| !task.is_open()).count(),
                tasks.len(),
            );
            let progress = if has_progress {
                tr!(
                    lang,
                    " ({done} of {total} done)",
                    "（{total}件中{done}件完了）"
                )
            } else {
                String::new()
            };
            let list = self.some(&tasks, MOST_RELATED, "\n  ", &|task| {
                self.line(task, Style::Listed)
            })?;
            lines.push(format!("{name}{progress}:\n  {list}"));
        }
        Ok(lines)
    }

    /// Who made a task, when, and from where.
    pub fn origin(&self, task: &Task) -> String {
        let lang = self.lang;
        let at = self.moment(
            task.record
                .tips(&Field::Number)
                .first()
                .map_or(task.created, |tip| tip.at),
        );
        let Some(Origin { actor, source }) =
            task.record.get(&Field::Origin).and_then(Origin::parse)
        else {
            return at;
        };
        let from = match source {
            Source::Page => tr!(lang, "in the page", "ページで追加"),
            Source::CommandLine => tr!(lang, "on the command line", "コマンドラインで追加"),
            Source::Import { file } => tr!(lang, "imported from {file}", "{file} から取り込み"),
            Source::Assistant {
                client,
                conversation,
                folder,
            } => {
                let conversation = conversation.unwrap_or_else(|| {
                    tr!(
                        lang,
                        "the client gave no conversation id",
                        "会話IDの提供なし"
                    )
                });
                let folder = folder
                    .map(|folder| tr!(lang, "; folder {folder}", "、フォルダ {folder}"))
                    .unwrap_or_default();
                tr!(
                    lang,
                    "through {client}; {conversation}{folder}",
                    "{client} 経由、{conversation}{folder}"
                )
            }
        };
        one_line(&format!("{at} {actor}, {from}"))
    }

    /// The person's words as an assistant reported them, under a label that says so.
    pub fn quote<'t>(&self, task: &'t Task) -> Option<(String, &'t str)> {
        let tip = task.record.tips(&Field::Quote).first()?;
        let actor = clip(&Origin::parse(task.record.get(&Field::Origin)?)?.actor, 60);
        let date = self.date(self.clock.local(tip.at).date);
        Some((
            tr!(
                self.lang,
                "Quote ({date}, reported by {actor})",
                "本人の言葉（{date}、{actor} による報告）"
            ),
            tip.value.as_deref()?,
        ))
    }

    pub fn conflicts(&self, Version(record): &Version) -> Result<Vec<Conflict>> {
        record
            .conflicts()
            .map(|field| self.conflict(record, field))
            .collect()
    }

    fn conflict(&self, record: &Record, field: &Field) -> Result<Conflict> {
        let lang = self.lang;
        let rivals = record.rivals(field);
        let name = match field {
            Field::Tag(tag) => format!("@{}", one_line(tag)),
            Field::After(id) => format!("{} {}", self.field_name(field), self.label_of(*id)?),
            Field::Text if record.kind == Kind::Scratchpad => tr!(lang, "text", "本文"),
            _ => self.field_name(field).to_owned(),
        };
        let (text, other_texts) = if *field == Field::Text {
            let text = tr!(
                lang,
                "Conflict in {name}: another device wrote the version below. Set it to settle this.",
                "{name}が競合しています。別の端末の版は次のとおりです。書き直すと解消します。"
            );
            (
                text,
                rivals
                    .iter()
                    .map(|text| text.unwrap_or_default().to_owned())
                    .collect(),
            )
        } else {
            let shown = self.value(field, record.get(field), Style::Bare)?;
            let others = rivals
                .iter()
                .map(|&rival| self.value(field, rival, Style::Bare))
                .collect::<Result<Vec<_>>>()?
                .join(" / ");
            let text = tr!(
                lang,
                "Conflict in {name}: {shown} is shown; another device set {others}. Set it to settle this.",
                "{name}が競合しています。表示中は {shown}、別の端末では {others} です。設定し直すと解消します。"
            );
            (text, Vec::new())
        };
        Ok(Conflict {
            field: field.to_string(),
            text,
            other_texts,
        })
    }

    pub(super) fn conflict_lines(&self, record: &Record) -> Result<Vec<String>> {
        let mut lines = Vec::new();
        for field in record.conflicts() {
            let conflict = self.conflict(record, field)?;
            lines.push(conflict.text);
            lines.extend(
                conflict
                    .other_texts
                    .iter()
                    .map(|text| indent(if text.is_empty() { "∅" } else { text }, "  ")),
            );
        }
        Ok(lines)
    }

    pub fn settings_text(&self) -> String {
        let crate::Settings {
            name,
            lang,
            calendar,
            fold_minutes,
        } = &self.settings;
        let days_off = calendar
            .days_off
            .range(self.today..)
            .map(|(&date, name)| format!("{} {name}", self.date(date)));
        let values = [
            (Field::Name, name.clone()),
            (Field::Language, lang.tag().to_owned()),
            (Field::Holidays, calendar.holidays.name().to_owned()),
            (
                Field::WeekStart,
                crate::time::weekday_name(calendar.week_start, *lang).to_owned(),
            ),
            (Field::FoldMinutes, fold_minutes.to_string()),
            (
                Field::DayOff(self.today),
                days_off.collect::<Vec<_>>().join(", "),
            ),
        ];
        let lines = values
            .iter()
            .filter(|(_, value)| !value.is_empty())
            .map(|(field, value)| format!("{}: {value}", self.field_name(field)));
        lines.collect::<Vec<_>>().join("\n")
    }

    pub(crate) fn scratchpad_text(&self) -> Result<String> {
        let record = self.record(Id::SCRATCHPAD, Kind::Scratchpad)?;
        let mut lines = vec![match record
            .tips(&Field::Text)
            .first()
            .and_then(|tip| Some((tip.at, tip.value.as_ref()?)))
        {
            Some((at, text)) => tr!(
                self.lang,
                "Scratchpad (edited {}):\n{}",
                "メモ（更新 {}）:\n{}",
                self.moment(at),
                indent(text, "  ")
            ),
            None => tr!(self.lang, "Scratchpad is empty.", "メモは空です。"),
        }];
        lines.extend(self.conflict_lines(&record)?);
        Ok(lines.join("\n"))
    }
}
