//! Milestones, their tasks, and how one is named.

use std::sync::Arc;

use super::Book;
use super::order::sort_by_urgency;
use crate::error::Result;
use crate::field::{Status, TaskField};
use crate::id::Id;
use crate::model::{Key, Task};
use crate::strings::{clip, normalize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    pub done: usize,
    pub total: usize,
}

impl Progress {
    pub fn of(tasks: &[Arc<Task>]) -> Self {
        Self {
            done: tasks.iter().filter(|task| !task.is_open()).count(),
            total: tasks.len(),
        }
    }
}

/// Soonest first.
pub fn all(book: &Book) -> Result<Vec<Arc<Task>>> {
    let mut milestones = book.tasks(Key::MILESTONES)?;
    sort_by_urgency(&mut milestones);
    Ok(milestones)
}

/// A milestone's tasks, without the deleted and the dropped.
pub fn linked(book: &Book, milestone: &Task) -> Result<Vec<Arc<Task>>> {
    let mut linked = book.tasks(Key::refers_to(milestone.id))?;
    linked.retain(|task| {
        task.milestone == Some(milestone.id) && !task.deleted && task.status != Status::Dropped
    });
    Ok(linked)
}

pub fn progress(book: &Book, milestone: &Task) -> Result<Progress> {
    Ok(Progress::of(&linked(book, milestone)?))
}

/// Without the repeats, which never end, and the appointments that are over, which nobody did.
pub(super) fn progress_of_work(book: &Book, milestone: &Task) -> Result<Progress> {
    let mut tasks = linked(book, milestone)?;
    tasks.retain(|task| task.occurrence.is_none() && !task.is_past());
    Ok(Progress::of(&tasks))
}

/// Those that have a name, in any project.
pub(crate) fn namesakes(book: &Book, name: &str) -> Result<Vec<Arc<Task>>> {
    let wanted = normalize(name);
    let mut named = book.tasks(Key::MILESTONES)?;
    named.retain(|milestone| normalize(&milestone.title) == wanted);
    Ok(named)
}

/// The milestone with this name or number. A name that several share means the one in `project`, and there the open one.
pub(crate) fn find(book: &Book, reference: &str, project: Option<Id>) -> Result<Option<Arc<Task>>> {
    let mut named = namesakes(book, reference)?;
    let is_in_project = |milestone: &Arc<Task>| book.project_id(milestone) == project;
    if named.iter().any(is_in_project) {
        named.retain(is_in_project);
        if named.iter().any(|milestone| milestone.is_open()) {
            named.retain(|milestone| milestone.is_open());
        }
    }
    if named.len() > 1 {
        let names = book.names(&named)?;
        refuse!(
            Ambiguous in TaskField::Milestone,
            "several have that name. Give the number of one: {names}",
            "同じ名前が複数あります。番号で指定してください: {names}"
        );
    }
    let numbered = || {
        let found = book.resolve(reference).ok();
        found.filter(|found| found.is_milestone() && !found.deleted)
    };
    Ok(named.pop().or_else(numbered))
}

/// As [`find`], where it must exist.
pub(crate) fn named(book: &Book, reference: &str, project: Option<Id>) -> Result<Arc<Task>> {
    match find(book, reference, project)? {
        Some(milestone) => Ok(milestone),
        None => unknown(book, reference),
    }
}

pub(crate) fn with_id(book: &Book, id: Id) -> Result<Arc<Task>> {
    match book.live(Some(id))? {
        Some(milestone) if milestone.is_milestone() => Ok(milestone),
        _ => unknown(book, &id.to_string()),
    }
}

fn unknown(book: &Book, reference: &str) -> Result<Arc<Task>> {
    let shown = clip(reference, 60);
    let mut known = book.mentions(&all(book)?, 5)?;
    if !known.is_empty() {
        known = format!(" ({known})");
    }
    refuse!(
        NotFound in TaskField::Milestone,
        "\"{shown}\" doesn't exist. Create it with set_milestone, or name another{known}.",
        "「{shown}」はありません。set_milestone で作るか、別のものを指定してください{known}。";
        "That milestone no longer exists.",
        "そのマイルストーンはもうありません。"
    )
}
