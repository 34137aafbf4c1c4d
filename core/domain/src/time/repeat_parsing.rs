//! Reads a repeat as people write it, in English or Japanese.

use chrono::{Weekday, WeekdaySet};

use super::repeat::{Cadence, MonthDay, Rule, WORK_WEEK};
use super::words::{
    self, Unit, amount, digits, ordinal, strip_prefix, strip_suffix, tidy, weekday,
};
use crate::error::Result;
use crate::strings::{clip, lookup};

const PLACES: [(&str, i8); 5] = [
    ("1st|first|第1", 1),
    ("2nd|second|第2", 2),
    ("3rd|third|第3", 3),
    ("4th|fourth|第4", 4),
    ("last|最終", -1),
];

impl Rule {
    pub fn parse(text: &str) -> Result<Self> {
        let shown = clip(text, 120);
        Self::read(&tidy(&shown)).ok_or_else(|| {
            error!(
                Invalid,
                "\"{shown}\" is not a repeat. It takes daily, every weekday, every monday, every 2 weeks, monthly, monthly on the 31st or last business day, each optionally \"after completion\".",
                "「{shown}」は繰り返しとして読めません。毎日、毎週月曜、2週間ごと、毎月25日、毎月末、完了から3日後 などで指定してください。"
            )
        })
    }

    pub(crate) fn read(phrase: &str) -> Option<Self> {
        const MARKS_AFTER: &str = "after completion|after done|when done|from completion|(完了後)";
        const MARKS_BEFORE: &str = "完了から|完了後|完了の|every!";
        let marked =
            strip_suffix(phrase, MARKS_AFTER).or_else(|| strip_prefix(phrase, MARKS_BEFORE));
        let (every, cadence) = match marked {
            Some(rest) => {
                let rest = strip_suffix(rest, "後|,").unwrap_or(rest);
                cadence(rest).or_else(|| cadence(&format!("every {rest}")))?
            }
            None => cadence(phrase)?,
        };
        let rule = Self {
            every,
            cadence,
            after_completion: marked.is_some(),
        };
        rule.is_valid().then_some(rule)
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
}
