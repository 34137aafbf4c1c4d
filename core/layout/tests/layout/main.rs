//! Layouts of small lists, on Friday 2026-12-25.
#![allow(clippy::unwrap_used)]

mod calendar;
mod changes;
mod gantt;
mod list;
mod lists;
mod pickers;
mod trends;
mod wording;
