//! All that is known of one task, and of the scratchpad.

use std::sync::Arc;

use super::conflicts::{self, Disagreement};
use super::history::{self, Happening, HistoryPage, HistoryQuery};
use super::notes::{self, Passage};
use super::{Book, milestones, ownership, relations};
use crate::env::Source;
use crate::error::Result;
use crate::field::TaskField;
use crate::id::Id;
use crate::log::stored::Origin;
use crate::log::{EntityKind, Field, Property, Splice, Stamp};
use crate::model::Task;
use crate::time::Instant;

const LATEST_ENTRIES: usize = 5;

pub struct Detail {
    pub task: Arc<Task>,
    /// The change that set it in progress.
    pub start: Option<Stamp>,
    pub description: Vec<Passage>,
    pub milestone: Option<Arc<Task>>,
    pub parent: Option<Arc<Task>>,
    pub subtasks: Vec<Arc<Task>>,
    /// A milestone's tasks.
    pub linked: Vec<Arc<Task>>,
    pub prerequisites: Vec<Arc<Task>>,
    pub dependents: Vec<Arc<Task>>,
    pub conflicts: Vec<Disagreement>,
    pub birth: Birth,
    pub quote: Option<Quote>,
    pub history: HistoryPage,
}

pub fn detail(book: &Book, task: Arc<Task>) -> Result<Detail> {
    let latest = HistoryQuery {
        id: Some(task.id.to_string()),
        limit: LATEST_ENTRIES,
        ..HistoryQuery::default()
    };
    let mut history = history::page(book, &latest)?;
    for entry in &mut history.entries {
        entry.repeats_the_text = only_adds_to(task.description(), &entry.happening);
    }
    Ok(Detail {
        start: ownership::start(book, &task)?,
        description: notes::passages(book, &task)?,
        milestone: book.live(task.milestone)?,
        parent: relations::parent(book, &task)?,
        subtasks: relations::subtasks(book, &task)?,
        linked: milestones::linked(book, &task)?,
        prerequisites: relations::prerequisites(book, &task)?,
        dependents: relations::dependents(book, &task)?,
        conflicts: conflicts::in_record(&task.record),
        birth: birth(&task),
        quote: quote(&task),
        history,
        task,
    })
}

/// Whether all that an edit did can still be read in a text.
fn only_adds_to(text: &str, happening: &Happening) -> bool {
    let is_there = |splice: &Splice| splice.cut.is_empty() && text.contains(splice.put.trim());
    matches!(happening, Happening::TextEdited { splices, .. } if splices.iter().all(is_there))
}

/// When a task was made, and by whom if that can be read.
pub struct Birth {
    pub at: Instant,
    pub maker: Option<Maker>,
}

pub struct Maker {
    pub actor: String,
    pub source: Source,
}

pub fn birth(task: &Task) -> Birth {
    let numbered = task.record.winner(Property::Number);
    let origin = task.record.value::<Origin>(Property::Origin);
    Birth {
        at: numbered.map_or(task.created, |tip| tip.at),
        maker: origin.map(|Origin { actor, source }| Maker { actor, source }),
    }
}

/// The person's words that led to a task, as an assistant reported them.
pub struct Quote {
    pub at: Instant,
    pub reporter: String,
    pub words: String,
}

pub fn quote(task: &Task) -> Option<Quote> {
    let tip = task.record.winner(TaskField::Quote)?;
    Some(Quote {
        at: tip.at,
        words: tip.value.clone()?,
        reporter: birth(task).maker?.actor,
    })
}

pub struct Scratchpad {
    /// `None` while it is empty.
    pub text: Option<String>,
    pub edited: Instant,
    /// Whether it has text from a device that an erasure had not reached.
    pub crosses_erasure: bool,
    pub conflicts: Vec<Disagreement>,
}

pub fn scratchpad(book: &Book) -> Result<Scratchpad> {
    let record = book.record(Id::SCRATCHPAD, EntityKind::Scratchpad)?;
    Ok(Scratchpad {
        text: record.value(Field::TEXT),
        edited: record.winner(Field::TEXT).map_or(0, |tip| tip.at),
        crosses_erasure: record.crosses_erasure,
        conflicts: conflicts::in_record(&record),
    })
}
