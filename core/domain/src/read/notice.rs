//! "Since you last looked". It goes by order of arrival, so an old offline edit is still news.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::fold::by_actor;
use crate::sync::Cursor;
use crate::text::{clip, plural};
use crate::{Book, Result, Span};

/// An actor's own edits move its marks only once they are this many, which spares most writes a file.
const OWN_EDITS_TO_REREAD: usize = 16;
const MOST_PROJECTS: usize = 8;

/// What one actor knows. Hosts keep it outside the database, so that a read is never a commit.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Marks {
    /// Up to here it has had a notice. A new actor has none.
    told: Option<Cursor>,
    /// Up to here it has read the changes themselves.
    seen: u64,
    /// Where its last reading of them began, for that reading's further pages.
    reading_from: u64,
    /// The day on which each topic last had a summary.
    topics: BTreeMap<String, String>,
}

impl Book<'_> {
    /// A new actor, or one whose marks are from another log, starts at the end.
    fn settle(&self, marks: &mut Marks) -> Result<Cursor> {
        match marks.told {
            Some(told) if told.fits(self.store)? => Ok(told),
            _ => {
                let end = Cursor::end(self.store)?;
                (marks.told, marks.seen, marks.reading_from) =
                    (Some(end), end.position, end.position);
                Ok(end)
            }
        }
    }

    /// One line on what others have changed, once.
    pub(crate) fn notice(&self, actor: &str, marks: &mut Marks) -> Result<Option<String>> {
        let told = self.settle(marks)?;
        if told.position == self.head.position {
            return Ok(None);
        }
        let events = self
            .store
            .events(Span::Positions(told.position + 1..=self.head.position))?;
        let has_news = events.iter().any(|event| event.stamp.actor != actor);
        if has_news || events.len() >= OWN_EDITS_TO_REREAD {
            marks.told = Some(Cursor::end(self.store)?);
        }
        let mut news = if has_news {
            self.fold(&events, None)
        } else {
            Vec::new()
        };
        news.retain(|run| run.stamp.actor != actor);
        let (count, s, actors) = (
            news.len(),
            plural(news.len()),
            by_actor(news.iter().map(|run| &run.stamp)),
        );
        Ok((count > 0).then(|| {
            tr!(
                self.lang,
                "{count} change{s} in Handler since you last looked ({actors})",
                "前回の確認以降、Handlerで{count}件の変更がありました（{actors}）"
            )
        }))
    }

    /// The positions that `since="last_look"` covers. Its first page counts as having seen them.
    pub(crate) fn last_look(
        &self,
        marks: &mut Marks,
        is_first_page: bool,
    ) -> Result<RangeInclusive<u64>> {
        self.settle(marks)?;
        if is_first_page {
            (marks.reading_from, marks.seen, marks.told) = (
                marks.seen,
                self.head.position,
                Some(Cursor::end(self.store)?),
            );
        }
        Ok(marks.reading_from + 1..=marks.seen)
    }

    /// The notice, and on a topic's first call of the day the goal and situation of its projects.
    pub fn digest(
        &self,
        actor: &str,
        marks: &mut Marks,
        topic: Option<&str>,
        project: Option<&str>,
    ) -> Result<String> {
        let only = project.map(|name| self.project_filter(name)).transpose()?;
        let mut lines: Vec<String> = self.notice(actor, marks)?.into_iter().collect();
        let today = self.today.to_string();
        marks.topics.retain(|_, day| *day == today);
        if topic
            .or(project)
            .is_some_and(|topic| marks.topics.insert(clip(topic, 200), today).is_none())
        {
            let standings = self.standings(14)?;
            let is_active = |standing: &super::report::Standing| {
                let is_moving = self.is_busy(standing)
                    || standing
                        .open
                        .iter()
                        .any(|task| self.clock.days_since(task.touched) < 14);
                standing
                    .open
                    .first()
                    .map_or(!standing.done.is_empty(), |task| {
                        !self.is_archived(task) && (is_moving || !standing.done.is_empty())
                    })
            };
            let mut chosen: Vec<_> = standings
                .into_values()
                .filter(|standing| {
                    only.map_or_else(|| is_active(standing), |id| standing.project == id)
                })
                .collect();
            self.sort_by_busyness(&mut chosen);
            for standing in chosen.iter().take(MOST_PROJECTS) {
                lines.push(format!("■ {}", self.project_name(standing.project)));
                lines.extend(
                    self.goal_line(standing.project)
                        .into_iter()
                        .chain([self.now_line(standing)?])
                        .map(|line| format!("  {line}")),
                );
            }
            let missing = chosen.len().saturating_sub(MOST_PROJECTS);
            lines.extend((missing > 0).then(|| {
                tr!(
                    self.lang,
                    "…{missing} more projects: see status_report",
                    "…他{missing}プロジェクト: status_report を参照"
                )
            }));
        }
        Ok(lines.join("\n"))
    }
}
