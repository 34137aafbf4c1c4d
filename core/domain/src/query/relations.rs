//! Parents and dependencies.
//!
//! Commands refuse cycles, but two devices can each make half of one. Every device then cuts it at
//! the same place: the link that leaves its task with the lowest id.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::Book;
use super::order::{sort_by_number, sort_by_order};
use crate::error::Result;
use crate::field::TaskField;
use crate::id::Id;
use crate::model::{Key, Task};

/// A way in which a task points at others.
#[derive(Clone, Copy)]
pub(crate) enum Relation {
    Parent,
    After,
}

impl Relation {
    pub fn field(self) -> TaskField {
        match self {
            Self::Parent => TaskField::Parent,
            Self::After => TaskField::After,
        }
    }

    pub fn stored_in(self, task: &Task) -> &[Id] {
        match self {
            Self::Parent => task.parent.as_slice(),
            Self::After => &task.after,
        }
    }

    /// Whether it leads from one task to another, through ids no lower than `floor`.
    pub(super) fn leads(self, book: &Book, from: Id, to: Id, floor: Id) -> Result<bool> {
        let mut seen = HashSet::new();
        let mut pending = vec![from];
        while let Some(id) = pending.pop() {
            if id == to {
                return Ok(true);
            }
            if id >= floor
                && seen.insert(id)
                && let Some(task) = book.task(id)?
            {
                pending.extend(self.stored_in(&task));
            }
        }
        Ok(false)
    }

    pub fn would_close_a_cycle(self, book: &Book, from: &Task, to: Id) -> Result<bool> {
        let can_be_reached = to == from.id || !book.find(Key::refers_to(from.id))?.is_empty();
        Ok(can_be_reached && self.leads(book, to, from.id, Id::LOWEST)?)
    }

    pub fn is_cut(self, book: &Book, from: &Task, to: Id) -> Result<bool> {
        let links = |id: Id| {
            let task = book.task(id)?;
            Ok(task.map_or_else(Vec::new, |task| self.stored_in(&task).to_vec()))
        };
        let is_in_cycle = book.cycles.include(self.field(), from.id, to, &links)?;
        Ok(is_in_cycle && self.leads(book, to, from.id, from.id)?)
    }

    fn targets(self, book: &Book, task: &Task) -> Result<Vec<Arc<Task>>> {
        let mut targets = Vec::new();
        for &id in self.stored_in(task) {
            if !self.is_cut(book, task, id)? {
                targets.extend(book.live(Some(id))?);
            }
        }
        sort_by_number(&mut targets);
        Ok(targets)
    }

    /// The tasks that point at this one, deleted ones included.
    fn sources(self, book: &Book, task: &Task) -> Result<Vec<Arc<Task>>> {
        let mut sources = Vec::new();
        for source in book.tasks(Key::refers_to(task.id))? {
            if self.stored_in(&source).contains(&task.id) && !self.is_cut(book, &source, task.id)? {
                sources.push(source);
            }
        }
        Ok(sources)
    }
}

pub fn parent(book: &Book, task: &Task) -> Result<Option<Arc<Task>>> {
    Ok(Relation::Parent.targets(book, task)?.pop())
}

pub fn subtasks(book: &Book, task: &Task) -> Result<Vec<Arc<Task>>> {
    let mut subtasks = Relation::Parent.sources(book, task)?;
    subtasks.retain(|subtask| !subtask.deleted);
    sort_by_order(&mut subtasks);
    Ok(subtasks)
}

/// Subtasks at every depth, deleted ones included.
pub(crate) fn descendants(book: &Book, task: &Task) -> Result<Vec<Arc<Task>>> {
    let mut found = Relation::Parent.sources(book, task)?;
    let mut visited = 0;
    while let Some(next) = found.get(visited) {
        found.extend(Relation::Parent.sources(book, next)?);
        visited += 1;
    }
    Ok(found)
}

/// How many levels of subtasks a task has. Deleted ones count, since they can be restored.
pub(crate) fn levels_below(book: &Book, task: &Task) -> Result<usize> {
    let mut level = Relation::Parent.sources(book, task)?;
    let mut levels = 0;
    while !level.is_empty() {
        levels += 1;
        for subtask in std::mem::take(&mut level) {
            level.extend(Relation::Parent.sources(book, &subtask)?);
        }
    }
    Ok(levels)
}

/// A task in an outline.
pub struct Nested {
    pub task: Arc<Task>,
    pub depth: usize,
}

/// Tasks in their manual order, with subtasks after their parents.
pub fn outline(book: &Book, mut tasks: Vec<Arc<Task>>) -> Result<Vec<Nested>> {
    sort_by_order(&mut tasks);
    let listed: HashSet<Id> = tasks.iter().map(|task| task.id).collect();
    let mut children: HashMap<Id, Vec<Arc<Task>>> = HashMap::new();
    // Both are stacks, so the last task goes in first.
    let mut pending = Vec::new();
    for task in tasks.into_iter().rev() {
        match parent(book, &task)? {
            Some(parent) if listed.contains(&parent.id) => {
                children.entry(parent.id).or_default().push(task);
            }
            _ => pending.push(Nested { task, depth: 0 }),
        }
    }
    let mut outline = Vec::new();
    while let Some(next) = pending.pop() {
        let depth = next.depth + 1;
        for task in children.remove(&next.task.id).unwrap_or_default() {
            pending.push(Nested { task, depth });
        }
        outline.push(next);
    }
    Ok(outline)
}

/// The tasks that this one comes after.
pub fn prerequisites(book: &Book, task: &Task) -> Result<Vec<Arc<Task>>> {
    Relation::After.targets(book, task)
}

/// The prerequisites that are still open.
pub fn blockers(book: &Book, task: &Task) -> Result<Vec<Arc<Task>>> {
    let mut blockers = prerequisites(book, task)?;
    blockers.retain(|blocker| blocker.is_open());
    Ok(blockers)
}

/// The open tasks that come after this one.
pub fn dependents(book: &Book, task: &Task) -> Result<Vec<Arc<Task>>> {
    let mut dependents = Relation::After.sources(book, task)?;
    dependents.retain(|dependent| dependent.is_open());
    Ok(dependents)
}
