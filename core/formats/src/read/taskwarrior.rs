//! The objects of Taskwarrior's export.

use std::collections::BTreeMap;

use handler_domain::text::{lookup, normalize};
use handler_domain::time::{End, When};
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

/// Taskwarrior keeps a template beside the tasks that it made. Here the latest open one of those repeats.
#[derive(Default)]
pub(super) struct Taskwarrior {
    templates: Vec<Repeating>,
    /// By their templates' ids.
    heirs: BTreeMap<String, Repeating>,
}

struct Repeating {
    row: Row,
    recur: Recur,
}

/// How a task repeats, and until when.
struct Recur {
    /// Such as `weekly`, `3days` or `P2W`.
    period: String,
    until: Option<When>,
}

impl Taskwarrior {
    pub fn take(&mut self, intake: &mut Intake, line: u64, object: &Object) -> Result<()> {
        let mut row = read_task(intake, line, object)?;
        let member = |name: &str| object.get(name).map(text_of);
        let until = member("until").and_then(|text| cells::stamp(&text));
        let recur = Recur {
            period: member("recur").unwrap_or_default(),
            until: until.map(|at| intake.context.clock.local(at)),
        };
        let repeats = row.task.status.is_open() && !recur.period.is_empty();
        match member("parent") {
            _ if member("status").as_deref() == Some("recurring") => {
                self.templates.push(Repeating { row, recur });
                return Ok(());
            }
            Some(template) if repeats => {
                return self.take_made(intake, template, Repeating { row, recur });
            }
            None if repeats => set_repeat(intake, &mut row, &recur)?,
            _ => {
                if let Some(text) = member("until") {
                    keep_expiry(intake, &mut row, recur.until, text);
                }
            }
        }
        intake.push(row).map(drop)
    }

    fn take_made(
        &mut self,
        intake: &mut Intake,
        template: String,
        mut made: Repeating,
    ) -> Result<()> {
        let Some(heir) = self.heirs.get_mut(&template) else {
            self.heirs.insert(template, made);
            return Ok(());
        };
        if made.row.task.due > heir.row.task.due {
            std::mem::swap(heir, &mut made);
        }
        intake.push(made.row).map(drop)
    }

    pub fn finish(self, intake: &mut Intake) -> Result<()> {
        let mut without_heirs = Vec::new();
        for template in self.templates {
            let Some(heir) = template
                .row
                .task
                .uid
                .as_ref()
                .and_then(|uid| self.heirs.get(uid))
            else {
                without_heirs.push(template);
                continue;
            };
            let line = heir.row.task.line;
            let reason = tr!(
                intake.lang(),
                "the template of the repeating task on line {line}",
                "{line}行目の繰り返しタスクのひな形です"
            );
            intake.skip(template.row.task.line, reason);
        }
        for Repeating { mut row, recur } in self.heirs.into_values().chain(without_heirs) {
            set_repeat(intake, &mut row, &recur)?;
            intake.push(row)?;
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
            _ => intake.set(&mut row, column_of(name), name, &text)?,
        }
    }
    // It has no all-day flag: a day is its first or last minute.
    for when in [
        &mut row.task.start,
        &mut row.task.due,
        &mut row.supplement.plan,
    ]
    .into_iter()
    .flatten()
    {
        if matches!(when.clock_time().as_deref(), Some("00:00" | "23:59")) {
            when.time = None;
        }
    }
    Ok(row)
}

fn column_of(name: &str) -> Column {
    match name {
        "id" | "urgency" | "modified" | "mask" | "imask" | "rtype" | "parent" | "recur"
        | "until" | "start" => Column::Ignore,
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
        "scheduled" => Column::Plan,
        "wait" => Column::Start,
        "estimate" => Column::Estimate,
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

/// Taskwarrior deletes a task on that day. Handler never does.
fn keep_expiry(intake: &mut Intake, row: &mut Row, until: Option<When>, text: String) {
    row.keep("until", &until.map_or(text, |until| until.date.to_string()));
    if row.task.status.is_open() {
        let reason = tr!(
            intake.lang(),
            "it won't expire by itself; its \"until\" is in the description",
            "自動では失効しないため、「until」は説明に残します"
        );
        intake.doubt(row.task.line, reason);
    }
}

fn set_repeat(intake: &mut Intake, row: &mut Row, recur: &Recur) -> Result<()> {
    intake.set(row, Column::Repeat, "recur", &period_words(&recur.period))?;
    match (&mut row.recurrence, recur.until) {
        (Some(recurrence), Some(until)) => recurrence.repeat.end = Some(End::Until(until.date)),
        (None, Some(until)) => row.keep("until", &until.date.to_string()),
        (_, None) => {}
    }
    Ok(())
}

fn period_words(period: &str) -> String {
    /// Each with how many of a unit it is.
    const UNITS: [(&str, (u32, &str)); 8] = [
        ("d|day|days", (1, "days")),
        ("w|wk|wks|week|weeks|sennight", (1, "weeks")),
        ("fortnight|biweekly", (2, "weeks")),
        ("m|mo|mos|mth|mths|mnths|month|months", (1, "months")),
        ("bimonthly", (2, "months")),
        ("q|qtr|qtrs|qrtrs|quarter|quarters|quarterly", (3, "months")),
        ("y|yr|yrs|year|years", (1, "years")),
        ("biannual|biyearly", (2, "years")),
    ];
    let counted = normalize(period.strip_prefix('P').unwrap_or(period));
    let unit = counted.trim_start_matches(|c: char| c.is_ascii_digit());
    let count: u32 = counted[..counted.len() - unit.len()].parse().unwrap_or(1);
    match lookup(&UNITS, unit.trim()) {
        Some((size, unit)) => format!("every {} {unit}", size.saturating_mul(count)),
        None => period.to_owned(),
    }
}
