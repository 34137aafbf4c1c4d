//! The dates along the top, and behind the bars the days off and today.

use chrono::{Datelike, NaiveDate, Weekday};
use handler_domain::Book;
use handler_domain::time::Period;

use super::scale::{LEAST_LABEL_WIDTH, Scale, Zoom};
use crate::dates::short_month;

/// The longest name fits in it: `2026年12月`.
const MONTH_WIDTH: i64 = 84;
const TODAY_LINE_WIDTH: i64 = 2;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Axis {
    pub labels: Vec<Mark>,
    pub shades: Vec<Mark>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Mark {
    pub kind: MarkKind,
    pub left: i64,
    pub width: i64,
    pub text: String,
    pub holiday: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MarkKind {
    Month,
    Day,
    Today,
    Weekend,
    Holiday,
    TodayLine,
}

impl MarkKind {
    pub fn class(self) -> &'static str {
        match self {
            Self::Month => "month",
            Self::Day => "day",
            Self::Today => "day today",
            Self::Weekend => "shade",
            Self::Holiday => "shade holiday",
            Self::TodayLine => "today-line",
        }
    }
}

impl Axis {
    pub fn new(book: &Book, scale: Scale) -> Self {
        let mut axis = Self::default();
        for day in scale.period().days() {
            axis.labels.extend(month_label(book, scale, day));
            axis.labels.extend(day_label(book, scale, day));
            axis.shades.extend(shade(book, scale, day));
        }
        axis.shades.push(Mark {
            kind: MarkKind::TodayLine,
            left: scale.left_of(book.today) + scale.day_width() / 2,
            width: TODAY_LINE_WIDTH,
            text: String::new(),
            holiday: None,
        });
        axis
    }
}

fn month_label(book: &Book, scale: Scale, day: NaiveDate) -> Option<Mark> {
    let room = (Period::month_of(day).last - day).num_days() * scale.day_width();
    let is_named = day.day() == 1 || (day == scale.first && room >= MONTH_WIDTH);
    is_named.then(|| Mark {
        kind: MarkKind::Month,
        left: scale.left_of(day),
        width: MONTH_WIDTH,
        text: short_month(day, book.lang),
        holiday: None,
    })
}

fn day_label(book: &Book, scale: Scale, day: NaiveDate) -> Option<Mark> {
    let is_named = match scale.zoom {
        Zoom::Days => true,
        Zoom::Weeks => day.weekday() == book.settings.calendar.week_start,
        Zoom::Months => false,
    };
    let kind = if day == book.today {
        MarkKind::Today
    } else {
        MarkKind::Day
    };
    let width = scale.day_width().max(LEAST_LABEL_WIDTH);
    is_named.then(|| Mark {
        kind,
        left: scale.left_of(day) - (width - scale.day_width()) / 2,
        width,
        text: day.day().to_string(),
        holiday: book.holiday(day).map(str::to_owned),
    })
}

fn shade(book: &Book, scale: Scale, day: NaiveDate) -> Option<Mark> {
    let holiday = book.holiday(day).map(str::to_owned);
    let kind = match day.weekday() {
        _ if holiday.is_some() => MarkKind::Holiday,
        Weekday::Sat | Weekday::Sun => MarkKind::Weekend,
        _ => return None,
    };
    Some(Mark {
        kind,
        left: scale.left_of(day),
        width: scale.day_width(),
        text: String::new(),
        holiday,
    })
}
