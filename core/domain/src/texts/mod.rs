//! Every text that an assistant reads, printed from a query's data.
//!
//! Those that the page shows too ask the book who reads them, and word names, dates and values for that reader.
//! A text may look up a name or a holiday in the book, but it selects and counts no tasks.

pub mod arrival;
mod budget;
pub(crate) mod checklist;
pub mod conflicts;
pub mod dates;
pub mod detail;
pub mod differences;
pub mod history;
mod item;
pub mod line;
pub(crate) mod list;
mod mention;
pub(crate) mod notice;
pub(crate) mod paging;
pub mod proposal;
pub mod quick_add;
pub mod reminders;
pub mod reply;
pub(crate) mod report;
pub mod schedule;
pub(crate) mod search;
mod section;
pub(crate) mod settings;
pub mod showing;
pub mod situation;
mod today;
pub mod trends;
pub mod values;
pub(crate) mod verb;
mod weights;
