//! The settings in force.

use super::dates;
use super::values::field_label;
use crate::log::{Field, Property};
use crate::query::Book;
use crate::time::weekday_name;

pub(crate) fn settings(book: &Book) -> String {
    let settings = &book.settings;
    let calendar = &settings.calendar;
    let days_off: Vec<String> = calendar
        .days_off
        .range(book.today..)
        .map(|(&date, name)| format!("{} {name}", dates::date(book, date)))
        .collect();
    let reminder = book
        .routine
        .reminder
        .map(|reminder| reminder.text(book.lang));
    let values: [(Field, &str); 8] = [
        (Property::Name.into(), &settings.name),
        (Property::Language.into(), settings.lang.tag()),
        (Property::Holidays.into(), calendar.holidays.name()),
        (
            Property::WeekStart.into(),
            weekday_name(calendar.week_start, settings.lang),
        ),
        (
            Property::FoldMinutes.into(),
            &settings.fold_minutes.to_string(),
        ),
        (
            Property::DayMinutes.into(),
            &book.routine.hours.text(book.lang),
        ),
        (
            Property::DefaultReminder.into(),
            &reminder.unwrap_or_default(),
        ),
        (Field::DayOff(book.today), &days_off.join(", ")),
    ];
    let mut lines = Vec::new();
    for (field, value) in values {
        if !value.is_empty() {
            lines.push(format!("{}: {value}", field_label(&field, book.lang)));
        }
    }
    lines.join("\n")
}
