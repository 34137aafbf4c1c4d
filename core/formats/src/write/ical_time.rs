//! Dates, instants and alarms as iCalendar writes them.

use chrono::DateTime;
use handler_domain::field::Parcel;
use handler_domain::time::{Dates, Instant, Reminder, When};
use icalendar::{Alarm, Component, EventLike, Property, Trigger};

use crate::options::Context;
use crate::syntax::ical::DERIVED;

pub(super) fn utc(at: Instant) -> String {
    let utc = DateTime::from_timestamp_millis(at).unwrap_or_default();
    utc.format("%Y%m%dT%H%M%SZ").to_string()
}

pub(super) fn floating(when: When) -> String {
    match when.time {
        Some(time) => when.date.and_time(time).format("%Y%m%dT%H%M%S").to_string(),
        None => when.date.format("%Y%m%d").to_string(),
    }
}

pub(super) fn date(name: &str, when: When) -> Property {
    let mut property = Property::new(name, floating(when));
    if when.time.is_none() {
        property.add_parameter("VALUE", "DATE");
    }
    property
}

/// A task's reminder, or the default one, for a component that has these dates.
pub(super) fn add_alarm(
    component: &mut impl EventLike,
    parcel: &Parcel,
    place: usize,
    dates: Dates,
    context: &Context,
) {
    let event = dates.main();
    let by_default = parcel
        .default_reminder
        .filter(|_| event.is_some_and(|event| event.time.is_some()));
    let Some(reminder) = parcel.supplement(place).remind.or(by_default) else {
        return;
    };
    let trigger = match (reminder, event) {
        (Reminder::At(when), _) => {
            let mut trigger = Property::new("TRIGGER", utc(context.clock.instant(when)));
            trigger.add_parameter("VALUE", "DATE-TIME").done()
        }
        (_, Some(event)) if let Some(at) = reminder.ringing(event) => {
            let minutes = event.minutes_until(at);
            let sign = if minutes < 0 { "-" } else { "" };
            let mut trigger = Property::new("TRIGGER", format!("{sign}PT{}M", minutes.abs()));
            let counts_from_due =
                component.properties().contains_key("DUE") && dates.slot().is_none();
            if counts_from_due {
                trigger.add_parameter("RELATED", "END");
            }
            trigger
        }
        _ => return,
    };
    let title = &parcel.data.tasks[place].title;
    let mut alarm = Alarm::display(title, Trigger::Duration(Default::default(), None));
    // The library would stamp it from the system's clock, and name it at random.
    let uid = format!("alarm-{}", component.get_uid().unwrap_or_default());
    alarm.append_property(trigger).uid(&uid);
    alarm
        .add_property("DTSTAMP", utc(context.clock.now))
        .add_property(DERIVED, "yes");
    component.alarm(alarm);
}
