//! The small words inside dates and repeats: numbers, weekdays, months and years.

use chrono::Weekday;

use super::cursor::Cursor;
use super::said::Year;
use super::tokens::{Kind, Token};
use crate::strings::lookup;
use crate::time::month_name;

pub const WEEKS: [(&str, i64); 5] = [
    ("this week|今週", 0),
    ("next week|来週|翌週", 1),
    ("week after next|再来週", 2),
    ("last week|先週", -1),
    ("week before last|先々週", -2),
];
pub const MONTHS: [(&str, i64); 5] = [
    ("this month|今月|当月", 0),
    ("next month|来月|翌月", 1),
    ("month after next|再来月", 2),
    ("last month|先月", -1),
    ("先々月", -2),
];
const YEARS: [(&str, i32); 4] = [
    ("this year|今年|本年", 0),
    ("next year|来年", 1),
    ("再来年", 2),
    ("last year|去年|昨年", -1),
];
/// Each with the year before its first.
const ERAS: [(&str, i32); 3] = [("令和|r", 2018), ("平成|h", 1988), ("昭和|s", 1925)];

const WEEKDAYS: [(&str, Weekday); 7] = [
    ("mon|monday|月曜|月曜日", Weekday::Mon),
    ("tue|tues|tuesday|火曜|火曜日", Weekday::Tue),
    ("wed|weds|wednesday|水曜|水曜日", Weekday::Wed),
    ("thu|thur|thurs|thursday|木曜|木曜日", Weekday::Thu),
    ("fri|friday|金曜|金曜日", Weekday::Fri),
    ("sat|saturday|土曜|土曜日", Weekday::Sat),
    ("sun|sunday|日曜|日曜日", Weekday::Sun),
];
pub const WEEKDAY_KANJI: [(&str, Weekday); 7] = [
    ("月", Weekday::Mon),
    ("火", Weekday::Tue),
    ("水", Weekday::Wed),
    ("木", Weekday::Thu),
    ("金", Weekday::Fri),
    ("土", Weekday::Sat),
    ("日", Weekday::Sun),
];

const CARDINALS: &str = "one two three four five six seven eight nine ten eleven twelve thirteen \
    fourteen fifteen sixteen seventeen eighteen nineteen";
const ORDINALS: &str = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh \
    twelfth thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth";
const TENS: [(&str, u32); 6] = [
    ("twenty", 20),
    ("thirty", 30),
    ("forty", 40),
    ("fifty", 50),
    ("sixty", 60),
    ("ninety", 90),
];

/// `24`, `二十四` or `twenty-four`.
pub fn cardinal(cursor: &mut Cursor) -> Option<u32> {
    cursor.longest(&[
        |cursor| cursor.number(),
        |cursor| cursor.one_of(&TENS),
        |cursor| spelled(cursor, CARDINALS),
    ])
}

/// `24th` or `twenty-fourth`.
pub fn ordinal(cursor: &mut Cursor) -> Option<u32> {
    cursor.longest(&[
        |cursor| {
            let number = cursor.digits(1..=2)?;
            cursor.attached("st|nd|rd|th").map(|()| number)
        },
        |cursor| cursor.one_of(&[("twentieth", 20), ("thirtieth", 30)]),
        |cursor| spelled(cursor, ORDINALS),
    ])
}

fn spelled(cursor: &mut Cursor, names: &str) -> Option<u32> {
    cursor.peek().filter(|token| token.kind == Kind::Word)?;
    let tens = cursor.one_of(&TENS);
    if tens.is_some() {
        cursor.joint("-");
    }
    let index = cursor.take(|token| names.split(' ').position(|name| name == token.text))?;
    Some(tens.unwrap_or(0) + index as u32 + 1)
}

/// One or two digits that don't begin a time or a quantity.
pub fn plain_number(cursor: &mut Cursor) -> Option<u32> {
    let number = cursor.digits(1..=2)?;
    let mut rest = *cursor;
    let has_minutes = rest.joint(":").is_some();
    let is_counted = cursor
        .touching()
        .is_some_and(|next| matches!(next.kind, Kind::Kanji | Kind::Katakana | Kind::Word));
    let is_hour = cursor.sees("am|pm|a.m|p.m|o'clock");
    (!has_minutes && !is_counted && !is_hour).then_some(number)
}

pub fn weekday(cursor: &mut Cursor) -> Option<Weekday> {
    let day = cursor.one_of(&WEEKDAYS)?;
    cursor.attempt(abbreviation_dot);
    Some(day)
}

/// Also `金`, where it doesn't begin a word such as 金魚 or 水やり.
pub fn short_weekday(cursor: &mut Cursor) -> Option<Weekday> {
    cursor.attempt(weekday).or_else(|| {
        let day = cursor.one_of(&WEEKDAY_KANJI)?;
        is_at_end_of_word(cursor).then_some(day)
    })
}

pub fn is_at_end_of_word(cursor: &Cursor) -> bool {
    let runs_on = cursor
        .touching()
        .is_some_and(|next| next.kind.is_japanese());
    !runs_on || cursor.sees("に|の|は|と|まで|から|午前|午後|朝|夜|夕方")
}

/// `jan`, `sept.` or `January`.
pub fn named_month(cursor: &mut Cursor) -> Option<u32> {
    let month = cursor.take(month_of)?;
    cursor.attempt(abbreviation_dot);
    Some(month)
}

fn month_of(token: &Token) -> Option<u32> {
    let begins = |month: &u32| {
        let start = month_name(*month).get(..token.text.len());
        start.is_some_and(|start| start.eq_ignore_ascii_case(&token.text))
    };
    (1..=12).find(begins).filter(|_| token.text.len() >= 3)
}

/// The dot of `Jan. 5`, but not one that ends a sentence.
fn abbreviation_dot(cursor: &mut Cursor) -> Option<()> {
    cursor.attached(".")?;
    let next = cursor.peek()?;
    (next.kind == Kind::Digits || next.is(",") || is_proper_noun(next)).then_some(())
}

/// Whether English writes it with a capital anywhere in a sentence.
pub fn is_proper_noun(token: &Token) -> bool {
    let singular = token.text.trim_end_matches('s');
    lookup(&WEEKDAYS, singular).is_some() || month_of(token).is_some()
}

/// `2027`, `next year`, `2027年` or `令和9年`.
pub fn year(cursor: &mut Cursor) -> Option<Year> {
    cursor.longest(&[
        |cursor| cursor.one_of(&YEARS).map(Year::FromNow),
        |cursor| {
            let year = cursor.digits(4..=4).filter(|&year| year >= 1900)?;
            Some(Year::Full(year as i32))
        },
        |cursor| {
            let year = match cursor.number()? {
                year @ 10..=99 => Year::Short(year),
                year @ 1000..=9999 => Year::Full(year as i32),
                _ => return None,
            };
            cursor.expect("年").map(|()| year)
        },
        |cursor| {
            let year = era_year(cursor)?;
            cursor.expect("年").map(|()| year)
        },
    ])
}

/// `令和9` or `R9`.
pub fn era_year(cursor: &mut Cursor) -> Option<Year> {
    let before_first = cursor.one_of(&ERAS)?;
    let year = if cursor.eat("元") {
        1
    } else {
        cursor.number()?
    };
    (year < 100).then(|| Year::Full(before_first + year as i32))
}
