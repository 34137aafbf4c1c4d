//! Finds a date in a line that is mostly about something else.
//!
//! A false match is worse than a miss. The grammar says what some words could mean; this module
//! says whether a person would read them so, from what they are and from what stands around them.

mod cues;
mod english;
mod english_words;
mod firmness;
mod japanese;
mod japanese_words;
mod place;
mod search;
mod timing;

pub use search::is_clock_time;
pub use timing::{Found, Timing};
