//! Some days in a row: `last month`, `next 30 days`, `jan 11-13`, `12月29日から1月3日まで`.

use super::amount::amount;
use super::calendar_date::month;
use super::cursor::Cursor;
use super::ending::UP_TO;
use super::phrase::{phrases, trailing_particle};
use super::said::{Day, Month, Phrase, Range, Stretch, Unit, Year};
use super::words::{WEEKS, named_month, ordinal, plain_number, year};
use crate::time::MonthDay;

pub fn period(cursor: &mut Cursor) -> Option<Range> {
    let range = cursor.longest(&[range, third_of_month, |cursor| {
        let first = stretch(cursor)?;
        Some(Range { first, last: None })
    }])?;
    trailing_particle(cursor);
    Some(range)
}

/// A period with both its ends.
pub fn range(cursor: &mut Cursor) -> Option<Range> {
    cursor.eat("from");
    cursor.longest(&[days_then_month, first_to_last, first_and_length])
}

fn first_to_last(cursor: &mut Cursor) -> Option<Range> {
    let is_between = cursor.eat("between");
    let first = stretch(cursor)?;
    cursor.expect(if is_between { "and" } else { UP_TO })?;
    let last = cursor.longest(&[stretch, |cursor| {
        plain_number(cursor).map(|day| day_in(Month::Unsaid, day))
    }]);
    Some(Range {
        first,
        last: Some(last?),
    })
}

/// `Mar 15 for a week` or `1/20から3日間`.
fn first_and_length(cursor: &mut Cursor) -> Option<Range> {
    let first = one_day(cursor)?;
    cursor.expect("for|から")?;
    let last = Stretch::Length(days(cursor)?);
    Some(Range {
        first,
        last: Some(last),
    })
}

/// `1月上旬` is ten days, although as a date it is one of them.
fn third_of_month(cursor: &mut Cursor) -> Option<Range> {
    let thirds = [
        ("early|上旬|初旬", (1, 10)),
        ("mid|中旬", (11, 20)),
        ("late|下旬", (21, 31)),
    ];
    let before = cursor.one_of(&thirds);
    cursor.eat("-");
    let month = month(cursor)?;
    cursor.eat("の");
    let (first, last) = before.or_else(|| cursor.one_of(&thirds))?;
    let last = if last == 31 {
        MonthDay::Last
    } else {
        MonthDay::Day(last)
    };
    Some(Range {
        first: day_in(month, first),
        last: Some(Stretch::Day(Phrase::of_day(Day::InMonth(
            Month::Unsaid,
            Some(last),
        )))),
    })
}

/// `11-13 jan`.
fn days_then_month(cursor: &mut Cursor) -> Option<Range> {
    let day = |cursor: &mut Cursor| cursor.longest(&[ordinal, plain_number]);
    let first = day(cursor)?;
    cursor.expect(UP_TO)?;
    let last = day(cursor)?;
    cursor.eat("of");
    let month = named_month(cursor)?;
    let year = cursor.attempt(year).unwrap_or(Year::Unsaid);
    Some(Range {
        first: day_in(Month::Named(month, year), first),
        last: Some(day_in(Month::Unsaid, last)),
    })
}

fn day_in(month: Month, day: u32) -> Stretch {
    let day = Day::InMonth(month, Some(MonthDay::Day(day)));
    Stretch::Day(Phrase::of_day(day))
}

fn stretch(cursor: &mut Cursor) -> Option<Stretch> {
    cursor.longest(&[
        |cursor| cursor.expect("week").map(|()| Stretch::SevenDays),
        |cursor| cursor.one_of(&WEEKS).map(Stretch::Week),
        |cursor| month(cursor).map(Stretch::Month),
        |cursor| year(cursor).map(Stretch::Year),
        numbered_month,
        days_around_today,
        one_day,
    ])
}

/// `2026-11`.
fn numbered_month(cursor: &mut Cursor) -> Option<Stretch> {
    let year = Year::Full(cursor.digits(4..=4)? as i32);
    cursor.joint("-|/")?;
    Some(Stretch::Month(Month::Named(cursor.digits(1..=2)?, year)))
}

/// `last 30 days` or `今後2週間`.
fn days_around_today(cursor: &mut Cursor) -> Option<Stretch> {
    cursor.eat("the");
    let is_past = cursor.one_of(&[("last|past|過去|直近", true), ("next|今後", false)])?;
    let days = days(cursor)?;
    Some(if is_past {
        Stretch::LastDays(days)
    } else {
        Stretch::NextDays(days)
    })
}

/// At least one.
fn days(cursor: &mut Cursor) -> Option<u32> {
    let amount = amount(cursor).filter(|amount| amount.count > 0)?;
    match amount.unit {
        Unit::Day => Some(amount.count as u32),
        Unit::Week => Some(7 * amount.count as u32),
        _ => None,
    }
}

/// It stops before `から`, which in a range leads to the other end.
fn one_day(cursor: &mut Cursor) -> Option<Stretch> {
    let mut day = None;
    for (phrase, end) in phrases(*cursor) {
        if phrase.repeat.is_some() || phrase.has_end() {
            break;
        }
        day = Some(Stretch::Day(phrase));
        *cursor = end;
        if cursor.sees("から") {
            break;
        }
    }
    day
}
