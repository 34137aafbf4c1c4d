//! The objects of Taskwarrior's export.

use std::collections::HashMap;

use handler_domain::text::normalize;
use handler_domain::time::Rule;
use handler_domain::{Result, Status};
use serde_json::Value;

use super::cells::{self, Object, text_of};
use super::intake::Intake;
use super::row::Row;
use crate::column::Column;

pub(super) fn wrote(object: &Object) -> bool {
    object.contains_key("description")
        && (object.contains_key("uuid") || object.contains_key("entry"))
}

/// Taskwarrior keeps a template beside the tasks that it made. Here the first open one of those repeats.
#[derive(Default)]
pub(super) struct Taskwarrior {
    templates: Vec<Template>,
    /// By template: the line of the task that now repeats.
    heirs: HashMap<String, u64>,
}

struct Template {
    row: Row,
    recur: String,
}

impl Taskwarrior {
    pub fn take(&mut self, intake: &mut Intake, line: u64, object: &Object) -> Result<()> {
        let mut row = read_task(intake, line, object)?;
        let member = |name: &str| object.get(name).map(text_of);
        let recur = member("recur").unwrap_or_default();
        if member("status").as_deref() == Some("recurring") {
            self.templates.push(Template { row, recur });
            return Ok(());
        }
        let template = member("parent");
        let has_heir = self
            .heirs
            .contains_key(template.as_deref().unwrap_or_default());
        if row.task.status.is_open() && !recur.is_empty() && !has_heir {
            if let Some(template) = template {
                self.heirs.insert(template, line);
            }
            set_repeat(intake, &mut row, &recur)?;
        }
        intake.push(row)?;
        Ok(())
    }

    pub fn finish(self, intake: &mut Intake) -> Result<()> {
        for Template { mut row, recur } in self.templates {
            if let Some(heir) = row.task.uid.as_ref().and_then(|uid| self.heirs.get(uid)) {
                let reason = tr!(
                    intake.lang(),
                    "the template of the repeating task on line {heir}",
                    "{heir}行目の繰り返しタスクのひな形です"
                );
                intake.skip(row.task.line, reason);
            } else {
                set_repeat(intake, &mut row, &recur)?;
                intake.push(row)?;
            }
        }
        Ok(())
    }
}

fn read_task(intake: &mut Intake, line: u64, object: &Object) -> Result<Row> {
    let mut row = Row::at(line);
    let mut members: Vec<(&String, &Value)> = object.iter().collect();
    members.sort_by_key(|&(name, _)| name);
    for (name, value) in members {
        let text = text_of(value);
        match (name.as_str(), normalize(&text).as_str()) {
            ("status", "pending" | "waiting" | "recurring") => {
                let is_started = object.contains_key("start");
                row.set_status(if is_started {
                    Status::Doing
                } else {
                    Status::Todo
                });
            }
            ("status", "deleted") => row.set_status(Status::Dropped),
            ("annotations", _) => keep_annotations(intake, &mut row, value),
            _ => intake.set(&mut row, column_of(name, object), name, &text)?,
        }
    }
    // It has no all-day flag: a day is its first or last minute.
    for when in [&mut row.task.start, &mut row.task.due]
        .into_iter()
        .flatten()
    {
        if matches!(when.clock_time().as_deref(), Some("00:00" | "23:59")) {
            when.time = None;
        }
    }
    Ok(row)
}

fn column_of(name: &str, object: &Object) -> Column {
    match name {
        "id" | "urgency" | "modified" | "mask" | "imask" | "rtype" | "parent" | "recur"
        | "start" => Column::Ignore,
        "description" => Column::Title,
        "uuid" => Column::Id,
        "status" => Column::Status,
        "project" => Column::Project,
        "priority" => Column::Priority,
        "tags" => Column::Tags,
        "depends" => Column::After,
        "entry" => Column::Created,
        "end" => Column::Completed,
        "due" => Column::Due,
        "scheduled" => Column::Start,
        "wait" if !object.contains_key("scheduled") => Column::Start,
        _ => Column::Other,
    }
}

fn keep_annotations(intake: &Intake, row: &mut Row, annotations: &Value) {
    for note in annotations.as_array().into_iter().flatten() {
        let at = cells::stamp(&text_of(&note["entry"]));
        let day = at.map(|at| intake.context.clock.local(at).date.to_string());
        let text = text_of(note.get("description").unwrap_or(note));
        row.keep(&day.unwrap_or_default(), &text);
    }
}

/// `recur` is such as `weekly`, `3days` or `P2W`.
fn set_repeat(intake: &mut Intake, row: &mut Row, recur: &str) -> Result<()> {
    let counted = format!("every {}", recur.trim_start_matches('P'));
    let is_counted = Rule::parse(recur).is_err() && Rule::parse(&counted).is_ok();
    let words = if is_counted { &counted } else { recur };
    intake.set(row, Column::Repeat, "recur", words)
}
