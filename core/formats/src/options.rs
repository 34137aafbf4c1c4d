//! What a reader or a writer is told besides the file.

use handler_domain::time::{Calendar, Clock, DateOrder};
use handler_domain::{Argument, Book, Lang};
use serde::{Deserialize, Serialize};

pub(crate) const ENCODING: Argument = Argument::new("--encoding", "encoding", "文字コード");
pub(crate) const MAP: Argument = Argument::new("--map", "columns", "列の対応");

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
