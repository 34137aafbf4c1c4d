//! Dates as a person reads them.

use chrono::{Datelike, NaiveDate};
use handler_domain::read::Style;
use handler_domain::time::{Slot, When, month_name};
use handler_domain::{Book, Lang, texts};

/// `Today 15:00`, or else the date as the core writes it.
pub fn day(book: &Book, when: When) -> String {
    let near = match (when.date - book.today).num_days() {
        -1 => book.lang.pick("Yesterday", "昨日"),
        0 => book.lang.pick("Today", "今日"),
        1 => book.lang.pick("Tomorrow", "明日"),
        _ => return book.when(when, Style::Full),
    };
    match when.clock_time() {
        Some(time) => format!("{near} {time}"),
        None => near.to_owned(),
    }
}

/// `Today 14:00–15:00`, or else as the core writes it.
pub fn slot(book: &Book, slot: Slot) -> String {
    let is_near = (slot.begin.date - book.today).num_days().abs() <= 1;
    match slot.end() {
        None => day(book, slot.begin),
        Some(end) if is_near && end.date == slot.begin.date => {
            format!(
                "{}–{}",
                day(book, slot.begin),
                end.clock_time().unwrap_or_default()
            )
        }
        Some(_) => texts::dates::slot(book, slot, Style::Full),
    }
}

/// `January 2027`.
pub fn month(date: NaiveDate, lang: Lang) -> String {
    month_named(month_name(date.month()), date, lang)
}

/// `Jan 2027`.
pub fn short_month(date: NaiveDate, lang: Lang) -> String {
    month_named(&month_name(date.month())[..3], date, lang)
}

fn month_named(english: &str, date: NaiveDate, lang: Lang) -> String {
    let year = date.year();
    match lang {
        Lang::En => format!("{english} {year}"),
        Lang::Ja => format!("{year}年{}月", date.month()),
    }
}
