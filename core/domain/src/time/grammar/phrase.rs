//! A whole phrase: a day, a time, a part of the day and a repeat, in any order.

use super::calendar_date::month;
use super::clock::{clock, hour_alone, part};
use super::cursor::{Cursor, Setting};
use super::day::{bracketed_weekday, day};
use super::ending::{days_from, hours, reach};
use super::repeat::repeat;
use super::said::{Day, Part, Phrase};

/// These may stand between a day and its weekday too.
const CLOSE_JOINS: &str = ",|, on|on|of|の";
const LOOSE_JOINS: &str =
    "by|, by|before|from|starting|, starting|starting on|starting from|beginning|は|に|から";
/// Words for a day and its part at once.
const PARTS_OF_NEAR_DAYS: [(&str, (i64, Part)); 7] = [
    ("this morning|今朝|けさ", (0, Part::Morning)),
    ("this afternoon", (0, Part::Afternoon)),
    ("this evening", (0, Part::Evening)),
    ("tonight|tonite|今夜|今晩|こんや", (0, Part::Night)),
    ("明朝", (1, Part::Morning)),
    ("明晩", (1, Part::Night)),
    ("last night|昨夜|昨晩", (-1, Part::Night)),
];

/// A word that introduces a date.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Lead {
    /// It can introduce nothing else.
    Due,
    By,
    On,
    For,
    Over,
}

pub fn lead(cursor: &mut Cursor) -> Option<Lead> {
    cursor.one_of(&[
        (
            "due|is due|are due|due:|due on|due by|deadline|deadline:|no later than|期限|期限は|期限:|締切|締切は|締切:|締め切り|締め切りは|締め切り:|〆切",
            Lead::Due,
        ),
        ("by|before|by:", Lead::By),
        ("on", Lead::On),
        ("for", Lead::For),
        ("over", Lead::Over),
    ])
}

/// The Japanese counterpart of a lead, which follows the date.
pub fn trailing_particle(cursor: &mut Cursor) {
    cursor.eat("中|いっぱい|頃|ごろ|あたり|くらい|すぎ|過ぎ");
    cursor.eat("までに|までには|まで|迄|迄に|に|には|から");
}

/// The longest phrase that starts here.
pub fn phrase(cursor: &mut Cursor) -> Option<Phrase> {
    let (phrase, end) = phrases(*cursor).pop()?;
    *cursor = end;
    Some(phrase)
}

/// Every phrase that starts here, shortest first, with where it ends.
pub fn phrases(mut cursor: Cursor) -> Vec<(Phrase, Cursor)> {
    let mut found: Vec<(Phrase, Cursor)> = Vec::new();
    let mut so_far = Phrase::default();
    while let Some(longer) = cursor.attempt(|cursor| with_next_piece(cursor, &so_far)) {
        found.push((longer.clone(), cursor));
        so_far = longer;
    }
    found
}

fn with_next_piece(cursor: &mut Cursor, so_far: &Phrase) -> Option<Phrase> {
    if let Some(reach) = cursor.attempt(|cursor| reach(cursor, so_far)) {
        return so_far.and(&reach);
    }
    let is_first = *so_far == Phrase::default();
    if is_first && let Some(days) = cursor.attempt(days_from) {
        return Some(days);
    }
    let of_hours = |cursor: &mut Cursor| {
        if !is_first {
            cursor.eat(",|の|は");
        }
        so_far.and(&hours(cursor, so_far)?)
    };
    if let Some(longer) = cursor.attempt(of_hours) {
        return Some(longer);
    }
    let is_deadline = cursor.sees("by|, by|before");
    let may_be_joined = !is_first || cursor.setting == Setting::RepeatField;
    let is_loose = may_be_joined && cursor.eat(LOOSE_JOINS);
    if !is_first && !is_loose {
        cursor.eat(CLOSE_JOINS);
    }
    if so_far.day.is_some()
        && let Some(weekday) = cursor.attempt(bracketed_weekday)
    {
        return so_far.and(&Phrase {
            weekday: Some(weekday),
            ..Phrase::default()
        });
    }
    // In a field, the number of `tomorrow 9` or `tonight 8` can only be an hour.
    let awaits_an_hour = matches!(so_far.day, Some(Day::Near(_))) || so_far.part.is_some();
    let may_be_bare = awaits_an_hour && !cursor.is_in_sentence();
    // A month alone is a date only where a repeat starts from it.
    let from_a_month = |cursor: &mut Cursor| {
        let first = Phrase::of_day(Day::InMonth(month(cursor)?, None));
        (cursor.setting == Setting::RepeatField && (is_loose || cursor.sees("から")))
            .then_some(first)
    };
    let piece = piece(cursor)
        .or_else(|| cursor.attempt(from_a_month))
        .or_else(|| {
            let clock = hour_alone(cursor).filter(|_| may_be_bare)?;
            Some(Phrase {
                clock: Some(clock),
                ..Phrase::default()
            })
        })?;
    let is_another_day = is_loose && so_far.day.is_some() && piece.day.is_some();
    // The day of `毎日 金曜まで` is where the repeat ends, and not where it begins.
    let ends_a_repeat = so_far.repeat.is_some()
        && piece.repeat.is_none()
        && piece.day.is_some()
        && (is_deadline || cursor.sees("まで|迄|いっぱい|中"));
    so_far
        .and(&piece)
        .filter(|_| !is_another_day && !ends_a_repeat)
}

fn piece(cursor: &mut Cursor) -> Option<Phrase> {
    cursor.longest(&[
        repeat,
        |cursor| {
            // A new day keeps the time anyway.
            cursor.eat("same time|same time on|at the same time");
            let day = day(cursor)?;
            cursor.eat("same time|, same time|at the same time|の同じ時間|の同じ時刻|の同時刻");
            Some(Phrase::of_day(day))
        },
        |cursor| {
            let (days, part) = cursor.one_of(&PARTS_OF_NEAR_DAYS)?;
            Some(Phrase {
                part: Some(part),
                ..Phrase::of_day(Day::Near(days))
            })
        },
        |cursor| {
            Some(Phrase {
                clock: Some(clock(cursor)?),
                ..Phrase::default()
            })
        },
        |cursor| {
            Some(Phrase {
                part: Some(part(cursor)?),
                ..Phrase::default()
            })
        },
        |cursor| {
            cursor.expect("all day|allday|(all day)|no time|終日|(終日)|一日中|時刻なし")?;
            Some(Phrase {
                is_all_day: true,
                ..Phrase::default()
            })
        },
    ])
}
