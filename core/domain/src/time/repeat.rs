//! Rules for repeating tasks, and the days that they fall on.

use chrono::{Datelike, NaiveDate, Weekday, WeekdaySet};

use super::when::{month_end, month_start};
use super::{Calendar, When, add_days};

const LONGEST_INTERVAL: u32 = 999;
pub(crate) const WORK_WEEK: WeekdaySet = WeekdaySet::from_array([
    Weekday::Mon,
    Weekday::Tue,
    Weekday::Wed,
    Weekday::Thu,
    Weekday::Fri,
]);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rule {
    pub every: u32,
    pub cadence: Cadence,
    /// Whether the next date is counted from the day of completion.
    pub after_completion: bool,
}

/// Where a cadence names no day, it keeps the day of the first occurrence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cadence {
    Days,
    BusinessDays,
    Weeks(WeekdaySet),
    Months(Option<MonthDay>),
    Years,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MonthDay {
    /// The last day of a month that is too short for it.
    Day(u32),
    Last,
    FirstBusinessDay,
    LastBusinessDay,
    /// The 1st to 4th of a weekday, or with -1 the last.
    Nth(i8, Weekday),
}

impl Rule {
    /// Whether its interval and its day are ones that can come round.
    pub(crate) fn is_valid(&self) -> bool {
        let has_such_a_day = match self.cadence {
            Cadence::Months(Some(MonthDay::Day(day))) => (1..=31).contains(&day),
            Cadence::Months(Some(MonthDay::Nth(place, _))) => matches!(place, -1 | 1..=4),
            _ => true,
        };
        has_such_a_day && (1..=LONGEST_INTERVAL).contains(&self.every)
    }

    /// Where a new series begins.
    pub fn first_on_or_after(&self, date: NaiveDate, calendar: &Calendar) -> NaiveDate {
        Self { every: 1, ..*self }.first_from(date, date, calendar)
    }

    /// The first day from `from` on that the rule allows, counting intervals from `anchor`.
    fn first_from(&self, from: NaiveDate, anchor: NaiveDate, calendar: &Calendar) -> NaiveDate {
        if self.cadence == Cadence::BusinessDays {
            let steps = if from > anchor { self.every.into() } else { 1 };
            return calendar.add_business_days(add_days(from, -1), steps);
        }
        let mut days = from.iter_days().take((self.every as usize + 1) * 366);
        days.find(|&day| self.falls_on(day, anchor, calendar))
            .unwrap_or(from)
    }

    fn falls_on(&self, day: NaiveDate, anchor: NaiveDate, calendar: &Calendar) -> bool {
        let months = i64::from(day.year() - anchor.year()) * 12 + i64::from(day.month())
            - i64::from(anchor.month());
        let monday =
            |date: NaiveDate| add_days(date, -i64::from(date.weekday().num_days_from_monday()));
        let every = i64::from(self.every);
        match self.cadence {
            Cadence::Days => (day - anchor).num_days() % every == 0,
            Cadence::BusinessDays => calendar.is_business_day(day),
            Cadence::Weeks(days) => {
                let days = if days.is_empty() {
                    WeekdaySet::single(anchor.weekday())
                } else {
                    days
                };
                days.contains(day.weekday())
                    && (monday(day) - monday(anchor)).num_weeks() % every == 0
            }
            Cadence::Months(on) => {
                months % every == 0 && on.unwrap_or(MonthDay::Day(anchor.day())).is(day, calendar)
            }
            Cadence::Years => {
                months % (12 * every) == 0 && MonthDay::Day(anchor.day()).is(day, calendar)
            }
        }
    }
}

impl MonthDay {
    fn is(self, date: NaiveDate, calendar: &Calendar) -> bool {
        let last = month_end(date);
        match self {
            Self::Day(day) => date.day() == day.min(last.day()),
            Self::Last => date == last,
            Self::FirstBusinessDay => {
                date == calendar.add_business_days(add_days(month_start(date), -1), 1)
            }
            Self::LastBusinessDay => date == calendar.add_business_days(add_days(last, 1), -1),
            Self::Nth(-1, day) => date.weekday() == day && date.day() + 7 > last.day(),
            Self::Nth(place, day) => {
                date.weekday() == day && date.day().div_ceil(7) == place as u32
            }
        }
    }
}

/// A rule with the dates of its first occurrence. Later ones are counted from these, so "monthly"
/// from the 31st survives February.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Series {
    pub rule: Rule,
    pub due: When,
    pub start: Option<When>,
}

impl Series {
    /// The occurrence that follows one completed on `today`. Missed ones are skipped.
    pub fn next(&self, occurrence: NaiveDate, today: NaiveDate, calendar: &Calendar) -> NaiveDate {
        if self.rule.after_completion {
            return self.rule.first_from(add_days(today, 1), today, calendar);
        }
        let from = add_days(occurrence.max(today), 1);
        self.rule.first_from(from, self.due.date, calendar)
    }

    pub fn start_of(&self, occurrence: NaiveDate) -> Option<When> {
        let start = self.start?;
        let lead = (self.due.date - start.date).num_days();
        Some(start.on(add_days(occurrence, -lead)))
    }
}
