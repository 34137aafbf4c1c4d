//! Who changed what, and when.

use std::ops::RangeInclusive;

use chrono::NaiveDate;

use super::differences::Difference;
use super::folding::{FoldedRun, Topic, fold, shared_by};
use super::receipts::events_of;
use super::task_differences::{done_earlier, tell_true_dates};
use super::{Book, Scope, visits};
use crate::argument;
use crate::arrange::Arrange;
use crate::env::Source;
use crate::error::Result;
use crate::id::Id;
use crate::log::stored::Origin;
use crate::log::{EntityKind, Event, Field, Op, Property, Splice, Stamp, Via};
use crate::model::Key;
use crate::store::Span;
use crate::strings::normalize;
use crate::time::{DAY, Instant, LAST_INSTANT, When};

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
    /// How many things its one change touched, where they are several.
    pub shared_by: Option<usize>,
    /// What a line of text said in between, and no longer does.
    pub displaced: Vec<String>,
    /// Whether the reader has been shown its passages, as part of the text.
    pub repeats_the_text: bool,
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
    Erased,
    TextEdited {
        splices: Vec<Splice>,
        /// The version before, which has what was cut.
        base: Option<Id>,
    },
    /// A conflict ended with what was shown, or an undo brought it back.
    Settled(Field),
    Unsettled(Field),
    ChangedBack(Field),
    Changed(Vec<Difference>),
}

impl Happening {
    pub fn is_about_many(&self) -> bool {
        matches!(self, Self::Imported { .. } | Self::UndidMany { .. })
    }
}

pub fn page(book: &Book, query: &HistoryQuery) -> Result<HistoryPage> {
    page_since(book, query, query.since.map(When::from))
}

/// `since` stands in for the query's own, which can't hold a time.
pub(crate) fn page_since(
    book: &Book,
    query: &HistoryQuery,
    since: Option<When>,
) -> Result<HistoryPage> {
    let filter = Filter::new(book, query, since)?;
    let (runs, is_total_exact) = filter.enough_runs()?;
    let total = runs.len();
    let shown = runs.into_iter().rev().skip(query.offset).take(query.limit);
    let mut entries: Vec<HistoryEntry> = shown.map(|run| entry(book, run)).collect();
    if filter.focus.is_some() {
        for entry in &mut entries {
            note_others(book, entry)?;
        }
    }
    Ok(HistoryPage {
        recording_since: book.head.recording_since.unwrap_or(book.clock.now),
        entries,
        offset: query.offset,
        total,
        is_total_exact,
        is_focused: filter.focus.is_some(),
        is_news: query.news_for.is_some(),
    })
}

/// One entity's own events don't show that a change, and so its undoing, reaches others too.
fn note_others(book: &Book, entry: &mut HistoryEntry) -> Result<()> {
    let is_told_apart = entry.stamp.via == Via::Import
        || matches!(
            entry.happening,
            Happening::Created | Happening::Linked { .. }
        );
    if let [change] = entry.changes[..]
        && !is_told_apart
    {
        entry.shared_by = shared_by(&events_of(book, &change.receipt())?);
    }
    Ok(())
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
    fn new(book: &'a Book<'a>, query: &'a HistoryQuery, since: Option<When>) -> Result<Self> {
        let focus = query.id.as_deref().map(|id| focus(book, id)).transpose()?;
        Ok(Self {
            book,
            query,
            focus,
            scope: Scope::named(book, query.project.as_deref())?,
            actor: query.actor.as_deref().map(normalize),
            since: since.map_or(0, |when| book.clock.instant(when)),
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
        if let Some((reader, _)) = &self.query.news_for
            && run.stamp.is_from(&self.book.hand_of(reader))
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
    let task = visits::resolve(book, reference).map(|(task, _)| task);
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
    let own_events = |id: Id| book.store.events(Span::Entity(id));
    let asked: Vec<Result<Vec<Event>>> = ids.into_iter().map(own_events).collect();
    asked.into_iter().collect()
}

fn entry(book: &Book, run: FoldedRun) -> HistoryEntry {
    let is_net_change = !run.splices.is_empty() || run.moves.real().next().is_some();
    let settled = run
        .settled
        .clone()
        .filter(|_| !is_net_change && run.changes.len() == 1);
    let happening = match run.topic {
        _ if let Some(field) = settled => {
            if run.stamp.is_by(Op::Undo) {
                Happening::Unsettled(field)
            } else {
                Happening::Settled(field)
            }
        }
        Topic::Created => Happening::Created,
        Topic::Erased => Happening::Erased,
        Topic::Bulk { tasks } if run.stamp.via == Via::Import => Happening::Imported { tasks },
        Topic::Bulk { tasks } => Happening::UndidMany { tasks },
        Topic::Links => {
            let mut tasks: Vec<Id> = run.links.keys().copied().collect();
            tasks.arrange_by_key(|&task| book.number_of(task));
            let (added, removed) = tasks.into_iter().partition(|task| run.links[task].is_in);
            Happening::Linked { added, removed }
        }
        Topic::Field(field) if field == Field::TEXT => Happening::TextEdited {
            splices: run.splices,
            base: run.base,
        },
        Topic::Field(field) if !is_net_change => Happening::ChangedBack(field),
        Topic::Field(_) | Topic::Dates | Topic::Tags | Topic::After | Topic::DaysOff => {
            let mut differences = run.moves.differences();
            if let Ok(Some(task)) = book.task(run.entity) {
                tell_true_dates(&mut differences, &task, run.stamp.at);
                differences.extend(done_earlier(book, &task, &run));
            }
            Happening::Changed(differences)
        }
    };
    HistoryEntry {
        stamp: run.stamp,
        changes: run.changes,
        entity: run.entity,
        kind: run.kind,
        happening,
        shared_by: run.shared_by,
        displaced: run.displaced,
        repeats_the_text: false,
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

/// Entries that share a change, so that taking back one means taking back all.
pub struct Block<'a> {
    /// Oldest first.
    pub entries: Vec<&'a HistoryEntry>,
    /// Oldest first.
    pub changes: Vec<Id>,
}

/// Latest first.
pub fn blocks<'a>(book: &Book, page: &'a HistoryPage) -> Vec<Block<'a>> {
    let mut blocks: Vec<Block> = Vec::new();
    for entry in page.entries.iter().rev() {
        let mut block = Block {
            entries: Vec::new(),
            changes: Vec::new(),
        };
        let shares = |other: &mut Block| entry.changes.iter().any(|id| other.changes.contains(id));
        for earlier in blocks.extract_if(.., shares) {
            block.entries.extend(earlier.entries);
            block.changes.extend(earlier.changes);
        }
        block.entries.push(entry);
        block.changes.extend(&entry.changes);
        blocks.push(block);
    }
    for block in blocks.iter_mut().filter(|block| block.entries.len() > 1) {
        block
            .changes
            .arrange_by_key(|&id| book.store.positions(id..=id).ok());
        block.changes.dedup();
    }
    blocks.reverse();
    blocks
}

/// Everyone who has changed anything, latest first. It reads the whole log.
pub fn actors(book: &Book) -> Result<Vec<String>> {
    let events = book.store.events(Span::Positions(1..=book.head.position))?;
    let mut actors = Vec::new();
    for event in events.iter().rev() {
        if !actors.contains(&event.stamp.actor) {
            actors.push(event.stamp.actor.clone());
        }
    }
    Ok(actors)
}

/// The file of an import. Only the tasks that it made record it.
pub fn imported_file(book: &Book, import: Id) -> Result<Option<String>> {
    let events = events_of(book, &import.receipt())?;
    let makes_a_task = |event: &&Event| event.kind == EntityKind::Task && event.creates();
    let Some(first) = events.iter().find(makes_a_task) else {
        return Ok(None);
    };
    let origin = book
        .task(first.entity)?
        .and_then(|task| task.record.value::<Origin>(Property::Origin));
    Ok(match origin.map(|origin| origin.source) {
        Some(Source::Import { file }) => Some(file),
        _ => None,
    })
}

impl HistoryEntry {
    pub fn is_an_undo(&self) -> bool {
        self.stamp.is_by(Op::Undo)
    }
}
