//! The time that an hour and a part of the day come to.

use chrono::{NaiveDate, NaiveTime};

use super::fault::Fault;
use crate::time::grammar::{ClockTime, Half, Part, Phrase};
use crate::time::{When, add_days};

/// Counted from the start of the day that was named, so midnight and `25時` lie past its end.
#[derive(Clone, Copy)]
pub struct TimeOfDay {
    minutes: u32,
}

impl TimeOfDay {
    /// `is_literal` keeps a bare `3:00` out of the afternoon.
    pub fn of(phrase: &Phrase, is_literal: bool) -> Result<Option<Self>, Fault> {
        let minutes = match (phrase.clock, phrase.part) {
            (None, None) => return Ok(None),
            (None, Some(part)) => 60 * usual_hour(part),
            (Some(clock), _) if clock.minute > 59 => return Err(Fault::NoSuchTime),
            (Some(clock), part) => {
                let hour = match part {
                    Some(part) => hour_in(part, clock)?,
                    None => hour_alone(clock, is_literal)?,
                };
                (60 * hour)
                    .checked_add_signed(clock.minute)
                    .ok_or(Fault::NoSuchTime)?
            }
        };
        Ok(Some(Self { minutes }))
    }

    pub fn minutes(self) -> u32 {
        self.minutes
    }

    pub fn is_next_day(self) -> bool {
        self.minutes >= 24 * 60
    }

    pub fn time(self) -> Option<NaiveTime> {
        NaiveTime::from_hms_opt(self.minutes / 60 % 24, self.minutes % 60, 0)
    }

    pub fn on(self, day: NaiveDate) -> When {
        When {
            date: add_days(day, self.is_next_day().into()),
            time: self.time(),
        }
    }
}

fn usual_hour(part: Part) -> u32 {
    match part {
        Part::Morning => 9,
        Part::Midday => 12,
        Part::Afternoon => 15,
        Part::EndOfDay => 17,
        Part::Evening => 18,
        Part::Night => 20,
        Part::Midnight => 24,
    }
}

/// The hour until which a person would say that it is still this part of the day.
pub fn last_hour(part: Part) -> u32 {
    match part {
        Part::Morning => 12,
        Part::Midday => 14,
        Part::Afternoon => 18,
        Part::EndOfDay | Part::Evening | Part::Night | Part::Midnight => 24,
    }
}

fn hour_alone(clock: ClockTime, is_literal: bool) -> Result<u32, Fault> {
    let hour = clock.hour;
    match (clock.half, hour) {
        (Half::Am, 0..=12) => Ok(hour % 12),
        (Half::Pm, 0..=12) => Ok(hour % 12 + 12),
        (Half::Am | Half::Pm, _) => Err(Fault::NoSuchTime),
        (Half::Unsaid, 1..=6) if !is_literal => Ok(hour + 12),
        (Half::Overnight, _) | (_, 0..=23) => Ok(hour),
        (_, 24) if clock.minute == 0 => Ok(hour),
        _ => Err(Fault::NoSuchTime),
    }
}

/// The reading of an hour that falls in a part of the day.
fn hour_in(part: Part, clock: ClockTime) -> Result<u32, Fault> {
    let hours = match part {
        Part::Morning => 0..=11,
        Part::Midday => 10..=17,
        Part::Afternoon => 12..=23,
        Part::EndOfDay | Part::Evening => 15..=24,
        Part::Night => 17..=28,
        Part::Midnight => 21..=29,
    };
    let as_written = hour_alone(clock, true)?;
    let step = match clock.half {
        Half::Unsaid | Half::Literal if as_written <= 12 => 12,
        _ => 24,
    };
    let mut readings = (as_written % step..30).step_by(step as usize);
    readings
        .find(|hour| hours.contains(hour))
        .ok_or(Fault::NoSuchTime)
}
