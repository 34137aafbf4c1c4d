//! Tasks as iCalendar's VTODO. Times float, as Handler's do.

use handler_domain::field::{Export, FieldKind, Parcel, TaskField};
use handler_domain::time::{Dates, When};
use handler_domain::{PortableTask, Priority, Status};
use icalendar::{Calendar, Component, Property, Todo};

use super::ical_rule::Recurring;
use super::ical_time::{add_alarm, date, utc};
use super::references::uid;
use crate::options::Context;
use crate::syntax::exceptions;
use crate::syntax::ical::{DERIVED, EXCEPTIONS, own_property};

pub(super) fn tasks(parcel: &Parcel, context: &Context) -> String {
    let mut calendar = Calendar::new();
    for (place, task) in parcel.data.tasks.iter().enumerate() {
        let uid = uid(&parcel.data, place);
        let mut todo = Todo::new();
        describe(&mut todo, task, &uid, context);
        for field in TaskField::exported_as(Export::Ical) {
            add_field(&mut todo, parcel, place, field);
        }
        add_text(&mut todo, "CREATED", task.created.map(utc).as_deref());
        if task.status == Status::Done {
            add_text(&mut todo, "COMPLETED", task.closed.map(utc).as_deref());
        }
        add_schedule(&mut todo, parcel, place, context);
        let recurring = Recurring::of(parcel, place, context);
        recurring.add_to(&mut todo);
        calendar.push(todo);
        for (usual, moved) in recurring.moved() {
            let mut once = Todo::new();
            describe(&mut once, task, &uid, context);
            once.append_property(date("RECURRENCE-ID", usual))
                .add_property(DERIVED, "yes");
            add_dates(&mut once, moved, true);
            add_alarm(&mut once, parcel, place, moved, context);
            calendar.push(once);
        }
    }
    calendar.to_string()
}

fn add_schedule(todo: &mut Todo, parcel: &Parcel, place: usize, context: &Context) {
    let (own, usual) = (parcel.dates(place), parcel.usual_dates(place));
    let task = &parcel.data.tasks[place];
    let written = add_dates(todo, usual, task.repeat.is_some());
    let exceptions = exceptions::text(&parcel.supplement(place).exceptions);
    // A reader takes a start that equals the due date for a copy of it.
    let is_start_clear =
        written.start == own.start && written.start != written.due && exceptions.is_none();
    for (field, when, is_clear) in [
        (TaskField::Start, own.start, is_start_clear),
        (TaskField::Due, own.due, written.due == own.due),
    ] {
        let text = when.filter(|_| !is_clear).map(String::from);
        add_text(todo, &own_property(field), text.as_deref());
    }
    add_text(todo, EXCEPTIONS, exceptions.as_deref());
    if task.status.is_open() {
        add_alarm(todo, parcel, place, usual, context);
    }
}

fn add_field(todo: &mut Todo, parcel: &Parcel, place: usize, field: TaskField) {
    let (data, task) = (&parcel.data, &parcel.data.tasks[place]);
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
        // `add_schedule` has these.
        FieldKind::Start | FieldKind::Due => {}
        FieldKind::Appointment | FieldKind::Plan | FieldKind::Estimate | FieldKind::Remind => {
            add_text(todo, &own, parcel.supplement(place).words(field).as_deref());
        }
        FieldKind::Line(line) => add_text(todo, &own, (line.get)(task, parcel.supplement(place))),
        FieldKind::Project => add_text(todo, &own, task.project.as_deref()),
        FieldKind::Milestone => add_text(todo, &own, task.milestone.as_deref()),
        // Beside the standard's rule, which knows neither holidays nor completions.
        FieldKind::Repeat => add_text(todo, &own, task.repeat.as_deref()),
        // `describe` has these, since events have them too.
        FieldKind::Title | FieldKind::Description | FieldKind::Tags => {}
        FieldKind::Quote => {}
    }
}

/// The standard wants a start of the due date's type and before it. A rule counts from the start, so a
/// repeat needs one on its own day. What that leaves unsaid goes in Handler's own properties.
fn add_dates(todo: &mut Todo, dates: Dates, repeats: bool) -> Dates {
    let slot = dates.slot().filter(|slot| {
        slot.end()
            .is_some_and(|end| end.time.is_some() == slot.begin.time.is_some())
    });
    let fits = |start: &When| {
        let is_apart = |due: When| start.time.is_some() != due.time.is_some() || *start >= due;
        !dates
            .due
            .is_some_and(|due| is_apart(due) || repeats && start.date != due.date)
    };
    let (start, due) = match slot {
        Some(slot) => (Some(slot.begin), slot.end()),
        None => (
            dates.start.filter(fits).or(dates.due.filter(|_| repeats)),
            dates.due,
        ),
    };
    add_date(todo, "DTSTART", start);
    add_date(todo, "DUE", due);
    Dates {
        start,
        due,
        length: None,
    }
}

fn add_text(todo: &mut Todo, name: &str, text: Option<&str>) {
    if let Some(text) = text {
        todo.append_multi_property(Property::new(name, text));
    }
}

fn add_date(todo: &mut Todo, name: &str, when: Option<When>) {
    if let Some(when) = when {
        todo.append_property(date(name, when));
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

pub(super) fn describe(
    component: &mut impl Component,
    task: &PortableTask,
    uid: &str,
    context: &Context,
) {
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
}
