//! Who changed what, and when.

use std::ops::RangeInclusive;

use chrono::NaiveDate;

use super::fold::{Run, Topic};
use super::{LIST_CHARS, Move, Style, fitting};
use crate::log::{Field, Kind, Splice, Via, text_at};
use crate::sorting::sort_by_key;
use crate::text::{clip, fold, indent, plural};
use crate::time::{DAY, Instant, LAST_INSTANT};
use crate::{Book, Event, Id, Key, Result, Span};

/// A log up to this long is read whole, so that a cut can say exactly how much is missing.
const SHORT_LOG: u64 = 3_000;
const PASSAGE_CHARS: usize = 400;
const MOST_PASSAGES: usize = 6;
const MOST_RECEIPTS: usize = 3;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct HistoryQuery {
    /// A task, a milestone or `scratchpad`.
    pub id: Option<String>,
    pub project: Option<String>,
    pub actor: Option<String>,
    pub since: Option<NaiveDate>,
    /// Only what arrived at these positions, leaving out what this actor did.
    pub news_for: Option<(String, RangeInclusive<u64>)>,
    pub limit: usize,
    /// How many of the latest lines to pass over.
    pub offset: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub struct History {
    pub heading: String,
    /// Oldest first.
    pub lines: Vec<HistoryLine>,
    /// Says what was cut, or that there is nothing.
    pub footer: Option<String>,
    pub has_earlier: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct HistoryLine {
    pub text: String,
    pub actor: String,
    /// The changes that it folds, oldest first.
    pub receipts: Vec<String>,
}

impl History {
    pub fn text(&self) -> String {
        let lines = self.lines.iter().map(|line| line.text.as_str());
        [self.heading.as_str()]
            .into_iter()
            .chain(lines)
            .chain(self.footer.as_deref())
            .collect::<Vec<_>>()
            .join("\n")
    }
}

impl Book<'_> {
    pub fn history(&self, query: &HistoryQuery) -> Result<History> {
        let lang = self.lang;
        let focus = match query.id.as_deref() {
            Some(id) if matches!(fold(id).as_str(), "scratchpad" | "メモ") => {
                Some(Id::SCRATCHPAD)
            }
            Some(id) => Some(self.resolve(id).map_err(|error| error.about("id"))?.id),
            None => None,
        };
        let (runs, is_whole) = self.matching_runs(query, focus)?;
        let page = runs.iter().rev().skip(query.offset).take(query.limit);
        let mut lines = page
            .map(|run| self.history_line(run, focus.is_some()))
            .collect::<Result<Vec<_>>>()?;
        lines.truncate(fitting(lines.iter().map(|line| &line.text), LIST_CHARS));
        lines.reverse();

        let offset = query.offset.saturating_add(lines.len());
        let earlier = runs.len().saturating_sub(offset);
        let footer = match earlier {
            0 if lines.is_empty() && query.news_for.is_some() => Some(tr!(
                lang,
                "No changes by others since you last looked.",
                "前回の確認以降、他からの変更はありません。"
            )),
            0 if lines.is_empty() => {
                Some(tr!(lang, "No changes match.", "該当する変更はありません。"))
            }
            0 => None,
            _ if is_whole => Some(tr!(
                lang,
                "…{earlier} more, earlier: offset={offset}",
                "…これより前に他{earlier}件: offset={offset}"
            )),
            _ => Some(tr!(
                lang,
                "…{earlier} more at least, earlier: offset={offset}",
                "…これより前に他{earlier}件以上: offset={offset}"
            )),
        };
        Ok(History {
            heading: self.recording_since(),
            lines,
            footer,
            has_earlier: earlier > 0,
        })
    }

    fn recording_since(&self) -> String {
        let since = self
            .clock
            .local(self.head.recording_since.unwrap_or(self.clock.now))
            .spaced();
        tr!(
            self.lang,
            "Recording since {since} (nothing earlier was recorded)",
            "記録開始 {since}（これより前の記録はありません）"
        )
    }

    /// Enough of the latest lines for the query, and whether those are all.
    fn matching_runs(&self, query: &HistoryQuery, focus: Option<Id>) -> Result<(Vec<Run>, bool)> {
        let project = query
            .project
            .as_deref()
            .map(|name| self.project_filter(name))
            .transpose()?;
        let actor = query.actor.as_deref().map(fold);
        let since = query
            .since
            .map_or(0, |date| self.clock.instant(date.into()));
        let matching = |mut events: Vec<Event>| -> Result<Vec<Run>> {
            events.retain(|event| {
                event.stamp.at >= since
                    && query
                        .news_for
                        .as_ref()
                        .is_none_or(|(_, at)| at.contains(&event.position))
            });
            let mut runs = Vec::new();
            for run in self.fold(&events, focus) {
                if actor
                    .as_ref()
                    .is_none_or(|actor| fold(&run.stamp.actor) == *actor)
                    && query
                        .news_for
                        .as_ref()
                        .is_none_or(|(reader, _)| run.stamp.actor != *reader)
                    && (project.is_none() || self.project_of_run(&run)? == project)
                {
                    runs.push(run);
                }
            }
            Ok(runs)
        };
        match (focus, &query.news_for) {
            (Some(id), _) => return Ok((matching(self.events_about(id)?)?, true)),
            (None, Some((_, positions))) => {
                return Ok((
                    matching(self.store.events(Span::Positions(positions.clone()))?)?,
                    true,
                ));
            }
            (None, None) => {}
        }
        let earliest = since.max(self.head.recording_since.unwrap_or(0));
        let mut reach = if self.head.position <= SHORT_LOG {
            LAST_INSTANT
        } else {
            2 * DAY
        };
        loop {
            let from = earliest.max(self.clock.now - reach);
            let runs = matching(self.store.events(Span::Time(from..LAST_INSTANT + 1))?)?;
            if from == earliest || runs.len() > query.offset.saturating_add(query.limit) {
                return Ok((runs, from == earliest));
            }
            reach *= 4;
        }
    }

    /// An entity's events; for a milestone, also those of every task that was ever linked to it.
    fn events_about(&self, id: Id) -> Result<Vec<Event>> {
        let mut ids = vec![id];
        if self.task(id)?.is_some_and(|task| task.is_milestone()) {
            ids.extend(self.tasks(Key::refers_to(id))?.iter().map(|task| task.id));
        }
        Ok(self.events_of_each(ids)?.concat())
    }

    /// Asks for all before it fails for any, so that a store that loads on demand learns all that it lacks.
    pub(super) fn events_of_each(
        &self,
        ids: impl IntoIterator<Item = Id>,
    ) -> Result<Vec<Vec<Event>>> {
        let asked: Vec<_> = ids
            .into_iter()
            .map(|id| self.store.events(Span::Entity(id)))
            .collect();
        asked.into_iter().collect()
    }

    /// `Some(None)` is a task without a project; `None` is no task at all.
    pub(super) fn project_of_run(&self, run: &Run) -> Result<Option<Option<Id>>> {
        Ok(match run.kind {
            Kind::Project => self
                .projects
                .get(run.entity)
                .map(|project| Some(project.id)),
            _ => self.task(run.entity)?.map(|task| self.project_id(&task)),
        })
    }

    fn history_line(&self, run: &Run, in_detail: bool) -> Result<HistoryLine> {
        let (lang, stamp) = (self.lang, &run.stamp);
        let via = match stamp.via {
            Via::Page => lang.pick("page", "ページ"),
            Via::Ai => "AI",
            Via::CommandLine => lang.pick("command line", "コマンドライン"),
            Via::Import => lang.pick("import", "取り込み"),
            Via::Other => lang.pick("other", "その他"),
        };
        let mut text = format!(
            "{} {} ({via})  {}",
            self.moment(stamp.at),
            stamp.actor,
            self.what_happened(run)?
        );
        let receipts: Vec<String> = run.changes.iter().map(|change| change.receipt()).collect();
        if in_detail {
            let latest = &receipts[receipts.len().saturating_sub(MOST_RECEIPTS)..];
            text.extend(latest.iter().map(|receipt| format!(" [r:{receipt}]")));
            text += &self.and_more(receipts.len() - latest.len());
            text += &self.passages(&run.splices);
        }
        Ok(HistoryLine {
            text,
            actor: stamp.actor.clone(),
            receipts,
        })
    }

    fn what_happened(&self, run: &Run) -> Result<String> {
        let lang = self.lang;
        let what = match &run.topic {
            &Topic::Import(count) if run.stamp.via == Via::Import => {
                let s = plural(count);
                return Ok(tr!(
                    lang,
                    "imported {count} task{s}",
                    "タスク{count}件を取り込み"
                ));
            }
            Topic::Import(count) => {
                return Ok(tr!(
                    lang,
                    "undid a change to {count} tasks",
                    "タスク{count}件への変更を取り消し"
                ));
            }
            Topic::Created if run.stamp.via == Via::Import => tr!(lang, "imported", "取り込み"),
            Topic::Created => tr!(lang, "created", "作成"),
            Topic::Field(Field::Text) if run.kind == Kind::Scratchpad => {
                self.describe_text(lang.pick("text", "本文"), &run.splices)
            }
            Topic::Field(Field::Text) => {
                self.describe_text(self.field_name(&Field::Text), &run.splices)
            }
            Topic::Links => {
                let mut linked: Vec<_> = run.moves.iter().collect();
                let task = |field: &Field| {
                    if let Field::After(id) = field {
                        *id
                    } else {
                        run.entity
                    }
                };
                sort_by_key(&mut linked, |(field, _)| self.number_of(task(field)));
                let member = |(field, step): &(&Field, &Move)| {
                    Ok((step.to.is_some(), self.label_of(task(field))?))
                };
                let members = linked.iter().map(member).collect::<Result<Vec<_>>>()?;
                tr!(
                    lang,
                    "linked tasks {}",
                    "紐づくタスク {}",
                    self.signed(&members)
                )
            }
            _ => self.describe(&run.moves, Style::Bare)?.join(", "),
        };
        Ok(format!("{}  {what}", self.subject(run.entity, run.kind)?))
    }

    /// What was removed and added, a line each.
    fn passages(&self, splices: &[Splice]) -> String {
        let mut text = String::new();
        for splice in splices.iter().take(MOST_PASSAGES) {
            for (sign, passage) in [("  − ", &splice.cut), ("  + ", &splice.put)] {
                let passage = passage.trim_matches('\n');
                let end = passage
                    .char_indices()
                    .nth(PASSAGE_CHARS)
                    .map_or(passage.len(), |(end, _)| end);
                text.extend(
                    (!passage.trim().is_empty())
                        .then(|| format!("\n{}", indent(&passage[..end], sign))),
                );
                let missing = passage[end..].chars().count();
                text.extend(
                    (missing > 0)
                        .then(|| tr!(self.lang, "… ({missing} more chars)", "…（他{missing}字）")),
                );
            }
        }
        text.extend(
            (splices.len() > MOST_PASSAGES)
                .then(|| format!("\n {}", self.and_more(splices.len() - MOST_PASSAGES))),
        );
        text
    }

    /// The latest changes, for someone who has to name one.
    pub(crate) fn recent_receipts(&self) -> Result<String> {
        let mut text = String::new();
        for position in (1..=self.head.position).rev().take(5) {
            let runs = self.fold(
                &self.store.events(Span::Positions(position..=position))?,
                None,
            );
            if let Some(run) = runs.first() {
                let line = clip(&self.history_line(run, false)?.text, 160);
                text += &format!(
                    "\n  {} {line}{}",
                    run.stamp.id.receipt(),
                    self.and_more(runs.len() - 1)
                );
            }
        }
        Ok(match text.as_str() {
            "" => tr!(
                self.lang,
                "Nothing has been changed yet.",
                "まだ変更はありません。"
            ),
            _ => tr!(self.lang, "Recent receipts:{text}", "最近の変更:{text}"),
        })
    }

    /// The scratchpad's versions, latest first: each with its time and actor, and the change that left it.
    pub fn scratchpad_versions(&self) -> Result<Vec<(Instant, String, Id)>> {
        let runs = self.fold(
            &self.store.events(Span::Entity(Id::SCRATCHPAD))?,
            Some(Id::SCRATCHPAD),
        );
        Ok(runs
            .into_iter()
            .rev()
            .map(|run| (run.stamp.at, run.stamp.actor, run.stamp.id))
            .collect())
    }

    pub fn scratchpad_at(&self, change: Id) -> Result<String> {
        Ok(text_at(&self.store.events(Span::Entity(Id::SCRATCHPAD))?, change).unwrap_or_default())
    }
}
