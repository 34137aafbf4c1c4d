//! A repeat with the time and the day that were said with it, and where it begins.

use chrono::{Datelike, NaiveDate, NaiveTime, Weekday};

use super::fault::Fault;
use super::offset::Offset;
use super::reader::PhraseReader;
use super::slot::beginning;
use crate::time::grammar::{Day, Month, Phrase, Reach, Year};
use crate::time::{Cadence, End, Length, MonthDay, Repeat, When, add_days};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Recurrence {
    pub repeat: Repeat,
    pub time: Option<NaiveTime>,
    /// As in `every March 15` or `daily from monday`.
    pub from: Option<NaiveDate>,
    pub length: Length,
    /// As in `for 10 days`, which is counted from the first occurrence.
    lasts: Option<Offset>,
}

impl From<Repeat> for Recurrence {
    fn from(repeat: Repeat) -> Self {
        Self {
            repeat,
            time: None,
            from: None,
            length: Length::Unsaid,
            lasts: None,
        }
    }
}

impl PhraseReader<'_> {
    /// The first day that matches, from the recurrence's own day or else from `earliest`. A time that
    /// has passed today makes it the one after.
    pub fn first_due(&self, recurrence: &Recurrence, earliest: NaiveDate) -> When {
        let first_from = |date: NaiveDate| When {
            date: recurrence
                .repeat
                .first_on_or_after(date, self.dates.calendar),
            time: recurrence.time,
        };
        let first = first_from(recurrence.from.unwrap_or(earliest));
        let is_missed = first.date == self.dates.today && self.has_passed(first);
        if is_missed && recurrence.from.is_none() {
            return first_from(add_days(first.date, 1));
        }
        first
    }

    /// Its rule and its end, once its first day is known.
    pub fn repeat_from(&self, recurrence: &Recurrence, first: NaiveDate) -> Repeat {
        match recurrence.lasts {
            Some(Offset(length)) => {
                let last = add_days(self.add(first, length), -1);
                recurrence.repeat.ending(Some(End::Until(last)))
            }
            None => recurrence.repeat,
        }
    }

    pub(in crate::time) fn recurrence(&self, phrase: &Phrase) -> Result<Recurrence, Fault> {
        let (first, length) = beginning(phrase)?;
        let mut recurrence = self.endless_recurrence(&first)?;
        recurrence.length = length;
        let from = recurrence.from.unwrap_or(self.dates.today);
        // `jan 20-22 every year` lasts three days each time.
        let is_yearly = recurrence.repeat.rule.cadence == Cadence::Years && phrase.day.is_some();
        match &phrase.reach {
            None => {}
            Some(Reach::Times(times)) => recurrence.repeat.end = Some(End::Times(*times)),
            Some(Reach::During(_)) if recurrence.repeat.rule.cadence == Cadence::Years => {
                return Err(Fault::NoSuchRepeat);
            }
            Some(Reach::During(stretch)) => {
                let days = self.stretch(stretch)?;
                recurrence.from = recurrence
                    .from
                    .or(Some(days.first).filter(|&first| first > from));
                recurrence.repeat.end = Some(End::Until(days.last));
            }
            Some(Reach::For(length)) => recurrence.lasts = Some(Offset(*length)),
            Some(reach @ Reach::To(_)) => {
                let last = self.end_of(reach, from.into())?.date;
                match (last - from).num_days() {
                    days @ 0..31 if is_yearly => recurrence.length = Length::Days(days as u32 + 1),
                    _ => recurrence.repeat.end = Some(End::Until(last)),
                }
            }
        }
        Ok(recurrence)
    }

    fn endless_recurrence(&self, phrase: &Phrase) -> Result<Recurrence, Fault> {
        let mut repeat = phrase
            .repeat
            .filter(|_| !phrase.is_all_day)
            .ok_or(Fault::NoSuchRepeat)?;
        let mut from = match &phrase.day {
            Some(day) if repeat.rule.cadence == Cadence::Years => {
                Some(self.anniversary(phrase, day)?)
            }
            Some(day) if day.counts_minutes() => return Err(Fault::NoSuchRepeat),
            Some(day) if day.is_rough() => {
                Some(self.checked_date(phrase, day, None)?.max(self.dates.today))
            }
            Some(day) => Some(self.checked_date(phrase, day, None)?),
            None => None,
        };
        let Some(time) = self.time_of_day(phrase)? else {
            return Ok(Recurrence {
                from,
                ..repeat.into()
            });
        };
        let day = from.unwrap_or(self.dates.today);
        let local = self.local(phrase, time.on(day))?;
        // `every friday at midnight` falls on Saturdays.
        let days_later = (local.date - day).num_days();
        if days_later != 0 {
            repeat.rule.cadence = moved(repeat.rule.cadence, days_later)?;
            from = from.map(|_| local.date);
        }
        Ok(Recurrence {
            time: local.time,
            from,
            ..repeat.into()
        })
    }

    /// The day of a yearly repeat. It keeps a month and a number, so it can't keep to a weekday.
    fn anniversary(&self, phrase: &Phrase, day: &Day) -> Result<NaiveDate, Fault> {
        let (month, number) = match *day {
            Day::InMonth(Month::Named(month, Year::Unsaid), Some(MonthDay::Day(day))) => {
                (month, day)
            }
            Day::Numbers(first, second, Year::Unsaid) => self.month_and_day(first, second)?,
            // February's last day is not the same each year.
            Day::InMonth(Month::Named(month, Year::Unsaid), Some(MonthDay::Last)) if month != 2 => {
                (month, self.date(day, None)?.day())
            }
            Day::InMonth(_, Some(place)) if !matches!(place, MonthDay::Day(_)) => {
                return Err(Fault::NoSuchRepeat);
            }
            _ => return self.checked_date(phrase, day, None),
        };
        self.next_yearly(month, number).ok_or(Fault::NoSuchDate)
    }
}

fn moved(cadence: Cadence, days: i64) -> Result<Cadence, Fault> {
    match cadence {
        Cadence::Weeks(weekdays) => {
            let step = |day: Weekday| if days > 0 { day.succ() } else { day.pred() };
            Ok(Cadence::Weeks(
                weekdays.iter(Weekday::Mon).map(step).collect(),
            ))
        }
        Cadence::Days | Cadence::Months(None) | Cadence::Years => Ok(cadence),
        Cadence::BusinessDays | Cadence::Months(Some(_)) => Err(Fault::NoSuchRepeat),
    }
}
