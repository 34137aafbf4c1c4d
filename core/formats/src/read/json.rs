//! Taskwarrior's export, Handler's own, and any other list of objects with a title.

use std::collections::HashMap;

use handler_domain::time::{Rule, When};
use handler_domain::{PortableProject, Result, Status};
use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Map, Value};

use super::{Intake, Lines, Row, cells};
use crate::Column;

type Object = Map<String, Value>;

#[derive(Deserialize)]
struct Document<'a> {
    #[serde(borrow)]
    tasks: Vec<&'a RawValue>,
    #[serde(default)]
    milestones: Vec<Object>,
    #[serde(default)]
    projects: Vec<PortableProject>,
    #[serde(default)]
    scratchpad: String,
    #[serde(default)]
    days_off: Vec<(When, String)>,
}

pub(super) fn read(intake: &mut Intake, text: &str) -> Result<()> {
    let unreadable = |cause: serde_json::Error| {
        error!(
            "The JSON can't be read: {cause}",
            "JSONを読めません: {cause}"
        )
    };
    let items: Vec<&RawValue> = match serde_json::from_str::<Document>(text) {
        Ok(document) if text.trim_start().starts_with('{') => {
            for object in &document.milestones {
                let milestone = named_values(intake, 1, object)?.task;
                intake
                    .data
                    .milestones
                    .extend(Some(milestone).filter(|milestone| !milestone.title.is_empty()));
            }
            (
                intake.data.projects,
                intake.data.scratchpad,
                intake.data.days_off,
            ) = (document.projects, document.scratchpad, document.days_off);
            document.tasks
        }
        _ if text.trim_start().starts_with('[') => {
            serde_json::from_str(text).map_err(unreadable)?
        }
        // Older versions of Taskwarrior write an object per line.
        _ => serde_json::Deserializer::from_str(text)
            .into_iter()
            .collect::<Result<_, _>>()
            .map_err(unreadable)?,
    };
    let mut lines = Lines::new(text);
    let mut series = Series::default();
    for item in items {
        let line = lines.at(item.get().as_ptr().addr() - text.as_ptr().addr());
        match serde_json::from_str(item.get()).map_err(|cause| unreadable(cause).at_line(line))? {
            Value::Object(object)
                if object.contains_key("description")
                    && (object.contains_key("uuid") || object.contains_key("entry")) =>
            {
                let row = taskwarrior(intake, line, &object)?;
                series.take(intake, row, &object)?;
            }
            Value::Object(object) => {
                drop(named_values(intake, line, &object).and_then(|row| intake.push(row))?)
            }
            _ => intake.skip(
                line,
                tr!(
                    intake.context.lang,
                    "it is not an object",
                    "オブジェクトではありません"
                ),
            ),
        }
    }
    series.finish(intake)
}

fn text_of(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(members) => members.iter().map(text_of).collect::<Vec<_>>().join(", "),
        other => other.to_string(),
    }
}

fn named_values(intake: &mut Intake, line: u64, object: &Object) -> Result<Row> {
    let mut row = Row::at(line);
    let mut taken = Vec::new();
    let mut fields: Vec<_> = object
        .iter()
        .map(|(name, value)| {
            (
                Column::guess(name).unwrap_or((Column::Other, 0)),
                name,
                value,
            )
        })
        .collect();
    fields.sort_by_key(|&((_, rank), name, _)| (rank, name));
    for ((column, _), name, value) in fields {
        intake.set(
            &mut row,
            if taken.contains(&column) {
                Column::Other
            } else {
                column
            },
            name,
            &text_of(value),
        )?;
        taken.extend((column != Column::Other).then_some(column));
    }
    Ok(row)
}

fn taskwarrior(intake: &mut Intake, line: u64, object: &Object) -> Result<Row> {
    let mut row = Row::at(line);
    let mut fields: Vec<_> = object.iter().collect();
    fields.sort_by_key(|(name, _)| *name);
    for (name, value) in fields {
        let text = text_of(value);
        let column = match (name.as_str(), handler_domain::text::fold(&text).as_str()) {
            (
                "id" | "urgency" | "modified" | "mask" | "imask" | "rtype" | "parent" | "recur"
                | "start",
                _,
            ) => Column::Ignore,
            ("status", "pending" | "waiting" | "recurring") => {
                row.set_status(if object.contains_key("start") {
                    Status::Doing
                } else {
                    Status::Todo
                });
                continue;
            }
            ("status", "deleted") => {
                row.set_status(Status::Dropped);
                continue;
            }
            ("annotations", _) => {
                for note in value.as_array().into_iter().flatten() {
                    let day = cells::stamp(&text_of(&note["entry"]))
                        .map(|at| intake.context.clock.local(at).date.to_string());
                    row.keep(
                        &day.unwrap_or_default(),
                        &text_of(note.get("description").unwrap_or(note)),
                    );
                }
                continue;
            }
            ("description", _) => Column::Title,
            ("entry", _) => Column::Created,
            ("end", _) => Column::Completed,
            ("wait", _) if !object.contains_key("scheduled") => Column::Start,
            (
                "status" | "uuid" | "project" | "priority" | "due" | "scheduled" | "tags"
                | "depends",
                _,
            ) => Column::guess(name).map_or(Column::Other, |guess| guess.0),
            _ => Column::Other,
        };
        intake.set(&mut row, column, name, &text)?;
    }
    // It has no all-day flag: a day is its first or last minute.
    for when in [&mut row.task.start, &mut row.task.due]
        .into_iter()
        .flatten()
    {
        when.time = when
            .time
            .filter(|_| !matches!(when.clock_time().as_deref(), Some("00:00" | "23:59")));
    }
    Ok(row)
}

/// Taskwarrior keeps a template beside the tasks that it made. Here the first open one of those repeats.
#[derive(Default)]
struct Series {
    templates: Vec<(Row, String)>,
    /// By template: the line of the task that now repeats.
    heirs: HashMap<String, u64>,
}

impl Series {
    fn take(&mut self, intake: &mut Intake, mut row: Row, object: &Object) -> Result<()> {
        let field = |name: &str| object.get(name).map(text_of).unwrap_or_default();
        if field("status") == "recurring" {
            self.templates.push((row, field("recur")));
            return Ok(());
        }
        if row.task.status.is_open()
            && !field("recur").is_empty()
            && !self.heirs.contains_key(&field("parent"))
        {
            self.heirs.extend(
                object
                    .get("parent")
                    .map(|parent| (text_of(parent), row.task.line)),
            );
            intake.set(
                &mut row,
                Column::Repeat,
                "recur",
                &repeat_words(&field("recur")),
            )?;
        }
        intake.push(row).map(drop)
    }

    fn finish(self, intake: &mut Intake) -> Result<()> {
        for (mut row, recur) in self.templates {
            if let Some(heir) = row.task.uid.as_ref().and_then(|uid| self.heirs.get(uid)) {
                let reason = tr!(
                    intake.context.lang,
                    "the template of the repeating task on line {heir}",
                    "{heir}行目の繰り返しタスクのひな形です"
                );
                intake.skip(row.task.line, reason);
            } else {
                intake.set(&mut row, Column::Repeat, "recur", &repeat_words(&recur))?;
                intake.push(row)?;
            }
        }
        Ok(())
    }
}

/// `weekly`, `3days` or `P2W`.
fn repeat_words(recur: &str) -> String {
    let counted = format!("every {}", recur.trim_start_matches('P'));
    if Rule::parse(recur).is_err() && Rule::parse(&counted).is_ok() {
        counted
    } else {
        recur.to_owned()
    }
}
