//! Appointments, plans and due dates as iCalendar's events, for calendar apps.

use handler_domain::Portable;
use handler_domain::field::Parcel;
use handler_domain::time::{Dates, Length, Minutes, Reminder, Slot, When, add_days};
use icalendar::{Calendar, Component, Event};

use super::ical::describe;
use super::ical_rule::Recurring;
use super::ical_time::{add_alarm, date};
use crate::options::Context;

/// For something with a time and no end.
const USUAL_LENGTH: Minutes = Minutes(30);

/// Those of open tasks and milestones.
pub(super) fn write(parcel: &Parcel, context: &Context) -> String {
    let mut calendar = Calendar::new();
    let milestones = Parcel::from(Portable {
        tasks: parcel.data.milestones.clone(),
        ..Portable::default()
    });
    for (kind, parcel) in [("", parcel), ("milestone-", &milestones)] {
        for (place, task) in parcel
            .data
            .tasks
            .iter()
            .enumerate()
            .filter(|(_, task)| task.status.is_open())
        {
            let uid = task.uid.clone().unwrap_or_else(|| format!("{kind}{place}"));
            calendar.extend(events(parcel, place, &uid, context));
        }
    }
    calendar.to_string()
}

fn events(parcel: &Parcel, place: usize, uid: &str, context: &Context) -> Vec<Event> {
    let (task, supplement) = (&parcel.data.tasks[place], parcel.supplement(place));
    let event = |kind: &str, dates: Dates, has_alarm: bool| {
        let mut event = Event::new();
        describe(&mut event, task, &format!("{kind}-{uid}"), context);
        add_times(&mut event, dates);
        if has_alarm {
            add_alarm(&mut event, parcel, place, dates, context);
        }
        event
    };
    let mut events = Vec::new();
    if task.due.is_some() {
        let recurring = Recurring::of(parcel, place, context);
        let mut series = event("due", parcel.usual_dates(place), true);
        recurring.add_to(&mut series);
        events.push(series);
        for (usual, moved) in recurring.moved() {
            events.push(
                event("due", moved, true)
                    .append_property(date("RECURRENCE-ID", usual))
                    .done(),
            );
        }
    }
    if let Some(begin) = supplement.plan {
        let length = supplement.estimate.map_or(Length::Unsaid, Length::Minutes);
        let counts_back = matches!(
            supplement.remind.or(parcel.default_reminder),
            Some(Reminder::Before(_))
        );
        let has_alarm = task.due.is_none() || counts_back;
        events.push(event(
            "plan",
            Dates::of_appointment(Slot { begin, length }),
            has_alarm,
        ));
    }
    events
}

/// A deadline leaves its time free, and so does a day that is only planned.
fn add_times(event: &mut Event, dates: Dates) {
    let Some(slot) = dates.slot().or(dates.due.map(Slot::from)) else {
        return;
    };
    let is_busy = dates.slot().is_some() && (slot.begin.time.is_some() || slot.end().is_some());
    event.add_property("TRANSP", if is_busy { "OPAQUE" } else { "TRANSPARENT" });
    event.append_property(date("DTSTART", slot.begin));
    let day_after = add_days(slot.days().last, 1);
    match (slot.begin.time, slot.end()) {
        (None, _) => event.append_property(date("DTEND", day_after.into())),
        (Some(_), None) => event.add_property("DURATION", format!("PT{}M", USUAL_LENGTH.0)),
        (Some(_), Some(end)) if end.time.is_some() => event.append_property(date("DTEND", end)),
        (Some(_), Some(_)) => event.append_property(date("DTEND", When::at_minute(day_after, 0))),
    };
}
