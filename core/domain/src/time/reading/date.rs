//! The date that a day's words come to.

use chrono::{Datelike, NaiveDate, Weekday};

use super::fault::Fault;
use super::reader::{DateOrder, PhraseReader};
use crate::time::grammar::{Amount, Day, Month, Unit, Which, Year};
use crate::time::when::{month_end, month_start};
use crate::time::{MonthDay, Period, add_days, add_months};

/// A date without a year that passed no longer ago than this is taken as late, not as next year's.
const DAYS_OF_GRACE: i64 = 30;
/// The longest wait for a 29th of February.
const LEAP_YEARS: i32 = 8;

impl PhraseReader<'_> {
    /// `present` is the date being changed.
    pub(super) fn date(&self, day: &Day, present: Option<NaiveDate>) -> Result<NaiveDate, Fault> {
        let today = self.dates.today;
        let date = match *day {
            Day::Near(days) => Some(add_days(today, days)),
            Day::FromNow(amount) => Some(self.add(today, amount)),
            Day::Later(amount) => Some(self.add(present.unwrap_or(today), amount)),
            Day::From(ref day, amount) => Some(self.add(self.date(day, None)?, amount)),
            Day::Shift(amount) => Some(self.add(present.ok_or(Fault::NotUnderstood)?, amount)),
            Day::Weekday(which, weekday) => Some(self.nearest_weekday(which, weekday)),
            Day::InWeek(weeks, weekday) => {
                let weekday = weekday.or(present.map(|date| date.weekday()));
                let in_that_week = add_days(today, 7 * weeks);
                let calendar = self.dates.calendar;
                Some(calendar.day_of_week(in_that_week, weekday.unwrap_or(Weekday::Mon)))
            }
            Day::Weekend(weeks) => Some(add_days(coming(today, Weekday::Sun), 7 * weeks)),
            Day::InMonth(month, Some(day)) => return self.in_month(month, day),
            Day::InMonth(month, None) => {
                let first = self.in_month(month, MonthDay::Day(1))?;
                let day = present.map_or(1, |date| date.day());
                first.with_day(day.min(month_end(first).day()))
            }
            Day::Yearly(month, day) => self.next_yearly(month, day),
            Day::QuarterEnd => Some(month_end(add_months(
                today,
                (2 - today.month0() % 3).into(),
            ))),
            Day::Numbers(first, second, year) => return self.of_numbers(first, second, year),
            Day::Printed(month, day) => {
                let dates = self.in_nearby_years(month, MonthDay::Day(day));
                dates.min_by_key(|&date| (date - today).abs())
            }
        };
        date.ok_or(Fault::NoSuchDate)
    }

    pub(super) fn add(&self, date: NaiveDate, Amount { count, unit }: Amount) -> NaiveDate {
        match unit {
            Unit::Minute => date,
            Unit::Day => add_days(date, count),
            Unit::BusinessDay => self.dates.calendar.add_business_days(date, count),
            Unit::Week => add_days(date, 7 * count),
            Unit::Month => add_months(date, count),
            Unit::Year => add_months(date, 12 * count),
        }
    }

    fn nearest_weekday(&self, which: Which, weekday: Weekday) -> NaiveDate {
        let in_week_at_hand = self
            .week_at_hand
            .map(|day| self.dates.calendar.day_of_week(day, weekday));
        if let Some(day) =
            in_week_at_hand.filter(|&day| which == Which::Unsaid && day >= self.dates.today)
        {
            return day;
        }
        let from = match which {
            Which::AfterToday => 1,
            Which::BeforeToday => -7,
            Which::Unsaid | Which::This if self.dates.looks_back => -6,
            Which::Unsaid | Which::This => 0,
        };
        coming(add_days(self.dates.today, from), weekday)
    }

    pub(super) fn in_month(&self, month: Month, day: MonthDay) -> Result<NaiveDate, Fault> {
        let today = self.dates.today;
        let months_on = |months: i64| self.day_in(add_months(month_start(today), months), day);
        let date = match month {
            Month::FromNow(months) => months_on(months),
            Month::Unsaid if self.dates.looks_back => {
                (-2..=0).filter_map(months_on).rfind(|&date| date <= today)
            }
            Month::Unsaid => (0..=2).filter_map(months_on).find(|&date| date >= today),
            Month::Named(month, year) => match self.year(year)? {
                Some(year) => self.day_in_year(year, month, day),
                None if self.dates.looks_back => self
                    .in_nearby_years(month, day)
                    .rfind(|&date| date <= today),
                None => {
                    let earliest = add_days(today, -DAYS_OF_GRACE);
                    self.in_nearby_years(month, day)
                        .find(|&date| date >= earliest)
                }
            },
        };
        date.ok_or(Fault::NoSuchDate)
    }

    /// The day of the month that begins on `first`.
    fn day_in(&self, first: NaiveDate, day: MonthDay) -> Option<NaiveDate> {
        match day {
            MonthDay::Day(number) => first.with_day(number),
            _ => (Period::month_of(first).days()).find(|&date| day.is(date, self.dates.calendar)),
        }
    }

    fn day_in_year(&self, year: i32, month: u32, day: MonthDay) -> Option<NaiveDate> {
        self.day_in(NaiveDate::from_ymd_opt(year, month, 1)?, day)
    }

    fn in_nearby_years(
        &self,
        month: u32,
        day: MonthDay,
    ) -> impl DoubleEndedIterator<Item = NaiveDate> {
        let this_year = self.dates.today.year();
        (this_year - 1..=this_year + 1).filter_map(move |year| self.day_in_year(year, month, day))
    }

    pub(super) fn next_yearly(&self, month: u32, day: u32) -> Option<NaiveDate> {
        let today = self.dates.today;
        let years = today.year()..=today.year() + LEAP_YEARS;
        let mut dates = years.filter_map(|year| NaiveDate::from_ymd_opt(year, month, day));
        dates.find(|&date| date >= today)
    }

    pub(super) fn year(&self, year: Year) -> Result<Option<i32>, Fault> {
        Ok(match year {
            Year::Unsaid => None,
            Year::FromNow(years) => Some(self.dates.today.year() + years),
            Year::Full(year) => Some(year),
            Year::Loose(..24) if !self.is_from_file => return Err(Fault::UnclearYear),
            Year::Short(year) | Year::Loose(year) => {
                Some(year as i32 + if year < 70 { 2000 } else { 1900 })
            }
        })
    }

    fn of_numbers(&self, first: u32, second: u32, year: Year) -> Result<NaiveDate, Fault> {
        let (month, day) = self.month_and_day(first, second)?;
        let year_last = self.in_month(Month::Named(month, year), MonthDay::Day(day));
        let (Year::Short(last), 13..) = (year, first) else {
            return year_last;
        };
        // `27/01/05` may begin with its year, as it does in Japan. Nobody plans for years ago.
        let year_first = self.in_month(
            Month::Named(second, Year::Short(first)),
            MonthDay::Day(last),
        );
        let years_back = if self.is_from_file || self.dates.looks_back {
            10
        } else {
            1
        };
        let earliest = add_months(self.dates.today, -12 * years_back);
        match (year_first, year_last) {
            (Ok(date), _) if date >= earliest && self.is_year_first => Ok(date),
            (Ok(date), Ok(other)) if date >= earliest && other < earliest => {
                Err(Fault::UnclearYear)
            }
            (_, year_last) => year_last,
        }
    }

    pub(super) fn month_and_day(&self, first: u32, second: u32) -> Result<(u32, u32), Fault> {
        match self.dates.order {
            _ if first > 12 => Ok((second, first)),
            _ if second > 12 || first == second || first == 0 || second == 0 => Ok((first, second)),
            Some(DateOrder::MonthFirst) => Ok((first, second)),
            Some(DateOrder::DayFirst) => Ok((second, first)),
            None => Err(Fault::UnclearOrder),
        }
    }
}

/// The first such weekday from a date on.
fn coming(from: NaiveDate, weekday: Weekday) -> NaiveDate {
    add_days(from, weekday.days_since(from.weekday()).into())
}
