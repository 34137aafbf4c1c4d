//! Dates as labels. The book words them for its reader.

use chrono::{Datelike, NaiveDate};
use handler_domain::read::Style;
use handler_domain::text::capitalised;
use handler_domain::time::{Slot, When, add_days, month_name};
use handler_domain::{Book, Lang, texts};

/// `Tomorrow 3 pm`, or `Mon 4 Jan`.
pub fn day(book: &Book, when: When) -> String {
    slot(book, when.into())
}

/// `Today 2–3 pm`.
pub fn slot(book: &Book, slot: Slot) -> String {
    capitalised(&texts::dates::slot(book, slot, Style::Listed))
}

/// `Mon 11 Jan (Coming of Age Day)`, or `Today · Fri 25 Dec`.
pub fn heading(book: &Book, date: NaiveDate) -> String {
    let (said, numbered) = (day(book, date.into()), book.date(date));
    let mut text = if said == numbered {
        said
    } else {
        format!("{said} · {numbered}")
    };
    if let Some(name) = book.holiday(date) {
        text += &format!(" · {name}");
    }
    text
}

/// The days that a date control offers first, each with its name.
pub fn usual_days(book: &Book) -> [(&'static str, NaiveDate); 3] {
    let lang = book.lang;
    let next_week = book.phrases().absolute("next week");
    [
        (lang.pick("Today", "今日"), book.today),
        (lang.pick("Tomorrow", "明日"), add_days(book.today, 1)),
        (
            lang.pick("Next week", "来週"),
            next_week.map_or(add_days(book.today, 7), |when| when.date),
        ),
    ]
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
