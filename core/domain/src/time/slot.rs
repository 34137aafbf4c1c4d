//! A stretch of the calendar that something takes up. Like all of a task's times, it is on the wall clock.

use std::ops::Range;

use chrono::{NaiveDate, NaiveTime, Timelike};
use serde::{Deserialize, Serialize};

use super::{Period, When, add_days};
use crate::lang::Lang;

pub const DAY_MINUTES: u32 = 24 * 60;
/// Something with a time and no end is taken to be over after this long.
const PRESUMED_MINUTES: u32 = 60;
const LONGEST_DAYS: u32 = 366;

/// A span of hours and minutes, such as an estimate.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Minutes(pub u32);

/// How long an appointment lasts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Length {
    #[default]
    Unsaid,
    /// It counts only where the beginning has a time.
    Minutes(Minutes),
    /// Whole days, the first included.
    Days(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slot {
    pub begin: When,
    pub length: Length,
}

impl Minutes {
    /// `1h30m`, or `1時間30分`.
    pub fn text(self, lang: Lang) -> String {
        match (self.0 / 60, self.0 % 60) {
            (0, minutes) => tr!(lang, "{minutes}m", "{minutes}分"),
            (hours, 0) => tr!(lang, "{hours}h", "{hours}時間"),
            (hours, minutes) => tr!(lang, "{hours}h{minutes}m", "{hours}時間{minutes}分"),
        }
    }
}

impl Length {
    pub fn text(self, lang: Lang) -> String {
        match self {
            Self::Unsaid => tr!(lang, "yes", "あり"),
            Self::Minutes(minutes) => minutes.text(lang),
            Self::Days(days) => tr!(lang, "{days}d", "{days}日間"),
        }
    }

    pub(crate) fn is_valid(self) -> bool {
        match self {
            Self::Unsaid => true,
            Self::Minutes(Minutes(minutes)) => (1..=LONGEST_DAYS * DAY_MINUTES).contains(&minutes),
            Self::Days(days) => (1..=LONGEST_DAYS).contains(&days),
        }
    }

    /// No more days than this lie after its first.
    pub(crate) fn reach(self) -> i64 {
        match self {
            Self::Unsaid => 1,
            Self::Minutes(Minutes(minutes)) => minutes.div_ceil(DAY_MINUTES).into(),
            Self::Days(days) => days.into(),
        }
    }
}

impl When {
    /// So many minutes after a day begins, which may be on another day.
    #[doc(hidden)]
    pub fn at_minute(day: NaiveDate, minute: i64) -> Self {
        let day_minutes = i64::from(DAY_MINUTES);
        let of_day = minute.rem_euclid(day_minutes) as u32;
        Self {
            date: add_days(day, minute.div_euclid(day_minutes)),
            time: NaiveTime::from_hms_opt(of_day / 60, of_day % 60, 0),
        }
    }

    /// Counted from the beginning of a day. A date without a time is its midnight.
    #[doc(hidden)]
    pub fn minute_from(self, day: NaiveDate) -> i64 {
        let of_day = self.time.map_or(0, |time| 60 * time.hour() + time.minute());
        (self.date - day).num_days() * i64::from(DAY_MINUTES) + i64::from(of_day)
    }

    #[doc(hidden)]
    pub fn minutes_until(self, later: Self) -> i64 {
        later.minute_from(self.date) - self.minute_from(self.date)
    }

    #[doc(hidden)]
    #[must_use]
    pub fn plus_minutes(self, minutes: i64) -> Self {
        Self::at_minute(self.date, self.minute_from(self.date) + minutes)
    }

    #[doc(hidden)]
    #[must_use]
    pub fn plus_days(self, days: i64) -> Self {
        self.on(add_days(self.date, days))
    }

    /// A day without a time lasts until it ends.
    pub(crate) fn is_past(self, now: Self) -> bool {
        match self.time {
            Some(_) => self < now,
            None => self.date < now.date,
        }
    }
}

impl From<When> for Slot {
    fn from(begin: When) -> Self {
        let length = Length::Unsaid;
        Self { begin, length }
    }
}

impl Slot {
    /// `None` where the end comes first, or more than a year later.
    pub fn between(begin: When, end: When) -> Option<Self> {
        let length = if begin.time.is_some() && end.time.is_some() {
            match u32::try_from(begin.minutes_until(end)).ok()? {
                0 => Length::Unsaid,
                minutes => Length::Minutes(Minutes(minutes)),
            }
        } else {
            Length::Days(u32::try_from((end.date - begin.date).num_days() + 1).ok()?)
        };
        length.is_valid().then_some(Self { begin, length })
    }

    /// The time at which it ends, or else its last day if that is another.
    pub fn end(self) -> Option<When> {
        match (self.length, self.begin.time) {
            (Length::Minutes(Minutes(minutes)), Some(_)) => {
                Some(self.begin.plus_minutes(minutes.into()))
            }
            (Length::Days(days @ 2..), _) => {
                Some(add_days(self.begin.date, i64::from(days) - 1).into())
            }
            _ => None,
        }
    }

    /// The days that it touches. One that ends at midnight doesn't touch the next.
    pub fn days(self) -> Period {
        let last = match self.end() {
            Some(end) if end.time.is_some() => end.plus_minutes(-1).date,
            Some(end) => end.date,
            None => self.begin.date,
        };
        Period {
            first: self.begin.date,
            last,
        }
    }

    pub fn is_over(self, now: When) -> bool {
        match (self.end(), self.begin.time) {
            (Some(end), _) if end.time.is_some() => end <= now,
            (None, Some(_)) => self.begin.plus_minutes(PRESUMED_MINUTES.into()) <= now,
            _ => self.days().last < now.date,
        }
    }

    /// Its part of a day, in minutes from midnight. It is empty where no end was said, and `None`
    /// where it has no hours on that day or fills them all.
    pub fn hours_on(self, day: NaiveDate) -> Option<Range<u32>> {
        self.begin.time?;
        let clamped = |when: When| when.minute_from(day).clamp(0, DAY_MINUTES.into()) as u32;
        let end = match self.end() {
            Some(end) if end.time.is_some() => end,
            _ if day == self.begin.date => self.begin,
            _ => return None,
        };
        let hours = clamped(self.begin)..clamped(end);
        (self.days().contains(day) && hours != (0..DAY_MINUTES)).then_some(hours)
    }

    /// `2027-01-07 14:00–15:00`: words that a due date reads back as this.
    pub fn spaced(self) -> String {
        let begin = self.begin.spaced();
        match self.end() {
            None => begin,
            Some(end) if end.date == self.begin.date => {
                format!("{begin}–{}", end.clock_time().unwrap_or_default())
            }
            Some(end) => format!("{begin} – {}", end.spaced()),
        }
    }
}
