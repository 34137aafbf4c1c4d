//! Dates as replies print them: in numbers for an assistant, and for a person as they are said.

use std::ops::Range;

use chrono::{Datelike, NaiveDate};

use crate::query::Book;
use crate::query::agenda::DayOff;
use crate::strings::and_more;
use crate::time::{Instant, Period, Slot, When, add_months, weekday_name};

const MOST_DAYS_OFF: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// `01-11 15:00`
    Bare,
    /// `01-11 15:00 (holiday)`. In this and the next, a person is told `tomorrow`.
    Listed,
    /// `01-11 Mon 15:00 (Coming of Age Day)`
    Full,
}

/// The year is left out within six months of today.
pub fn date(book: &Book, date: NaiveDate) -> String {
    let is_near = add_months(book.today, -6) < date && date < add_months(book.today, 6);
    match book.person {
        Some(conventions) => conventions.date(date, !is_near, book.lang),
        None if is_near => format!("{:02}-{:02}", date.month(), date.day()),
        None => date.to_string(),
    }
}

/// `today`, where a person would say so.
fn name_of_day(book: &Book, day: NaiveDate) -> Option<&'static str> {
    match (day - book.today).num_days() {
        _ if book.is_handed_on => None,
        -1 => Some(book.lang.pick("yesterday", "昨日")),
        0 => Some(book.lang.pick("today", "今日")),
        1 => Some(book.lang.pick("tomorrow", "明日")),
        _ => None,
    }
}

/// A minute of the day.
pub fn clock(book: &Book, minute: u32) -> String {
    match book.person {
        Some(conventions) => conventions.time(minute, book.lang),
        None => format!("{:02}:{:02}", minute / 60, minute % 60),
    }
}

/// The second may be on the next day.
pub fn from_to(book: &Book, from: u32, to: u32) -> String {
    match book.person {
        Some(conventions) => conventions.hours(from, to, book.lang),
        None => format!("{}–{}", clock(book, from), clock(book, to)),
    }
}

fn minute_of(when: When) -> u32 {
    when.minute_from(when.date) as u32
}

pub fn when(book: &Book, when: When, style: Style) -> String {
    let time = when.time.map(|_| clock(book, minute_of(when)));
    at_times(book, when.date, time, style)
}

fn at_times(book: &Book, day: NaiveDate, times: Option<String>, style: Style) -> String {
    let mut text = date(book, day);
    match (book.person, style) {
        (_, Style::Bare) | (None, Style::Listed) => {}
        (None, Style::Full) => text += &weekday(book, day),
        (Some(_), _) => text = name_of_day(book, day).map_or(text, str::to_owned),
    }
    if let Some(time) = times {
        text += &format!(" {time}");
    }
    match (style, book.holiday(day)) {
        (Style::Listed, Some(_)) if book.person.is_some() => text,
        (Style::Listed, Some(_)) => text + book.lang.pick(" (holiday)", "（休日）"),
        (Style::Full, Some(name)) => tr!(book.lang, "{text} ({name})", "{text}（{name}）"),
        (Style::Bare, _) | (_, None) => text,
    }
}

/// `01-07 14:00–15:00`, or `01-20 – 01-22`.
pub fn slot(book: &Book, slot: Slot, style: Style) -> String {
    let Slot { begin, .. } = slot;
    match slot.end() {
        None => when(book, begin, style),
        // A night's hours are told on their first day.
        Some(end) if end.time.is_some() && end < begin.plus_days(1) => {
            let times = from_to(book, minute_of(begin), minute_of(end));
            at_times(book, begin.date, Some(times), style)
        }
        Some(end) => format!("{} – {}", when(book, begin, style), when(book, end, style)),
    }
}

/// `14:00–15:00`, or a time alone.
pub fn hours(book: &Book, hours: &Range<u32>) -> String {
    if hours.is_empty() {
        return clock(book, hours.start);
    }
    from_to(book, hours.start, hours.end)
}

/// When something was done: its day alone, where no time was given.
pub fn completion(book: &Book, at: Instant) -> String {
    when(book, book.clock.recalled(at), Style::Bare)
}

/// An instant in the local zone.
pub fn moment(book: &Book, at: Instant) -> String {
    when(book, book.clock.local(at), Style::Bare)
}

/// The local day of an instant.
pub(super) fn day_of(book: &Book, at: Instant) -> String {
    date(book, book.clock.local(at).date)
}

/// `2026-12-25 Fri`.
pub(super) fn today_in_full(book: &Book) -> String {
    format!("{}{}", book.today, weekday(book, book.today))
}

pub fn period(book: &Book, period: Period) -> String {
    if period.first == period.last {
        return when(book, period.first.into(), Style::Full);
    }
    let dash = book.person.map_or("..", |_| book.lang.pick(" – ", "〜"));
    format!(
        "{}{dash}{}",
        date(book, period.first),
        date(book, period.last)
    )
}

pub(super) fn days_off_ahead(book: &Book, days_off: &[DayOff]) -> Option<String> {
    if days_off.is_empty() {
        return None;
    }
    let name = |day: &DayOff| format!("{} {}", date(book, day.date), day.name);
    let shown: Vec<String> = days_off.iter().take(MOST_DAYS_OFF).map(name).collect();
    let list = shown.join(", ") + &and_more(days_off.len() - shown.len(), book.lang);
    Some(tr!(
        book.lang,
        "Days off ahead: {list}",
        "この先の休み: {list}"
    ))
}

fn weekday(book: &Book, date: NaiveDate) -> String {
    let name = weekday_name(date.weekday(), book.lang);
    tr!(book.lang, " {name}", "({name})")
}
