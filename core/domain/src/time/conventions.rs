//! How a person writes dates and times. An assistant is always given the one numeric form.

use chrono::{Datelike, NaiveDate};

use super::{month_name, weekday_name};
use crate::lang::Lang;

/// Those of a locale. Japanese has one way, whatever they say.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Conventions {
    pub is_month_first: bool,
    pub has_am_pm: bool,
}

impl Conventions {
    /// For a host with no `Intl` to ask. A tag such as `en` or `C`, with no region, gets those of the United States.
    #[doc(hidden)]
    pub fn of_locale(tag: &str) -> Self {
        let mut subtags = tag.split(['-', '_', '.']).skip(1);
        let region = subtags.find(|subtag| subtag.len() == 2).unwrap_or("US");
        let is_in = |regions: &[&str]| regions.iter().any(|own| own.eq_ignore_ascii_case(region));
        Self {
            is_month_first: is_in(&["US", "CA", "PH"]),
            has_am_pm: is_in(&["US", "CA", "PH", "AU", "NZ", "IN", "SG"]),
        }
    }

    /// `4 Jan`, `Jan 4` or `1月4日`.
    pub fn day_and_month(self, date: NaiveDate, lang: Lang) -> String {
        let (day, month) = (date.day(), &month_name(date.month())[..3]);
        match lang {
            Lang::Ja => format!("{}月{day}日", date.month()),
            Lang::En if self.is_month_first => format!("{month} {day}"),
            Lang::En => format!("{day} {month}"),
        }
    }

    /// `Mon 4 Jan`, or `1月4日(月)`.
    pub fn date(self, date: NaiveDate, with_year: bool, lang: Lang) -> String {
        let day = self.day_and_month(date, lang);
        let (weekday, year) = (weekday_name(date.weekday(), lang), date.year());
        match lang {
            Lang::Ja if with_year => format!("{year}年{day}({weekday})"),
            Lang::Ja => format!("{day}({weekday})"),
            Lang::En if with_year && self.is_month_first => format!("{weekday} {day}, {year}"),
            Lang::En if with_year => format!("{weekday} {day} {year}"),
            Lang::En => format!("{weekday} {day}"),
        }
    }

    /// `3 pm`, or `15:00`, for a minute of the day.
    pub fn time(self, minute: u32, lang: Lang) -> String {
        match self.half_of_day(minute, lang) {
            Some(half) => format!("{} {half}", on_the_dial(minute)),
            None => format!("{:02}:{:02}", minute / 60, minute % 60),
        }
    }

    /// `2–3 pm`, `11 am–1 pm` or `14:00–15:00`.
    pub fn hours(self, from: u32, to: u32, lang: Lang) -> String {
        let half = self.half_of_day(from, lang);
        let is_one_half = half == self.half_of_day(to, lang) && (from..from + 720).contains(&to);
        let first = match half {
            Some(_) if is_one_half => on_the_dial(from),
            _ => self.time(from, lang),
        };
        format!("{first}–{}", self.time(to, lang))
    }

    fn half_of_day(self, minute: u32, lang: Lang) -> Option<&'static str> {
        let half = if minute / 60 % 24 < 12 { "am" } else { "pm" };
        (self.has_am_pm && lang == Lang::En).then_some(half)
    }
}

fn on_the_dial(minute: u32) -> String {
    let hour = (minute / 60 + 11) % 12 + 1;
    match minute % 60 {
        0 => hour.to_string(),
        minutes => format!("{hour}:{minutes:02}"),
    }
}
