//! iCalendar: tasks for task apps, or due dates as events for calendars. Times float, as Handler's do.

use chrono::{DateTime, Weekday};
use handler_domain::field::{Export, FieldKind, TaskField};
use handler_domain::time::{Cadence, Instant, MonthDay, Repeat, When, add_days};
use handler_domain::{Portable, PortableTask, Priority, Status};
use icalendar::{Calendar, Component, Event, Property, Todo};

use super::references::uid;
use crate::options::Context;
use crate::syntax::ical::{WORK_WEEK, own_property};

pub(super) fn tasks(data: &Portable, context: &Context) -> String {
    let mut calendar = Calendar::new();
    for (place, task) in data.tasks.iter().enumerate() {
        let mut todo = Todo::new();
        describe(&mut todo, task, &uid(data, place), context);
        for field in TaskField::exported_as(Export::Ical) {
            add_field(&mut todo, data, task, field);
        }
        add_text(&mut todo, "CREATED", task.created.map(utc).as_deref());
        if task.status == Status::Done {
            add_text(&mut todo, "COMPLETED", task.closed.map(utc).as_deref());
        }
        calendar.push(todo);
    }
    calendar.to_string()
}

fn add_field(todo: &mut Todo, data: &Portable, task: &PortableTask, field: TaskField) {
    let own = own_property(field);
    let mut relate = |kind: &str, other: usize| {
        let mut property = Property::new("RELATED-TO", uid(data, other));
        todo.append_multi_property(property.add_parameter("RELTYPE", kind).done());
    };
    match field.kind() {
        FieldKind::Parent => {
            if let Some(parent) = task.parent {
                relate("PARENT", parent);
            }
        }
        FieldKind::After => {
            for &earlier in &task.after {
                relate("DEPENDS-ON", earlier);
            }
        }
        FieldKind::Status => {
            todo.add_property("STATUS", status(task.status));
        }
        FieldKind::Priority => {
            todo.add_property("PRIORITY", priority(task.priority));
        }
        FieldKind::Start => add_start(todo, task),
        FieldKind::Due => add_date(todo, "DUE", task.due),
        FieldKind::Line(line) => add_text(todo, &own, (line.get)(task)),
        FieldKind::Project => add_text(todo, &own, task.project.as_deref()),
        FieldKind::Milestone => add_text(todo, &own, task.milestone.as_deref()),
        // Beside the standard's rule, which can only come near it.
        FieldKind::Repeat => add_text(todo, &own, task.repeat.as_deref()),
        // `describe` has these, since events have them too.
        FieldKind::Title | FieldKind::Description | FieldKind::Tags => {}
        FieldKind::Quote => {}
    }
}

/// The standard wants a start of the due date's type and before it, and a start for any repeat.
fn add_start(todo: &mut Todo, task: &PortableTask) {
    let fits = |start: When| {
        task.due
            .is_none_or(|due| start.time.is_some() == due.time.is_some() && start < due)
    };
    if task.start.is_some_and(fits) {
        return add_date(todo, "DTSTART", task.start);
    }
    let start = task.start.map(String::from);
    add_text(todo, &own_property(TaskField::Start), start.as_deref());
    if task.repeat.is_some() {
        add_date(todo, "DTSTART", task.due);
    }
}

fn add_text(todo: &mut Todo, name: &str, text: Option<&str>) {
    if let Some(text) = text {
        todo.append_multi_property(Property::new(name, text));
    }
}

fn add_date(todo: &mut Todo, name: &str, when: Option<When>) {
    if let Some(when) = when {
        todo.append_multi_property(date(name, when));
    }
}

fn status(status: Status) -> &'static str {
    match status {
        Status::Todo => "NEEDS-ACTION",
        Status::Doing => "IN-PROCESS",
        Status::Done => "COMPLETED",
        Status::Dropped => "CANCELLED",
    }
}

/// From 1 (high) to 9, and 0 for none.
fn priority(priority: Priority) -> &'static str {
    match priority.level() {
        1 => "1",
        2 => "3",
        3 => "0",
        4 => "7",
        _ => "9",
    }
}

/// The due dates of open tasks and milestones.
pub(super) fn events(data: &Portable, context: &Context) -> String {
    let mut calendar = Calendar::new();
    for (place, task) in data.tasks.iter().chain(&data.milestones).enumerate() {
        let Some(due) = task.due.filter(|_| task.status.is_open()) else {
            continue;
        };
        let uid = task.uid.clone().unwrap_or_else(|| place.to_string());
        let mut event = Event::new();
        describe(&mut event, task, &format!("due-{uid}"), context);
        event.add_property("TRANSP", "TRANSPARENT");
        event.append_property(date("DTSTART", due));
        match due.time {
            Some(_) => event.add_property("DURATION", "PT30M"),
            None => event.append_property(date("DTEND", add_days(due.date, 1).into())),
        };
        calendar.push(event);
    }
    calendar.to_string()
}

fn describe(component: &mut impl Component, task: &PortableTask, uid: &str, context: &Context) {
    component
        .uid(uid)
        .summary(&task.title)
        .add_property("DTSTAMP", utc(context.clock.now));
    if !task.description.is_empty() {
        component.description(
            &task
                .description
                .replace(|c: char| c.is_control() && !matches!(c, '\n' | '\t'), " "),
        );
    }
    for tag in &task.tags {
        component.add_multi_property("CATEGORIES", tag);
    }
    if let Some(words) = &task.repeat
        && let Ok(repeat) = Repeat::parse(words)
        && task.status.is_open()
    {
        component.add_property("RRULE", rrule(repeat));
    }
}

fn utc(at: Instant) -> String {
    DateTime::from_timestamp_millis(at)
        .unwrap_or_default()
        .format("%Y%m%dT%H%M%SZ")
        .to_string()
}

fn date(name: &str, when: When) -> Property {
    match when.time {
        Some(time) => Property::new(
            name,
            when.date.and_time(time).format("%Y%m%dT%H%M%S").to_string(),
        ),
        None => Property::new(name, when.date.format("%Y%m%d").to_string())
            .add_parameter("VALUE", "DATE")
            .done(),
    }
}

/// The nearest standard rule: it knows neither holidays nor "after completion".
fn rrule(repeat: Repeat) -> String {
    let cadence = match repeat.rule.cadence {
        Cadence::Days => "DAILY".to_owned(),
        Cadence::BusinessDays => format!("DAILY;BYDAY={WORK_WEEK}"),
        Cadence::Weeks(days) if days.is_empty() => "WEEKLY".to_owned(),
        Cadence::Weeks(days) => {
            let codes: Vec<String> = days.iter(Weekday::Mon).map(weekday_code).collect();
            format!("WEEKLY;BYDAY={}", codes.join(","))
        }
        Cadence::Months(None) => "MONTHLY".to_owned(),
        Cadence::Months(Some(first)) => {
            // One rule can't join days of different kinds, so it has those of the first one's.
            let (part, _) = month_day(first);
            let days = repeat.month_days().into_iter().map(month_day);
            let values: Vec<String> = days
                .filter(|(own, _)| *own == part)
                .map(|(_, value)| value)
                .collect();
            format!("MONTHLY;{part}={}", values.join(","))
        }
        Cadence::Years => "YEARLY".to_owned(),
    };
    format!("FREQ={cadence};INTERVAL={}", repeat.rule.every)
}

/// The part of a rule that names such days, and its value for this one.
fn month_day(day: MonthDay) -> (String, String) {
    let among_work_days = format!("BYDAY={WORK_WEEK};BYSETPOS");
    match day {
        MonthDay::Day(31) | MonthDay::Last => ("BYMONTHDAY".into(), "-1".into()),
        MonthDay::Day(day) => ("BYMONTHDAY".into(), day.to_string()),
        MonthDay::FirstBusinessDay => (among_work_days, "1".into()),
        MonthDay::LastBusinessDay => (among_work_days, "-1".into()),
        MonthDay::Nth(place, day) => ("BYDAY".into(), format!("{place}{}", weekday_code(day))),
    }
}

fn weekday_code(day: Weekday) -> String {
    day.to_string()[..2].to_uppercase()
}
