//! Tables for people to query. Handler writes them and never reads them.

use std::sync::LazyLock;

use handler_domain::field::{FieldKind, TaskField};
use handler_domain::{Entity, Id, Lang, Result, Task, Value};
use rusqlite::types::Value as SqlValue;
use rusqlite::{Connection, params, params_from_iter};

use crate::sql::execute;

/// People's queries may count on these places, so any other field's column goes at the end.
const BEFORE_THE_TIMES: &[TaskField] = &[
    TaskField::Title,
    TaskField::Project,
    TaskField::Status,
    TaskField::Due,
    TaskField::Priority,
    TaskField::Start,
    TaskField::Repeat,
    TaskField::Tags,
    TaskField::Parent,
    TaskField::After,
    TaskField::Milestone,
    TaskField::WaitingOn,
    TaskField::DoneWhen,
    TaskField::Description,
];

/// A field's column in `tasks`.
struct FieldColumn {
    field: TaskField,
    /// Quoted, since it may be a keyword.
    name: String,
    sql_type: &'static str,
}

static COLUMNS: LazyLock<Vec<FieldColumn>> = LazyLock::new(|| {
    TaskField::all_led_by(BEFORE_THE_TIMES)
        .filter_map(column)
        .collect()
});

/// Keeping the row where it is spares the write two pages.
static UPSERT_TASK: LazyLock<String> = LazyLock::new(|| {
    let names: Vec<&str> = COLUMNS.iter().map(|column| &*column.name).collect();
    let marks = vec!["?"; names.len()].join(", ");
    let new_values = names.join(", excluded.");
    let names = names.join(", ");
    format!(
        "INSERT INTO tasks (id, number, created, done_at, {names})
         VALUES (?, ?, datetime(? / 1000, 'unixepoch'), datetime(? / 1000, 'unixepoch'), {marks})
         ON CONFLICT (id) DO UPDATE SET (done_at, {names}) = (excluded.done_at, excluded.{new_values})"
    )
});

fn column(field: TaskField) -> Option<FieldColumn> {
    let (suffix, sql_type) = match field.kind() {
        FieldKind::Line(_)
        | FieldKind::Title
        | FieldKind::Description
        | FieldKind::Status
        | FieldKind::Start
        | FieldKind::Due
        | FieldKind::Repeat
        | FieldKind::Appointment
        | FieldKind::Plan
        | FieldKind::Remind
        | FieldKind::Tags => ("", "TEXT"),
        FieldKind::Priority => ("", "INTEGER"),
        FieldKind::Estimate => ("_minutes", "INTEGER"),
        FieldKind::Project | FieldKind::Parent | FieldKind::Milestone => ("_id", "TEXT"),
        FieldKind::After => ("_ids", "TEXT"),
        FieldKind::Quote => return None,
    };
    Some(FieldColumn {
        field,
        name: format!("\"{}{suffix}\"", field.name()),
        sql_type,
    })
}

pub(crate) fn tables() -> String {
    let declare = |column: &FieldColumn| format!("{} {}", column.name, column.sql_type);
    let mut columns: Vec<String> = COLUMNS.iter().map(declare).collect();
    columns.insert(
        BEFORE_THE_TIMES.len(),
        "created TEXT, done_at TEXT".to_owned(),
    );
    format!(
        "CREATE TABLE projects (id TEXT NOT NULL UNIQUE, name TEXT, goal TEXT, archived INTEGER);
         CREATE TABLE milestones (id TEXT NOT NULL UNIQUE, number INTEGER, name TEXT, project_id TEXT, status TEXT, due TEXT);
         CREATE TABLE tasks (id TEXT NOT NULL UNIQUE, number INTEGER, {});",
        columns.join(", ")
    )
}

/// Deleted tasks and milestones have no row.
pub(crate) fn store(connection: &Connection, entity: &Entity) -> Result<()> {
    let id = entity.id().to_string();
    if let Some((name, goal, archived)) = entity.project() {
        let sql = "REPLACE INTO projects VALUES (?, ?, ?, ?)";
        return execute(connection, sql, params![id, name, goal, archived]);
    }
    match entity.task() {
        Some(milestone) if milestone.is_milestone() => store_milestone(connection, id, milestone),
        Some(task) => store_task(connection, id, task),
        None => Ok(()),
    }
}

fn store_milestone(connection: &Connection, id: String, milestone: &Task) -> Result<()> {
    if milestone.deleted {
        return execute(connection, "DELETE FROM milestones WHERE id = ?", [id]);
    }
    let fields = [
        TaskField::Title,
        TaskField::Project,
        TaskField::Status,
        TaskField::Due,
    ];
    let mut row: Vec<SqlValue> = vec![id.into(), milestone.number.into()];
    row.extend(fields.map(|field| sql_value(milestone.value(field))));
    let sql = "REPLACE INTO milestones VALUES (?, ?, ?, ?, ?, ?)";
    execute(connection, sql, params_from_iter(row))
}

fn store_task(connection: &Connection, id: String, task: &Task) -> Result<()> {
    if task.deleted {
        return execute(connection, "DELETE FROM tasks WHERE id = ?", [id]);
    }
    let mut row: Vec<SqlValue> = vec![
        id.into(),
        task.number.into(),
        task.created.into(),
        task.done_at().into(),
    ];
    row.extend(
        COLUMNS
            .iter()
            .map(|column| sql_value(task.value(column.field))),
    );
    execute(connection, &UPSERT_TASK, params_from_iter(row))
}

fn sql_value(value: Value) -> SqlValue {
    match value {
        Value::Empty | Value::Usual => SqlValue::Null,
        Value::Text(text) | Value::Code(text) => text.into(),
        Value::Yes => true.into(),
        Value::Status(status) => status.stored_name().to_owned().into(),
        Value::Priority(priority) => priority.level().into(),
        Value::Date(when) => when.to_string().into(),
        Value::Repeat(rule) => rule.stored_name().into(),
        Value::Slot(slot) => slot.spaced().into(),
        Value::Length(length) => length.text(Lang::En).into(),
        Value::Minutes(minutes) => minutes.0.into(),
        Value::Reminder(reminder) => reminder.text(Lang::En).into(),
        Value::Project(id) | Value::Task(id) => id.to_string().into(),
        Value::Tasks(ids) => ids
            .iter()
            .map(Id::to_string)
            .collect::<Vec<_>>()
            .join(",")
            .into(),
        Value::Tags(tags) => tags.join(",").into(),
    }
}
