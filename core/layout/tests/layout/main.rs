//! Layouts of small lists, on Friday the 25th of December 2026.

mod calendar;
mod changes;
mod gantt;
mod list;
mod lists;
mod pickers;
mod trends;
mod wording;
