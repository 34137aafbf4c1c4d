//! Finds the tasks that a command names.

use std::collections::HashSet;
use std::sync::Arc;

use super::draft::Draft;
use super::task_edit::{Given, TaskRef};
use crate::argument;
use crate::error::Result;
use crate::limits::check_task_count;
use crate::model::Task;
use crate::query::Book;

/// Deleted or not, one for each reference.
pub(super) fn named<'r>(
    book: &Book,
    references: impl ExactSizeIterator<Item = &'r TaskRef>,
) -> Result<Vec<Arc<Task>>> {
    check_task_count(references.len())?;
    let find = |reference: &TaskRef| match reference {
        Given::Value(id) => book.existing(*id),
        Given::Words(words) => book.resolve(words),
    };
    let tasks: Result<Vec<_>> = references.map(find).collect();
    tasks.map_err(|error| error.in_argument(argument::ID))
}

/// As [`named`], where none may be deleted.
pub(super) fn living<'r>(
    book: &Book,
    references: impl ExactSizeIterator<Item = &'r TaskRef>,
) -> Result<Vec<Arc<Task>>> {
    let tasks = named(book, references)?;
    for task in &tasks {
        check_alive(book, task)?;
    }
    Ok(tasks)
}

pub(super) fn check_alive(book: &Book, task: &Task) -> Result<()> {
    check_not_erased(book, task)?;
    if task.deleted {
        let name = book.name(task)?;
        refuse!(
            NotAllowed,
            "{name} is deleted. Restore it first, with undo_complete_task.",
            "{name} は削除されています。先に undo_complete_task で復元してください。"
        );
    }
    Ok(())
}

pub(super) fn check_not_erased(book: &Book, task: &Task) -> Result<()> {
    if task.is_erased() {
        let label = book.label(task)?;
        refuse!(
            NotAllowed,
            "{label} was erased for good, and can't be restored or changed.",
            "{label} は完全に消去されています。復元も変更もできません。"
        );
    }
    Ok(())
}

pub(super) fn distinct(mut tasks: Vec<Arc<Task>>) -> Vec<Arc<Task>> {
    let mut seen = HashSet::new();
    tasks.retain(|task| seen.insert(task.id));
    tasks
}

/// Whether a reference is to a task of the same command, as `$1` is.
pub(super) fn is_relative(reference: &TaskRef) -> bool {
    matches!(reference, Given::Words(words) if words.trim().starts_with('$'))
}

/// A task that is linked to.
pub(super) fn linked_to(draft: &Draft, reference: &TaskRef) -> Result<Arc<Task>> {
    let words = match reference {
        Given::Value(id) => return draft.task(*id),
        Given::Words(words) => words.trim(),
    };
    let Some(place) = words.strip_prefix('$') else {
        return draft.book.resolve(words);
    };
    let index = place
        .parse::<usize>()
        .ok()
        .and_then(|place| place.checked_sub(1));
    let Some(&id) = index.and_then(|index| draft.subjects.get(index)) else {
        let count = draft.subjects.len();
        refuse!(
            NotFound,
            "this call has only $1 to ${count}.",
            "この呼び出しで使えるのは $1 から ${count} までです。"
        );
    };
    draft.task(id)
}
