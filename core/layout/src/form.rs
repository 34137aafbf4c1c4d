//! A task's fields as a form, from the field table.

use std::sync::Arc;

use handler_domain::field::{FieldKind, TaskField};
use handler_domain::read::Style;
use handler_domain::text::capitalised;
use handler_domain::texts::{dates, values};
use handler_domain::{Book, Lang, Priority, Result, Settings, Status, Task, Value};

use crate::filter::priority_label;

/// Any other field follows them.
const LEADING: &[TaskField] = &[
    TaskField::Due,
    TaskField::Repeat,
    TaskField::Project,
    TaskField::Priority,
    TaskField::Tags,
    TaskField::Status,
    TaskField::Plan,
    TaskField::Start,
    TaskField::Estimate,
    TaskField::Remind,
    TaskField::Milestone,
];
/// So many of those are offered at once, where they are not set.
const USUAL: usize = 5;

/// Those that are a labelled row. The title, the description and the quote have places of their own.
pub fn rows(task: &Task) -> Vec<TaskField> {
    let is_row = |field: &TaskField| {
        use FieldKind::{Description, Quote, Title};
        task.has_field(*field) && !matches!(field.kind(), Title | Description | Quote)
    };
    TaskField::all_led_by(LEADING).filter(is_row).collect()
}

pub fn is_usual(field: TaskField) -> bool {
    LEADING[..USUAL].contains(&field)
}

/// An appointment has one date, and no plan beside it.
pub fn applies(field: TaskField, is_appointment: bool) -> bool {
    use TaskField::{Estimate, Plan, Start};
    !is_appointment || !matches!(field, Start | Plan | Estimate)
}

pub fn label(field: TaskField, is_appointment: bool, lang: Lang) -> String {
    match field {
        TaskField::Due if is_appointment => tr!(lang, "When", "日時"),
        _ => field.label().heading(lang),
    }
}

/// What a field of free text holds.
pub fn text(book: &Book, task: &Task, field: TaskField) -> String {
    match task.value(field) {
        // The word is read back as the person, whatever their name.
        Value::Text(name) if field == TaskField::Assignee && name == Settings::USUAL_NAME => {
            tr!(book.lang, "me", "本人")
        }
        Value::Text(text) => text,
        _ => String::new(),
    }
}

/// The tasks that a field links to. A link that would close a cycle reads as if it weren't there.
pub fn linked(book: &Book, task: &Task, field: TaskField) -> Result<Vec<Arc<Task>>> {
    Ok(match field {
        TaskField::Parent => Vec::from_iter(book.parent(task)?),
        TaskField::After => book.prerequisites(task)?,
        TaskField::Milestone => Vec::from_iter(book.live(task.milestone)?),
        _ => Vec::new(),
    })
}

/// A field's value in a person's words. `None` where it is not set.
pub fn shown(book: &Book, task: &Task, field: TaskField) -> Result<Option<String>> {
    let lang = book.lang;
    let comma = lang.pick(", ", "、");
    let text = match task.value(field) {
        Value::Date(_) if field == TaskField::Due && task.is_appointment() => {
            let slot = task.slot().or(task.due.map(Into::into));
            slot.map_or_else(String::new, |slot| {
                capitalised(&dates::slot(book, slot, Style::Full))
            })
        }
        Value::Empty | Value::Status(Status::Todo) => String::new(),
        Value::Priority(priority) if priority == Priority::default() => String::new(),
        Value::Priority(priority) => priority_label(priority, lang),
        Value::Length(_) => tr!(lang, "Yes", "はい"),
        Value::Text(text) => text,
        Value::Tags(tags) => tags
            .iter()
            .map(|tag| format!("@{tag}"))
            .collect::<Vec<_>>()
            .join(" "),
        Value::Project(_) => book
            .project_of(task)
            .map_or_else(String::new, |project| project.name.clone()),
        Value::Task(_) | Value::Tasks(_) => {
            let others = linked(book, task, field)?;
            others
                .iter()
                .map(|other| &*other.title)
                .collect::<Vec<_>>()
                .join(comma)
        }
        value => capitalised(&values::value(book, &value, Style::Full)?),
    };
    Ok((!text.is_empty()).then_some(text))
}
