//! Applies one edit to one task.

use chrono::NaiveDate;

use super::draft::{Draft, TextEdit};
use super::occurrences::{Fate, Settling};
use super::subjects::Subject;
use super::task_edit::{Given, TaskEdit};
use super::values::Values;
use super::{closing, links, planning, schedule};
use crate::argument;
use crate::error::Result;
use crate::field::{Priority, Status, TaskField};
use crate::id::Id;
use crate::model::Task;
use crate::query::{Book, ownership};
use crate::strings::{checked_line, clip, lookup, normalize, required_line};

const SKIPS: [(&str, ()); 1] = [("skip|skipped|スキップ|飛ばす|今回は休み", ())];

pub(super) fn apply(draft: &mut Draft, id: Id, edit: &TaskEdit) -> Result<()> {
    let task = draft.task(id)?;
    check_fields(&task, edit)?;
    draft.set_on(&task, plain_values(edit, &draft.stamp.actor)?)?;
    let description = TextEdit {
        argument: TaskField::Description.into(),
        content: edit.description.as_deref(),
        append_argument: argument::APPEND,
        append: edit.append.as_deref(),
    };
    draft.set_text(id, task.record.kind, &description)?;
    links::apply(draft, id, edit)?;
    schedule::apply(draft, &*draft.task(id)?, edit)?;
    planning::apply(draft, id, edit)?;
    // Last, since completing a repeating task depends on its new dates.
    set_status(draft, id, edit, None)
}

/// An occurrence has its own dates and its own end, and shares all else.
pub(super) fn apply_to_occurrence(
    draft: &mut Draft,
    id: Id,
    date: NaiveDate,
    edit: &TaskEdit,
) -> Result<()> {
    use TaskField::{Appointment, Due, Plan, Start, Status};
    let task = draft.task(id)?;
    let is_present = task.occurrence_date() == Some(date);
    let is_own =
        |field| matches!(field, Start | Due | Appointment | Status) || field == Plan && is_present;
    let is_shared = TaskField::all().any(|field| edit.changes(field) && !is_own(field));
    if !is_shared
        && (edit.shift.is_some()
            || [Start, Due, Appointment]
                .into_iter()
                .any(|field| edit.changes(field)))
    {
        check_movable(&draft.book, &task, date)?;
        schedule::apply(draft, &task.at(date), edit)?;
    }
    let series = |task: &Task| task.occurrence.as_ref().map(|present| present.series);
    if is_shared || series(&*draft.task(id)?) != series(&task) {
        let occurrence = Some(date);
        return Subject { task, occurrence }.whole(&draft.book).map(drop);
    }
    if is_present {
        planning::apply(draft, id, edit)?;
    }
    set_status(draft, id, edit, Some(date))
}

fn check_movable(book: &Book, task: &Task, date: NaiveDate) -> Result<()> {
    let is_behind = task
        .occurrence
        .as_ref()
        .is_some_and(|present| date < present.first_open);
    if is_behind || task.is_settled(date) {
        let label = book.label(task)?;
        refuse!(
            NotAllowed,
            "The occurrence of {label} on {date} was done, skipped or passed over, so it can't be moved.",
            "{label} の {date} の回は、完了かスキップ済み、または過ぎているため動かせません。"
        );
    }
    Ok(())
}

fn set_status(
    draft: &mut Draft,
    id: Id,
    edit: &TaskEdit,
    occurrence: Option<NaiveDate>,
) -> Result<()> {
    let task = draft.task(id)?;
    match &edit.status {
        None => Ok(()),
        Some(Given::Words(words)) if lookup(&SKIPS, &normalize(&clip(words, 20))).is_some() => {
            let skipping = Settling {
                fate: Fate::Skipped,
                occurrence,
                on: None,
            };
            closing::settle(draft, &task, skipping)
        }
        Some(status) => {
            closing::set_status(draft, &task, parsed(status, Status::parse)?, occurrence)
        }
    }
}

/// Those that depend on nothing else.
fn plain_values(edit: &TaskEdit, actor: &str) -> Result<Values> {
    let mut values = Values::default();
    if let Some(title) = &edit.title {
        values.set(TaskField::Title, required_line(TaskField::Title, title)?);
    }
    if let Some(priority) = &edit.priority {
        values.set(TaskField::Priority, parsed(priority, Priority::parse)?);
    }
    for (field, text) in &edit.lines {
        let text = match field {
            TaskField::Assignee => ownership::meant(text, actor),
            _ => text,
        };
        values.set(*field, checked_line(*field, text)?);
    }
    Ok(values)
}

/// Empty words mean the default.
fn parsed<T: Copy + Default>(given: &Given<T>, parse: fn(&str) -> Result<T>) -> Result<T> {
    match given {
        Given::Value(value) => Ok(*value),
        Given::Words(words) if words.trim().is_empty() => Ok(T::default()),
        Given::Words(words) => parse(words.trim()),
    }
}

fn check_fields(task: &Task, edit: &TaskEdit) -> Result<()> {
    use TaskField::{Description, Due, Project, Title};

    if TaskField::all().all(|field| task.has_field(field) || !edit.changes(field)) {
        return Ok(());
    }
    let fields = TaskField::all_led_by(&[Title, Description, Project, Due]);
    let mut names: Vec<&str> = fields
        .filter(|&field| task.has_field(field))
        .map(TaskField::name)
        .collect();
    let last = names.pop().unwrap_or_default();
    let en = names.join(", ");
    let ja = names.join("、");
    refuse!(
        NotAllowed,
        "That is a milestone. It takes only {en} and {last}.",
        "これはマイルストーンです。変更できるのは {ja}、{last} だけです。";
        "A milestone has no such field.",
        "マイルストーンには、その項目がありません。"
    )
}
