//! What the editor of repeats offers and shows.

use std::sync::Arc;

use chrono::{Datelike, NaiveDate, Weekday, WeekdaySet};
use handler_domain::query::visits;
use handler_domain::time::{Cadence, MonthDay, Period, Repeat, Rule, WORK_WEEK, add_days};
use handler_domain::{Bilingual, Book, Task};

use crate::dates::slot;

const SHOWN_DATES: usize = 3;
/// Days. Each is looked through only if the one before held too few.
const REACHES: [i64; 4] = [31, 400, 4_000, 40_000];

/// What an interval can be counted in.
pub const UNITS: [(Cadence, Bilingual); 5] = [
    (Cadence::Days, Bilingual::new("days", "日")),
    (
        Cadence::BusinessDays,
        Bilingual::new("business days", "営業日"),
    ),
    (
        Cadence::Weeks(WeekdaySet::EMPTY),
        Bilingual::new("weeks", "週間"),
    ),
    (Cadence::Months(None), Bilingual::new("months", "か月")),
    (Cadence::Years, Bilingual::new("years", "年")),
];

/// Its place in [`UNITS`].
pub fn unit_of(repeat: Repeat) -> usize {
    let kind = std::mem::discriminant(&repeat.rule.cadence);
    let place = UNITS
        .iter()
        .position(|(unit, _)| std::mem::discriminant(unit) == kind);
    place.unwrap_or_default()
}

pub fn every(cadence: Cadence) -> Repeat {
    Repeat::from(Rule {
        every: 1,
        cadence,
        after_completion: false,
    })
}

/// The same count and end, in another unit.
pub fn counted_in(repeat: Repeat, cadence: Cadence) -> Repeat {
    Repeat::from(Rule {
        cadence,
        ..repeat.rule
    })
    .ending(repeat.end)
}

/// The commonest rules, for a task that is due on a day.
pub fn usual(day: NaiveDate) -> [Repeat; 5] {
    let cadences = [
        Cadence::Days,
        Cadence::Weeks(WORK_WEEK),
        Cadence::Weeks(WeekdaySet::single(day.weekday())),
        Cadence::Months(Some(MonthDay::Day(day.day()))),
        Cadence::Years,
    ];
    cadences.map(every)
}

/// A weekly rule with one day more, or one fewer.
pub fn toggled(mut repeat: Repeat, day: Weekday) -> Repeat {
    if let Cadence::Weeks(days) = &mut repeat.rule.cadence
        && !days.remove(day)
    {
        days.insert(day);
    }
    repeat
}

/// When a task is due, and the two times after that. There are fewer where it ends.
pub fn next_dates(book: &Book, task: &Arc<Task>) -> Vec<String> {
    let first = task.due.map_or(book.today, |due| due.date);
    let mut found = Vec::new();
    for reach in REACHES {
        let last = add_days(first, reach);
        found = visits::during(book, task, Period { first, last });
        if found.len() >= SHOWN_DATES {
            break;
        }
    }
    let dates = found.iter().take(SHOWN_DATES).map(|visit| visit.dates);
    let slots = dates.filter_map(|dates| dates.slot().or(dates.due.map(Into::into)));
    slots.map(|own| slot(book, own)).collect()
}
