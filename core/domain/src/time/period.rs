use chrono::NaiveDate;

use super::when::{month_end, month_start};
use super::{Clock, Instant, add_days};

/// Calendar days from `first` to `last`, both included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Period {
    pub first: NaiveDate,
    pub last: NaiveDate,
}

impl Period {
    /// A day and the next 7.
    pub(crate) fn week_from(first: NaiveDate) -> Self {
        let last = add_days(first, 7);
        Self { first, last }
    }

    /// Today and the days before it, `days` in all.
    pub fn ending(today: NaiveDate, days: u32) -> Self {
        Self {
            first: add_days(today, 1 - i64::from(days)),
            last: today,
        }
    }

    #[doc(hidden)]
    pub fn day(date: NaiveDate) -> Self {
        Self {
            first: date,
            last: date,
        }
    }

    pub fn month_of(date: NaiveDate) -> Self {
        Self {
            first: month_start(date),
            last: month_end(date),
        }
    }

    pub fn contains(self, date: NaiveDate) -> bool {
        (self.first..=self.last).contains(&date)
    }

    #[doc(hidden)]
    pub fn meets(self, other: Self) -> bool {
        self.first <= other.last && other.first <= self.last
    }

    #[doc(hidden)]
    pub fn count_days(self) -> i64 {
        (self.last - self.first).num_days() + 1
    }

    pub fn days(self) -> impl Iterator<Item = NaiveDate> {
        self.first
            .iter_days()
            .take_while(move |&day| day <= self.last)
    }

    pub(crate) fn instants(self, clock: &Clock) -> std::ops::Range<Instant> {
        clock.instant(self.first.into())..clock.instant(add_days(self.last, 1).into())
    }
}
