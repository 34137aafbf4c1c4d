use std::collections::BTreeMap;

use chrono::{Datelike, NaiveDate, Weekday};

use super::{add_days, japan};
use crate::argument;
use crate::error::Result;
use crate::lang::Lang;
use crate::strings::normalize;

/// A calendar of public holidays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Holidays {
    Japan,
    None,
}

impl Holidays {
    pub fn parse(name: &str) -> Result<Self> {
        match normalize(name).as_str() {
            "jp" | "japan" => Ok(Self::Japan),
            "none" => Ok(Self::None),
            _ => refuse!(
                Invalid in argument::HOLIDAYS,
                "takes jp or none.",
                "jp か none を指定してください。"
            ),
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Japan => "jp",
            Self::None => "none",
        }
    }
}

/// Which days are off, and where a week begins.
#[derive(Clone, Debug, PartialEq)]
pub struct Calendar {
    pub holidays: Holidays,
    pub days_off: BTreeMap<NaiveDate, String>,
    pub week_start: Weekday,
}

impl Default for Calendar {
    fn default() -> Self {
        Self {
            holidays: Holidays::None,
            days_off: BTreeMap::new(),
            week_start: Weekday::Mon,
        }
    }
}

impl Calendar {
    /// The name of the public holiday or own day off on a date.
    pub fn holiday(&self, date: NaiveDate, lang: Lang) -> Option<&str> {
        if let Some(name) = self.days_off.get(&date) {
            return Some(name);
        }
        match self.holidays {
            Holidays::Japan => japan::holiday(date).map(|(en, ja)| lang.pick(en, ja)),
            Holidays::None => None,
        }
    }

    pub fn is_business_day(&self, date: NaiveDate) -> bool {
        !matches!(date.weekday(), Weekday::Sat | Weekday::Sun)
            && self.holiday(date, Lang::En).is_none()
    }

    pub fn start_of_week(&self, date: NaiveDate) -> NaiveDate {
        add_days(date, -i64::from(date.weekday().days_since(self.week_start)))
    }

    /// The day with this weekday in the week of a date.
    pub(super) fn day_of_week(&self, date: NaiveDate, weekday: Weekday) -> NaiveDate {
        add_days(
            self.start_of_week(date),
            weekday.days_since(self.week_start).into(),
        )
    }

    pub(super) fn add_business_days(&self, date: NaiveDate, count: i64) -> NaiveDate {
        let days = (1..100_000).map(|step| add_days(date, step * count.signum()));
        let reached = days
            .filter(|&day| self.is_business_day(day))
            .take(count.unsigned_abs() as usize)
            .last();
        reached.unwrap_or(date)
    }
}
