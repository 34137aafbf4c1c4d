//! Completing and reopening.

use std::sync::Arc;

use chrono::NaiveDate;

use super::draft::{Draft, TextEdit};
use super::occurrences::{self, Fate, Settling};
use super::subjects::{self, Subject, distinct};
use super::task_edit::TaskRef;
use super::values::Values;
use super::{deleting, hints, say};
use crate::argument;
use crate::error::Result;
use crate::field::{Status, TaskField};
use crate::limits::check_text_per_call;
use crate::log::Property;
use crate::model::Task;
use crate::query::relations::{blockers, dependents, descendants};
use crate::query::{Book, milestones};
use crate::texts::dates::{self, Style};
use crate::texts::verb::Verb;
use crate::time::{Instant, When};

const MOST_NAMED: usize = 5;

/// A repeating task is done only at its end. Until then it rolls forward.
pub(super) fn set_status(
    draft: &mut Draft,
    task: &Task,
    status: Status,
    occurrence: Option<NaiveDate>,
) -> Result<()> {
    let settling = |fate: Fate| Settling {
        fate,
        occurrence,
        on: None,
    };
    match (status, occurrence) {
        (Status::Done, _) => settle(draft, task, settling(Fate::Done)),
        (Status::Dropped, Some(_)) => settle(draft, task, settling(Fate::Skipped)),
        (_, Some(date)) if task.is_settled(date) => occurrences::reopen(draft, task, occurrence),
        (Status::Todo, Some(_)) if occurrence != task.occurrence_date() => Ok(()),
        (Status::Doing, Some(_)) if occurrence != task.occurrence_date() => refuse!(
            NotAllowed in TaskField::Status,
            "only the present occurrence can be in progress.",
            "作業中にできるのは、今の回だけです。"
        ),
        _ => {
            if status == Status::Dropped && task.is_open() && task.occurrence.is_some() {
                say::series_dropped(draft, task)?;
            }
            store_status(draft, task, status, draft.stamp.at)
        }
    }
}

fn store_status(draft: &mut Draft, task: &Task, status: Status, at: Instant) -> Result<()> {
    let mut values = Values::of(TaskField::Status, status);
    if status != task.status {
        values.set(Property::Closed, (!status.is_open()).then_some(at));
    }
    draft.set_on(task, values)
}

pub(super) fn settle(draft: &mut Draft, task: &Task, settling: Settling) -> Result<()> {
    let is_another = settling
        .occurrence
        .is_some_and(|date| Some(date) != task.occurrence_date());
    match &task.occurrence {
        Some(present) if task.status != Status::Done || is_another => {
            occurrences::settle(draft, task, present, settling)
        }
        Some(_) if settling.fate == Fate::Skipped => Ok(()),
        None if settling.fate == Fate::Skipped => {
            let label = draft.book.label(task)?;
            refuse!(
                NotAllowed in TaskField::Status,
                "skip leaves out one occurrence, and {label} doesn't repeat. Move it, or set dropped.",
                "スキップできるのは繰り返しの1回分ですが、{label} は繰り返しではありません。日付を動かすか、中止にしてください。"
            )
        }
        _ => {
            let at = settling.at(&draft.book);
            store_status(draft, task, Status::Done, at)?;
            // Saying when it was done also corrects a completion that is there.
            let corrected = settling.on.map(|_| Values::of(Property::Closed, at));
            draft.set_on(task, corrected.unwrap_or_default())
        }
    }
}

/// `None` is now.
fn done_on(book: &Book, words: &str) -> Result<Option<When>> {
    let on = book.past_phrases().read(words, None)?;
    match on {
        Some(on) if on == book.today.into() => Ok(None),
        Some(on) if on <= book.now && book.clock.recall(on) >= 0 => Ok(Some(on)),
        _ => refuse!(
            Invalid,
            "takes a day or a time that has been, such as yesterday or mon 3pm.",
            "昨日、月曜15時 のように、過ぎた日時を指定してください。"
        ),
    }
}

pub(super) fn complete(
    draft: &mut Draft,
    references: &[TaskRef],
    on: Option<&str>,
    note: Option<&str>,
) -> Result<()> {
    let on = on.map(|words| done_on(&draft.book, words)).transpose();
    let on = on
        .map_err(|error| error.in_argument(argument::ON))?
        .flatten();
    let subjects = subjects::all(draft, references)?;
    check_text_per_call(note.map_or(0, str::len).saturating_mul(subjects.len()))?;
    let note = TextEdit {
        argument: TaskField::Description.into(),
        content: None,
        append_argument: argument::NOTE,
        append: note,
    };
    let mut closed = Vec::new();
    for Subject { task, occurrence } in subjects {
        subjects::check_alive(&draft.book, &task)?;
        let before = draft.task(task.id)?;
        let settling = Settling {
            fate: Fate::Done,
            occurrence,
            on,
        };
        settle(draft, &before, settling)?;
        let was_done = before.record == draft.task(task.id)?.record;
        draft.set_text(task.id, task.record.kind, &note)?;
        let after = draft.task(task.id)?;
        say_completed(draft, &before, &after, settling, was_done)?;
        hints::others_claims(draft, &before)?;
        if before.is_open() && !after.is_open() {
            closed.push(after);
        }
    }
    note_consequences(draft, &closed)
}

fn say_completed(
    draft: &mut Draft,
    before: &Task,
    after: &Task,
    settling: Settling,
    was_done: bool,
) -> Result<()> {
    let book = &draft.book;
    let lang = book.lang;
    if before.record == after.record {
        let name = book.name(after)?;
        draft
            .reply
            .unchanged(&tr!(lang, "{name} | already done", "{name} | すでに完了"));
        return Ok(());
    }
    let words = |when: When| dates::when(book, when, Style::Full);
    let mut details = Vec::new();
    if was_done {
        details.push(tr!(lang, "already done", "すでに完了"));
    }
    details.extend(settling.on.map(|on| match book.person {
        Some(_) => tr!(lang, "done {}", "完了日 {}", words(on)),
        None => tr!(lang, "on {}", "完了日 {}", words(on)),
    }));
    if let Some(present) = &before.occurrence {
        let date = settling.date(book, before, present);
        let own = before
            .dates_of(date)
            .main()
            .filter(|_| date != present.date && settling.on.is_none_or(|on| on.date != date));
        details.extend(own.map(|own| tr!(lang, "for {}", "{}の分", words(own))));
    }
    if let Some(due) = after.due.filter(|_| after.is_open()) {
        // One that was done out of turn leaves an earlier one behind.
        let is_left_behind = after.due == before.due && after.is_overdue(book.today);
        details.push(if is_left_behind {
            tr!(lang, "{} is still open", "{}の分は未完了", words(due))
        } else {
            tr!(lang, "next due {}", "次回 {}", words(due))
        });
    }
    if before.description() != after.description() {
        details.push(tr!(lang, "note added", "追記あり"));
    }
    let details = details.join(book.person.map_or(", ", |_| lang.pick(", ", "、")));
    draft
        .reply
        .changed_task(book, Verb::Completed, after, &details)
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
    hints::last_subtasks(draft, closed)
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
    for Subject { task, occurrence } in subjects::all(draft, references)? {
        let task = draft.task(task.id)?;
        if task.deleted {
            deleting::restore(draft, &task)?;
            continue;
        }
        let is_closed = task
            .record
            .value(TaskField::Status)
            .is_some_and(|status: Status| !status.is_open());
        if is_closed && occurrence.is_none_or(|date| !task.is_settled(date)) {
            store_status(draft, &task, Status::Todo, draft.stamp.at)?;
        } else {
            occurrences::reopen(draft, &task, occurrence)?;
        }
        say::changes(draft, Verb::Reopened, &task)?;
    }
    Ok(())
}
