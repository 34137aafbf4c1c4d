//! A time on the wall clock of some zone, and what the person's own clock then shows.

use std::rc::Rc;

use chrono::{NaiveDateTime, NaiveTime, Offset, TimeDelta, TimeZone, Timelike};
use chrono_tz::Tz;
use handler_domain::time::{Clock, Instant, When};

#[derive(Clone, Debug, Default)]
pub(super) enum Zone {
    /// Wherever the person is.
    #[default]
    Floating,
    Named(Tz),
    /// One that its file describes, with its changes in order.
    Described(Rc<[Change]>),
}

/// From this time on its wall clock, a zone is so far ahead of UTC.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Change {
    pub from: NaiveDateTime,
    pub offset: TimeDelta,
}

impl Zone {
    /// `Asia/Tokyo`, or a path that ends so, as in `/mozilla.org/20050126_1/Asia/Tokyo`.
    pub fn named(name: &str) -> Option<Self> {
        let ends = name
            .rmatch_indices('/')
            .take(3)
            .map(|(at, _)| &name[at + 1..]);
        let mut names = std::iter::once(name).chain(ends);
        names.find_map(|name| name.parse().ok()).map(Self::Named)
    }

    /// What its clocks show at an instant. A zone that is only described is taken for the person's.
    pub fn wall(&self, at: Instant, clock: &Clock) -> NaiveDateTime {
        let in_zone = match self {
            Self::Named(zone) => zone.timestamp_millis_opt(at).single(),
            Self::Floating | Self::Described(_) => None,
        };
        in_zone.map_or_else(|| wall_of(clock.local(at)), |time| time.naive_local())
    }

    fn offset(&self, wall: NaiveDateTime) -> Option<TimeDelta> {
        match self {
            Self::Floating => None,
            Self::Named(zone) => {
                // A time that the clocks skip has the offset from before the change (RFC 5545, 3.3.5).
                let before = || zone.offset_from_utc_datetime(&(wall - TimeDelta::days(1)));
                let offset = zone.offset_from_local_datetime(&wall).earliest();
                let seconds = offset.unwrap_or_else(before).fix().local_minus_utc();
                Some(TimeDelta::seconds(seconds.into()))
            }
            Self::Described(changes) => {
                let passed = changes.partition_point(|change| change.from <= wall);
                Some(changes.get(passed.saturating_sub(1))?.offset)
            }
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Zoned {
    pub wall: NaiveDateTime,
    /// A whole day is the same day in every zone.
    pub is_all_day: bool,
    pub zone: Zone,
}

impl Zoned {
    /// iCalendar's `20270105`, `20270105T150000` in `zone`, or `20270105T060000Z`.
    pub fn parse(text: &str, zone: &Zone) -> Option<Self> {
        // Some apps write the separators of ISO 8601.
        let text = text.trim().to_ascii_uppercase().replace(['-', ':'], "");
        let (text, zone) = match text.strip_suffix('Z') {
            Some(text) => (text, Zone::Named(Tz::UTC)),
            None => (text.as_str(), zone.clone()),
        };
        let is_all_day = !text.contains('T');
        let midnight = if is_all_day { "T000000" } else { "" };
        let in_full = format!("{text}{midnight}");
        let wall = NaiveDateTime::parse_from_str(&in_full, "%Y%m%dT%H%M%S").ok()?;
        let has_short_year = text.starts_with(|c: char| c.is_ascii_digit());
        has_short_year.then_some(Self {
            wall,
            is_all_day,
            zone,
        })
    }

    pub fn floating(when: When) -> Self {
        Self {
            wall: wall_of(when),
            is_all_day: when.time.is_none(),
            zone: Zone::Floating,
        }
    }

    /// Another time of the same kind and zone.
    pub fn at(&self, wall: NaiveDateTime) -> Self {
        Self {
            wall,
            ..self.clone()
        }
    }

    pub fn local(&self, clock: &Clock) -> When {
        let as_written = When {
            date: self.wall.date(),
            time: NaiveTime::from_hms_opt(self.wall.hour(), self.wall.minute(), 0),
        };
        if self.is_all_day {
            return as_written.date.into();
        }
        let utc = self.zone.offset(self.wall).map(|offset| self.wall - offset);
        let at = utc.map(|utc| utc.and_utc().timestamp_millis());
        // The person's clock knows no time before 1970.
        at.filter(|&at| at >= 0)
            .map_or(as_written, |at| clock.local(at))
    }
}

fn wall_of(when: When) -> NaiveDateTime {
    when.date.and_time(when.time.unwrap_or_default())
}

/// Moved as far as `from` lies from `to`.
pub(super) fn shifted(when: When, from: When, to: When) -> When {
    match when.time {
        Some(_) => when.plus_minutes(from.minutes_until(to)),
        None => when.plus_days((to.date - from.date).num_days()),
    }
}

/// So many minutes later. A whole day moves by whole days.
pub(super) fn later(when: When, minutes: i64) -> When {
    let moved = when.plus_minutes(minutes);
    When {
        time: when.time.and(moved.time),
        ..moved
    }
}
