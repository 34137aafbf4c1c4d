//! CSV for spreadsheets, and JSON for programs: the same columns.

use std::fmt::Display;

use chrono::{DateTime, SecondsFormat};
use handler_domain::field::{Export, FieldKind, Parcel, Supplement, TaskField};
use handler_domain::time::{Instant, When};
use handler_domain::{Error, Portable, PortableTask, Result};
use serde_json::{Map, Value, json};

use super::references::uid;
use crate::column::{Column, Holds};
use crate::options::Context;
use crate::syntax::exceptions;
use crate::syntax::table::guarded;

/// Excel reads a file as UTF-8 only with this in front.
const BYTE_ORDER_MARK: &str = "\u{feff}";

#[derive(Clone, Copy)]
enum Audience<'a> {
    /// In their language and zone.
    People(&'a Context),
    Programs,
}

fn columns() -> Vec<Column> {
    let is_written = |column: &Column| match column.holds() {
        Holds::Field(field) => field.entry().exports.contains(&Export::Table),
        Holds::Created | Holds::Completed | Holds::Id | Holds::Exceptions => true,
        Holds::StartTime
        | Holds::DueTime
        | Holds::Subtasks
        | Holds::Blocks
        | Holds::Other
        | Holds::Nothing => false,
    };
    Column::all().filter(is_written).collect()
}

/// A task with its supplement.
type Record<'a> = (&'a PortableTask, &'a Supplement);

fn records(parcel: &Parcel) -> impl Iterator<Item = Record<'_>> {
    let tasks = parcel.data.tasks.iter().enumerate();
    tasks.map(|(place, task)| (task, parcel.supplement(place)))
}

fn value(data: &Portable, (task, supplement): Record, column: Column, audience: Audience) -> Value {
    let moment = |at: Instant| match audience {
        Audience::People(context) => context.clock.local(at).spaced(),
        Audience::Programs => {
            let utc = DateTime::from_timestamp_millis(at).unwrap_or_default();
            utc.to_rfc3339_opts(SecondsFormat::AutoSi, true)
        }
    };
    match column.holds() {
        Holds::Field(field) => field_value(data, (task, supplement), field, audience),
        Holds::Exceptions => json!(exceptions::text(&supplement.exceptions)),
        Holds::Created => json!(task.created.map(moment)),
        Holds::Completed => json!(task.closed.map(moment)),
        Holds::Id => json!(task.uid),
        Holds::StartTime
        | Holds::DueTime
        | Holds::Subtasks
        | Holds::Blocks
        | Holds::Other
        | Holds::Nothing => Value::Null,
    }
}

fn field_value(
    data: &Portable,
    (task, supplement): Record,
    field: TaskField,
    audience: Audience,
) -> Value {
    match field.kind() {
        FieldKind::Line(line) => json!((line.get)(task, supplement)),
        FieldKind::Title => json!(task.title),
        FieldKind::Description => json!(task.description),
        FieldKind::Project => json!(task.project),
        FieldKind::Status => match audience {
            Audience::People(context) => json!(task.status.label(context.lang)),
            Audience::Programs => json!(task.status.stored_name()),
        },
        FieldKind::Priority => json!(task.priority.level()),
        FieldKind::Start => json!(task.start.map(When::spaced)),
        FieldKind::Due => json!(task.due.map(When::spaced)),
        FieldKind::Repeat => json!(task.repeat),
        FieldKind::Tags => json!(task.tags),
        FieldKind::Parent => json!(task.parent.map(|place| uid(data, place))),
        FieldKind::After => task.after.iter().map(|&place| uid(data, place)).collect(),
        FieldKind::Milestone => json!(task.milestone),
        FieldKind::Appointment | FieldKind::Plan | FieldKind::Estimate | FieldKind::Remind => {
            json!(supplement.words(field))
        }
        FieldKind::Quote => Value::Null,
    }
}

pub(super) fn csv(parcel: &Parcel, context: &Context, separator: u8) -> Result<Vec<u8>> {
    let mut writer = csv::WriterBuilder::new()
        .delimiter(separator)
        .terminator(csv::Terminator::CRLF)
        // Quoting all keeps a cell whole in an Excel that splits at semicolons.
        .quote_style(csv::QuoteStyle::NonNumeric)
        .from_writer(Vec::from(BYTE_ORDER_MARK));
    let columns = columns();
    let labels = columns.iter().map(|column| column.label(context.lang));
    writer.write_record(labels).map_err(unwritable)?;
    for record in records(parcel) {
        let values = columns
            .iter()
            .map(|&column| value(&parcel.data, record, column, Audience::People(context)));
        writer.write_record(values.map(cell)).map_err(unwritable)?;
    }
    writer.into_inner().map_err(unwritable)
}

fn cell(value: Value) -> String {
    guarded(match value {
        Value::Null => String::new(),
        Value::String(text) => text,
        Value::Array(members) => {
            let members: Vec<&str> = members.iter().filter_map(Value::as_str).collect();
            members.join(", ")
        }
        number => number.to_string(),
    })
}

fn unwritable(cause: impl Display) -> Error {
    error!(
        Invalid,
        "The table can't be written: {cause}", "表を書き出せません: {cause}"
    )
}

pub(super) fn json(parcel: &Parcel) -> String {
    let data = &parcel.data;
    let no_supplement = Supplement::default();
    let columns = columns();
    let object = |record: Record| {
        let mut object = Map::new();
        for &column in &columns {
            let value = value(data, record, column, Audience::Programs);
            if !value.is_null() && value != json!([]) && value != json!("") {
                object.insert(column.name().to_owned(), value);
            }
        }
        object
    };
    let document = json!({
        "tasks": records(parcel).map(object).collect::<Vec<_>>(),
        "milestones": data.milestones.iter().map(|milestone| object((milestone, &no_supplement))).collect::<Vec<_>>(),
        "projects": data.projects,
        "scratchpad": data.scratchpad,
        "days_off": data.days_off,
    });
    format!("{document:#}\n")
}
