//! Reads days off typed as one line: `Ski trip jan 11-13`, `1月4日 旅行`, or a date alone.

use chrono::NaiveDate;

use super::title::{blank_out, quoted, without};
use crate::error::Result;
use crate::query::Book;
use crate::strings::{clip, fits_a_line};
use crate::time::Period;

const MOST_DAYS: i64 = 366;

#[derive(Clone, Debug, PartialEq)]
pub struct DaysOff {
    pub days: Period,
    /// An empty one makes them working days again.
    pub name: String,
}

impl DaysOff {
    pub fn read(book: &Book, line: &str) -> Result<Self> {
        let line = line.trim();
        let unnamed = tr!(book.lang, "Day off", "休み");
        let error = match book.phrases().period(line) {
            Ok(days) => return Self::new(days, unnamed, line),
            Err(error) => error,
        };
        if fits_a_line(line)
            && let Some((days, span)) =
                book.phrases()
                    .days_in(&blank_out(line, quoted(line), '"'))?
        {
            let name = without(line, [span]);
            return Self::new(days, if name.is_empty() { unnamed } else { name }, line);
        }
        // Here a date is expected, so even `3/16` is one.
        if let Some((name, last_word)) = line.rsplit_once(char::is_whitespace)
            && !name.contains(char::is_numeric)
            && let Ok(days) = book.phrases().period(last_word)
        {
            return Self::new(days, name.trim().to_owned(), line);
        }
        Err(error)
    }

    /// From a date or a range, and a name that is given apart.
    pub fn named(book: &Book, words: &str, name: &str) -> Result<Self> {
        Self::new(book.phrases().period(words)?, name.to_owned(), words)
    }

    fn new(days: Period, name: String, words: &str) -> Result<Self> {
        if (days.last - days.first).num_days() >= MOST_DAYS {
            let shown = clip(words, 40);
            refuse!(
                TooLarge,
                "\"{shown}\" is more than {MOST_DAYS} days off.",
                "「{shown}」は{MOST_DAYS}日を超えています。"
            );
        }
        Ok(Self { days, name })
    }

    pub fn each_day(&self) -> impl Iterator<Item = (NaiveDate, String)> {
        self.days.days().map(|day| (day, self.name.clone()))
    }
}
