//! What a phrase is read against.

use chrono::NaiveDate;
use serde::{Deserialize, Serialize};

use crate::time::{Calendar, Clock, When};

/// How to read `3/4`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum DateOrder {
    MonthFirst,
    DayFirst,
}

/// Reads dates as people write them. It knows the day but not the hour or the zone, so it refuses
/// `in 2 hours` and `15:00Z`.
#[derive(Clone, Copy)]
pub struct DateReader<'a> {
    pub today: NaiveDate,
    pub calendar: &'a Calendar,
    /// Without one, a date that can be read both ways is refused.
    pub order: Option<DateOrder>,
    /// Whether a weekday, or a date without a year, means the latest one rather than the next.
    pub looks_back: bool,
}

/// A [`DateReader`] that knows more of the occasion.
#[derive(Clone, Copy)]
pub struct PhraseReader<'a> {
    pub dates: DateReader<'a>,
    pub clock: Option<Clock>,
    /// Where a time alone falls, if the task has no date of its own.
    pub day_at_hand: Option<NaiveDate>,
    /// A day of the week in which a bare weekday falls, unless that is past.
    pub week_at_hand: Option<NaiveDate>,
    /// Whether `27/01/05` begins with its year.
    pub is_year_first: bool,
    /// A program wrote it, so `2027/1/5 3:00` is in the night and `5 Jan 15` is in 2015.
    pub is_from_file: bool,
}

impl<'a> From<DateReader<'a>> for PhraseReader<'a> {
    fn from(dates: DateReader<'a>) -> Self {
        Self {
            dates,
            clock: None,
            day_at_hand: None,
            week_at_hand: None,
            is_year_first: false,
            is_from_file: false,
        }
    }
}

impl PhraseReader<'_> {
    #[must_use]
    pub fn with_day_at_hand(self, day_at_hand: Option<NaiveDate>) -> Self {
        Self {
            day_at_hand,
            ..self
        }
    }

    pub(in crate::time) fn now(&self) -> Option<When> {
        self.clock.map(|clock| clock.local(clock.now))
    }

    /// A day without a time lasts until it ends.
    pub(in crate::time) fn has_passed(&self, when: When) -> bool {
        when.is_past(self.now().unwrap_or(self.dates.today.into()))
    }
}
