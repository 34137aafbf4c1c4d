//! CSV for spreadsheets, and JSON for programs: the same columns.

use chrono::{DateTime, SecondsFormat};
use handler_domain::text::narrow;
use handler_domain::time::{Instant, When};
use handler_domain::{Lang, Portable, PortableTask, Result};
use serde_json::{Map, Value, json};

use super::uid;
use crate::{Column, Context};

/// Excel reads a file as UTF-8 only with this in front.
const BYTE_ORDER_MARK: &str = "\u{feff}";

fn columns() -> impl Iterator<Item = Column> {
    Column::all().take_while(|&column| column != Column::Subtasks)
}

fn value(
    data: &Portable,
    task: &PortableTask,
    column: Column,
    lang: Lang,
    moment: &dyn Fn(Instant) -> String,
) -> Value {
    match column {
        Column::Title => json!(task.title),
        Column::Project => json!(task.project),
        Column::Status => json!(task.status.label(lang)),
        Column::Priority => json!(task.priority.level()),
        Column::Start => json!(task.start.map(When::spaced)),
        Column::Due => json!(task.due.map(When::spaced)),
        Column::Repeat => json!(task.repeat),
        Column::Tags => json!(task.tags),
        Column::Milestone => json!(task.milestone),
        Column::WaitingOn => json!(task.waiting_on),
        Column::DoneWhen => json!(task.done_when),
        Column::Description => json!(task.description),
        Column::Created => json!(task.created.map(moment)),
        Column::Completed => json!(task.closed.map(moment)),
        Column::Parent => json!(task.parent.map(|place| uid(data, place))),
        Column::After => task.after.iter().map(|&place| uid(data, place)).collect(),
        Column::Id => json!(task.uid),
        Column::Subtasks | Column::Blocks | Column::Other | Column::Ignore => Value::Null,
    }
}

/// Whether a spreadsheet could run a cell, or a guard in front of it could be mistaken for ours.
pub(crate) fn needs_guard(cell: &str) -> bool {
    let start: String = cell
        .trim_start_matches('\'')
        .trim_start()
        .chars()
        .take(1)
        .collect();
    narrow(&start).starts_with(['=', '+', '-', '@'])
}

pub(super) fn csv(data: &Portable, context: &Context, separator: u8) -> Result<Vec<u8>> {
    let cell = |value: Value| {
        let text = match value {
            Value::Null => String::new(),
            Value::String(text) => text,
            Value::Array(members) => members
                .iter()
                .filter_map(Value::as_str)
                .collect::<Vec<_>>()
                .join(", "),
            number => number.to_string(),
        };
        if needs_guard(&text) {
            format!("'{text}")
        } else {
            text
        }
    };
    // Quoting all keeps a cell whole in an Excel that splits at semicolons.
    let mut builder = csv::WriterBuilder::new();
    builder
        .delimiter(separator)
        .terminator(csv::Terminator::CRLF)
        .quote_style(csv::QuoteStyle::NonNumeric);
    let mut writer = builder.from_writer(Vec::from(BYTE_ORDER_MARK));
    let moment = |at: Instant| context.clock.local(at).spaced();
    let failed = |cause: &dyn std::fmt::Display| {
        error!(
            "The table can't be written: {cause}",
            "表を書き出せません: {cause}"
        )
    };
    // Excel takes a file that starts with "ID" for another format, so that column is last.
    writer
        .write_record(columns().map(|column| column.label(context.lang)))
        .map_err(|cause| failed(&cause))?;
    for task in &data.tasks {
        writer
            .write_record(
                columns().map(|column| cell(value(data, task, column, context.lang, &moment))),
            )
            .map_err(|cause| failed(&cause))?;
    }
    writer.into_inner().map_err(|cause| failed(&cause))
}

pub(super) fn json(data: &Portable) -> String {
    let moment = |at: Instant| {
        DateTime::from_timestamp_millis(at)
            .unwrap_or_default()
            .to_rfc3339_opts(SecondsFormat::AutoSi, true)
    };
    let object = |task: &PortableTask| -> Map<String, Value> {
        let values = columns().map(|column| {
            (
                column.name().to_owned(),
                value(data, task, column, Lang::En, &moment),
            )
        });
        values
            .filter(|(_, value)| !value.is_null() && *value != json!([]) && *value != json!(""))
            .collect()
    };
    let document = json!({
        "tasks": data.tasks.iter().map(object).collect::<Vec<_>>(),
        "milestones": data.milestones.iter().map(object).collect::<Vec<_>>(),
        "projects": data.projects,
        "scratchpad": data.scratchpad,
        "days_off": data.days_off,
    });
    format!("{document:#}\n")
}
