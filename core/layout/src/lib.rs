//! The core's facts, laid out for a person: lines, bars and cells as plain data, for anything to draw.
//!
//! It exists for Handler's own crates, and may change in any release.
#![doc(hidden)]

#[macro_use]
extern crate handler_domain;

pub mod calendar;
pub mod changes;
pub mod choices;
pub mod completion;
pub mod cursor;
pub mod dates;
pub mod days_off;
pub mod dispute;
pub mod face;
pub mod filter;
pub mod form;
pub mod gantt;
pub mod home;
pub mod item;
pub mod lines;
pub mod links;
pub mod references;
pub mod repeats;
pub mod search;
pub mod timetable;
pub mod trends;
