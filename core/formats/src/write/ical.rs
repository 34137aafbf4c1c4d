//! iCalendar: tasks for task apps, or due dates as events for calendars. Times float, as Handler's do.

use chrono::{DateTime, Weekday};
use handler_domain::time::{Cadence, Instant, MonthDay, Rule, When, add_days};
use handler_domain::{Portable, PortableTask, Status};
use icalendar::{Calendar, Component, Event, Property, Todo};

use super::uid;
use crate::Context;

pub(super) fn tasks(data: &Portable, context: &Context) -> String {
    let todo = |(place, task): (usize, &PortableTask)| {
        let mut todo = Todo::new();
        describe(&mut todo, task, &uid(data, place), context);
        todo.add_property(
            "STATUS",
            ["NEEDS-ACTION", "IN-PROCESS", "COMPLETED", "CANCELLED"][task.status as usize],
        );
        todo.add_property(
            "PRIORITY",
            ["1", "3", "0", "7", "9"][usize::from(task.priority.level()) - 1],
        );
        // The standard wants a start of the due date's type and before it, and a start for any repeat.
        let fits = |start: &When| {
            task.due
                .is_none_or(|due| start.time.is_some() == due.time.is_some() && *start < due)
        };
        let start = task.start.filter(fits);
        let dates = [
            (
                "DTSTART",
                start.or(task.due.filter(|_| task.repeat.is_some())),
            ),
            ("DUE", task.due),
        ];
        let texts = [
            ("CREATED", task.created.map(utc)),
            (
                "COMPLETED",
                task.closed.filter(|_| task.status == Status::Done).map(utc),
            ),
            (
                "X-HANDLER-START",
                task.start.filter(|_| start.is_none()).map(String::from),
            ),
            ("X-HANDLER-PROJECT", task.project.clone()),
            ("X-HANDLER-MILESTONE", task.milestone.clone()),
            ("X-HANDLER-WAITING-ON", task.waiting_on.clone()),
            ("X-HANDLER-DONE-WHEN", task.done_when.clone()),
            ("X-HANDLER-REPEAT", task.repeat.clone()),
        ];
        let related = task
            .parent
            .iter()
            .map(|parent| ("PARENT", parent))
            .chain(task.after.iter().map(|earlier| ("DEPENDS-ON", earlier)));
        let properties = (dates
            .into_iter()
            .filter_map(|(name, when)| Some(date(name, when?))))
        .chain(
            texts
                .into_iter()
                .filter_map(|(name, text)| Some(Property::new(name, text?))),
        )
        .chain(related.map(|(kind, &other)| {
            Property::new("RELATED-TO", uid(data, other))
                .add_parameter("RELTYPE", kind)
                .done()
        }));
        for property in properties {
            todo.append_multi_property(property);
        }
        todo
    };
    data.tasks
        .iter()
        .enumerate()
        .map(todo)
        .collect::<Calendar>()
        .to_string()
}

/// The due dates of open tasks and milestones.
pub(super) fn events(data: &Portable, context: &Context) -> String {
    let event = |(place, task): (usize, &PortableTask)| {
        let due = task.due.filter(|_| task.status.is_open())?;
        let mut event = Event::new();
        describe(
            &mut event,
            task,
            &format!(
                "due-{}",
                task.uid.clone().unwrap_or_else(|| place.to_string())
            ),
            context,
        );
        event
            .add_property("TRANSP", "TRANSPARENT")
            .append_property(date("DTSTART", due));
        match due.time {
            Some(_) => event.add_property("DURATION", "PT30M"),
            None => event.append_property(date("DTEND", add_days(due.date, 1).into())),
        };
        Some(event)
    };
    data.tasks
        .iter()
        .chain(&data.milestones)
        .enumerate()
        .filter_map(event)
        .collect::<Calendar>()
        .to_string()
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
    if let Some(rule) = task
        .repeat
        .as_deref()
        .and_then(|words| Rule::parse(words).ok())
        .filter(|_| task.status.is_open())
    {
        component.add_property("RRULE", rrule(rule));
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
fn rrule(rule: Rule) -> String {
    const WORK_WEEK: &str = "BYDAY=MO,TU,WE,TH,FR";
    let code = |day: Weekday| day.to_string()[..2].to_uppercase();
    let cadence = match rule.cadence {
        Cadence::Days => "DAILY".to_owned(),
        Cadence::BusinessDays => format!("DAILY;{WORK_WEEK}"),
        Cadence::Weeks(days) if days.is_empty() => "WEEKLY".to_owned(),
        Cadence::Weeks(days) => {
            format!(
                "WEEKLY;BYDAY={}",
                days.iter(Weekday::Mon)
                    .map(code)
                    .collect::<Vec<_>>()
                    .join(",")
            )
        }
        Cadence::Months(None) => "MONTHLY".to_owned(),
        Cadence::Months(Some(MonthDay::Day(31) | MonthDay::Last)) => {
            "MONTHLY;BYMONTHDAY=-1".to_owned()
        }
        Cadence::Months(Some(MonthDay::Day(day))) => format!("MONTHLY;BYMONTHDAY={day}"),
        Cadence::Months(Some(MonthDay::FirstBusinessDay)) => {
            format!("MONTHLY;{WORK_WEEK};BYSETPOS=1")
        }
        Cadence::Months(Some(MonthDay::LastBusinessDay)) => {
            format!("MONTHLY;{WORK_WEEK};BYSETPOS=-1")
        }
        Cadence::Months(Some(MonthDay::Nth(place, day))) => {
            format!("MONTHLY;BYDAY={place}{}", code(day))
        }
        Cadence::Years => "YEARLY".to_owned(),
    };
    format!("FREQ={cadence};INTERVAL={}", rule.every)
}
