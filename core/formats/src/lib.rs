//! Other tools' files, in and out. Like the domain, it does no I/O: bytes come in and bytes go out.

#[macro_use]
extern crate handler_domain;

mod column;
mod format;
mod preview;
mod read;
mod write;

use handler_domain::time::{Calendar, Clock, DateOrder};
use handler_domain::{Book, Lang, Portable};
use serde::{Deserialize, Serialize};

pub use column::Column;
pub use format::Format;
pub use preview::Preview;
pub use read::{check_size, read};
pub use write::write;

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
    /// Column headers, each with the name of the [`Column`] to read it as.
    pub map: Vec<(String, String)>,
    /// For the tasks to which the file gives none.
    pub project: Option<String>,
}

#[derive(Debug)]
pub struct Reading {
    pub data: Portable,
    /// For a table: each header, and what it was read as.
    pub columns: Vec<(String, Column)>,
}
