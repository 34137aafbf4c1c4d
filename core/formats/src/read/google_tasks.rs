//! `Tasks.json` from Google Takeout. Each list is a project.

use std::collections::BTreeMap;

use chrono::{DateTime, NaiveTime};
use handler_domain::text::clip;
use handler_domain::time::When;
use handler_domain::{Priority, Result, Status};
use serde_json::Value;

use super::cells::{self, text_of};
use super::intake::Intake;
use super::json_document::{Document, Item, items_of};
use super::repeats::{Edits, Rrule};
use super::row::Row;
use super::zoned::Zoned;
use crate::column::Column;

pub(super) const KIND: &str = "tasks#task";

pub(super) fn wrote(document: &Document) -> bool {
    let kind = document.value("kind").unwrap_or_default();
    text_of(&kind).starts_with(KIND)
}

pub(super) fn read(intake: &mut Intake, document: &Document) -> Result<()> {
    if document.value("kind")? != "tasks#taskLists" {
        return read_list(intake, document);
    }
    let lists = document.documents("items")?;
    lists.iter().try_for_each(|list| read_list(intake, list))
}

fn read_list(intake: &mut Intake, list: &Document) -> Result<()> {
    let project = text_of(&list.value("title")?);
    let mut repeats = BTreeMap::new();
    for repeat in list.list("recurrences")? {
        let repeat = repeat?;
        if repeat.value["stopped"] != true && repeat.value["deleted"] != true {
            repeats.insert(
                text_of(&repeat.value["id"]),
                Recurrence {
                    repeat,
                    occurrences: Vec::new(),
                },
            );
        }
    }
    for task in list.list("items")?.chain(list.list("tasks")?) {
        let task = task?;
        let row = row(intake, &project, &task)?;
        let repeat = task.value["task_recurrence_id"]
            .as_str()
            .and_then(|id| repeats.get_mut(id));
        match repeat {
            Some(recurrence) => recurrence.occurrences.push(row),
            None => drop(intake.push(row)?),
        }
    }
    repeats
        .into_values()
        .try_for_each(|recurrence| recurrence.push(intake, &project))
}

fn row(intake: &mut Intake, project: &str, item: &Item) -> Result<Row> {
    let task = &item.value;
    let mut row = Row::at(item.line);
    intake.set(&mut row, Column::Project, "", project)?;
    for (name, column) in [
        ("title", Column::Title),
        ("id", Column::Id),
        ("notes", Column::Description),
        ("parent", Column::Parent),
        ("created", Column::Created),
        ("completed", Column::Completed),
    ] {
        intake.set(&mut row, column, name, &text_of(&task[name]))?;
    }
    match text_of(&task["status"]).as_str() {
        "completed" => row.set_status(Status::Done),
        _ if task["deleted"] == true => row.set_status(Status::Dropped),
        "needsAction" => row.set_status(Status::Todo),
        other => intake.set(&mut row, Column::Status, "status", other)?,
    }
    if task["starred"] == true {
        row.task.priority = Priority::try_from(1).unwrap_or_default();
    }
    let scheduled = items_of(&task["scheduled_time"]).find(|time| time["current"] == true);
    let due = text_of(scheduled.map_or(&task["due"], |time| &time["start"]));
    match when(intake, &due) {
        Some(when) => row.task.due = Some(when),
        None => intake.set(&mut row, Column::Due, "due", &due)?,
    }
    if scheduled.is_some() && row.task.status.is_open() {
        doubt_whole_day(intake, &row, &due);
    }
    if row.task.title.is_empty() {
        row.task.title = clip(row.task.description.lines().next().unwrap_or_default(), 80);
    }
    for link in items_of(&task["links"]) {
        let label = text_of(link.get("desc").unwrap_or(&link["description"]));
        intake.set(&mut row, Column::Other, &label, &text_of(&link["link"]))?;
    }
    Ok(row)
}

/// A time that falls on midnight in UTC is written as a whole day is.
fn doubt_whole_day(intake: &mut Intake, row: &Row, text: &str) {
    let local = cells::stamp(text).map(|at| intake.context.clock.local(at));
    if let Some((due, local)) = row.task.due.zip(local)
        && due.time.is_none()
        && local.time != Some(NaiveTime::MIN)
    {
        let (title, local) = (&row.task.title, local.spaced());
        let reason = tr!(
            intake.lang(),
            "\"{title}\" was taken for the whole of {due}; the file may mean {local}",
            "「{title}」は {due} の終日としましたが、{local} の意味かもしれません"
        );
        intake.doubt(row.task.line, reason);
    }
}

/// A day without a time is written as its midnight in UTC, whatever the person's zone.
fn when(intake: &Intake, text: &str) -> Option<When> {
    let at = cells::stamp(text)?;
    let (utc, local) = (
        DateTime::from_timestamp_millis(at)?,
        intake.context.clock.local(at),
    );
    let when = match NaiveTime::MIN {
        midnight if utc.time() == midnight => utc.date_naive().into(),
        midnight if local.time == Some(midnight) => local.date.into(),
        _ => local,
    };
    Some(when).filter(When::is_in_range)
}

/// A repeat, with the tasks that Google has made of it so far.
struct Recurrence {
    repeat: Item,
    occurrences: Vec<Row>,
}

impl Recurrence {
    /// Each is a task, and one more carries the repeat on from the latest.
    fn push(mut self, intake: &mut Intake, project: &str) -> Result<()> {
        self.occurrences.sort_by_key(|row| row.task.due);
        let mut heir = row(intake, project, &self.repeat)?;
        let latest = self.occurrences.last().map(|row| &row.task);
        if heir.task.title.is_empty() {
            heir.task.title = latest.map(|task| task.title.clone()).unwrap_or_default();
        }
        let latest = latest.and_then(|task| task.due);
        let rule = self.rule(intake, &mut heir, latest)?;
        for row in self.occurrences {
            intake.push(row)?;
        }
        let Some((rule, first)) = rule else {
            return intake.push(heir).map(drop);
        };
        // Those that Google has made are left out of the series, so that a count of times still holds.
        let (anchor, clock) = (Zoned::floating(first), intake.context.clock);
        let mut made = Edits::new();
        rule.each(&anchor, &clock, &mut intake.effort, |_, time| {
            let is_made = latest.is_some_and(|latest| time.wall.date() <= latest.date);
            made.extend(is_made.then_some((time.local(&clock), None)));
            is_made
        })?;
        heir.task.due = Some(first);
        intake.push_repeating(heir, &rule, &anchor, made).map(drop)
    }

    /// With its first occurrence, which has the time of day of the `latest`.
    fn rule(
        &self,
        intake: &mut Intake,
        row: &mut Row,
        latest: Option<When>,
    ) -> Result<Option<(Rrule, When)>> {
        let schedule = &self.repeat.value["schedule"];
        let first = when(intake, &text_of(&schedule["first_instance_date"]));
        let Some((first, text)) = first.or(latest).zip(rule_text(intake, schedule)) else {
            intake.keep_in_doubt(row, "schedule", &schedule.to_string());
            return Ok(None);
        };
        let first = latest.map_or(first, |latest| latest.on(first.date));
        let rule = intake.take_rule(row, &text, &Zoned::floating(first))?;
        Ok(rule.map(|rule| (rule, first)))
    }
}

/// A schedule as an iCalendar rule.
fn rule_text(intake: &Intake, schedule: &Value) -> Option<String> {
    let interval = &schedule["interval"];
    let kinds = ["daily", "weekly", "monthly", "yearly"];
    let kind = kinds.into_iter().find(|&kind| !interval[kind].is_null())?;
    let mut parts = vec![format!("FREQ={kind}")];
    let mut add = |name: &str, value: String| {
        if !value.is_empty() {
            parts.push(format!("{name}={value}"));
        }
    };
    add("INTERVAL", text_of(&interval["interval_multiplier"]));
    for (name, value) in interval[kind].as_object().into_iter().flatten() {
        match (kind, name.as_str()) {
            ("weekly", "day_of_week") => {
                let days = cells::list(&text_of(value));
                let codes: Option<Vec<&str>> = days.iter().map(|day| day.get(..2)).collect();
                add("BYDAY", codes?.join(","));
            }
            // These repeat the day of the first occurrence.
            ("monthly" | "yearly", _)
                if !name.contains("week") && !value.to_string().contains("week") => {}
            _ => return None,
        }
    }
    let end = &schedule["end_condition"];
    add("COUNT", text_of(&end["instance_number_limit"]));
    let last = when(intake, &text_of(&end["date_boundary"]));
    add(
        "UNTIL",
        last.map(|last| last.date.to_string()).unwrap_or_default(),
    );
    Some(parts.join(";").to_uppercase())
}
