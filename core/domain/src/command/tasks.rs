//! Adding and updating tasks.

use super::draft::Draft;
use super::operation::TaskUpdate;
use super::task_edit::{Given, TaskEdit, TaskRef};
use super::{clashes, closing, edit, say, subjects};
use crate::error::{Error, Result};
use crate::field::{Priority, TaskField};
use crate::limits::check_task_count;
use crate::log::EntityKind;
use crate::model::Task;
use crate::strings::{checked_text, clip, required_line};

pub(super) fn add(draft: &mut Draft, edits: &[TaskEdit]) -> Result<()> {
    check_task_count(edits.len())?;
    // All are born first, so that one can name a later one.
    for edit in edits {
        let id = draft.new_id();
        let title = edit.title.as_deref().unwrap_or_default();
        let quote = edit.quote.as_deref().unwrap_or_default();
        let mut values = draft.birth()?;
        values.set(TaskField::Title, required_line(TaskField::Title, title)?);
        values.set(
            TaskField::Quote,
            checked_text(TaskField::Quote, quote.trim())?,
        );
        draft.set(id, EntityKind::Task, values)?;
        draft.subjects.push(id);
    }
    let ids = draft.subjects.clone();
    for (&id, edit) in ids.iter().zip(edits) {
        let title = edit.title.as_deref().unwrap_or_default();
        edit::apply(draft, id, edit).map_err(|error| among(edits.len(), title, error))?;
    }
    for &id in &ids {
        say::added(draft, id)?;
    }
    clashes::warn(draft, &ids)
}

pub(super) fn update(draft: &mut Draft, updates: &[TaskUpdate]) -> Result<()> {
    let tasks = subjects::living(&draft.book, updates.iter().map(|update| &update.task))?;
    draft.subjects = tasks.iter().map(|task| task.id).collect();
    for (task, update) in tasks.iter().zip(updates) {
        draft.open(task.id, update.edit.opened.as_ref())?;
        edit::apply(draft, task.id, &update.edit)
            .map_err(|error| among(updates.len(), &update.task.to_string(), error))?;
    }
    let verb = draft.book.lang.pick("updated", "更新");
    let mut moved = Vec::new();
    let mut closed = Vec::new();
    for before in subjects::distinct(tasks) {
        say::changes(draft, verb, &before)?;
        let after = draft.task(before.id)?;
        if has_moved(&before, &after) {
            moved.push(before.id);
        }
        if before.is_open() && !after.is_open() {
            closed.push(after);
        }
    }
    closing::note_consequences(draft, &closed)?;
    clashes::warn(draft, &moved)
}

pub(super) fn set_priority(
    draft: &mut Draft,
    tasks: &[TaskRef],
    priority: &Given<Priority>,
) -> Result<()> {
    let prioritise = |task: &TaskRef| TaskUpdate {
        task: task.clone(),
        edit: TaskEdit {
            priority: Some(priority.clone()),
            ..TaskEdit::default()
        },
    };
    let updates: Vec<TaskUpdate> = tasks.iter().map(prioritise).collect();
    update(draft, &updates)
}

/// Whether its dates, or the dates that it must keep to, have changed.
fn has_moved(before: &Task, after: &Task) -> bool {
    before.start != after.start
        || before.due != after.due
        || before.milestone != after.milestone
        || before.after != after.after
}

/// Among several tasks, an error says which one it is about.
fn among(count: usize, name: &str, error: Error) -> Error {
    if count > 1 {
        error.about(clip(name, 40))
    } else {
        error
    }
}
