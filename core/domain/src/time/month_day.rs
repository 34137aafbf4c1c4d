//! The days of a month that a repeat can fall on.

use chrono::{Datelike, NaiveDate, Weekday, WeekdaySet};

use super::Calendar;
use super::when::{add_days, month_end, month_start};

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

impl MonthDay {
    /// Every one that can come round.
    fn all() -> impl Iterator<Item = Self> {
        let weekdays = |place| {
            WeekdaySet::ALL
                .iter(Weekday::Mon)
                .map(move |day| Self::Nth(place, day))
        };
        let numbered = (1..=31).map(Self::Day);
        let placed = [1, 2, 3, 4, -1].into_iter().flat_map(weekdays);
        let first = std::iter::once(Self::FirstBusinessDay);
        first
            .chain(numbered)
            .chain(placed)
            .chain([Self::LastBusinessDay, Self::Last])
    }

    pub(super) fn is_valid(self) -> bool {
        match self {
            Self::Day(day) => (1..=31).contains(&day),
            Self::Nth(place, _) => matches!(place, -1 | 1..=4),
            Self::Last | Self::FirstBusinessDay | Self::LastBusinessDay => true,
        }
    }

    pub(super) fn is(self, date: NaiveDate, calendar: &Calendar) -> bool {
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

/// A set of them, with a bit for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct MonthDays(u128);

impl MonthDays {
    /// `None` where one of the days never comes round.
    pub fn of(days: &[MonthDay]) -> Option<Self> {
        let mut bits = 0;
        for &day in days {
            bits |= 1 << MonthDay::all().position(|known| known == day)?;
        }
        Some(Self(bits))
    }

    pub fn iter(self) -> impl Iterator<Item = MonthDay> {
        let used = (u128::BITS - self.0.leading_zeros()) as usize;
        let known = MonthDay::all().take(used).enumerate();
        known.filter_map(move |(bit, day)| (self.0 >> bit & 1 == 1).then_some(day))
    }
}
