//! Who changed what, and when.

use std::ops::RangeInclusive;

use chrono::NaiveDate;

use super::differences::Difference;
use super::folding::{FoldedRun, Topic, fold};
use super::{Book, Scope};
use crate::argument;
use crate::error::Result;
use crate::id::Id;
use crate::log::{EntityKind, Event, Field, Splice, Stamp, Via, text_at};
use crate::model::Key;
use crate::store::Span;
use crate::strings::normalize;
use crate::time::{DAY, Instant, LAST_INSTANT};

/// A log up to this long is read whole, so that a cut can say exactly how much is missing.
const SHORT_LOG: u64 = 3_000;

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

pub struct HistoryPage {
    pub recording_since: Instant,
    /// Latest first.
    pub entries: Vec<HistoryEntry>,
    /// How many later entries were passed over.
    pub offset: usize,
    /// How many entries match: at least so many, unless `is_total_exact`.
    pub total: usize,
    pub is_total_exact: bool,
    /// Whether it is one entity's.
    pub is_focused: bool,
    /// Whether it is what others did since a last look.
    pub is_news: bool,
}

/// One actor's successive edits of one thing.
pub struct HistoryEntry {
    /// Of its last change.
    pub stamp: Stamp,
    /// Oldest first.
    pub changes: Vec<Id>,
    pub entity: Id,
    pub kind: EntityKind,
    pub happening: Happening,
}

pub enum Happening {
    Created,
    /// A whole import, which is about no one entity. Nor is the undoing of a large change.
    Imported {
        tasks: usize,
    },
    UndidMany {
        tasks: usize,
    },
    /// A milestone's tasks, by number.
    Linked {
        added: Vec<Id>,
        removed: Vec<Id>,
    },
    TextEdited(Vec<Splice>),
    Changed(Vec<Difference>),
}

pub fn page(book: &Book, query: &HistoryQuery) -> Result<HistoryPage> {
    let filter = Filter::new(book, query)?;
    let (runs, is_total_exact) = filter.enough_runs()?;
    let total = runs.len();
    let shown = runs.into_iter().rev().skip(query.offset).take(query.limit);
    Ok(HistoryPage {
        recording_since: book.head.recording_since.unwrap_or(book.clock.now),
        entries: shown.map(|run| entry(book, run)).collect(),
        offset: query.offset,
        total,
        is_total_exact,
        is_focused: filter.focus.is_some(),
        is_news: query.news_for.is_some(),
    })
}

struct Filter<'a> {
    book: &'a Book<'a>,
    query: &'a HistoryQuery,
    focus: Option<Id>,
    scope: Scope,
    /// Normalized.
    actor: Option<String>,
    since: Instant,
}

impl<'a> Filter<'a> {
    fn new(book: &'a Book<'a>, query: &'a HistoryQuery) -> Result<Self> {
        let focus = query.id.as_deref().map(|id| focus(book, id)).transpose()?;
        Ok(Self {
            book,
            query,
            focus,
            scope: Scope::named(book, query.project.as_deref())?,
            actor: query.actor.as_deref().map(normalize),
            since: query
                .since
                .map_or(0, |date| book.clock.instant(date.into())),
        })
    }

    /// Enough of the latest runs for the query, and whether those are all.
    fn enough_runs(&self) -> Result<(Vec<FoldedRun>, bool)> {
        let book = self.book;
        if let Some(id) = self.focus {
            return Ok((self.runs(events_about(book, id)?)?, true));
        }
        if let Some((_, positions)) = &self.query.news_for {
            let events = book.store.events(Span::Positions(positions.clone()))?;
            return Ok((self.runs(events)?, true));
        }
        let wanted = self.query.offset.saturating_add(self.query.limit);
        let earliest = self.since.max(book.head.recording_since.unwrap_or(0));
        let mut reach = if book.head.position <= SHORT_LOG {
            LAST_INSTANT
        } else {
            2 * DAY
        };
        loop {
            let from = earliest.max(book.clock.now - reach);
            let runs = self.runs(book.store.events(Span::Time(from..LAST_INSTANT + 1))?)?;
            if from == earliest || runs.len() > wanted {
                return Ok((runs, from == earliest));
            }
            reach *= 4;
        }
    }

    fn runs(&self, mut events: Vec<Event>) -> Result<Vec<FoldedRun>> {
        events.retain(|event| event.stamp.at >= self.since);
        if let Some((_, positions)) = &self.query.news_for {
            events.retain(|event| positions.contains(&event.position));
        }
        let mut runs = Vec::new();
        for run in fold(self.book, &events, self.focus) {
            if self.passes(&run)? {
                runs.push(run);
            }
        }
        Ok(runs)
    }

    fn passes(&self, run: &FoldedRun) -> Result<bool> {
        let actor = &run.stamp.actor;
        if self
            .actor
            .as_ref()
            .is_some_and(|only| normalize(actor) != *only)
        {
            return Ok(false);
        }
        if self
            .query
            .news_for
            .as_ref()
            .is_some_and(|(reader, _)| reader == actor)
        {
            return Ok(false);
        }
        Ok(match self.scope {
            Scope::Everything => true,
            Scope::Project(only) => run.project(self.book)? == Some(only),
        })
    }
}

fn focus(book: &Book, reference: &str) -> Result<Id> {
    if matches!(normalize(reference).as_str(), "scratchpad" | "メモ") {
        return Ok(Id::SCRATCHPAD);
    }
    let task = book.resolve(reference);
    Ok(task.map_err(|error| error.in_argument(argument::ID))?.id)
}

/// An entity's events; for a milestone, also those of every task that was ever linked to it.
fn events_about(book: &Book, id: Id) -> Result<Vec<Event>> {
    let mut ids = vec![id];
    if book.task(id)?.is_some_and(|task| task.is_milestone()) {
        ids.extend(book.tasks(Key::refers_to(id))?.iter().map(|task| task.id));
    }
    Ok(events_of_each(book, ids)?.into_iter().flatten().collect())
}

/// Asks for all before it fails for any, so that a store that loads on demand learns all that it lacks.
pub(super) fn events_of_each(
    book: &Book,
    ids: impl IntoIterator<Item = Id>,
) -> Result<Vec<Vec<Event>>> {
    let events_of = |id: Id| book.store.events(Span::Entity(id));
    let asked: Vec<Result<Vec<Event>>> = ids.into_iter().map(events_of).collect();
    asked.into_iter().collect()
}

fn entry(book: &Book, run: FoldedRun) -> HistoryEntry {
    let happening = match run.topic {
        Topic::Created => Happening::Created,
        Topic::Bulk { tasks } if run.stamp.via == Via::Import => Happening::Imported { tasks },
        Topic::Bulk { tasks } => Happening::UndidMany { tasks },
        Topic::Links => {
            let mut tasks: Vec<Id> = run.links.keys().copied().collect();
            tasks.sort_by_cached_key(|&task| book.number_of(task));
            let (added, removed) = tasks.into_iter().partition(|task| run.links[task].is_in);
            Happening::Linked { added, removed }
        }
        Topic::Field(field) if field == Field::TEXT => Happening::TextEdited(run.splices),
        Topic::Field(_) | Topic::Dates | Topic::Tags | Topic::After | Topic::DaysOff => {
            Happening::Changed(run.moves.differences())
        }
    };
    HistoryEntry {
        stamp: run.stamp,
        changes: run.changes,
        entity: run.entity,
        kind: run.kind,
        happening,
    }
}

/// One of the latest changes, by the first thing that it did.
pub(crate) struct RecentChange {
    pub first: HistoryEntry,
    pub others: usize,
}

pub(crate) fn recent_changes(book: &Book, most: usize) -> Result<Vec<RecentChange>> {
    let mut changes = Vec::new();
    for position in (1..=book.head.position).rev().take(most) {
        let events = book.store.events(Span::Positions(position..=position))?;
        let mut runs = fold(book, &events, None).into_iter();
        if let Some(first) = runs.next() {
            changes.push(RecentChange {
                first: entry(book, first),
                others: runs.len(),
            });
        }
    }
    Ok(changes)
}

/// The change that left each version of the scratchpad, latest first.
pub fn scratchpad_versions(book: &Book) -> Result<Vec<Stamp>> {
    let events = book.store.events(Span::Entity(Id::SCRATCHPAD))?;
    let runs = fold(book, &events, Some(Id::SCRATCHPAD));
    Ok(runs.into_iter().rev().map(|run| run.stamp).collect())
}

pub fn scratchpad_at(book: &Book, change: Id) -> Result<String> {
    let events = book.store.events(Span::Entity(Id::SCRATCHPAD))?;
    Ok(text_at(&events, change).unwrap_or_default())
}
