//! Lengths of time: `3 days`, `an hour and a half`, `2営業日`.

use super::cursor::Cursor;
use super::said::{Amount, Unit};
use super::words::cardinal;

const LARGEST_COUNT: u32 = 9_999;
const HOUR: Amount = Amount::new(60, Unit::Minute);

const UNITS: [(&str, Amount); 9] = [
    (
        "min|mins|minute|minutes|分|分間",
        Amount::new(1, Unit::Minute),
    ),
    ("h|hr|hrs|hour|hours|時間", HOUR),
    ("d|day|days|日|日間", Amount::new(1, Unit::Day)),
    (
        "bd|business day|business days|workday|workdays|work day|work days|working day|working days|営業日",
        Amount::new(1, Unit::BusinessDay),
    ),
    ("w|wk|wks|week|weeks|週|週間", Amount::new(1, Unit::Week)),
    ("fortnight|fortnights", Amount::new(2, Unit::Week)),
    (
        "m|mo|mos|mth|mths|month|months|ヶ月|か月|カ月|ヵ月|ケ月|箇月",
        Amount::new(1, Unit::Month),
    ),
    ("quarter|quarters|四半期", Amount::new(3, Unit::Month)),
    ("y|yr|yrs|year|years|年|年間", Amount::new(1, Unit::Year)),
];
const WHOLE_AMOUNTS: [(&str, Amount); 4] = [
    (
        "half an hour|a half hour|half hour",
        Amount::new(30, Unit::Minute),
    ),
    ("a quarter of an hour", Amount::new(15, Unit::Minute)),
    ("half a year|半年", Amount::new(6, Unit::Month)),
    ("ひと月", Amount::new(1, Unit::Month)),
];

/// One of a unit.
pub fn unit(cursor: &mut Cursor) -> Option<Amount> {
    cursor.one_of(&UNITS)
}

pub fn amount(cursor: &mut Cursor) -> Option<Amount> {
    if let Some(whole) = cursor.one_of(&WHOLE_AMOUNTS) {
        return Some(whole);
    }
    let count = count(cursor)?;
    if let Some(amount) = cursor.attempt(|cursor| and_a_half(cursor, count)) {
        return Some(amount);
    }
    let first = unit(cursor)?.times(count);
    cursor
        .attempt(|cursor| with_remainder(cursor, first))
        .or(Some(first))
}

/// `45m`, which a shift would take for months. Nobody counts months in fives.
pub fn round_minutes(cursor: &mut Cursor) -> Option<Amount> {
    let count = count(cursor).filter(|count| count % 5 == 0)?;
    cursor.expect("m")?;
    Some(Amount::new(count, Unit::Minute))
}

/// A length within a day or so, where `m` can only be minutes: `45m`, `1h30`, `0.25h`, `1:30`.
pub fn minutes(cursor: &mut Cursor) -> Option<u32> {
    let minutes = cursor.longest(&[
        |cursor| {
            Some(
                amount(cursor)
                    .filter(|amount| amount.unit == Unit::Minute)?
                    .count,
            )
        },
        |cursor| count(cursor).filter(|_| cursor.eat("m")),
        |cursor| {
            let hours = count(cursor)?;
            cursor.joint("h|:")?;
            let minutes = cursor.digits(2..=2).filter(|&minutes| minutes < 60)?;
            Some(60 * hours + i64::from(minutes))
        },
        |cursor| {
            let hours = count(cursor)?;
            cursor.joint(".")?;
            let tenths = cursor.digits(1..=1).map(|tenths| 10 * tenths);
            let hundredths = tenths.or_else(|| cursor.digits(2..=2))?;
            (unit(cursor)? == HOUR).then(|| 60 * hours + i64::from(hundredths) * 60 / 100)
        },
    ])?;
    minutes.try_into().ok()
}

fn count(cursor: &mut Cursor) -> Option<i64> {
    let vague = [("a|an", 1), ("a couple|a couple of|couple of", 2)];
    let count = cursor.one_of(&vague).or_else(|| cardinal(cursor))?;
    (count <= LARGEST_COUNT).then_some(count.into())
}

/// `1.5 hours`, `two and a half hours`, `a year and a half` or `1時間半`.
fn and_a_half(cursor: &mut Cursor, count: i64) -> Option<Amount> {
    let is_half_first = cursor.eat(".5|and a half");
    let unit = unit(cursor)?;
    if !is_half_first {
        cursor.expect("and a half|半")?;
    }
    let half = match unit {
        HOUR => Amount::new(30, Unit::Minute),
        _ if unit.unit == Unit::Year => Amount::new(6, Unit::Month),
        _ => return None,
    };
    Some(half.times(2 * count + 1))
}

/// `1h30m` or `2 weeks and 3 days`.
fn with_remainder(cursor: &mut Cursor, first: Amount) -> Option<Amount> {
    cursor.eat("and|と");
    let more = count(cursor)?;
    match first.unit {
        Unit::Minute if cursor.eat("m|min|mins|minute|minutes|分") => {
            Some(Amount::new(first.count + more, Unit::Minute))
        }
        Unit::Week if cursor.eat("d|day|days|日") => {
            Some(Amount::new(7 * first.count + more, Unit::Day))
        }
        _ => None,
    }
}
