//! iCalendar's VTODO as tasks.

use handler_domain::field::TaskField;
use handler_domain::{Priority, Result, Status};
use icalendar::parser::{Component, Property};

use super::ical_components::{each, parameter, value};
use super::intake::Intake;
use super::row::Row;
use super::rrule::Rrule;
use crate::column::Column;
use crate::syntax::ical::{DERIVED, EXCEPTIONS, OWN_PREFIX, own_property};

/// They describe the record or its display, not the task.
const BOOKKEEPING: [&str; 8] = [
    "DTSTAMP",
    "LAST-MODIFIED",
    "SEQUENCE",
    "CLASS",
    "RECURRENCE-ID",
    "TRANSP",
    "X-MOZ",
    "X-APPLE",
];

pub(super) fn read(intake: &mut Intake, text: &str) -> Result<()> {
    if each(intake, text, "VTODO", task)? == 0 {
        refuse!(
            NotFound,
            "The file holds no tasks (VTODO). To take its all-day events as days off, use --format days-off.",
            "タスク（VTODO）がありません。終日の予定を休みの日として取り込むには --format days-off を指定してください。";
            "The file holds no tasks. To take its all-day events as days off, choose \"Days off\" as its format above.",
            "タスクがありません。終日の予定を休みの日として取り込むには、上の形式で「休みの日」を選んでください。"
        );
    }
    each(intake, text, "VEVENT", pass_over)?;
    Ok(())
}

fn pass_over(intake: &mut Intake, line: u64, _: &Component) -> Result<()> {
    intake.skip(
        line,
        tr!(
            intake.lang(),
            "an event, not a task",
            "タスクではなく予定です"
        ),
    );
    Ok(())
}

fn task(intake: &mut Intake, line: u64, todo: &Component) -> Result<()> {
    if value(todo, DERIVED).is_some() {
        return Ok(());
    }
    let mut row = Row::at(line);
    for property in &todo.properties {
        read_property(intake, &mut row, todo, property)?;
    }
    // The time stays what its owner saw; the zone is noted, in case they have moved since.
    if let Some(zone) = todo
        .properties
        .iter()
        .find_map(|property| parameter(property, "TZID"))
    {
        row.keep(intake.lang().pick("Time zone", "タイムゾーン"), zone);
    }
    for trigger in todo
        .components
        .iter()
        .filter(|alarm| value(alarm, DERIVED).is_none())
        .filter_map(|alarm| value(alarm, "TRIGGER"))
    {
        row.keep("VALARM", trigger);
    }
    let was_completed = value(todo, "COMPLETED").is_some();
    if was_completed && row.task.status != Status::Dropped && row.task.repeat.is_none() {
        row.set_status(Status::Done);
    }
    intake.push(row)?;
    Ok(())
}

fn read_property(
    intake: &mut Intake,
    row: &mut Row,
    todo: &Component,
    property: &Property,
) -> Result<()> {
    let name = property.name.as_str().to_ascii_uppercase();
    let text = property.val.as_str();
    let has = |name: &str| value(todo, name).is_some();
    let mut set = |column: Column, text: &str| intake.set(row, column, &name, text);
    match name.as_str() {
        "SUMMARY" => set(Column::Title, text)?,
        "DESCRIPTION" => set(Column::Description, text)?,
        "STATUS" => set(Column::Status, text)?,
        "CATEGORIES" => set(Column::Tags, &categories(text))?,
        "CREATED" => set(Column::Created, &readable(text))?,
        "COMPLETED" => set(Column::Completed, &readable(text))?,
        "DUE" if has(&own_property(TaskField::Due)) => {}
        "DUE" => set(Column::Due, &readable(text))?,
        // A repeat needs a start, so apps copy the due date into it.
        "DTSTART"
            if value(todo, "DUE") == Some(text.trim())
                || has(&own_property(TaskField::Start))
                || has(&own_property(TaskField::Appointment))
                || has(EXCEPTIONS) => {}
        "DTSTART" => set(Column::Start, &readable(text))?,
        "UID" => {
            let occurrence = value(todo, "RECURRENCE-ID").unwrap_or_default();
            set(Column::Id, &format!("{text} {occurrence}"))?;
        }
        "RELATED-TO" => set(relation(property), text)?,
        "PERCENT-COMPLETE" if !has("STATUS") && !has("COMPLETED") => {
            set(Column::Status, &format!("{text}%"))?
        }
        "PERCENT-COMPLETE" if matches!(text, "0" | "100") => {}
        "PRIORITY" => match priority(text) {
            Some(priority) => row.task.priority = priority,
            None => intake.keep_in_doubt(row, &name, text),
        },
        "RRULE" | "RDATE" | "EXDATE" if has(&own_property(TaskField::Repeat)) => {}
        "RRULE" => repeat(intake, row, text)?,
        _ if BOOKKEEPING.iter().any(|known| name.starts_with(known)) => {}
        _ => set(
            name.strip_prefix(OWN_PREFIX)
                .map_or(Column::Other, Column::likeliest),
            text,
        )?,
    }
    Ok(())
}

/// An escaped separator is part of a name, which as a tag can't hold it.
fn categories(text: &str) -> String {
    text.replace("\\,", " ")
        .replace("\\;", " ")
        .replace("\\\\", "\\")
}

fn relation(property: &Property) -> Column {
    let kind = parameter(property, "RELTYPE").unwrap_or("PARENT");
    match kind.to_ascii_uppercase().as_str() {
        "PARENT" => Column::Parent,
        "CHILD" => Column::Subtasks,
        "DEPENDS-ON" => Column::After,
        _ => Column::Other,
    }
}

/// From 1 (high) to 9, and 0 for none.
fn priority(text: &str) -> Option<Priority> {
    let level = match text.trim().parse::<u8>().ok()? {
        1 | 2 => 1,
        3 | 4 => 2,
        0 | 5 => 3,
        6 | 7 => 4,
        8 | 9 => 5,
        _ => return None,
    };
    Priority::try_from(level).ok()
}

/// `20270105T150000` as `20270105 15:00`. A time in UTC is read as it is.
fn readable(text: &str) -> String {
    match text.trim().split_once('T') {
        Some((date, time)) if time.len() == 6 && time.is_ascii() => {
            format!("{date} {}:{}", &time[..2], &time[2..4])
        }
        _ => text.to_owned(),
    }
}

fn repeat(intake: &mut Intake, row: &mut Row, text: &str) -> Result<()> {
    let text = text.to_ascii_uppercase();
    let rule = Rrule::new(&text);
    let words = rule.words();
    if words.is_none() || rule.has_unknown_parts() {
        intake.keep_in_doubt(row, "RRULE", &text);
    }
    intake.set(row, Column::Repeat, "RRULE", &words.unwrap_or_default())
}
