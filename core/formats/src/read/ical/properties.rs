//! One VTODO or VEVENT as a row, but for its repeat.

use std::collections::HashSet;

use handler_domain::{Priority, Result, Status};
use icalendar::parser::{Component, Property};

use super::components::{is_event, own_id, parameter, value};
use super::timing::Timing;
use super::zones::Zones;
use crate::column::Column;
use crate::read::cells;
use crate::read::intake::Intake;
use crate::read::row::Row;
use crate::syntax::ical::OWN_PREFIX;

const SHORTEST_UNIQUE_UID: usize = 20;
/// Properties that begin so describe the record or its display, not the task.
const BOOKKEEPING: [&str; 13] = [
    "DTSTAMP",
    "LAST-MODIFIED",
    "SEQUENCE",
    "CLASS",
    "TRANSP",
    "COLOR",
    "X-MOZ",
    "X-APPLE",
    "X-MICROSOFT",
    "X-MS-",
    "X-EVOLUTION",
    "X-LIC",
    "X-ALT-DESC",
];

pub(super) fn row(
    intake: &mut Intake,
    line: u64,
    component: &Component,
    timing: &Timing,
    zones: &Zones,
) -> Result<Row> {
    let mut row = Row::at(line);
    let name_of = |property: &Property| property.name.as_str().to_ascii_uppercase();
    let names: HashSet<String> = component.properties.iter().map(name_of).collect();
    for property in &component.properties {
        read_property(intake, &mut row, &names, property, zones)?;
    }
    row.task.uid = uid(component, &row.task.title);
    if is_event(component) {
        // Its time is taken, whatever it is for.
        if row.task.title.is_empty() && !names.contains("RECURRENCE-ID") {
            row.task.title = tr!(intake.lang(), "(no title)", "（タイトルなし）");
        }
        timing.set_for_event(intake, &mut row, component);
    } else {
        timing.set_for_task(&intake.context.clock, &mut row, component);
    }
    timing.take_alarms(intake, &mut row, component);

    let mut properties = component.properties.iter();
    if let Some(zone) = properties.find_map(|property| zones.of_property(property).err()) {
        row.keep(intake.lang().pick("Time zone", "タイムゾーン"), zone);
        let reason = tr!(
            intake.lang(),
            "the time zone \"{zone}\" is unknown; its clock time was kept",
            "タイムゾーン「{zone}」が分からないため、時刻はそのままにします"
        );
        intake.doubt(line, reason);
    }
    // On a task that repeats, it is the day on which it was last done.
    let repeats = row.recurrence.is_some() || value(component, "RRULE").is_some();
    if value(component, "COMPLETED").is_some() && row.task.status != Status::Dropped && !repeats {
        row.set_status(Status::Done);
    }
    Ok(row)
}

fn uid(component: &Component, title: &str) -> Option<String> {
    let uid = own_id(component)
        .or(value(component, "UID"))
        .filter(|uid| !uid.is_empty())?;
    let occurrence = value(component, "RECURRENCE-ID").unwrap_or_default();
    let uid = format!("{uid} {occurrence}").trim().to_owned();
    // Without its title, a short one could be another file's too.
    if is_event(component) && uid.len() < SHORTEST_UNIQUE_UID {
        return Some(format!("the calendar event {uid} {title}"));
    }
    Some(uid)
}

/// `names` are those of all its component's properties.
fn read_property(
    intake: &mut Intake,
    row: &mut Row,
    names: &HashSet<String>,
    property: &Property,
    zones: &Zones,
) -> Result<()> {
    let name = property.name.as_str().to_ascii_uppercase();
    let text = property.val.as_str();
    let has = |name: &str| names.contains(name);
    let says = |word: &str| text.trim().eq_ignore_ascii_case(word);
    let (lang, clock) = (intake.lang(), intake.context.clock);
    let times = || {
        zones
            .times_in(property)
            .map(|time| Some(time?.local(&clock)))
    };
    let is_readable =
        || times().all(|when| when.is_some_and(|when| when.is_in_range() || has("RRULE")));
    let label = match name.as_str() {
        "LOCATION" => lang.pick("Location", "場所"),
        "ATTENDEE" => lang.pick("Attendee", "参加者"),
        "ORGANIZER" => lang.pick("Organizer", "主催者"),
        other => other,
    };
    let mut set = |column: Column, text: &str| intake.set(row, column, label, text);
    match name.as_str() {
        "SUMMARY" => set(Column::Title, text)?,
        "DESCRIPTION" => set(Column::Description, text)?,
        "STATUS" if says("CONFIRMED") => {}
        "STATUS" if says("TENTATIVE") => set(Column::Other, text)?,
        "STATUS" => set(Column::Status, text)?,
        "CATEGORIES" => set(Column::Tags, &categories(text))?,
        "CREATED" | "COMPLETED" => {
            let local = times()
                .next()
                .flatten()
                .filter(|_| cells::stamp(text).is_none());
            let text = local.map_or(text.to_owned(), |when| when.spaced());
            set(Column::likeliest(&name), &text)?;
        }
        "RDATE" if text.contains('/') && is_readable() => {
            row.keep(label, text);
            let reason = tr!(
                lang,
                "an added date has the usual length; its own is in the description",
                "追加の回の長さはほかの回と同じにし、元の値は説明に残します"
            );
            intake.doubt(row.task.line, reason);
        }
        // These are read with the component's other dates.
        "DTSTART" | "DTEND" | "DUE" | "RDATE" | "EXDATE" if is_readable() => {}
        "DURATION" if has("DTSTART") && cells::duration(text).is_some() => {}
        "RRULE" | "RECURRENCE-ID" | "UID" => {}
        "DURATION" | "ESTIMATED-DURATION" => set(Column::Estimate, text)?,
        "DTSTART" | "DTEND" | "DUE" | "RDATE" | "EXDATE" | "EXRULE" => {
            intake.keep_in_doubt(row, label, text)
        }
        "ATTENDEE" | "ORGANIZER" => set(Column::Other, &person(property))?,
        "ATTACH" if parameter(property, "ENCODING").is_some() => {
            let reason = tr!(
                lang,
                "an attached file was left out",
                "添付ファイルは取り込みません"
            );
            intake.doubt(row.task.line, reason);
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

fn person(property: &Property) -> String {
    let address = property.val.as_str();
    let address = address.split_once(':').map_or(address, |(_, rest)| rest);
    match parameter(property, "CN").filter(|name| *name != address) {
        Some(name) => format!("{name} ({address})"),
        None => address.to_owned(),
    }
}
