//! A repeat: `every 2 weeks on mon and thu`, `毎月1日と15日`, `完了から3日後`.

use chrono::{Weekday, WeekdaySet};

use super::amount::{amount, unit};
use super::calendar_date::calendar_date;
use super::clock::PARTS;
use super::cursor::{Cursor, Setting};
use super::repeat_days::{month_days, nth_weekdays, plural_weekdays, weekdays};
use super::said::{Amount, Day, Month, Part, Phrase, Unit, Year};
use super::words::{ordinal, plain_number};
use crate::time::repeat::{WEEKEND, WORK_WEEK};
use crate::time::{Cadence, MonthDay, Repeat, Rule};

const DAILY: Amount = Amount::new(1, Unit::Day);
const WEEKLY: Amount = Amount::new(1, Unit::Week);
const MONTHLY: Amount = Amount::new(1, Unit::Month);
const YEARLY: Amount = Amount::new(1, Unit::Year);

const INTERVALS: [(&str, Amount); 10] = [
    ("daily|everyday|once a day|毎日", DAILY),
    ("隔日|1日おき|一日おき|1日置き", Amount::new(2, Unit::Day)),
    ("business days|workdays", Amount::new(1, Unit::BusinessDay)),
    ("weekly|once a week|週1|週一|週1回|週に1回|週一回", WEEKLY),
    (
        "biweekly|bi weekly|fortnightly|隔週|1週間おき|一週間おき|1週おき",
        Amount::new(2, Unit::Week),
    ),
    ("monthly|once a month|毎月|月1回|月に1回|月一回", MONTHLY),
    ("隔月|1か月おき|1ヶ月おき", Amount::new(2, Unit::Month)),
    ("quarterly", Amount::new(3, Unit::Month)),
    (
        "semiannual|semiannually|twice a year",
        Amount::new(6, Unit::Month),
    ),
    ("yearly|annual|annually|once a year|年1回|年に1回", YEARLY),
];
const EVERY: &str = "every|each|every!|毎";
const EVERY_MONTH: &str = "of every month|of each month|every month|each month|monthly";
const OF_THE_MONTH: &str = "of the month|of month";
const BEFORE_DAYS: &str = "on|on the|the|at the|の|で|,";
const AFTER_COMPLETION: &str =
    "after completion|, after completion|after done|when done|from completion|(完了後)";

pub fn repeat(cursor: &mut Cursor) -> Option<Phrase> {
    let is_marked_before = cursor.sees("every!") || cursor.eat("完了から|完了後|完了の");
    // `3 days after completion` and `完了から3日後` need no "every".
    let from_completion = cursor.attempt(|cursor| {
        let interval = cursor.longest(&[amount, unit])?;
        cursor.eat("後");
        let is_marked = is_marked_before || cursor.sees(AFTER_COMPLETION);
        at_intervals(interval).filter(|_| is_marked && !cursor.sees("ごと|毎"))
    });
    let mut phrase = from_completion.or_else(|| {
        cursor.longest(&[
            every_year_on,
            interval_and_days,
            every_day_named,
            part_of_every_day,
            recurring_days,
            days_alone,
        ])
    })?;
    if cursor.eat(AFTER_COMPLETION) || is_marked_before {
        phrase.repeat.as_mut()?.rule.after_completion = true;
    }
    Some(phrase)
}

fn phrase(repeat: Repeat) -> Option<Phrase> {
    repeat.is_valid().then(|| Phrase {
        repeat: Some(repeat),
        ..Phrase::default()
    })
}

fn with_cadence(interval: Amount, cadence: Cadence) -> Option<Phrase> {
    phrase(Repeat::from(Rule {
        every: interval.count.try_into().ok()?,
        cadence,
        after_completion: false,
    }))
}

fn on_month_days(interval: Amount, days: &[MonthDay]) -> Option<Phrase> {
    phrase(Repeat::monthly(interval.count.try_into().ok()?, days)?)
}

/// With no day named.
fn at_intervals(interval: Amount) -> Option<Phrase> {
    let cadence = match interval.unit {
        Unit::Minute => return None,
        Unit::Day => Cadence::Days,
        Unit::BusinessDay => Cadence::BusinessDays,
        Unit::Week => Cadence::Weeks(WeekdaySet::EMPTY),
        Unit::Month => Cadence::Months(None),
        Unit::Year => Cadence::Years,
    };
    with_cadence(interval, cadence)
}

/// `weekly`, `every 2 weeks`, `every other day` or `3日ごと`.
fn interval(cursor: &mut Cursor) -> Option<Amount> {
    cursor.longest(&[
        |cursor| cursor.one_of(&INTERVALS),
        |cursor| {
            cursor.eat("once");
            cursor.expect(EVERY)?;
            cursor.longest(&[amount, unit, |cursor| {
                let count = if cursor.eat("other") {
                    2
                } else {
                    ordinal(cursor)?
                };
                // `every 1st day of the month` counts no days.
                let interval = unit(cursor).filter(|_| count > 1 && !cursor.sees("of"))?;
                Some(interval.times(count.into()))
            }])
        },
        |cursor| {
            let interval = cursor.longest(&[amount, unit])?;
            // `5日間 毎日` is a length and then a repeat.
            if cursor.sees("毎日|毎朝|毎晩|毎夜|毎週|毎月|毎年|毎回") {
                return None;
            }
            cursor.attached("ごと|毎|に1回|に一回|に1度|に一度")?;
            Some(interval)
        },
    ])
}

fn interval_and_days(cursor: &mut Cursor) -> Option<Phrase> {
    let interval = interval(cursor)?;
    let on_days = cursor.attempt(|cursor| {
        cursor.eat(BEFORE_DAYS);
        match interval.unit {
            Unit::Week if cursor.eat("末") => with_cadence(interval, Cadence::Weeks(WEEKEND)),
            Unit::Week => with_cadence(interval, Cadence::Weeks(weekdays(cursor)?)),
            Unit::Month => on_month_days(interval, &month_days(cursor)?),
            _ => None,
        }
    });
    on_days.or_else(|| at_intervals(interval))
}

/// `every monday`, `every other friday`, `every 27` or `every 2nd tuesday`.
fn every_day_named(cursor: &mut Cursor) -> Option<Phrase> {
    if cursor.eat("every other|alternate") {
        return with_cadence(WEEKLY.times(2), Cadence::Weeks(weekdays(cursor)?));
    }
    // 毎日 is every day, and not every Sunday.
    if cursor.sees("毎日") && !cursor.sees("毎日曜") {
        return None;
    }
    cursor.expect(EVERY)?;
    if let Some(days) = cursor.attempt(weekdays) {
        return with_cadence(WEEKLY, Cadence::Weeks(days));
    }
    let is_after_day = cursor.sees("day");
    let days = month_days(cursor)?;
    // In `every day 5-6pm`, the number is an hour.
    if is_after_day && cursor.sees("-|~|to|until|till") {
        return None;
    }
    cursor.eat(OF_THE_MONTH);
    on_month_days(MONTHLY, &days)
}

/// `every March 15`.
fn every_year_on(cursor: &mut Cursor) -> Option<Phrase> {
    cursor.expect(EVERY)?;
    let day = calendar_date(cursor)?;
    let is_yearly = matches!(
        day,
        Day::InMonth(Month::Named(_, Year::Unsaid), _)
            | Day::Numbers(_, _, Year::Unsaid)
            | Day::Yearly(..)
    );
    at_intervals(YEARLY)?
        .and(&Phrase::of_day(day))
        .filter(|_| is_yearly)
}

/// `every morning`, `毎晩` or `平日毎朝`.
fn part_of_every_day(cursor: &mut Cursor) -> Option<Phrase> {
    let mut phrase = if cursor.eat("平日|平日の|平日は") {
        with_cadence(WEEKLY, Cadence::Weeks(WORK_WEEK))?
    } else {
        at_intervals(DAILY)?
    };
    if cursor.eat("nightly|毎夜") {
        phrase.part = Some(Part::Night);
    } else if !cursor.eat("毎日") {
        cursor.expect(EVERY)?;
        phrase.part = Some(cursor.one_of(&PARTS)?);
    }
    Some(phrase)
}

/// Days that can only mean a repeat: `mondays`, `the 15th of every month`, `第2第4水曜`.
fn recurring_days(cursor: &mut Cursor) -> Option<Phrase> {
    cursor.eat("the");
    cursor.longest(&[
        |cursor| with_cadence(WEEKLY, Cadence::Weeks(plural_weekdays(cursor)?)),
        |cursor| {
            let is_in_kanji = cursor.peek()?.kind.is_japanese();
            let days = weekdays(cursor).filter(|days| days.len() > 1)?;
            // Days in a row may be one trip, and `mon and wed` two visits.
            let is_routine = has_gaps(days) && (days.len() > 2 || is_in_kanji);
            let is_said = cursor.eat("every week|each week|weekly");
            with_cadence(WEEKLY, Cadence::Weeks(days)).filter(|_| is_routine || is_said)
        },
        |cursor| {
            // In `Read 2 every month`, the number is no day.
            if begins_with_a_count(*cursor) {
                return None;
            }
            let days = month_days(cursor)?;
            cursor.expect(EVERY_MONTH)?;
            on_month_days(MONTHLY, &days)
        },
        |cursor| {
            let days = nth_weekdays(cursor)?;
            let is_of_any_month = cursor.eat(OF_THE_MONTH) && cursor.is_in_sentence();
            on_month_days(MONTHLY, &days).filter(|_| days.len() > 1 || is_of_any_month)
        },
    ])
}

fn has_gaps(days: WeekdaySet) -> bool {
    let ends_of_runs = days
        .iter(Weekday::Mon)
        .filter(|day| !days.contains(day.succ()));
    ends_of_runs.count() > 1
}

fn begins_with_a_count(mut cursor: Cursor) -> bool {
    plain_number(&mut cursor).is_some() && !cursor.sees("of")
}

/// Where only a repeat can be meant: `mon, wed`, `土日`, `1st and 15th`, `end of month`.
fn days_alone(cursor: &mut Cursor) -> Option<Phrase> {
    if cursor.setting != Setting::RepeatField || begins_with_a_count(*cursor) {
        return None;
    }
    cursor.eat("the");
    cursor.longest(&[
        |cursor| with_cadence(WEEKLY, Cadence::Weeks(weekdays(cursor)?)),
        |cursor| {
            let days = month_days(cursor).filter(|_| !cursor.sees("後"))?;
            cursor.eat(OF_THE_MONTH);
            on_month_days(MONTHLY, &days)
        },
    ])
}
