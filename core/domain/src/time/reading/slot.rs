//! The beginning and the length that a phrase comes to.

use super::fault::Fault;
use super::reader::PhraseReader;
use super::time_of_day::TimeOfDay;
use crate::time::grammar::{ClockTime, Half, Hours, Part, Phrase, Range, Reach, Stretch};
use crate::time::{DAY_MINUTES, Length, Minutes, Slot, When, add_days};

const HALF_DAY: u32 = DAY_MINUTES / 2;
/// An end that comes before the beginning is on the next day, unless that makes it this long.
const LONGEST_NIGHT: u32 = 18 * 60;

impl PhraseReader<'_> {
    /// `present` is the beginning being changed.
    pub(in crate::time) fn slot(
        &self,
        phrase: &Phrase,
        present: Option<When>,
    ) -> Result<Slot, Fault> {
        let (first, length) = beginning(phrase)?;
        // `jan 20-22` is whole days, whatever time the task had.
        let present = match &phrase.reach {
            Some(_) => present.map(|when| when.date.into()),
            None => present,
        };
        let begin = self.when(&first, present)?;
        let end = match &phrase.reach {
            None => return Ok(Slot { begin, length }),
            Some(_) if phrase.hours.is_some() => return Err(Fault::TooLong),
            Some(reach) => self.end_of(reach, begin)?,
        };
        if end.date < begin.date || end.time.is_some() && end < begin {
            return Err(Fault::EndsBeforeItBegins);
        }
        Slot::between(begin, end).ok_or(Fault::TooLong)
    }

    /// `20-22 jan`, which only the grammar of periods reads.
    pub(super) fn slot_of_days(&self, range: &Range) -> Result<Slot, Fault> {
        let days = self.days_of(range)?;
        Slot::between(days.first.into(), days.last.into()).ok_or(Fault::TooLong)
    }

    pub(super) fn end_of(&self, reach: &Reach, begin: When) -> Result<When, Fault> {
        match reach {
            Reach::Times(_) | Reach::During(_) => Err(Fault::NotUnderstood),
            Reach::For(length) => Ok(add_days(self.add(begin.date, *length), -1).into()),
            Reach::To(last) => {
                let day = Phrase {
                    clock: None,
                    part: None,
                    ..Phrase::clone(last)
                };
                let stretch: Stretch = Range::from(day).first;
                let date = self.last_day(begin.date, &stretch)?;
                match self.time_of_day(last)? {
                    Some(time) => self.local(last, time.on(date)),
                    None => Ok(date.into()),
                }
            }
        }
    }
}

/// A phrase without its end, and how long its hours are.
pub(super) fn beginning(phrase: &Phrase) -> Result<(Phrase, Length), Fault> {
    let mut first = Phrase {
        hours: None,
        reach: None,
        ..phrase.clone()
    };
    let minutes = match (phrase.hours, &mut first.clock) {
        (Some(Hours::For(minutes)), _) => minutes,
        (Some(Hours::To(end, part)), Some(begin)) => {
            begin.zone = begin.zone.or(end.zone);
            if phrase.part.is_none() {
                begin.half = half_before(*begin, end);
            }
            minutes_to(&first, end, part)?
        }
        _ => return Ok((first, Length::Unsaid)),
    };
    let length = Length::Minutes(Minutes(minutes));
    length
        .is_valid()
        .then_some((first, length))
        .ok_or(Fault::EndsBeforeItBegins)
}

/// In `2-3pm` the 2 is in the afternoon too, but in `11-1pm` the 11 is not.
fn half_before(begin: ClockTime, end: ClockTime) -> Half {
    if begin.half != Half::Unsaid || begin.hour > 12 {
        return begin.half;
    }
    let is_same_half = (begin.hour % 12, begin.minute) < (end.hour % 12, end.minute);
    match (end.half, is_same_half) {
        (Half::Am, true) | (Half::Pm, false) => Half::Am,
        (Half::Pm, true) | (Half::Am, false) => Half::Pm,
        _ => Half::Unsaid,
    }
}

/// An end is the first such time after the beginning.
fn minutes_to(first: &Phrase, end: ClockTime, part: Option<Part>) -> Result<u32, Fault> {
    let minute_of = |phrase: &Phrase, is_literal: bool| {
        let time = TimeOfDay::of(phrase, is_literal)?.ok_or(Fault::NoSuchTime)?;
        Ok(time.minutes() % DAY_MINUTES)
    };
    let last = Phrase {
        clock: Some(end),
        part,
        ..Phrase::default()
    };
    let minutes = (minute_of(&last, true)? + DAY_MINUTES - minute_of(first, false)?) % DAY_MINUTES;
    let is_of_either_half = end.half == Half::Unsaid && end.hour <= 12 && part.is_none();
    match minutes {
        _ if is_of_either_half && minutes > HALF_DAY => Ok(minutes - HALF_DAY),
        0 if is_of_either_half => Ok(HALF_DAY),
        LONGEST_NIGHT.. if minute_of(first, false)? + minutes > DAY_MINUTES => {
            Err(Fault::EndsBeforeItBegins)
        }
        _ => Ok(minutes),
    }
}
