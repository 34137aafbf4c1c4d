use std::sync::Arc;

use super::Task;
use crate::log::{Field, Kind, Record};
use crate::store::{decode, encode};
use crate::{Id, Key, Result};

/// Anything that the log describes, as a store keeps it. Cloning is cheap.
#[derive(Clone, Debug)]
pub struct Entity(Shape);

#[derive(Clone, Debug)]
enum Shape {
    Task(Arc<Task>),
    Other(Arc<Record>),
}

impl Entity {
    pub(crate) fn new(record: Record) -> Self {
        let record = Arc::new(record);
        Self(Task::new(&record).map_or(Shape::Other(record), |task| Shape::Task(Arc::new(task))))
    }

    pub fn id(&self) -> Id {
        self.record().id
    }

    pub fn task(&self) -> Option<&Arc<Task>> {
        match &self.0 {
            Shape::Task(task) => Some(task),
            Shape::Other(_) => None,
        }
    }

    pub(crate) fn record(&self) -> &Record {
        self.shared_record()
    }

    pub(crate) fn shared_record(&self) -> &Arc<Record> {
        match &self.0 {
            Shape::Task(task) => &task.record,
            Shape::Other(record) => record,
        }
    }

    /// A project's name, goal and whether it is archived, as this one record has them.
    pub fn project(&self) -> Option<(&str, Option<&str>, bool)> {
        let record = Some(self.record()).filter(|record| record.kind == Kind::Project)?;
        Some((
            record.get(&Field::Name)?,
            record.get(&Field::Goal),
            record.get(&Field::Archived).is_some(),
        ))
    }

    /// The keys to file it under, sorted.
    pub fn keys(&self) -> Vec<Key> {
        let Some(task) = self.task() else {
            return self.project().map(|_| Key::PROJECTS).into_iter().collect();
        };
        let shelf = match task {
            _ if task.deleted => Key::DELETED,
            _ if task.is_milestone() => Key::MILESTONES,
            _ if task.is_open() => Key::OPEN,
            _ => Key::CLOSED,
        };
        let mut keys = vec![shelf, Key::number(task.number)];
        keys.extend(
            task.parent
                .iter()
                .chain(&task.after)
                .chain(&task.record.milestones)
                .copied()
                .map(Key::refers_to),
        );
        keys.extend(
            task.completions
                .iter()
                .flat_map(|completion| Key::completed(completion.at..=completion.at)),
        );
        keys.extend(task.project.filter(|_| !task.deleted).map(Key::in_project));
        crate::sorting::sort_by(&mut keys, Key::cmp);
        keys.dedup();
        keys
    }

    /// All of a task's text, folded for searching.
    pub fn search_text(&self) -> &str {
        self.task().map_or("", |task| task.search_text())
    }

    pub fn encode(&self) -> Result<Vec<u8>> {
        encode(self.record())
    }

    pub fn decode(bytes: &[u8]) -> Result<Self> {
        decode(bytes).map(Self::new)
    }
}
