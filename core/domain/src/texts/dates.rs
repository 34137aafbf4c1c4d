//! Dates as replies print them.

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
    /// `01-11 15:00 (holiday)`
    Listed,
    /// `01-11 Mon 15:00 (Coming of Age Day)`
    Full,
}

/// The year is left out within six months of today.
pub fn date(book: &Book, date: NaiveDate) -> String {
    if add_months(book.today, -6) < date && date < add_months(book.today, 6) {
        format!("{:02}-{:02}", date.month(), date.day())
    } else {
        date.to_string()
    }
}

pub fn when(book: &Book, when: When, style: Style) -> String {
    at_times(book, when.date, when.clock_time(), style)
}

fn at_times(book: &Book, day: NaiveDate, times: Option<String>, style: Style) -> String {
    let mut text = date(book, day);
    if style == Style::Full {
        text += &weekday(book, day);
    }
    if let Some(time) = times {
        text += &format!(" {time}");
    }
    match (style, book.holiday(day)) {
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
            let times = [begin, end].map(|when| when.clock_time().unwrap_or_default());
            at_times(book, begin.date, Some(times.join("–")), style)
        }
        Some(end) => format!("{} – {}", when(book, begin, style), when(book, end, style)),
    }
}

/// `14:00–15:00`, or a time alone.
pub fn hours(hours: &Range<u32>) -> String {
    let clock = |minute: u32| format!("{:02}:{:02}", minute / 60, minute % 60);
    if hours.is_empty() {
        return clock(hours.start);
    }
    format!("{}–{}", clock(hours.start), clock(hours.end))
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

pub(super) fn period(book: &Book, period: Period) -> String {
    if period.first == period.last {
        return when(book, period.first.into(), Style::Full);
    }
    format!("{}..{}", date(book, period.first), date(book, period.last))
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
