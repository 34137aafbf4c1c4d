//! How far something goes on: `2-3pm`, `15時から45分`, `jan 20-22`, `until March 31`, `for 10 times`.

use super::amount::{amount, minutes};
use super::calendar_date::month;
use super::clock::{clock, hour_alone, part};
use super::cursor::{Cursor, Setting};
use super::day::{bracketed_weekday, day};
use super::said::{ClockTime, Day, Half, Hours, Month, Phrase, Reach, Stretch, Unit, Year};
use super::words::{WEEKS, cardinal, plain_number};
use crate::time::MonthDay;

pub const UP_TO: &str = "..|~|-|to|through|thru|until|till|から|→";
const UNTIL: &str = "until|till|til|through|thru|up to|ending|ending on|ends|ends on";
const MIDNIGHT: ClockTime = ClockTime {
    hour: 24,
    minute: 0,
    half: Half::Literal,
    zone: None,
};
const MOST_TIMES: u32 = 9_999;

/// A time with its end, as the next piece of a phrase.
pub fn hours(cursor: &mut Cursor, so_far: &Phrase) -> Option<Phrase> {
    let is_between = cursor.eat("between");
    let is_announced = cursor.eat("from") || is_between;
    let is_at = cursor.eat("at|@");
    let written = cursor.attempt(clock);
    let begin = written.or_else(|| bare_hour(cursor))?;
    let length = |cursor: &mut Cursor| {
        cursor.expect("for|, for|から|より")?;
        minutes(cursor).filter(|_| !cursor.sees("後|前"))
    };
    let hours = if (written.is_some() || is_at)
        && let Some(length) = cursor.attempt(length)
    {
        Hours::For(length)
    } else {
        let is_in_words = cursor.sees("to|until|till|and");
        cursor.expect(if is_between { "and" } else { UP_TO })?;
        cursor.eat("翌|翌日|翌日の");
        let at_midnight = |cursor: &mut Cursor| cursor.expect("midnight").map(|()| MIDNIGHT);
        let half_of_day =
            cursor.attempt(|cursor| part(cursor).filter(|_| clock(&mut cursor.clone()).is_some()));
        let written_end = cursor.longest(&[clock, at_midnight]);
        let end = written_end.or_else(|| bare_hour(cursor))?;
        // Two plain numbers may be pages, a shop, or a month and a day.
        let has_a_day = so_far.day.is_some() || so_far.repeat.is_some();
        let are_hours = match cursor.setting {
            _ if written.is_some() || written_end.is_some() => true,
            Setting::Sentence => has_a_day && (is_announced || is_in_words),
            Setting::DateField | Setting::RepeatField => {
                has_a_day || is_announced || is_at || is_in_words
            }
        };
        // In `9am to 5 march`, the number begins a day.
        if !are_hours || written_end.is_none() && cursor.sees("/|-|.|月|日|st|nd|rd|th") {
            return None;
        }
        Hours::To(end, half_of_day)
    };
    if !cursor.is_in_sentence() {
        cursor.eat("まで");
    }
    Some(Phrase {
        clock: Some(begin),
        hours: Some(hours),
        ..Phrase::default()
    })
}

/// With a leading zero, as in `01-08`, it is part of a date.
fn bare_hour(cursor: &mut Cursor) -> Option<ClockTime> {
    let setting = std::mem::replace(&mut cursor.setting, Setting::DateField);
    let time = hour_alone(cursor);
    cursor.setting = setting;
    time.filter(|time| time.hour <= 24 && time.half == Half::Unsaid)
}

/// `from jan 20 to jan 22`, as the beginning of a phrase.
pub fn days_from(cursor: &mut Cursor) -> Option<Phrase> {
    cursor.expect("from")?;
    let first = Phrase::of_day(day(cursor)?);
    let reach = Some(end_of_range(cursor, &first)?);
    Some(Phrase { reach, ..first })
}

/// The last day of a range or of a repeat, or how long or how often it goes on.
pub fn reach(cursor: &mut Cursor, so_far: &Phrase) -> Option<Phrase> {
    let repeats = so_far.repeat.is_some() || cursor.setting == Setting::RepeatField;
    let has_first_day = so_far
        .day
        .as_ref()
        .is_some_and(|day| !matches!(day, Day::Shift(_)));
    let mut reach = None;
    if has_first_day {
        reach = cursor.attempt(|cursor| end_of_range(cursor, so_far));
    }
    if reach.is_none() && repeats {
        cursor.eat(",");
        reach = cursor.longest(&[end_of_repeat, times, days_long, during]);
    }
    // `Rent a car tomorrow for 3 days` takes a moment.
    if reach.is_none() && has_first_day && !cursor.is_in_sentence() {
        reach = cursor.attempt(days_long);
    }
    let before_its_repeat = |cursor: &mut Cursor| {
        let reach = cursor.longest(&[end_of_repeat, days_long, during])?;
        cursor.sees("毎|平日|隔週").then_some(reach)
    };
    Some(Phrase {
        reach: Some(reach.or_else(|| cursor.attempt(before_its_repeat))?),
        ..Phrase::default()
    })
}

fn end_of_range(cursor: &mut Cursor, so_far: &Phrase) -> Option<Reach> {
    let is_a_dash = cursor.sees("-|~");
    let is_attached = cursor.touching().is_some();
    cursor.expect(UP_TO)?;
    let is_by_number = matches!(
        so_far.day,
        Some(Day::InMonth(_, Some(_)) | Day::Numbers(..))
    );
    let mut last = cursor.attempt(last_day).or_else(|| {
        // Not `March 3 - 5 tickets`.
        let is_plain = !cursor.is_in_sentence() || is_a_dash && is_attached;
        let number = plain_number(cursor).filter(|_| is_by_number && is_plain)?;
        let day = Day::InMonth(Month::Unsaid, Some(MonthDay::Day(number)));
        (!so_far.has_time() && !cursor.sees(":|am|pm|時")).then(|| Phrase::of_day(day))
    })?;
    if so_far.has_time() && so_far.repeat.is_none() {
        cursor.eat("の");
        last.part = cursor.attempt(part);
        last.clock = cursor.attempt(clock);
    }
    if !cursor.is_in_sentence() || so_far.repeat.is_some() || cursor.sees("まで毎") {
        cursor.eat("まで");
    }
    Some(Reach::To(Box::new(last)))
}

fn last_day(cursor: &mut Cursor) -> Option<Phrase> {
    let last = cursor.longest(&[day, |cursor| Some(Day::InMonth(month(cursor)?, None))]);
    let last = last.filter(|day| !day.counts_minutes() && !matches!(day, Day::Shift(_)))?;
    let mut phrase = Phrase::of_day(last);
    phrase.weekday = cursor.attempt(bracketed_weekday);
    // Replies print `01-22 Fri`.
    let beside = |cursor: &mut Cursor| phrase.and(&Phrase::of_day(day(cursor)?));
    Some(cursor.attempt(beside).unwrap_or(phrase))
}

/// `until March 31` or `3月末まで`.
fn end_of_repeat(cursor: &mut Cursor) -> Option<Reach> {
    let is_led = cursor.eat(UNTIL);
    let last = last_day(cursor)?;
    let is_followed = cursor.eat("まで|迄|までは|いっぱい");
    (is_led || is_followed && !cursor.sees("に")).then(|| Reach::To(Box::new(last)))
}

/// `next week`, `in March` or `今月いっぱい`. With `から`, or with a day in it, it is where a repeat begins.
fn during(cursor: &mut Cursor) -> Option<Reach> {
    cursor.eat("in|during|for|all|throughout|for the rest of|for all of");
    let mut as_a_day = *cursor;
    let stretch = cursor.longest(&[
        |cursor| cursor.one_of(&WEEKS).map(Stretch::Week),
        |cursor| month(cursor).map(Stretch::Month),
        |cursor| {
            let this_one = [
                ("the week|週内", &Stretch::Week(0)),
                ("the month|月内", &Stretch::Month(Month::FromNow(0))),
                (
                    "the year|this year|年内|今年",
                    &Stretch::Year(Year::FromNow(0)),
                ),
            ];
            cursor.one_of(&this_one).cloned()
        },
    ])?;
    cursor.eat("中|いっぱい|だけ|の間");
    let names_a_day = day(&mut as_a_day).is_some() && as_a_day.taken() > cursor.taken();
    let is_an_end_of_a_range = cursor.sees(UP_TO) || cursor.sees("以降|より|まで|on|onwards");
    cursor.eat("は");
    (!names_a_day && !is_an_end_of_a_range).then(|| Reach::During(Box::new(stretch)))
}

/// `for 10 times` or `全10回`. With nothing to set it apart, 毎日3回 is three times a day.
fn times(cursor: &mut Cursor) -> Option<Reach> {
    let is_apart = cursor.taken() == 0 || cursor.touching().is_none();
    let is_led = cursor.eat("for|全|計|合計|あと");
    let count = cardinal(cursor).filter(|count| (1..=MOST_TIMES).contains(count))?;
    cursor.expect("times|time|more times|occurrences|sessions|回")?;
    let is_followed = cursor.eat("まで|だけ|のみ|限り|で終了|in all|in total");
    let is_clear = is_led || is_followed || is_apart && !cursor.is_in_sentence();
    (is_clear && !cursor.sees("a|per|each|daily")).then_some(Reach::Times(count))
}

/// `for 10 days` or `10日間`.
fn days_long(cursor: &mut Cursor) -> Option<Reach> {
    let is_led = cursor.eat("for|for the next");
    cursor.eat("から");
    let nights = |cursor: &mut Cursor| cursor.number().and_then(|_| cursor.expect("泊"));
    let is_led = is_led || cursor.attempt(nights).is_some();
    let mut ahead = *cursor;
    let is_a_span = ahead.number().is_some() && ahead.sees("日間|週間|か月間|ヶ月間|カ月間|年間");
    let length = amount(cursor).filter(|length| length.count > 0 && length.unit != Unit::Minute)?;
    cursor.eat("間");
    let is_of_something_else = cursor.sees("後|前|ごと|おき|以内|に");
    ((is_led || is_a_span) && !is_of_something_else).then_some(Reach::For(length))
}
