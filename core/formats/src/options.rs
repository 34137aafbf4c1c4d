//! What a reader or a writer is told besides the file.

use chrono::Weekday;
use handler_domain::time::{Calendar, Clock, DateOrder, Holidays, When};
use handler_domain::{Argument, Book, Lang, Result};
use serde::{Deserialize, Serialize};

pub(crate) const ENCODING: Argument = Argument::new("--encoding", "encoding", "文字コード");
pub(crate) const MAP: Argument = Argument::new("--map", "columns", "列の対応");
pub(crate) const SHEET: Argument = Argument::new("--sheet", "sheet", "シート");

/// The reader's language, zone and calendar.
#[derive(Clone, Debug)]
pub struct Context {
    pub lang: Lang,
    pub clock: Clock,
    pub calendar: Calendar,
}

impl From<&Book<'_>> for Context {
    fn from(book: &Book) -> Self {
        Self {
            lang: book.lang,
            clock: book.clock,
            calendar: book.settings.calendar.clone(),
        }
    }
}

/// What the person can say about a file that it doesn't say itself.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Options {
    pub format: Option<String>,
    /// UTF-8 unless named here or by a byte order mark.
    pub encoding: Option<String>,
    pub date_order: Option<DateOrder>,
    /// Column headers, each with the name of the [`Column`](crate::Column) to read it as.
    pub map: Vec<(String, String)>,
    /// For the tasks to which the file gives none.
    pub project: Option<String>,
}

/// [`Options`], with what the released type has no room for.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Choices {
    pub options: Options,
    /// A workbook's sheet, by its name or its number.
    pub sheet: Option<String>,
}

impl From<Options> for Choices {
    fn from(options: Options) -> Self {
        let sheet = None;
        Self { options, sheet }
    }
}

/// The person's calendar on its way from the page to its worker. Business days depend on it.
#[derive(Serialize, Deserialize)]
pub struct PackedCalendar {
    holidays: String,
    days_off: Vec<When>,
    /// Counted from Monday.
    week_start: u8,
}

impl PackedCalendar {
    pub fn of(calendar: &Calendar) -> Self {
        Self {
            holidays: calendar.holidays.name().to_owned(),
            days_off: calendar.days_off.keys().map(|&date| date.into()).collect(),
            week_start: calendar.week_start.num_days_from_monday() as u8,
        }
    }

    pub fn unpacked(&self) -> Result<Calendar> {
        let unnamed = |day: &When| (day.date, String::new());
        Ok(Calendar {
            holidays: Holidays::parse(&self.holidays)?,
            days_off: self.days_off.iter().map(unnamed).collect(),
            week_start: Weekday::try_from(self.week_start).unwrap_or(Weekday::Mon),
        })
    }
}
