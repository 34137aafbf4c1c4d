//! Completing, reopening, deleting and restoring.

use std::sync::Arc;

use chrono::NaiveDate;

use super::draft::Draft;
use super::say;
use super::subjects::{self, distinct};
use super::task_edit::TaskRef;
use super::values::Values;
use crate::error::Result;
use crate::field::{Status, TaskField};
use crate::id::Id;
use crate::log::stored::Deletion;
use crate::log::{Field, Property};
use crate::model::{Occurrence, Task};
use crate::query::relations::{blockers, dependents, descendants};
use crate::query::{Book, milestones};
use crate::strings::plural;
use crate::texts::dates::{self, Style};
use crate::time::When;

const MOST_NAMED: usize = 5;

/// A repeating task is never done: it rolls forward.
pub(super) fn set_status(draft: &mut Draft, id: Id, status: Status) -> Result<()> {
    let task = draft.task(id)?;
    let now = draft.stamp.at;
    let mut values = Values::default();
    if let Some(occurrence) = &task.occurrence
        && status == Status::Done
        && task.status != Status::Done
    {
        let next = next_date(&draft.book, &task, occurrence);
        if next <= draft.book.today || !When::from(next).is_in_range() {
            let label = draft.book.label(&task)?;
            refuse!(
                NotAllowed in TaskField::Repeat,
                "the next date of {label} would be past the year 9999. Clear repeat, then complete it.",
                "{label} の次回が9999年より後になります。repeat を空にしてから完了してください。"
            );
        }
        values.set(
            Field::Done(occurrence.date),
            occurrence.completed(now, next),
        );
        values.set(TaskField::Status, Status::Todo);
        values.clear(Property::Closed);
    } else {
        values.set(TaskField::Status, status);
        if status != task.status {
            values.set(Property::Closed, (!status.is_open()).then_some(now));
        }
    }
    draft.set_on(&task, values)
}

/// The next date of the series that has not been done already.
fn next_date(book: &Book, task: &Task, occurrence: &Occurrence) -> NaiveDate {
    let calendar = &book.settings.calendar;
    let mut from = occurrence.date;
    // Moving it back is how a person mends what a wrong clock did, so the series goes on from there.
    if occurrence.is_from_the_future(book.clock.now)
        && let Some(due) = task.due
    {
        from = from.min(due.date);
    }
    let first = occurrence.series.next(from, book.today, calendar);
    let mut date = first;
    while date == occurrence.date || task.record.has(Field::Done(date)) {
        let next = occurrence.series.next(date, date, calendar);
        if next <= date {
            return first;
        }
        date = next;
    }
    date
}

pub(super) fn complete(draft: &mut Draft, references: &[TaskRef]) -> Result<()> {
    let lang = draft.book.lang;
    let mut closed = Vec::new();
    for before in distinct(subjects::living(&draft.book, references.iter())?) {
        set_status(draft, before.id, Status::Done)?;
        let task = draft.task(before.id)?;
        if !draft.has_changed(task.id) {
            let name = draft.book.name(&task)?;
            draft
                .reply
                .unchanged(&tr!(lang, "{name} | already done", "{name} | すでに完了"));
            continue;
        }
        let details = match task.due {
            Some(due) if task.is_open() => {
                tr!(
                    lang,
                    "next due {}",
                    "次回 {}",
                    dates::when(&draft.book, due, Style::Full)
                )
            }
            _ => String::new(),
        };
        let verb = lang.pick("completed", "完了");
        draft
            .reply
            .changed_task(&draft.book, verb, &task, &details)?;
        if !task.is_open() {
            closed.push(task);
        }
    }
    note_consequences(draft, &closed)
}

/// Says what is still open under tasks that were just closed, and what they set free.
pub(super) fn note_consequences(draft: &mut Draft, closed: &[Arc<Task>]) -> Result<()> {
    let book = &draft.book;
    let mut freed = Vec::new();
    for task in closed {
        if let Some(note) = left_open(book, task)? {
            draft.reply.note(note);
        }
        for dependent in dependents(book, task)? {
            if blockers(book, &dependent)?.is_empty() {
                freed.push(dependent);
            }
        }
    }
    if !freed.is_empty() {
        let names = book.mentions(&distinct(freed), MOST_NAMED)?;
        draft.reply.note(tr!(
            book.lang,
            "unblocked: {names}",
            "着手できるようになりました: {names}"
        ));
    }
    Ok(())
}

fn left_open(book: &Book, task: &Task) -> Result<Option<String>> {
    let mut left = if task.is_milestone() {
        milestones::linked(book, task)?
    } else {
        descendants(book, task)?
    };
    left.retain(|task| task.is_open());
    if left.is_empty() {
        return Ok(None);
    }
    let label = book.label(task)?;
    let names = book.mentions(&left, MOST_NAMED)?;
    Ok(Some(if task.is_milestone() {
        tr!(
            book.lang,
            "open tasks of {label}: {names}",
            "{label} の未完了のタスク: {names}"
        )
    } else {
        tr!(
            book.lang,
            "open subtasks of {label}: {names}",
            "{label} の未完了のサブタスク: {names}"
        )
    }))
}

pub(super) fn reopen(draft: &mut Draft, references: &[TaskRef]) -> Result<()> {
    let verb = draft.book.lang.pick("reopened", "再開");
    for task in distinct(subjects::named(&draft.book, references.iter())?) {
        if task.deleted {
            restore(draft, &task)?;
            continue;
        }
        if !task.is_open() {
            set_status(draft, task.id, Status::Todo)?;
        } else if let Some(date) = last_done(&task) {
            let mut values = Values::default();
            values.clear(Field::Done(date));
            draft.set_on(&task, values)?;
        }
        say::changes(draft, verb, &task)?;
    }
    Ok(())
}

/// The series says which was last, whatever the clocks said. Only one of an earlier rule goes by time.
fn last_done(task: &Task) -> Option<NaiveDate> {
    let previous = task.occurrence.as_ref()?.previous(&task.record);
    let mut latest_first = task.completions.iter().rev();
    previous.or_else(|| latest_first.find_map(|done| done.occurrence))
}

/// The subtasks that went with a task come back with it.
fn restore(draft: &mut Draft, task: &Task) -> Result<()> {
    subjects::check_not_erased(&draft.book, task)?;
    let cause = task.record.words(Property::Deleted);
    let mut subtasks = descendants(&draft.book, task)?;
    subtasks.retain(|subtask| subtask.record.words(Property::Deleted) == cause);
    set_deletion(draft, task, &subtasks, None)
}

pub(super) fn delete(draft: &mut Draft, references: &[TaskRef]) -> Result<()> {
    let lang = draft.book.lang;
    for task in distinct(subjects::named(&draft.book, references.iter())?) {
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
        Some(_) => lang.pick("deleted", "削除"),
        None => lang.pick("restored", "復元"),
    };
    let count = subtasks.len();
    let s = plural(count);
    let details = match count {
        0 => String::new(),
        _ => tr!(lang, "with {count} subtask{s}", "サブタスク{count}件を含む"),
    };
    draft.reply.changed_task(&draft.book, verb, task, &details)
}
