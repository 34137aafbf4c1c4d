//! Applies one edit to one task.

use super::draft::{Draft, TextEdit};
use super::task_edit::{Given, TaskEdit};
use super::values::Values;
use super::{closing, links, schedule};
use crate::error::Result;
use crate::field::{Priority, Status, TaskField};
use crate::id::Id;
use crate::model::Task;
use crate::strings::{checked_line, required_line};

pub(super) fn apply(draft: &mut Draft, id: Id, edit: &TaskEdit) -> Result<()> {
    let task = draft.task(id)?;
    check_fields(&task, edit)?;
    draft.set_on(&task, plain_values(edit)?)?;
    let description = TextEdit {
        argument: TaskField::Description.into(),
        content: edit.description.as_deref(),
        append: edit.append.as_deref(),
    };
    draft.set_text(id, task.record.kind, &description)?;
    links::apply(draft, id, edit)?;
    schedule::apply(draft, id, edit)?;
    // Last, since completing a repeating task depends on its new dates.
    if let Some(status) = &edit.status {
        closing::set_status(draft, id, parsed(status, Status::parse)?)?;
    }
    Ok(())
}

/// Those that depend on nothing else.
fn plain_values(edit: &TaskEdit) -> Result<Values> {
    let mut values = Values::default();
    if let Some(title) = &edit.title {
        values.set(TaskField::Title, required_line(TaskField::Title, title)?);
    }
    if let Some(priority) = &edit.priority {
        values.set(TaskField::Priority, parsed(priority, Priority::parse)?);
    }
    for (field, text) in &edit.lines {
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
        "これはマイルストーンです。変更できるのは {ja}、{last} だけです。"
    )
}
