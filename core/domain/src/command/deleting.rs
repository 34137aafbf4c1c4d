//! Deleting and restoring.

use std::sync::Arc;

use super::draft::Draft;
use super::subjects;
use super::task_edit::TaskRef;
use super::values::Values;
use crate::error::Result;
use crate::log::Property;
use crate::log::stored::Deletion;
use crate::model::Task;
use crate::query::relations::descendants;
use crate::strings::plural;
use crate::texts::verb::Verb;

/// The subtasks that went with a task come back with it.
pub(super) fn restore(draft: &mut Draft, task: &Task) -> Result<()> {
    subjects::check_not_erased(&draft.book, task)?;
    let cause = task.record.words(Property::Deleted);
    let mut subtasks = descendants(&draft.book, task)?;
    subtasks.retain(|subtask| subtask.record.words(Property::Deleted) == cause);
    set_deletion(draft, task, &subtasks, None)
}

pub(super) fn delete(draft: &mut Draft, references: &[TaskRef]) -> Result<()> {
    let lang = draft.book.lang;
    for subject in subjects::all(draft, references)? {
        let task = subject.whole(&draft.book)?;
        if task.deleted {
            let name = draft.book.name(&task)?;
            draft.reply.unchanged(&tr!(
                lang,
                "{name} | already deleted",
                "{name} | すでに削除済み"
            ));
            continue;
        }
        // It has just gone with its parent, and must come back with it.
        if draft.has_changed(task.id) {
            continue;
        }
        let mut subtasks = descendants(&draft.book, &task)?;
        subtasks.retain(|subtask| !subtask.deleted);
        set_deletion(draft, &task, &subtasks, Some(Deletion::With(task.id)))?;
    }
    Ok(())
}

fn set_deletion(
    draft: &mut Draft,
    task: &Task,
    subtasks: &[Arc<Task>],
    deletion: Option<Deletion>,
) -> Result<()> {
    let lang = draft.book.lang;
    let values = Values::of(Property::Deleted, deletion);
    for subtask in subtasks {
        draft.set_on(subtask, values.clone())?;
    }
    draft.set_on(task, values)?;
    let verb = match deletion {
        Some(_) => Verb::Deleted,
        None => Verb::Restored,
    };
    let count = subtasks.len();
    let s = plural(count);
    let details = match count {
        0 => String::new(),
        _ => tr!(lang, "with {count} subtask{s}", "サブタスク{count}件を含む"),
    };
    draft.reply.changed_task(&draft.book, verb, task, &details)
}
