//! The days that a repeat falls on: `mon, wed and fri`, `月〜金`, `1st and 15th`, `第2第4水曜`.

use chrono::{Weekday, WeekdaySet};

use super::calendar_date::{
    MONTH_ENDS, day_of_month, english_part, place_in_month, placed_weekday,
};
use super::cursor::Cursor;
use super::words::{WEEKDAY_KANJI, plain_number, short_weekday, weekday};
use crate::time::MonthDay;
use crate::time::repeat::{WEEKEND, WORK_WEEK};

const PLURALS: [(&str, WeekdaySet); 10] = [
    ("weekdays|平日", WORK_WEEK),
    ("weekends", WEEKEND),
    (
        "mwf|m/w/f",
        WeekdaySet::from_array([Weekday::Mon, Weekday::Wed, Weekday::Fri]),
    ),
    ("mondays", WeekdaySet::single(Weekday::Mon)),
    ("tuesdays", WeekdaySet::single(Weekday::Tue)),
    ("wednesdays", WeekdaySet::single(Weekday::Wed)),
    ("thursdays", WeekdaySet::single(Weekday::Thu)),
    ("fridays", WeekdaySet::single(Weekday::Fri)),
    ("saturdays", WeekdaySet::single(Weekday::Sat)),
    ("sundays", WeekdaySet::single(Weekday::Sun)),
];

pub fn weekdays(cursor: &mut Cursor) -> Option<WeekdaySet> {
    let sets = cursor.list(|cursor| {
        cursor.longest(&[
            |cursor| short_weekday(cursor).map(WeekdaySet::single),
            |cursor| cursor.one_of(&PLURALS),
            |cursor| cursor.one_of(&[("weekday", WORK_WEEK), ("weekend|週末", WEEKEND)]),
            from_one_to_another,
            kanji_in_a_row,
        ])
    })?;
    sets.into_iter().reduce(WeekdaySet::union)
}

pub fn plural_weekdays(cursor: &mut Cursor) -> Option<WeekdaySet> {
    let sets = cursor.list(|cursor| cursor.one_of(&PLURALS))?;
    sets.into_iter().reduce(WeekdaySet::union)
}

/// `mon-fri` or `月曜から金曜まで`.
fn from_one_to_another(cursor: &mut Cursor) -> Option<WeekdaySet> {
    let first = short_weekday(cursor)?;
    cursor.expect("-|~|to|through|thru|から")?;
    let last = short_weekday(cursor)?;
    cursor.eat("まで");
    let days = WeekdaySet::ALL.iter(first);
    Some(days.take(last.days_since(first) as usize + 1).collect())
}

/// `月水金` or `火木曜日`.
fn kanji_in_a_row(cursor: &mut Cursor) -> Option<WeekdaySet> {
    let mut days = WeekdaySet::single(cursor.one_of(&WEEKDAY_KANJI)?);
    while cursor.touching().is_some() {
        if let Some(last) = cursor.attempt(weekday) {
            days.insert(last);
            break;
        }
        let Some(day) = cursor.one_of(&WEEKDAY_KANJI) else {
            break;
        };
        days.insert(day);
    }
    (days.len() > 1).then_some(days)
}

pub fn month_days(cursor: &mut Cursor) -> Option<Vec<MonthDay>> {
    let lists = cursor.list(|cursor| {
        cursor.eat("the");
        cursor.longest(&[nth_weekdays, |cursor| Some(vec![month_day(cursor)?])])
    })?;
    Some(lists.concat())
}

fn month_day(cursor: &mut Cursor) -> Option<MonthDay> {
    cursor.longest(&[
        |cursor| {
            let day = day_of_month(cursor)?;
            cursor.eat("day");
            Some(day)
        },
        |cursor| {
            cursor.eat("day");
            plain_number(cursor).map(MonthDay::Day)
        },
        |cursor| english_part(cursor).filter(|_| cursor.sees("of")),
        |cursor| cursor.one_of(&MONTH_ENDS),
        |cursor| {
            cursor.one_of(&[
                ("last|last day|末|最終日", MonthDay::Last),
                ("初|初め|はじめ|頭", MonthDay::Day(1)),
            ])
        },
    ])
}

/// `2nd and 4th Wednesday`, `第2第4水曜` or `第1・3月曜`.
pub fn nth_weekdays(cursor: &mut Cursor) -> Option<Vec<MonthDay>> {
    let mut places = cursor.list(place_in_month)?;
    let bare_place = |cursor: &mut Cursor| {
        cursor.joint("・|,")?;
        cursor.number().filter(|place| (1..=4).contains(place))
    };
    while let Some(place) = cursor.attempt(bare_place) {
        places.push(place as i8);
    }
    let plural = cursor.attempt(|cursor| cursor.one_of(&PLURALS)?.single_day());
    let weekday = plural.or_else(|| placed_weekday(cursor))?;
    let nth = |place| MonthDay::Nth(place, weekday);
    Some(places.into_iter().map(nth).collect())
}
