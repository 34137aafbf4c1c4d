//! The days that a period's words come to.

use chrono::{Datelike, NaiveDate};

use super::fault::Fault;
use super::reader::PhraseReader;
use crate::time::grammar::{Day, Month, Phrase, Range, Stretch, Which, Year};
use crate::time::{MonthDay, Period, add_days, add_months};

impl PhraseReader<'_> {
    pub(in crate::time) fn days_of(&self, range: &Range) -> Result<Period, Fault> {
        let start = self.stretch(&range.first)?;
        let Some(end) = &range.last else {
            return Ok(start);
        };
        let first = start.first;
        let last = self.last_day(first, end)?;
        if last < first {
            return Err(Fault::EndsBeforeItBegins);
        }
        Ok(Period { first, last })
    }

    /// An end that leaves out its month, year or week takes it from the start.
    pub(super) fn last_day(&self, first: NaiveDate, end: &Stretch) -> Result<NaiveDate, Fault> {
        let mut from_first = *self;
        from_first.dates.today = first;
        from_first.dates.looks_back = false;
        from_first.clock = None;
        from_first.week_at_hand = None;
        let day = match end {
            Stretch::Day(Phrase { day: Some(day), .. }) => day,
            Stretch::Month(Month::Named(_, Year::Unsaid)) | Stretch::Length(_) => {
                return Ok(from_first.stretch(end)?.last);
            }
            _ => return Ok(self.stretch(end)?.last),
        };
        let reader = match *day {
            Day::InMonth(Month::Unsaid, Some(MonthDay::Day(number))) if number < first.day() => {
                return Err(Fault::EndsBeforeItBegins);
            }
            Day::InMonth(Month::Unsaid | Month::Named(_, Year::Unsaid), _)
            | Day::Numbers(_, _, Year::Unsaid)
            | Day::Printed(..)
            | Day::Yearly(..)
            | Day::Weekday(Which::Unsaid, _) => &from_first,
            _ => self,
        };
        Ok(reader.stretch(end)?.last)
    }

    pub(super) fn stretch(&self, stretch: &Stretch) -> Result<Period, Fault> {
        let today = self.dates.today;
        let days_from = |first: NaiveDate, days: i64| Period {
            first,
            last: add_days(first, days),
        };
        Ok(match *stretch {
            Stretch::Day(ref phrase) => Period::day(self.when(phrase, None)?.date),
            Stretch::Week(weeks) => {
                let in_that_week = add_days(today, 7 * weeks);
                days_from(self.dates.calendar.start_of_week(in_that_week), 6)
            }
            Stretch::Month(month) => Period::month_of(self.in_month(month, MonthDay::Day(1))?),
            Stretch::Year(year) => {
                let first = self.in_month(Month::Named(1, year), MonthDay::Day(1))?;
                let last = add_days(add_months(first, 12), -1);
                Period { first, last }
            }
            Stretch::SevenDays if self.dates.looks_back => Period::ending(today, 8),
            Stretch::SevenDays => Period::week_from(today),
            Stretch::Length(days) => days_from(today, i64::from(days) - 1),
            Stretch::LastDays(days) => Period::ending(today, days),
            Stretch::NextDays(days) => days_from(today, days.into()),
        })
    }
}
