//! Dates as replies print them.

use chrono::{Datelike, NaiveDate};

use crate::query::Book;
use crate::query::agenda::DayOff;
use crate::strings::and_more;
use crate::time::{Instant, Period, When, add_months, weekday_name};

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
    let mut text = date(book, when.date);
    if style == Style::Full {
        text += &weekday(book, when.date);
    }
    if let Some(time) = when.clock_time() {
        text += &format!(" {time}");
    }
    match (style, book.holiday(when.date)) {
        (Style::Listed, Some(_)) => text + book.lang.pick(" (holiday)", "（休日）"),
        (Style::Full, Some(name)) => tr!(book.lang, "{text} ({name})", "{text}（{name}）"),
        (Style::Bare, _) | (_, None) => text,
    }
}

/// An instant in the local zone.
pub fn moment(book: &Book, at: Instant) -> String {
    when(book, book.clock.local(at), Style::Bare)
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
