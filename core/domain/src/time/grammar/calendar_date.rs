//! A day by its place in a month or a year: `Jan 5`, `the 15th`, `end of March`, `2月中旬`.

use chrono::Weekday;

use super::cursor::Cursor;
use super::numeric_date::numeric_date;
use super::said::{Day, Month, Year};
use super::words::{MONTHS, cardinal, named_month, ordinal, plain_number, short_weekday, year};
use crate::time::MonthDay;

const EARLY: MonthDay = MonthDay::Day(5);
const MIDDLE: MonthDay = MonthDay::Day(15);
const LATE: MonthDay = MonthDay::Day(25);

/// These stand before a month.
const ENGLISH_PARTS: [(&str, MonthDay); 5] = [
    ("start|beginning|first day", MonthDay::Day(1)),
    ("early", EARLY),
    ("mid|middle", MIDDLE),
    ("late", LATE),
    ("end|last day", MonthDay::Last),
];
/// These stand after one.
const JAPANESE_PARTS: [(&str, MonthDay); 5] = [
    (
        "初め|はじめ|始め|初|初日|頭|あたま|初頭|月初",
        MonthDay::Day(1),
    ),
    ("上旬|初旬", EARLY),
    ("中旬|半ば|中頃", MIDDLE),
    ("下旬", LATE),
    ("末|末日|月末|最終日|終わり|中|いっぱい", MonthDay::Last),
];
const BUSINESS_DAYS: [(&str, MonthDay); 2] = [
    (
        "first business day|1st business day|first workday|first working day|第1営業日|第一営業日|最初の営業日",
        MonthDay::FirstBusinessDay,
    ),
    (
        "last business day|last workday|last working day|最終営業日|最後の営業日",
        MonthDay::LastBusinessDay,
    ),
];
/// These need no month.
pub const MONTH_ENDS: [(&str, MonthDay); 2] = [
    ("eom|month end|月末|末日", MonthDay::Last),
    ("月初|月初め|月頭", MonthDay::Day(1)),
];
const YEARLY_DAYS: [(&str, (u32, u32)); 6] = [
    (
        "end of year|end of the year|year end|eoy|new year's eve|年末|年内|大晦日|大みそか",
        (12, 31),
    ),
    ("new year's day|元日|元旦", (1, 1)),
    ("年度末|今年度末|年度内|今年度中", (3, 31)),
    ("年度初め|年度始め|来年度初め", (4, 1)),
    ("christmas eve|クリスマスイブ", (12, 24)),
    ("christmas|christmas day|クリスマス", (12, 25)),
];

pub fn calendar_date(cursor: &mut Cursor) -> Option<Day> {
    cursor.longest(&[
        numeric_date,
        month_then_day,
        day_then_month,
        day_alone,
        part_of_year,
        |cursor| {
            let (month, day) = cursor.one_of(&YEARLY_DAYS)?;
            Some(Day::Yearly(month, day))
        },
        |cursor| {
            cursor.expect(
                "end of quarter|end of the quarter|end of this quarter|quarter end|eoq|四半期末",
            )?;
            Some(Day::QuarterEnd)
        },
    ])
}

/// `March`, `March 2027`, `next month`, `3月` or `来年の3月`.
pub fn month(cursor: &mut Cursor) -> Option<Month> {
    if let Some(months) = cursor.one_of(&MONTHS) {
        return Some(Month::FromNow(months));
    }
    let before = cursor.attempt(year);
    if before.is_some() {
        cursor.eat("の");
    }
    let month = cursor.attempt(named_month).or_else(|| {
        let month = cursor.number()?;
        cursor.expect("月").filter(|()| !cursor.sees("曜"))?;
        Some(month)
    })?;
    let year = before.or_else(|| cursor.attempt(year_after));
    Some(Month::Named(month, year.unwrap_or(Year::Unsaid)))
}

/// `, 2027`, `next year` or `'27`.
fn year_after(cursor: &mut Cursor) -> Option<Year> {
    cursor.eat(",|of|-|/|.");
    if cursor.eat("'") {
        return cursor.digits(2..=2).map(Year::Short);
    }
    year(cursor)
}

/// Also two digits, as in `5-Jan-27`. `is_joined` says whether a sign joined the day and the month.
fn with_year(cursor: &mut Cursor, month: Month, is_joined: bool) -> Month {
    let Month::Named(number, Year::Unsaid) = month else {
        return month;
    };
    let two_digits = |cursor: &mut Cursor| {
        if is_joined && cursor.joint("-|/|.").is_some() {
            return cursor.digits(2..=2).map(Year::Short);
        }
        cursor.eat(",");
        cursor.peek().filter(|next| next.text.len() == 2)?;
        let year = plain_number(cursor)?;
        // In `jan 20 10-11`, they begin some hours.
        (!cursor.is_in_sentence() && !cursor.sees("-|~|to")).then_some(Year::Loose(year))
    };
    let year = cursor
        .attempt(year_after)
        .or_else(|| cursor.attempt(two_digits));
    Month::Named(number, year.unwrap_or(Year::Unsaid))
}

/// `Jan 5`, `next month`, `1月5日` or `来月の第2火曜`.
fn month_then_day(cursor: &mut Cursor) -> Option<Day> {
    let month = month(cursor)?;
    let mut is_joined = false;
    let day = cursor.attempt(|cursor| {
        is_joined = cursor.joint("-|/").is_some();
        cursor.eat("の|the|on the");
        cursor.longest(&[
            day_of_month,
            |cursor| plain_number(cursor).map(MonthDay::Day),
            |cursor| cursor.one_of(&JAPANESE_PARTS),
        ])
    });
    match (month, day) {
        (_, Some(_)) => Some(Day::InMonth(with_year(cursor, month, is_joined), day)),
        (Month::FromNow(0), None) => Some(Day::InMonth(month, Some(MonthDay::Last))),
        (Month::FromNow(_), None) => Some(Day::InMonth(month, None)),
        (Month::Named(..) | Month::Unsaid, None) => None,
    }
}

/// `5 Jan`, `the twenty-fourth of May`, `end of the month` or `mid-March`.
fn day_then_month(cursor: &mut Cursor) -> Option<Day> {
    let mut ahead = *cursor;
    let is_bare = cursor.peek()?.number().is_some() && ordinal(&mut ahead).is_none();
    let day = cursor.longest(&[day_of_month, english_part, |cursor| {
        cursor.digits(1..=2).map(MonthDay::Day)
    }])?;
    let is_joined = cursor.joint("-|/|.").is_some();
    cursor.eat("of|in|day of|.");
    if !is_bare && cursor.eat("month|the month") {
        return Some(Day::InMonth(Month::Unsaid, Some(day)));
    }
    // In `フェーズ1 1月15日` and `take 2 next month`, the number is no day.
    let month = if is_bare {
        Month::Named(named_month(cursor)?, Year::Unsaid)
    } else {
        month(cursor)?
    };
    Some(Day::InMonth(with_year(cursor, month, is_joined), Some(day)))
}

pub fn english_part(cursor: &mut Cursor) -> Option<MonthDay> {
    cursor.eat("in|in the|at the");
    cursor.one_of(&ENGLISH_PARTS)
}

fn day_alone(cursor: &mut Cursor) -> Option<Day> {
    let day = cursor.longest(&[day_of_month, |cursor| cursor.one_of(&MONTH_ENDS)])?;
    Some(Day::InMonth(Month::Unsaid, Some(day)))
}

/// `15th`, `15日`, `2nd Tuesday` or `最終営業日`.
pub fn day_of_month(cursor: &mut Cursor) -> Option<MonthDay> {
    cursor.longest(&[
        |cursor| ordinal(cursor).map(MonthDay::Day),
        |cursor| {
            let day = cursor.number().filter(|&day| day < 100)?;
            cursor.expect("日")?;
            let counts_days = cursor.touching().is_some_and(|next| next.is("間|分|目|曜"));
            (!counts_days).then_some(MonthDay::Day(day))
        },
        |cursor| cursor.one_of(&BUSINESS_DAYS),
        |cursor| {
            let place = place_in_month(cursor)?;
            Some(MonthDay::Nth(place, placed_weekday(cursor)?))
        },
    ])
}

/// `2nd`, `last`, `第2` or `最終`.
pub fn place_in_month(cursor: &mut Cursor) -> Option<i8> {
    if let Some(place) = cursor.one_of(&[("last|final|最終|最後の", -1), ("最初の", 1)]) {
        return Some(place);
    }
    let place = if cursor.eat("第") {
        cardinal(cursor)?
    } else {
        ordinal(cursor)?
    };
    (1..=4).contains(&place).then_some(place as i8)
}

/// The weekday after such a place. 最終日 is the last day, and not the last Sunday.
pub fn placed_weekday(cursor: &mut Cursor) -> Option<Weekday> {
    if cursor.sees("日") && !cursor.sees("日曜") {
        return None;
    }
    short_weekday(cursor)
}

/// `end of next year` or `来年末`.
fn part_of_year(cursor: &mut Cursor) -> Option<Day> {
    let before = cursor.one_of(&[("end of", (12, 31)), ("start of|beginning of", (1, 1))]);
    let year = year(cursor)?;
    let after = [
        ("末|中|いっぱい|の終わり", (12, 31)),
        ("初め|の初め|始め|の元日|の元旦", (1, 1)),
    ];
    let (month, day) = before.or_else(|| cursor.one_of(&after))?;
    Some(Day::on(year, month, day))
}
