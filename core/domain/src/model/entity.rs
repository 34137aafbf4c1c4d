use std::sync::Arc;

use super::{Key, Task};
use crate::arrange::Arrange;
use crate::error::Result;
use crate::id::Id;
use crate::log::{EntityKind, Property, Record, cache};
use crate::strings::normalize_for_search;
use crate::time::{Calendar, Clock, When};

/// Anything that the log describes, as a store keeps it. Cloning is cheap.
#[derive(Clone, Debug)]
pub struct Entity(Content);

#[derive(Clone, Debug)]
enum Content {
    Task(Arc<Task>),
    Other(Arc<Record>),
}

impl Entity {
    pub(crate) fn new(record: Record) -> Self {
        let record = Arc::new(record);
        match Task::new(&record) {
            Some(task) => Self(Content::Task(Arc::new(task))),
            None => Self(Content::Other(record)),
        }
    }

    pub fn id(&self) -> Id {
        self.record().id
    }

    pub fn task(&self) -> Option<&Arc<Task>> {
        match &self.0 {
            Content::Task(task) => Some(task),
            Content::Other(_) => None,
        }
    }

    /// As time has left it: an appointment is over, or has moved on to its next occurrence.
    pub(crate) fn seen_at(self, now: When, clock: &Clock, calendar: &Calendar) -> Self {
        match self
            .task()
            .and_then(|task| task.as_of(now, clock, calendar))
        {
            Some(task) => Self(Content::Task(Arc::new(task))),
            None => self,
        }
    }

    pub(crate) fn record(&self) -> &Arc<Record> {
        match &self.0 {
            Content::Task(task) => &task.record,
            Content::Other(record) => record,
        }
    }

    /// A project's name, goal and whether it is archived, as this one record has them.
    pub fn project(&self) -> Option<(&str, Option<&str>, bool)> {
        let record = self.record();
        if record.kind != EntityKind::Project {
            return None;
        }
        let name = record.words(Property::Name)?;
        Some((
            name,
            record.words(Property::Goal),
            record.has(Property::Archived),
        ))
    }

    /// The keys to file it under, sorted.
    pub fn keys(&self) -> Vec<Key> {
        match self.task() {
            Some(task) => keys_of(task),
            None => self.shelf().into_iter().collect(),
        }
    }

    /// The one of its keys that says what it is.
    pub(crate) fn shelf(&self) -> Option<Key> {
        match self.task() {
            Some(task) => Some(shelf_of(task)),
            None if self.project().is_some() => Some(Key::PROJECTS),
            None => self.record().has(Property::Erased).then_some(Key::ERASED),
        }
    }

    /// All of a task's text, normalized for searching.
    pub fn search_text(&self) -> &str {
        self.task().map_or("", |task| task.search_text())
    }

    pub fn encode(&self) -> Result<Vec<u8>> {
        cache::encode(self.record())
    }

    pub fn decode(bytes: &[u8]) -> Result<Self> {
        cache::decode(bytes).map(Self::new)
    }
}

fn shelf_of(task: &Task) -> Key {
    if task.is_erased() {
        Key::ERASED
    } else if task.deleted {
        Key::DELETED
    } else if task.is_milestone() {
        Key::MILESTONES
    } else if task.is_open() {
        Key::OPEN
    } else {
        Key::CLOSED
    }
}

fn is_timed(task: &Task) -> bool {
    let usual_due = task
        .occurrence
        .as_ref()
        .map(|occurrence| occurrence.series.due);
    let mut dates = [task.due, task.plan, usual_due].into_iter().flatten();
    task.remind.is_some()
        || task.record.has(Property::Snoozed)
        || dates.any(|when| when.time.is_some())
}

fn keys_of(task: &Task) -> Vec<Key> {
    let mut keys = vec![shelf_of(task), Key::number(task.number)];
    for &other in task
        .parent
        .iter()
        .chain(&task.after)
        .chain(&task.record.milestones)
    {
        keys.push(Key::refers_to(other));
    }
    if task.is_open() && !task.is_milestone() {
        keys.push(Key::titled(&normalize_for_search(&task.title)));
    }
    if task.is_open() && is_timed(task) {
        keys.push(Key::TIMED);
    }
    for completion in &task.completions {
        keys.push(Key::completed_at(completion.at));
    }
    if let Some(project) = task.project
        && !task.deleted
    {
        keys.push(Key::in_project(project));
    }
    keys.arrange_by(Ord::cmp);
    keys.dedup();
    keys
}
