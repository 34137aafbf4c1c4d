use chrono::{Datelike, NaiveDate};

use super::phrase::{MONTHS, WEEKS};
use super::when::{month_end, month_start};
use super::words::{amount, digits, strip_prefix, tidy};
use super::{Clock, DateReader, Instant, add_days, add_months};
use crate::error::{ErrorKind, Result};
use crate::strings::{clip, lookup};

const YEARS: [(&str, i32); 3] = [
    ("this year|今年", 0),
    ("next year|来年", 1),
    ("last year|去年|昨年", -1),
];

/// Calendar days from `first` to `last`, both included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Period {
    pub first: NaiveDate,
    pub last: NaiveDate,
}

impl Period {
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

    pub fn days(self) -> impl Iterator<Item = NaiveDate> {
        self.first
            .iter_days()
            .take_while(move |&day| day <= self.last)
    }

    pub(crate) fn instants(self, clock: &Clock) -> std::ops::Range<Instant> {
        clock.instant(self.first.into())..clock.instant(add_days(self.last, 1).into())
    }
}

impl DateReader<'_> {
    /// A named period, `A..B`, or one date.
    pub fn period(&self, text: &str) -> Result<Period> {
        let phrase = tidy(&clip(text, 120));
        let Some((from, to)) = ["..", "〜", "~", " to "]
            .iter()
            .find_map(|mark| phrase.split_once(mark))
        else {
            return self.single_period(&phrase);
        };
        let first = self.single_period(from)?.first;
        let mut last = self.single_period(to)?.last;
        if last < first {
            // An end without a year is then the first such day after the start.
            let from_first = Self {
                today: first,
                looks_back: false,
                ..*self
            };
            last = from_first.single_period(to)?.last;
        }
        if last < first {
            refuse!(
                Invalid,
                "\"{phrase}\" ends before it begins.",
                "「{phrase}」は終わりが始まりより前です。"
            );
        }
        Ok(Period { first, last })
    }

    fn single_period(&self, phrase: &str) -> Result<Period> {
        let phrase = phrase.trim().replace('_', " ");
        if let Some(period) = self.named_period(&phrase) {
            return Ok(period);
        }
        match self.read(&phrase, None) {
            Ok(Some(when)) => Ok(Period::day(when.date)),
            Err(error) if error.kind() == ErrorKind::Ambiguous => Err(error),
            _ => refuse!(
                Invalid,
                "\"{phrase}\" is not a date or period. It takes 2027-01-05, A..B, week, or this, next or last week or month.",
                "「{phrase}」は日付や期間ではありません。2027-01-05、A..B、今週、来週、先週、今月、先月 などで指定してください。"
            ),
        }
    }

    fn named_period(&self, phrase: &str) -> Option<Period> {
        let today = self.today;
        let days = |prefixes: &str| match amount(strip_prefix(phrase, prefixes)?)? {
            (count @ 1.., super::words::Unit::Day) => Some(count),
            _ => None,
        };
        if phrase == "week" {
            let other_end = add_days(today, if self.looks_back { -7 } else { 7 });
            Some(Period {
                first: today.min(other_end),
                last: today.max(other_end),
            })
        } else if let Some(weeks) = lookup(&WEEKS, phrase) {
            let first = self.calendar.start_of_week(add_days(today, 7 * weeks));
            Some(Period {
                first,
                last: add_days(first, 6),
            })
        } else if let Some(months) = lookup(&MONTHS, phrase) {
            Some(Period::month_of(add_months(today, months)))
        } else if let Some(years) = lookup(&YEARS, phrase) {
            let first = NaiveDate::from_ymd_opt(today.year() + years, 1, 1)?;
            Some(Period {
                first,
                last: add_days(add_months(first, 12), -1),
            })
        } else if let Some(count) = days("last |past |過去|直近") {
            Some(Period::ending(today, count))
        } else if let Some(count) = days("next |今後") {
            Some(Period {
                first: today,
                last: add_days(today, count.into()),
            })
        } else {
            let (year, month) = phrase.split_once('-').filter(|(year, _)| year.len() == 4)?;
            NaiveDate::from_ymd_opt(digits(year)? as i32, digits(month)?, 1).map(Period::month_of)
        }
    }
}
