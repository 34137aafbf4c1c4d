//! Rules for repeating tasks.

use std::fmt;

use chrono::{Datelike, NaiveDate, Weekday, WeekdaySet};

use super::when::{month_end, month_start};
use super::words::{
    self, Unit, amount, digits, ordinal, strip_prefix, strip_suffix, tidy, weekday,
};
use super::{Calendar, When, add_days, weekday_name};
use crate::text::{clip, lookup};
use crate::{Lang, Result};

const LONGEST_INTERVAL: u32 = 999;
const WORK_WEEK: WeekdaySet = WeekdaySet::from_array([
    Weekday::Mon,
    Weekday::Tue,
    Weekday::Wed,
    Weekday::Thu,
    Weekday::Fri,
]);
const PLACES: [(&str, i8); 5] = [
    ("1st|first|第1", 1),
    ("2nd|second|第2", 2),
    ("3rd|third|第3", 3),
    ("4th|fourth|第4", 4),
    ("last|最終", -1),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rule {
    pub every: u32,
    pub cadence: Cadence,
    /// Whether the next date is counted from the day of completion.
    pub after_completion: bool,
}

/// Where a cadence names no day, it keeps the day of the first occurrence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cadence {
    Days,
    BusinessDays,
    Weeks(WeekdaySet),
    Months(Option<MonthDay>),
    Years,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MonthDay {
    /// The last day of a month that is too short for it.
    Day(u32),
    Last,
    FirstBusinessDay,
    LastBusinessDay,
    /// The 1st to 4th of a weekday, or with -1 the last.
    Nth(i8, Weekday),
}

impl Rule {
    pub fn parse(text: &str) -> Result<Self> {
        let shown = clip(text, 120);
        Self::read(&tidy(&shown)).ok_or_else(|| {
            error!(
                "\"{shown}\" is not a repeat. It takes daily, every weekday, every monday, every 2 weeks, monthly, monthly on the 31st or last business day, each optionally \"after completion\".",
                "「{shown}」は繰り返しとして読めません。毎日、毎週月曜、2週間ごと、毎月25日、毎月末、完了から3日後 などで指定してください。"
            )
        })
    }

    pub(crate) fn read(phrase: &str) -> Option<Self> {
        let marked = (strip_suffix(
            phrase,
            "after completion|after done|when done|from completion|(完了後)",
        ))
        .or_else(|| strip_prefix(phrase, "完了から|完了後|完了の|every!"));
        let (every, cadence) = match marked {
            Some(rest) => {
                let rest = strip_suffix(rest, "後|,").unwrap_or(rest);
                cadence(rest).or_else(|| cadence(&format!("every {rest}")))?
            }
            None => cadence(phrase)?,
        };
        (1..=LONGEST_INTERVAL).contains(&every).then_some(Self {
            every,
            cadence,
            after_completion: marked.is_some(),
        })
    }

    /// Words that [`Self::parse`] reads back. The English ones are also what the log stores.
    pub fn text(&self, lang: Lang) -> String {
        let n = self.every;
        let interval = |once: [&str; 2], units: [&str; 2]| match n {
            1 => lang.pick(once[0], once[1]).to_owned(),
            _ => tr!(
                lang,
                "every {n} {}",
                "{n}{}ごと",
                lang.pick(units[0], units[1])
            ),
        };
        let on = |interval: String, days: String| match lang {
            _ if days.is_empty() => interval,
            Lang::En => format!("{interval} on {days}"),
            Lang::Ja => format!("{interval}{}{days}", if n == 1 { "" } else { "の" }),
        };
        let rule = match self.cadence {
            Cadence::Days => interval(["daily", "毎日"], ["days", "日"]),
            Cadence::BusinessDays => interval(
                ["every business day", "毎営業日"],
                ["business days", "営業日"],
            ),
            Cadence::Weeks(WORK_WEEK) if n == 1 => tr!(lang, "every weekday", "平日"),
            Cadence::Weeks(days) => {
                let names: Vec<String> = days
                    .iter(Weekday::Mon)
                    .map(|day| tr!(lang, "{}", "{}曜", weekday_name(day, lang)))
                    .collect();
                on(
                    interval(["weekly", "毎週"], ["weeks", "週間"]),
                    names.join(lang.pick(",", "・")),
                )
            }
            Cadence::Months(day) => on(
                interval(["monthly", "毎月"], ["months", "か月"]),
                day.map(|day| day.text(lang)).unwrap_or_default(),
            ),
            Cadence::Years => interval(["yearly", "毎年"], ["years", "年"]),
        };
        if self.after_completion {
            tr!(lang, "{rule} after completion", "{rule}（完了後）")
        } else {
            rule
        }
    }

    /// Where a new series begins.
    pub fn first_on_or_after(&self, date: NaiveDate, calendar: &Calendar) -> NaiveDate {
        Self { every: 1, ..*self }.first_from(date, date, calendar)
    }

    /// The first day from `from` on that the rule allows, counting intervals from `anchor`.
    fn first_from(&self, from: NaiveDate, anchor: NaiveDate, calendar: &Calendar) -> NaiveDate {
        if self.cadence == Cadence::BusinessDays {
            let steps = if from > anchor { self.every.into() } else { 1 };
            return calendar.add_business_days(add_days(from, -1), steps);
        }
        let mut days = from.iter_days().take((self.every as usize + 1) * 366);
        days.find(|&day| self.falls_on(day, anchor, calendar))
            .unwrap_or(from)
    }

    fn falls_on(&self, day: NaiveDate, anchor: NaiveDate, calendar: &Calendar) -> bool {
        let months = i64::from(day.year() - anchor.year()) * 12 + i64::from(day.month())
            - i64::from(anchor.month());
        let monday =
            |date: NaiveDate| add_days(date, -i64::from(date.weekday().num_days_from_monday()));
        let every = i64::from(self.every);
        match self.cadence {
            Cadence::Days => (day - anchor).num_days() % every == 0,
            Cadence::BusinessDays => calendar.is_business_day(day),
            Cadence::Weeks(days) => {
                let days = if days.is_empty() {
                    WeekdaySet::single(anchor.weekday())
                } else {
                    days
                };
                days.contains(day.weekday())
                    && (monday(day) - monday(anchor)).num_weeks() % every == 0
            }
            Cadence::Months(on) => {
                months % every == 0 && on.unwrap_or(MonthDay::Day(anchor.day())).is(day, calendar)
            }
            Cadence::Years => {
                months % (12 * every) == 0 && MonthDay::Day(anchor.day()).is(day, calendar)
            }
        }
    }
}

fn cadence(phrase: &str) -> Option<(u32, Cadence)> {
    const NAMED: [(&str, (u32, Cadence)); 6] = [
        (
            "every weekday|weekdays|平日|毎平日|平日毎日",
            (1, Cadence::Weeks(WORK_WEEK)),
        ),
        (
            "every weekend|毎週末",
            (
                1,
                Cadence::Weeks(WeekdaySet::from_array([Weekday::Sat, Weekday::Sun])),
            ),
        ),
        (
            "every business day|every workday|毎営業日",
            (1, Cadence::BusinessDays),
        ),
        (
            "end of month|end of every month|毎月末|月末",
            (1, Cadence::Months(Some(MonthDay::Last))),
        ),
        (
            "last business day|最終営業日",
            (1, Cadence::Months(Some(MonthDay::LastBusinessDay))),
        ),
        (
            "first business day|第1営業日",
            (1, Cadence::Months(Some(MonthDay::FirstBusinessDay))),
        ),
    ];
    lookup(&NAMED, phrase).or_else(|| {
        let phrase = strip_suffix(
            phrase,
            " of the month| of every month| of each month| of month",
        )
        .map_or_else(
            || phrase.to_owned(),
            |day| format!("monthly {}", strip_prefix(day, "every ").unwrap_or(day)),
        );
        let splits = phrase
            .char_indices()
            .map(|(split, _)| split)
            .chain([phrase.len()]);
        splits
            .rev()
            .find_map(|split| with_days(interval(phrase[..split].trim())?, phrase[split..].trim()))
    })
}

/// `weekly`, `every 2 weeks`, `3日ごと`; a bare `every` leaves the unit to the days after it.
fn interval(text: &str) -> Option<(u32, Option<Unit>)> {
    const NAMED: [(&str, (u32, Option<Unit>)); 9] = [
        ("daily|everyday|毎日", (1, Some(Unit::Day))),
        ("weekly|毎週", (1, Some(Unit::Week))),
        (
            "biweekly|fortnightly|every other|隔週",
            (2, Some(Unit::Week)),
        ),
        ("monthly|毎月", (1, Some(Unit::Month))),
        ("隔月", (2, Some(Unit::Month))),
        ("quarterly|every quarter", (3, Some(Unit::Month))),
        ("semiannual|半年ごと", (6, Some(Unit::Month))),
        ("yearly|annual|annually|毎年", (1, Some(Unit::Year))),
        ("every|each", (1, None)),
    ];
    lookup(&NAMED, text).or_else(|| {
        let rest = strip_prefix(text, "every |each ").or_else(|| strip_suffix(text, "ごと|毎"))?;
        words::unit(rest)
            .map(|unit| (1, unit))
            .or_else(|| amount(rest))
            .map(|(count, unit)| (count, Some(unit)))
    })
}

fn with_days((every, unit): (u32, Option<Unit>), days: &str) -> Option<(u32, Cadence)> {
    let days = strip_prefix(days, "on the |on |the |の").unwrap_or(days);
    let in_week = || weekdays(days).map(Cadence::Weeks);
    let in_month = || MonthDay::parse(days).map(|day| Cadence::Months(Some(day)));
    let cadence = match (unit, days) {
        (Some(Unit::Day), "") => Cadence::Days,
        (Some(Unit::BusinessDay), "") => Cadence::BusinessDays,
        (Some(Unit::Week), "") => Cadence::Weeks(WeekdaySet::EMPTY),
        (Some(Unit::Month), "") => Cadence::Months(None),
        (Some(Unit::Year), "") => Cadence::Years,
        (Some(Unit::Week), _) => in_week()?,
        (Some(Unit::Month), _) => in_month()?,
        (None, _) if digits(days).is_none() => in_week().or_else(in_month)?,
        _ => return None,
    };
    Some((every, cadence))
}

/// `mon, wed and fri`, `月曜と木曜`, `月水金`.
fn weekdays(text: &str) -> Option<WeekdaySet> {
    let text = text.replace("曜日", " ").replace('曜', " ");
    let words = text
        .split([',', ' ', '・', '、', 'と', '/', '&'])
        .filter(|word| !matches!(*word, "" | "and"));
    let names = words.flat_map(|word| word.split_inclusive(|c: char| !c.is_ascii()));
    names
        .map(weekday)
        .collect::<Option<WeekdaySet>>()
        .filter(|days| !days.is_empty())
}

impl MonthDay {
    fn parse(text: &str) -> Option<Self> {
        const NAMED: [(&str, MonthDay); 3] = [
            ("last|last day|末|末日|最終日", MonthDay::Last),
            (
                "last business day|last workday|最終営業日",
                MonthDay::LastBusinessDay,
            ),
            (
                "first business day|first workday|第1営業日",
                MonthDay::FirstBusinessDay,
            ),
        ];
        let number = ordinal(
            strip_prefix(text, "day ")
                .or_else(|| strip_suffix(text, "日"))
                .unwrap_or(text),
        );
        lookup(&NAMED, text)
            .or(number.filter(|day| (1..=31).contains(day)).map(Self::Day))
            .or_else(|| {
                PLACES.iter().find_map(|&(names, place)| {
                    Some(Self::Nth(place, weekday(strip_prefix(text, names)?)?))
                })
            })
    }

    fn text(self, lang: Lang) -> String {
        match self {
            Self::Day(day) => tr!(lang, "day {day}", "{day}日"),
            Self::Last => tr!(lang, "the last day", "末日"),
            Self::FirstBusinessDay => tr!(lang, "the first business day", "第1営業日"),
            Self::LastBusinessDay => tr!(lang, "the last business day", "最終営業日"),
            Self::Nth(place, day) => {
                let mut names = PLACES
                    .iter()
                    .find(|known| known.1 == place)
                    .map_or("", |known| known.0)
                    .split('|');
                let place = if lang == Lang::En {
                    names.next()
                } else {
                    names.next_back()
                };
                tr!(
                    lang,
                    "the {} {}",
                    "{}{}曜",
                    place.unwrap_or_default(),
                    weekday_name(day, lang)
                )
            }
        }
    }

    fn is(self, date: NaiveDate, calendar: &Calendar) -> bool {
        let last = month_end(date);
        match self {
            Self::Day(day) => date.day() == day.min(last.day()),
            Self::Last => date == last,
            Self::FirstBusinessDay => {
                date == calendar.add_business_days(add_days(month_start(date), -1), 1)
            }
            Self::LastBusinessDay => date == calendar.add_business_days(add_days(last, 1), -1),
            Self::Nth(-1, day) => date.weekday() == day && date.day() + 7 > last.day(),
            Self::Nth(place, day) => {
                date.weekday() == day && date.day().div_ceil(7) == place as u32
            }
        }
    }
}

/// A rule with the dates of its first occurrence. Later ones are counted from these, so "monthly"
/// from the 31st survives February.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Series {
    pub rule: Rule,
    pub due: When,
    pub start: Option<When>,
}

impl Series {
    pub fn parse(stored: &str) -> Option<Self> {
        let mut parts = stored.split("; ");
        let rule = Rule::parse(parts.next()?).ok()?;
        let mut date = |name: &str| When::from_iso(parts.next()?.strip_prefix(name)?);
        Some(Self {
            rule,
            due: date("due ")?,
            start: date("start "),
        })
    }

    /// The occurrence that follows one completed on `today`. Missed ones are skipped.
    pub fn next(&self, occurrence: NaiveDate, today: NaiveDate, calendar: &Calendar) -> NaiveDate {
        let (after, anchor) = if self.rule.after_completion {
            (today, today)
        } else {
            (occurrence.max(today), self.due.date)
        };
        self.rule.first_from(add_days(after, 1), anchor, calendar)
    }

    pub fn start_of(&self, occurrence: NaiveDate) -> Option<When> {
        self.start.map(|start| {
            start.on(add_days(
                occurrence,
                (start.date - self.due.date).num_days(),
            ))
        })
    }
}

impl fmt::Display for Series {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}; due {}", self.rule.text(Lang::En), self.due)?;
        self.start
            .map_or(Ok(()), |start| write!(f, "; start {start}"))
    }
}
