//! A day, by how it stands to today: `tomorrow`, `next fri`, `3営業日後`.

use chrono::Weekday;

use super::amount::{amount, round_minutes};
use super::calendar_date::calendar_date;
use super::cursor::Cursor;
use super::said::{Amount, Day, Unit, Which};
use super::words::{WEEKDAY_KANJI, WEEKS, short_weekday, weekday};

const NEAR_DAYS: [(&str, i64); 6] = [
    ("today|tdy|later today|今日|きょう|本日", 0),
    (
        "tomorrow|tmr|tmrw|tmw|tomorow|tommorow|tommorrow|明日|あした|あす",
        1,
    ),
    ("day after tomorrow|明後日|あさって", 2),
    ("明々後日|明明後日|しあさって", 3),
    ("yesterday|昨日|きのう", -1),
    ("day before yesterday|一昨日|おととい", -2),
];
const COUNTED_DAYS: [(&str, Amount); 4] = [
    (
        "next business day|next workday|next work day|next working day|翌営業日|次の営業日",
        Amount::new(1, Unit::BusinessDay),
    ),
    ("翌々営業日", Amount::new(2, Unit::BusinessDay)),
    (
        "previous business day|前営業日",
        Amount::new(-1, Unit::BusinessDay),
    ),
    ("now|right now|今すぐ", Amount::new(0, Unit::Minute)),
];
const WEEKENDS: [(&str, i64); 3] = [
    (
        "weekend|this weekend|this coming weekend|end of week|end of the week|at the end of the week|at the weekend|eow|週末|この週末|今度の週末|週内",
        0,
    ),
    ("next weekend", 1),
    ("last weekend", -1),
];

pub fn day(cursor: &mut Cursor) -> Option<Day> {
    cursor.longest(&[
        |cursor| {
            let day = named_day(cursor)?;
            cursor
                .attempt(|cursor| after_a_day(cursor, &day))
                .or(Some(day))
        },
        from_now,
        shift,
        before_a_day,
    ])
}

/// One that needs no counting.
fn named_day(cursor: &mut Cursor) -> Option<Day> {
    cursor.eat("sometime|some time|anytime");
    cursor.eat("the");
    cursor.longest(&[
        |cursor| cursor.one_of(&NEAR_DAYS).map(Day::Near),
        |cursor| cursor.one_of(&COUNTED_DAYS).map(Day::FromNow),
        |cursor| cursor.one_of(&WEEKENDS).map(Day::Weekend),
        |cursor| {
            cursor.expect("週明け")?;
            Some(Day::Weekday(Which::AfterToday, Weekday::Mon))
        },
        |cursor| {
            let units = [
                ("翌日", Unit::Day),
                ("翌週", Unit::Week),
                ("翌月", Unit::Month),
            ];
            let unit = cursor.one_of(&units).filter(|_| !cursor.is_in_sentence())?;
            Some(Day::Later(Amount::new(1, unit)))
        },
        nearest_weekday,
        weekday_then_week,
        week_then_day,
        part_of_week,
        calendar_date,
    ])
}

/// `fri`, `this fri`, `next fri` or `今度の金曜`.
fn nearest_weekday(cursor: &mut Cursor) -> Option<Day> {
    if cursor.eat("next") {
        return Some(Day::InWeek(1, Some(weekday(cursor)?)));
    }
    let which = cursor.one_of(&[
        ("this|この", Which::This),
        ("coming|this coming|upcoming|今度の|次の", Which::AfterToday),
        ("last|this past|前の|この前の", Which::BeforeToday),
    ]);
    let weekday = short_weekday(cursor)?;
    Some(Day::Weekday(which.unwrap_or(Which::Unsaid), weekday))
}

/// `Tuesday of next week`.
fn weekday_then_week(cursor: &mut Cursor) -> Option<Day> {
    let weekday = weekday(cursor)?;
    if cursor.eat("after next") {
        return Some(Day::InWeek(2, Some(weekday)));
    }
    cursor.eat("of|of the|the|,");
    Some(Day::InWeek(cursor.one_of(&WEEKS)?, Some(weekday)))
}

/// `next week`, `next week on Tuesday`, `来週の火曜` or `来週末`.
fn week_then_day(cursor: &mut Cursor) -> Option<Day> {
    let weeks = cursor.one_of(&WEEKS)?;
    let day_in_it = |cursor: &mut Cursor| {
        cursor.eat("on|,|の");
        if cursor.eat("末|週末|中|いっぱい") {
            return Some(Day::Weekend(weeks));
        }
        let named = [
            ("頭|あたま|初め|はじめ|始め|明け|早々", Weekday::Mon),
            ("半ば|中頃", Weekday::Wed),
        ];
        let weekday = cursor.one_of(&named).or_else(|| short_weekday(cursor))?;
        Some(Day::InWeek(weeks, Some(weekday)))
    };
    let whole = match weeks {
        0 => Day::Weekend(0),
        _ => Day::InWeek(weeks, None),
    };
    Some(cursor.attempt(day_in_it).unwrap_or(whole))
}

/// `end of next week` or `early next week`.
fn part_of_week(cursor: &mut Cursor) -> Option<Day> {
    cursor.eat("at the|in the");
    let weekday = cursor.one_of(&[
        ("start of|beginning of|early", Some(Weekday::Mon)),
        ("middle of|mid", Some(Weekday::Wed)),
        ("late", Some(Weekday::Fri)),
        ("end of", None),
    ])?;
    cursor.eat("the|-");
    let weeks = cursor.one_of(&WEEKS)?;
    Some(weekday.map_or(Day::Weekend(weeks), |day| Day::InWeek(weeks, Some(day))))
}

/// `(木)`, `(Thu)` or `(月・祝)`.
pub fn bracketed_weekday(cursor: &mut Cursor) -> Option<Weekday> {
    cursor.expect("(")?;
    let day = cursor.longest(&[weekday, |cursor| cursor.one_of(&WEEKDAY_KANJI)])?;
    cursor.eat("・祝|祝|/祝");
    cursor.expect(")").map(|()| day)
}

/// `in 3 days`, `2 hours ago` or `30分後`.
fn from_now(cursor: &mut Cursor) -> Option<Day> {
    let is_ahead = cursor.eat("in|within|within the next|in the next|after|あと|今から");
    cursor.eat("about|around|約");
    let amount = cursor.longest(&[round_minutes, amount])?;
    if cursor.eat("later") {
        return Some(Day::Later(amount));
    }
    let direction = cursor.one_of(&[
        ("from now|hence|time|' time|'s time|後|以内|先", 1),
        ("ago|前", -1),
    ]);
    let direction = direction.or(is_ahead.then_some(1))?;
    Some(Day::FromNow(amount.times(direction)))
}

/// `+1w`, `-2d` or `1週間延期`.
fn shift(cursor: &mut Cursor) -> Option<Day> {
    if cursor.is_in_sentence() {
        return None;
    }
    let before = [
        ("+|push back|push back by|postpone|postpone by", 1),
        ("-", -1),
    ];
    let direction = cursor.one_of(&before);
    let amount = amount(cursor)?;
    let after = [("延期|後ろ倒し|延長", 1), ("earlier|sooner|前倒し", -1)];
    let direction = direction.or_else(|| cursor.one_of(&after))?;
    Some(Day::Shift(amount.times(direction)))
}

/// `a week from friday` or `2 days before jan 5`.
fn before_a_day(cursor: &mut Cursor) -> Option<Day> {
    cursor.eat("in");
    let amount = amount(cursor)?;
    let is_weeks = amount.unit == Unit::Week;
    let direction = match cursor.one_of(&[("from|after", 1), ("before", -1)]) {
        Some(direction) => direction,
        None => (is_weeks && cursor.eat("on")).then_some(1)?,
    };
    counted_from(&named_day(cursor)?, amount.times(direction))
}

/// `金曜の2日前` or `1月5日の翌日`.
fn after_a_day(cursor: &mut Cursor, day: &Day) -> Option<Day> {
    cursor.expect("の|から")?;
    if let Some(days) = cursor.one_of(&[("翌日|次の日", 1), ("前日|前の日", -1)]) {
        return counted_from(day, Amount::new(days, Unit::Day));
    }
    let amount = amount(cursor)?;
    let direction = cursor.one_of(&[("後|以内", 1), ("前", -1)])?;
    counted_from(day, amount.times(direction))
}

fn counted_from(day: &Day, amount: Amount) -> Option<Day> {
    let is_in_days = amount.unit != Unit::Minute && !day.counts_minutes();
    is_in_days.then(|| Day::From(Box::new(day.clone()), amount))
}
