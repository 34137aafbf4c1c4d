//! The small words inside dates and repeats.

use chrono::Weekday;

use crate::lang::Lang;
use crate::strings::{lookup, normalize};

const WEEKDAYS: [(&str, Weekday); 7] = [
    ("mon|monday|mondays|月|月曜|月曜日", Weekday::Mon),
    ("tue|tues|tuesday|tuesdays|火|火曜|火曜日", Weekday::Tue),
    ("wed|weds|wednesday|wednesdays|水|水曜|水曜日", Weekday::Wed),
    (
        "thu|thur|thurs|thursday|thursdays|木|木曜|木曜日",
        Weekday::Thu,
    ),
    ("fri|friday|fridays|金|金曜|金曜日", Weekday::Fri),
    ("sat|saturday|saturdays|土|土曜|土曜日", Weekday::Sat),
    ("sun|sunday|sundays|日|日曜|日曜日", Weekday::Sun),
];

const MONTHS: [&str; 12] = [
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Unit {
    Day,
    BusinessDay,
    Week,
    Month,
    Year,
}

const UNITS: [(&str, Unit); 5] = [
    ("d|day|days|日|日間", Unit::Day),
    (
        "bd|business day|business days|workday|workdays|working day|working days|営業日",
        Unit::BusinessDay,
    ),
    ("w|wk|wks|week|weeks|週|週間", Unit::Week),
    ("m|mo|month|months|ヶ月|か月|カ月|ヵ月|ケ月", Unit::Month),
    ("y|yr|yrs|year|years|年", Unit::Year),
];

const SMALL_NUMBERS: [(&str, u32); 10] = [
    ("a|an|one|一", 1),
    ("two|other|二", 2),
    ("three|三", 3),
    ("four|四", 4),
    ("five|五", 5),
    ("six|六", 6),
    ("seven|七", 7),
    ("eight|八", 8),
    ("nine|九", 9),
    ("ten|十", 10),
];

pub fn weekday_name(day: Weekday, lang: Lang) -> &'static str {
    let names = lang.pick(
        ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"],
        ["月", "火", "水", "木", "金", "土", "日"],
    );
    names[day.num_days_from_monday() as usize]
}

/// The English name of a month from 1 to 12.
pub fn month_name(month: u32) -> &'static str {
    MONTHS[(month as usize + 11) % 12]
}

/// Lower case, narrow, and with single spaces.
pub(super) fn tidy(text: &str) -> String {
    normalize(text)
        .split_whitespace()
        .collect::<Vec<_>>()
        .join(" ")
}

pub(super) fn weekday(word: &str) -> Option<Weekday> {
    lookup(&WEEKDAYS, word.trim())
}

pub(super) fn month(word: &str) -> Option<u32> {
    let named = |name: &&str| {
        word.len() >= 3
            && name
                .get(..word.len())
                .is_some_and(|s| s.eq_ignore_ascii_case(word))
    };
    MONTHS.iter().position(named).map(|index| index as u32 + 1)
}

pub(super) fn digits(text: &str) -> Option<u32> {
    text.bytes()
        .all(|byte| byte.is_ascii_digit())
        .then(|| text.parse().ok())?
}

/// `5` or `5th`.
pub(super) fn ordinal(word: &str) -> Option<u32> {
    digits(strip_suffix(word, "st|nd|rd|th").unwrap_or(word))
}

pub(super) fn unit(word: &str) -> Option<Unit> {
    lookup(&UNITS, word.trim())
}

/// `3 days`, `2w`, `a month` or `3営業日`.
pub(super) fn amount(text: &str) -> Option<(u32, Unit)> {
    text.char_indices().skip(1).find_map(|(split, _)| {
        let count = text[..split].trim();
        let count = digits(count)
            .or_else(|| lookup(&SMALL_NUMBERS, count))
            .filter(|&count| count < 10_000)?;
        Some((count, unit(&text[split..])?))
    })
}

/// What follows the first of some `a|b|c` that the text starts with.
pub(super) fn strip_prefix<'a>(text: &'a str, prefixes: &str) -> Option<&'a str> {
    prefixes
        .split('|')
        .find_map(|prefix| text.strip_prefix(prefix))
        .map(str::trim)
}

pub(super) fn strip_suffix<'a>(text: &'a str, suffixes: &str) -> Option<&'a str> {
    suffixes
        .split('|')
        .find_map(|suffix| text.strip_suffix(suffix))
        .map(str::trim)
}
