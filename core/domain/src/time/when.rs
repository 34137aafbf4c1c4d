//! Calendar dates stay put when the zone changes; instants don't. They are different types.

use std::fmt;

use chrono::{
    DateTime, Datelike, Months, NaiveDate, NaiveDateTime, NaiveTime, TimeDelta, Timelike,
};
use serde::{Deserialize, Serialize};

/// Milliseconds since 1970 in UTC.
pub type Instant = i64;

pub const MINUTE: Instant = 60_000;
pub const DAY: Instant = 24 * 60 * MINUTE;
/// The end of the year 9999.
pub(crate) const LAST_INSTANT: Instant = 253_402_300_799_000;

/// This long past noon, a stored instant says that only its day is known.
const DAY_ALONE: Instant = 1;
const NOON: Option<NaiveTime> = NaiveTime::from_hms_opt(12, 0, 0);

/// The present instant and the local zone.
#[derive(Clone, Copy, Debug)]
pub struct Clock {
    pub now: Instant,
    pub(crate) offset_at: fn(Instant) -> i32,
}

impl Clock {
    pub fn local(&self, at: Instant) -> When {
        let at = at.clamp(0, LAST_INSTANT - DAY);
        let wall = DateTime::from_timestamp_millis(at + self.offset(at))
            .unwrap_or_default()
            .naive_utc();
        When {
            date: wall.date(),
            time: NaiveTime::from_hms_opt(wall.hour(), wall.minute(), 0),
        }
    }

    pub fn today(&self) -> NaiveDate {
        self.local(self.now).date
    }

    /// The instant of a local time; midnight where there is only a date.
    pub fn instant(&self, when: When) -> Instant {
        let wall = NaiveDateTime::new(when.date, when.time.unwrap_or_default())
            .and_utc()
            .timestamp_millis();
        // Clocks may change between the two days around it. A time that they skip falls after the change.
        let early = wall - self.offset(wall - DAY);
        let late = wall - self.offset(wall + DAY);
        if early + self.offset(early) != wall && late + self.offset(late) == wall {
            late
        } else {
            early
        }
    }

    /// The instant that stands for a past time. A day alone is its noon, which is that day in most zones.
    pub(crate) fn recall(&self, when: When) -> Instant {
        let mark = if when.time.is_none() { DAY_ALONE } else { 0 };
        self.instant(When {
            time: when.time.or(NOON),
            ..when
        }) + mark
    }

    /// The other way round.
    pub(crate) fn recalled(&self, at: Instant) -> When {
        match self.local(at) {
            when if when.time == NOON && at % MINUTE == DAY_ALONE => when.date.into(),
            when => when,
        }
    }

    /// Whole local days from an instant to today.
    pub(crate) fn days_since(&self, at: Instant) -> i64 {
        (self.today() - self.local(at).date).num_days().max(0)
    }

    fn offset(&self, at: Instant) -> Instant {
        Instant::from((self.offset_at)(at)) * 1000
    }
}

/// A calendar date with an optional wall-clock time. Its text form is `2027-01-05` or `2027-01-05T15:00`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct When {
    pub date: NaiveDate,
    pub time: Option<NaiveTime>,
}

impl When {
    pub fn from_iso(text: &str) -> Option<Self> {
        let part = |range: std::ops::Range<usize>| digits(text.get(range)?);
        let date = NaiveDate::from_ymd_opt(part(0..4)? as i32, part(5..7)?, part(8..10)?)?;
        match text.as_bytes() {
            [_, _, _, _, b'-', _, _, b'-', _, _] => Some(date.into()),
            [_, _, _, _, b'-', _, _, b'-', _, _, b'T', _, _, b':', _, _] => Some(Self {
                date,
                time: Some(NaiveTime::from_hms_opt(part(11..13)?, part(14..16)?, 0)?),
            }),
            _ => None,
        }
    }

    /// Whether a task can have it.
    #[doc(hidden)]
    pub fn is_in_range(&self) -> bool {
        (1900..=9999).contains(&self.date.year())
    }

    /// The same time on another day.
    #[must_use]
    pub fn on(self, date: NaiveDate) -> Self {
        Self { date, ..self }
    }

    pub fn clock_time(self) -> Option<String> {
        self.time
            .map(|time| format!("{:02}:{:02}", time.hour(), time.minute()))
    }

    /// `2027-01-05 15:00`.
    pub fn spaced(self) -> String {
        self.to_string().replace('T', " ")
    }
}

fn digits(text: &str) -> Option<u32> {
    let is_all_digits = text.bytes().all(|byte| byte.is_ascii_digit());
    text.parse().ok().filter(|_| is_all_digits)
}

impl From<NaiveDate> for When {
    fn from(date: NaiveDate) -> Self {
        Self { date, time: None }
    }
}

impl fmt::Display for When {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.date)?;
        self.clock_time()
            .map_or(Ok(()), |time| write!(f, "T{time}"))
    }
}

impl From<When> for String {
    fn from(when: When) -> Self {
        when.to_string()
    }
}

impl TryFrom<String> for When {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        Self::from_iso(&text).ok_or("expected a date like 2027-01-05")
    }
}

/// Stops at the ends of the calendar rather than overflowing.
pub fn add_days(date: NaiveDate, days: i64) -> NaiveDate {
    let moved = TimeDelta::try_days(days).and_then(|delta| date.checked_add_signed(delta));
    moved.unwrap_or(if days < 0 {
        NaiveDate::MIN
    } else {
        NaiveDate::MAX
    })
}

/// The 31st becomes the last day of a shorter month.
pub fn add_months(date: NaiveDate, months: i64) -> NaiveDate {
    let by = Months::new(u32::try_from(months.unsigned_abs()).unwrap_or(u32::MAX));
    if months < 0 {
        date.checked_sub_months(by).unwrap_or(NaiveDate::MIN)
    } else {
        date.checked_add_months(by).unwrap_or(NaiveDate::MAX)
    }
}

pub(super) fn month_start(date: NaiveDate) -> NaiveDate {
    add_days(date, -i64::from(date.day0()))
}

pub(super) fn month_end(date: NaiveDate) -> NaiveDate {
    add_days(add_months(month_start(date), 1), -1)
}
