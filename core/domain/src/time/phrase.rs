//! Reads a date as people write it, in English or Japanese.

use chrono::{Datelike, NaiveDate, NaiveTime, Weekday};
use serde::{Deserialize, Serialize};

use super::time_of_day::time_of_day;
use super::when::{month_end, month_start};
use super::words::{
    Unit, amount, digits, month, ordinal, strip_prefix, strip_suffix, tidy, weekday,
};
use super::{Calendar, When, add_days, add_months};
use crate::error::{Error, Result};
use crate::strings::{clip, lookup};

const LONGEST_PHRASE: usize = 120;
/// A date without a year that passed no longer ago than this is taken as late, not as next year's.
const DAYS_OF_GRACE: i64 = 30;

const NEAR_DAYS: [(&str, i64); 6] = [
    ("today|tonight|今日|きょう|本日|今夜|今日中", 0),
    ("tomorrow|tmr|明日|あした|あす", 1),
    ("day after tomorrow|明後日|あさって", 2),
    ("明々後日|しあさって", 3),
    ("yesterday|昨日|きのう", -1),
    ("一昨日|おととい", -2),
];
pub(super) const WEEKS: [(&str, i64); 4] = [
    ("this week|今週", 0),
    ("next week|来週", 1),
    ("week after next|再来週", 2),
    ("last week|先週", -1),
];
pub(super) const MONTHS: [(&str, i64); 4] = [
    ("this month|今月", 0),
    ("next month|来月", 1),
    ("再来月", 2),
    ("last month|先月", -1),
];

/// How to read `3/4`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum DateOrder {
    MonthFirst,
    DayFirst,
}

#[derive(Clone, Copy)]
pub struct DateReader<'a> {
    pub today: NaiveDate,
    pub calendar: &'a Calendar,
    /// Without one, a date that can be read both ways is refused.
    pub order: Option<DateOrder>,
    /// Whether a weekday, or a date without a year, means the latest one rather than the next.
    pub looks_back: bool,
}

impl DateReader<'_> {
    /// `present` is the date being changed. A shift of an empty one gives `None`.
    pub fn read(&self, text: &str, present: Option<When>) -> Result<Option<When>> {
        let shown = clip(text, 40);
        let phrase = if text.len() > LONGEST_PHRASE {
            String::new()
        } else {
            tidy(text)
        };
        let read = match (Offset::read(&phrase), present) {
            (Some(_), None) => return Ok(None),
            (Some(shift), Some(present)) => Some(When {
                date: self.add(present.date, shift.count, shift.unit),
                time: shift.time.or(present.time),
            }),
            (None, _) => self.when(&phrase, present),
        };
        match read.filter(When::is_in_range) {
            Some(when) => Ok(Some(when)),
            None if self.is_ambiguous(text) => refuse!(
                Ambiguous,
                "\"{shown}\" is ambiguous: the day or the month may come first. Write it as 2027-03-04 or Mar 4.",
                "「{shown}」は月と日の順序が分かりません。2027-03-04 や 3月4日 のように書いてください。"
            ),
            None => Err(no_such_date(&shown)),
        }
    }

    /// A date that depends on no other, or `None`.
    pub fn absolute(&self, text: &str) -> Option<When> {
        let phrase = (text.len() <= LONGEST_PHRASE).then(|| tidy(text))?;
        self.when(&phrase, None).filter(When::is_in_range)
    }

    /// Whether only the order of day and month keeps this from being read.
    pub fn is_ambiguous(&self, text: &str) -> bool {
        let day_first = Self {
            order: Some(DateOrder::DayFirst),
            ..*self
        };
        self.absolute(text).is_none() && day_first.absolute(text).is_some()
    }

    fn when(&self, phrase: &str, present: Option<When>) -> Option<When> {
        let phrase = strip_suffix(phrase, "までに|まで").unwrap_or(phrase);
        if let Some(date) = self.date(phrase, present) {
            // "Next week" moves a task as it is, so it keeps its time as it keeps its weekday.
            let moves = lookup(&WEEKS, phrase).or(lookup(&MONTHS, phrase)).is_some();
            return Some(When {
                date,
                time: present.filter(|_| moves).and_then(|when| when.time),
            });
        }
        phrase.char_indices().find_map(|(split, _)| {
            let (day, rest) = phrase.split_at(split);
            let time =
                time_of_day(rest).filter(|_| !day.ends_with(|c: char| c.is_ascii_digit()))?;
            let day = day.trim_end_matches([' ', ',', 'の', '@']);
            let day = if day == "at" {
                ""
            } else {
                strip_suffix(day, " at").unwrap_or(day)
            };
            let date = match day {
                "" => present.map_or(self.today, |when| when.date),
                _ => self
                    .date(day, present)
                    .or_else(|| self.date(day.strip_suffix('t')?, present))?,
            };
            Some(When {
                date,
                time: Some(time),
            })
        })
    }

    fn date(&self, phrase: &str, present: Option<When>) -> Option<NaiveDate> {
        let phrase = strip_prefix(phrase, "the ").unwrap_or(phrase);
        (lookup(&NEAR_DAYS, phrase).map(|days| add_days(self.today, days)))
            .or_else(|| self.in_week(phrase, present))
            .or_else(|| self.in_month(phrase, present))
            .or_else(|| self.counted(phrase))
            .or_else(|| self.spelled(phrase))
    }

    fn in_week(&self, phrase: &str, present: Option<When>) -> Option<NaiveDate> {
        let in_week = |weeks: i64, day: Weekday| {
            self.calendar
                .day_of_week(add_days(self.today, 7 * weeks), day)
        };
        let coming =
            |day: Weekday| add_days(self.today, day.days_since(self.today.weekday()).into());
        let latest =
            |day: Weekday| add_days(self.today, -i64::from(self.today.weekday().days_since(day)));
        const WEEKENDS: [(&str, i64); 2] = [
            (
                "weekend|this weekend|end of week|end of the week|end of this week|this week|今週末|週末|今週中|今週",
                0,
            ),
            ("next weekend|end of next week|来週末|来週中", 7),
        ];
        if let Some(days) = lookup(&WEEKENDS, phrase) {
            return Some(add_days(coming(Weekday::Sun), days));
        }
        if let Some(weeks) = lookup(&WEEKS, phrase) {
            return Some(in_week(
                weeks,
                present.map_or(Weekday::Mon, |when| when.date.weekday()),
            ));
        }
        if let Some(day) = strip_prefix(phrase, "next ").and_then(weekday) {
            return Some(in_week(1, day));
        }
        if let Some(day) = strip_prefix(phrase, "last ").and_then(weekday) {
            return Some(if day == self.today.weekday() {
                add_days(self.today, -7)
            } else {
                latest(day)
            });
        }
        if let Some(day) = weekday(strip_prefix(phrase, "this |今度の|次の").unwrap_or(phrase))
        {
            return Some(if self.looks_back {
                latest(day)
            } else {
                coming(day)
            });
        }
        WEEKS.iter().find_map(|&(names, weeks)| {
            let rest = strip_prefix(phrase, names).or_else(|| strip_suffix(phrase, names))?;
            Some(in_week(weeks, weekday(rest.trim_start_matches('の'))?))
        })
    }

    fn in_month(&self, phrase: &str, present: Option<When>) -> Option<NaiveDate> {
        let first_of = |months: i64| add_months(month_start(self.today), months);
        if matches!(
            phrase,
            "end of month" | "end of the month" | "eom" | "月末" | "今月中" | "this month" | "今月"
        ) {
            return Some(month_end(self.today));
        }
        if matches!(phrase, "end of year" | "end of the year" | "年末" | "年内") {
            return NaiveDate::from_ymd_opt(self.today.year(), 12, 31);
        }
        if let Some(months) = lookup(&MONTHS, phrase) {
            let first = first_of(months);
            return first.with_day(
                present
                    .map_or(1, |when| when.date.day())
                    .min(month_end(first).day()),
            );
        }
        if let Some(rest) = strip_prefix(phrase, "end of ").or_else(|| strip_suffix(phrase, "末"))
        {
            let numbered = || {
                self.nearby(
                    month(rest).or_else(|| digits(rest.strip_suffix('月')?))?,
                    28,
                )
            };
            return lookup(&MONTHS, rest)
                .map(first_of)
                .or_else(numbered)
                .map(month_end);
        }
        MONTHS.iter().find_map(|&(names, months)| {
            first_of(months).with_day(digits(
                strip_prefix(phrase, names)?
                    .trim_start_matches('の')
                    .strip_suffix('日')?,
            )?)
        })
    }

    /// `in 3 days`, `2 weeks ago`, `3営業日後`.
    fn counted(&self, phrase: &str) -> Option<NaiveDate> {
        if matches!(
            phrase,
            "next business day" | "next workday" | "next working day" | "翌営業日" | "次の営業日"
        ) {
            return Some(self.add(self.today, 1, Unit::BusinessDay));
        }
        let ahead =
            strip_prefix(phrase, "in ").or_else(|| strip_suffix(phrase, "後| from now| later"));
        if let Some(ahead) = ahead {
            let (count, unit) = amount(ahead)?;
            return Some(self.add(self.today, count.into(), unit));
        }
        let (count, unit) = amount(strip_suffix(phrase, "前| ago")?)?;
        Some(self.add(self.today, -i64::from(count), unit))
    }

    fn add(&self, date: NaiveDate, count: i64, unit: Unit) -> NaiveDate {
        match unit {
            Unit::Day => add_days(date, count),
            Unit::BusinessDay => self.calendar.add_business_days(date, count),
            Unit::Week => add_days(date, 7 * count),
            Unit::Month => add_months(date, count),
            Unit::Year => add_months(date, 12 * count),
        }
    }

    /// A date given by its day, its month and perhaps its year.
    fn spelled(&self, phrase: &str) -> Option<NaiveDate> {
        let japanese = phrase.contains('月');
        let mut parts: Vec<&str> = phrase
            .split([' ', ',', '-', '/', '.', '年', '月', '日', '(', ')'])
            .collect();
        parts.retain(|part| !part.is_empty() && *part != "of");
        if parts.len() > 2 {
            parts.retain(|part| weekday(part).is_none());
        }
        let ymd = |year: &str, month: u32, day: u32| {
            let year = match (digits(year), year.len()) {
                (Some(year), 4) => year,
                (Some(year), 2) => year + if year < 70 { 2000 } else { 1900 },
                _ => 2018 + digits(year.strip_prefix("令和")?).filter(|&year| year < 100)?,
            };
            NaiveDate::from_ymd_opt(year as i32, month, day)
        };
        let named = |a: &str, b: &str| {
            month(a)
                .zip(ordinal(b))
                .or_else(|| month(b).zip(ordinal(a)))
        };
        match parts[..] {
            [all] if all.len() == 8 && digits(all).is_some() => {
                ymd(&all[..4], digits(&all[4..6])?, digits(&all[6..])?)
            }
            [year, m, day]
                if year.len() >= 4
                    && month(year).is_none()
                    && ordinal(year).is_none_or(|n| n > 31) =>
            {
                ymd(year, digits(m).or_else(|| month(m))?, ordinal(day)?)
            }
            [a, b, year] => named(a, b)
                .or_else(|| self.month_and_day(a, b))
                .and_then(|(m, d)| ymd(year, m, d)),
            [m, d] if japanese => self.nearby(digits(m)?, digits(d)?),
            // Replies print dates as `12-22`, within six months either way, and a model sends them back.
            [m, d]
                if phrase.len() == 5
                    && phrase.contains('-')
                    && digits(m).is_some_and(|m| m <= 12) =>
            {
                self.candidates(digits(m)?, digits(d)?)
                    .min_by_key(|&date| (date - self.today).abs())
            }
            [a, b] => {
                let (m, d) = named(a, b)
                    .or_else(|| self.month_and_day(a, b).filter(|_| phrase.contains('/')))?;
                self.nearby(m, d)
            }
            _ => None,
        }
    }

    fn month_and_day(&self, a: &str, b: &str) -> Option<(u32, u32)> {
        let a = digits(a)?;
        let b = digits(b)?;
        match self.order {
            _ if a > 12 => Some((b, a)),
            _ if b > 12 || a == b => Some((a, b)),
            Some(DateOrder::MonthFirst) => Some((a, b)),
            Some(DateOrder::DayFirst) => Some((b, a)),
            None => None,
        }
    }

    fn candidates(&self, month: u32, day: u32) -> impl DoubleEndedIterator<Item = NaiveDate> {
        (self.today.year() - 1..=self.today.year() + 1)
            .filter_map(move |year| NaiveDate::from_ymd_opt(year, month, day))
    }

    /// The year that a date without one most likely means.
    fn nearby(&self, month: u32, day: u32) -> Option<NaiveDate> {
        let mut years = self.candidates(month, day);
        if self.looks_back {
            years.rfind(|&date| date <= self.today)
        } else {
            years.find(|&date| date >= add_days(self.today, -DAYS_OF_GRACE))
        }
    }
}

pub(crate) fn no_such_date(shown: &str) -> Error {
    error!(
        Invalid,
        "\"{shown}\" is not a date that exists. It takes 2027-01-05, Jan 5, tomorrow, fri, next week, in 3 days or +1w, each with an optional time.",
        "「{shown}」は存在する日付ではありません。2027-01-05、1月5日、明日、来週の金曜、3日後、+1w などで指定してください（時刻も付けられます）。"
    )
}

/// `+1w`, `-2d` or `+3bd`, and perhaps a new time.
struct Offset {
    count: i64,
    unit: Unit,
    time: Option<NaiveTime>,
}

impl Offset {
    fn read(phrase: &str) -> Option<Self> {
        Self::without_time(phrase).or_else(|| {
            let (shift, time) = phrase.rsplit_once(' ')?;
            Some(Self {
                time: Some(time_of_day(time)?),
                ..Self::without_time(shift)?
            })
        })
    }

    fn without_time(phrase: &str) -> Option<Self> {
        let sign = if phrase.starts_with('+') { 1 } else { -1 };
        let (count, unit) = amount(strip_prefix(phrase, "+|-|−")?)?;
        Some(Self {
            count: sign * i64::from(count),
            unit,
            time: None,
        })
    }
}
