//! A task's fields as a form, from the field table.

use std::sync::Arc;

use handler_domain::command::TaskEdit;
use handler_domain::field::{FieldKind, TaskField};
use handler_domain::time::When;
use handler_domain::{Book, Result, Task, Value};

/// Any other field follows them.
const LEADING: &[TaskField] = &[
    TaskField::Status,
    TaskField::Priority,
    TaskField::Project,
    TaskField::Start,
    TaskField::Due,
    TaskField::Appointment,
    TaskField::Repeat,
    TaskField::Plan,
    TaskField::Estimate,
    TaskField::Remind,
    TaskField::Tags,
    TaskField::Milestone,
];

/// Those that are a labelled row. The title, the description and the quote have places of their own.
pub fn rows(task: &Task) -> Vec<TaskField> {
    let is_row = |field: &TaskField| {
        use FieldKind::{Description, Quote, Title};
        task.has_field(*field) && !matches!(field.kind(), Title | Description | Quote)
    };
    TaskField::all_led_by(LEADING).filter(is_row).collect()
}

/// An appointment has one date, and no plan beside it.
pub fn applies(field: TaskField, is_appointment: bool) -> bool {
    !is_appointment
        || !matches!(
            field,
            TaskField::Start | TaskField::Plan | TaskField::Estimate
        )
}

/// What the words in a field's box come to.
pub fn edit(field: TaskField, words: &str) -> TaskEdit {
    // The box showed the time, so a date in that form without it has had its time deleted.
    match (field, When::from_iso(words.trim())) {
        (TaskField::Start, Some(start)) => TaskEdit::of_start(start),
        (TaskField::Due, Some(due)) => TaskEdit::of_due(due),
        (TaskField::Plan, Some(plan)) => TaskEdit {
            plan: Some(plan.into()),
            ..TaskEdit::default()
        },
        _ => TaskEdit::of_words(field, words),
    }
}

/// What a field's box holds. Setting the field to these words changes nothing.
pub fn words(book: &Book, task: &Task, field: TaskField) -> Result<String> {
    match field {
        // A link that would close a cycle reads as if it weren't there.
        TaskField::Parent => return labels(book, book.parent(task)?.as_slice()),
        TaskField::After => return labels(book, &book.prerequisites(task)?),
        TaskField::Due if let Some(slot) = task.slot().filter(|_| task.is_appointment()) => {
            return Ok(slot.spaced());
        }
        _ => {}
    }
    Ok(match task.value(field) {
        Value::Text(text) | Value::Code(text) => text,
        Value::Status(status) => status.stored_name().to_owned(),
        Value::Priority(priority) => priority.level().to_string(),
        Value::Date(when) => when.spaced(),
        Value::Repeat(rule) => rule.text(book.lang),
        Value::Slot(slot) => slot.spaced(),
        Value::Length(_) => "yes".to_owned(),
        Value::Minutes(minutes) => minutes.text(book.lang),
        Value::Reminder(reminder) => reminder.text(book.lang),
        Value::Tags(tags) => tags.join(", "),
        Value::Project(_) => {
            let project = book.project_of(task);
            project.map_or_else(String::new, |project| project.name.clone())
        }
        Value::Task(id) => labels(book, book.live(Some(id))?.as_slice())?,
        Value::Empty | Value::Yes | Value::Usual | Value::Tasks(_) => String::new(),
    })
}

/// `#12, #14`.
pub fn labels(book: &Book, tasks: &[Arc<Task>]) -> Result<String> {
    let labels: Result<Vec<String>> = tasks.iter().map(|task| book.label(task)).collect();
    Ok(labels?.join(", "))
}
