//! A reminder that keeps its distance from a task: `15m before`, `the day before at 9`, `前日9時`.

use super::amount::{amount, minutes};
use super::cursor::Cursor;
use super::phrase::phrase;
use super::said::{Part, Phrase, Unit};

const BEFORE: &str = "before|earlier|early|ahead|prior|in advance|beforehand|前";

#[derive(Clone, Debug, PartialEq)]
pub enum Warning {
    Off,
    Minutes(u32),
    /// With the time that was said for that day, if any.
    Days(u32, Phrase),
}

pub fn warning(cursor: &mut Cursor) -> Option<Warning> {
    cursor.longest(&[
        |cursor| {
            let named = [
                ("off|no|false|never|no reminder|オフ|通知しない|通知なし|不要", None),
                ("on time|at the time|at time|at start|when due|yes|true|on|定刻|時間ちょうど|開始時|時間になったら", Some(0)),
            ];
            Some(cursor.one_of(&named)?.map_or(Warning::Off, Warning::Minutes))
        },
        |cursor| {
            cursor.eat("-|開始|開始の");
            let mut ahead = *cursor;
            let is_a_time = ahead.number().is_some() && ahead.sees(":");
            let lead = minutes(cursor)?;
            (cursor.eat(BEFORE) || !is_a_time).then_some(Warning::Minutes(lead))
        },
        days_before,
    ])
}

fn days_before(cursor: &mut Cursor) -> Option<Warning> {
    let time_first =
        cursor.attempt(|cursor| time_of_day(cursor).filter(|_| !cursor.sees("before")));
    let mut evening = Phrase::default();
    let days = if cursor.eat("the night before|night before|the evening before|前夜|前の晩") {
        evening.part = Some(Part::Night);
        1
    } else {
        count_of_days(cursor)?
    };
    cursor.eat("の|,");
    let time = time_first.or_else(|| cursor.attempt(time_of_day));
    Some(Warning::Days(days, evening.and(&time.unwrap_or_default())?))
}

fn count_of_days(cursor: &mut Cursor) -> Option<u32> {
    let named = [
        (
            "on the day|same day|the same day|that day|of|the day of|day of|当日",
            0,
        ),
        (
            "the day before|day before|previous day|the previous day|前日|前の日",
            1,
        ),
        ("前々日", 2),
        ("the week before|前の週", 7),
    ];
    cursor.one_of(&named).or_else(|| {
        cursor.eat("-");
        let mut ahead = *cursor;
        let may_be_a_date = ahead.number().is_some() && ahead.sees("日");
        let lead = amount(cursor)?;
        if !cursor.eat(BEFORE) && may_be_a_date {
            return None;
        }
        match lead.unit {
            Unit::Day => lead.count.try_into().ok(),
            Unit::Week => (7 * lead.count).try_into().ok(),
            _ => None,
        }
    })
}

fn time_of_day(cursor: &mut Cursor) -> Option<Phrase> {
    phrase(cursor).filter(|said| said.day.is_none() && said.repeat.is_none() && !said.has_end())
}
