//! What "today", "upcoming" and "stalled" mean, for lists, the report and the page alike.

use chrono::NaiveDate;

use super::Book;
use crate::field::Status;
use crate::model::Task;
use crate::time::{Period, Reminder, When, add_days};

const UPCOMING_DAYS: i64 = 7;
/// Work in progress that nobody has touched for this long is stalled.
const STALLED_AFTER_DAYS: i64 = 7;

/// Why an open task needs attention.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Attention {
    /// It takes place, is due, starts or is planned today. An earlier plan carries into today.
    Today,
    Stalled,
    /// The same within a week.
    Upcoming,
}

impl Attention {
    pub fn applies(self, book: &Book, task: &Task) -> bool {
        match self {
            Self::Today => {
                is_planned_by(task, book.today)
                    || rings_by_today(book, task)
                    || falls_in(book, task, Period::day(book.today))
            }
            Self::Stalled => is_stalled(book, task),
            Self::Upcoming => falls_in(book, task, upcoming(book)),
        }
    }
}

/// From tomorrow to a week ahead.
pub(super) fn upcoming(book: &Book) -> Period {
    Period {
        first: add_days(book.today, 1),
        last: add_days(book.today, UPCOMING_DAYS),
    }
}

pub(super) fn is_in(when: Option<When>, period: Period) -> bool {
    when.is_some_and(|when| period.contains(when.date))
}

pub fn is_planned_by(task: &Task, day: NaiveDate) -> bool {
    task.is_open() && task.plan.is_some_and(|plan| plan.date <= day)
}

/// "Remind me at 3" may be all that a task says of time.
fn rings_by_today(book: &Book, task: &Task) -> bool {
    task.is_open() && matches!(task.remind, Some(Reminder::At(when)) if when.date <= book.today)
}

fn falls_in(book: &Book, task: &Task, period: Period) -> bool {
    let is_due = task
        .dates()
        .due_days()
        .is_some_and(|days| days.meets(period));
    // Where an occurrence was put off, the next may come before it.
    let is_overtaken = task.is_open() && task.due.map(|due| due.date) > task.occurrence_date();
    is_due
        || is_in(task.start, period)
        || is_in(task.plan, period)
        || is_overtaken && !task.occurrences(period, &book.settings.calendar).is_empty()
}

pub fn is_stalled(book: &Book, task: &Task) -> bool {
    let is_in_progress = task.is_open() && task.status == Status::Doing;
    task.is_waiting()
        || (is_in_progress && book.clock.days_since(task.touched) >= STALLED_AFTER_DAYS)
}

/// The days in a period on which a repeating task will come round again.
pub fn coming_repeats(book: &Book, task: &Task, period: Period) -> Vec<NaiveDate> {
    let mut dates = Vec::new();
    let Some(occurrence) = task.occurrence.as_ref().filter(|_| task.is_open()) else {
        return dates;
    };
    let calendar = &book.settings.calendar;
    let mut date = occurrence.date;
    loop {
        let next = occurrence.series.after(date.max(book.today), calendar);
        if next <= date || next > period.last || !occurrence.series.reaches(next) {
            return dates;
        }
        if next >= period.first && !task.is_settled(next) {
            dates.push(next);
        }
        date = next;
    }
}

/// A holiday or an own day off.
#[derive(Clone, Debug, PartialEq)]
pub struct DayOff {
    pub date: NaiveDate,
    pub name: String,
}

/// Those from today to so many days ahead.
pub fn days_off_ahead(book: &Book, days: i64) -> Vec<DayOff> {
    let ahead = Period {
        first: book.today,
        last: add_days(book.today, days),
    };
    let day_off = |date: NaiveDate| {
        let name = book.holiday(date)?.to_owned();
        Some(DayOff { date, name })
    };
    ahead.days().filter_map(day_off).collect()
}
