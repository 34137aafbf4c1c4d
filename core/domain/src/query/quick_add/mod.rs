//! Reads a task typed as one line: `Pay rent every month #Home p1 @bills`, `明日15時に歯医者`.

mod day_off;
mod marks;
mod reminder;
mod title;

use std::ops::Range;

use chrono::{NaiveDate, NaiveTime};

pub use self::day_off::DaysOff;
use self::marks::{Mark, marks};
use self::reminder::reminder_in;
use self::title::{blank_out, quoted, without, without_box, without_bullet};
use super::Book;
use crate::arrange::Arrange;
use crate::error::{Error, Result};
use crate::field::Priority;
use crate::limits;
use crate::time::{Found, Length, Reminder, Repeat, Slot, Timing, When};

/// Where a line was typed.
#[derive(Clone, Copy, Default)]
pub struct Occasion<'a> {
    /// Phrases, as typed, that are to stay in the title.
    pub plain: &'a [String],
    /// The due date of a line that names no day.
    pub day_in_view: Option<NaiveDate>,
    /// For a milestone, which has no use for a repeat or a mark.
    pub takes_only_a_date: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct QuickAdd {
    pub title: String,
    pub due: Option<When>,
    /// Whether it was pasted with its box ticked.
    pub is_done: bool,
    /// That of an appointment.
    pub length: Option<Length>,
    /// In the order in which they were typed.
    pub phrases: Vec<Phrase>,
    /// Why words that look like its date stay in the title.
    pub doubt: Option<Error>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Phrase {
    /// As typed. Passing them back in `plain` keeps them in the title.
    pub words: String,
    pub meaning: Meaning,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Meaning {
    Due(When),
    /// The due date's time, where it was typed apart from its day.
    Time(NaiveTime),
    Repeat(Repeat),
    Appointment(Slot),
    Remind(Reminder),
    Project(String),
    Priority(Priority),
    Tag(String),
}

impl QuickAdd {
    /// A task for each line that isn't empty.
    pub fn read_lines(book: &Book, lines: &str, occasion: Occasion) -> Result<Vec<Self>> {
        let filled = lines.lines().filter(|line| !line.trim().is_empty());
        limits::check_task_count(filled.clone().count())?;
        Ok(filled
            .map(|line| Self::read(book, line, occasion))
            .collect())
    }

    pub fn read(book: &Book, line: &str, occasion: Occasion) -> Self {
        let (line, is_done) = without_box(without_bullet(line));
        let as_it_is = Self {
            is_done,
            title: line.to_owned(),
            due: occasion.day_in_view.map(When::from),
            ..Self::default()
        };
        if line.len() > 4 * limits::LINE_CHARS {
            return as_it_is;
        }
        let is_plain = |span: &Range<usize>| {
            occasion
                .plain
                .iter()
                .any(|words| *words == line[span.clone()])
        };
        let mut open_text = blank_out(line, quoted(line), '"');
        let mut parts: Vec<(Range<usize>, Meaning)> = Vec::new();
        if !occasion.takes_only_a_date {
            let marks = marks(book, &open_text, is_plain);
            parts.extend(marks.into_iter().map(|(span, mark)| (span, mark.into())));
            open_text = blank_out(&open_text, parts.iter().map(|(span, _)| span.clone()), ',');
        }
        let is_wanted = |found: &Found| {
            !(is_plain(&found.span) || occasion.takes_only_a_date && found.has_repeat)
        };
        let reader = book.phrases().with_day_at_hand(occasion.day_in_view);
        let timing = reader.timing_in(&open_text, is_wanted);
        parts.extend(timed_parts(&timing));
        if let Some(due) = timing.due.filter(|_| !occasion.takes_only_a_date) {
            let taken: Vec<Range<usize>> = parts.iter().map(|(span, _)| span.clone()).collect();
            if let Some((spans, reminder)) = reminder_in(&open_text, &taken, due)
                && !spans.iter().any(is_plain)
            {
                parts.extend(
                    spans
                        .into_iter()
                        .map(|span| (span, Meaning::Remind(reminder))),
                );
            }
        }
        parts.arrange_by(|(one, _), (other, _)| one.start.cmp(&other.start));

        let title = without(line, parts.iter().map(|(span, _)| span.clone()));
        // A line that is all date is a title after all.
        if !title.contains(char::is_alphanumeric) && title.is_ascii() {
            return as_it_is;
        }
        let phrase = |(span, meaning): (Range<usize>, Meaning)| Phrase {
            words: line[span].to_owned(),
            meaning,
        };
        let mut phrases: Vec<Phrase> = parts.into_iter().map(phrase).collect();
        // Words that stand apart may say one thing, as in `Remind me … to`.
        let mut said = Vec::new();
        phrases.retain(|phrase| {
            let is_new =
                !said.contains(&phrase.meaning) || matches!(phrase.meaning, Meaning::Tag(_));
            said.push(phrase.meaning.clone());
            is_new
        });
        Self {
            title,
            is_done,
            due: timing.due.or(as_it_is.due),
            length: Some(timing.length).filter(|&length| length != Length::Unsaid),
            phrases,
            doubt: timing.doubt,
        }
    }
}

impl From<Mark> for Meaning {
    fn from(mark: Mark) -> Self {
        match mark {
            Mark::Project(name) => Self::Project(name),
            Mark::Priority(priority) => Self::Priority(priority),
            Mark::Tag(tag) => Self::Tag(tag),
        }
    }
}

/// What each of a timing's phrases gave. One may give both a repeat and its first date.
fn timed_parts(timing: &Timing) -> Vec<(Range<usize>, Meaning)> {
    let names_a_day = timing.found.iter().any(|found| found.has_day);
    let names_a_time = timing.found.iter().any(|found| found.has_time);
    let mut parts = Vec::new();
    for found in &timing.found {
        let repeat = timing
            .repeat
            .filter(|_| found.has_repeat)
            .map(Meaning::Repeat);
        let due = match timing.due {
            Some(begin) if found.has_length && timing.length != Length::Unsaid => {
                let length = timing.length;
                Some(Meaning::Appointment(Slot { begin, length }))
            }
            Some(due) if found.has_day && !found.has_time && names_a_time => {
                Some(Meaning::Due(due.date.into()))
            }
            Some(due) if found.has_day || found.has_time && !names_a_day => Some(Meaning::Due(due)),
            Some(due) if found.has_time => Some(due.time.map_or(Meaning::Due(due), Meaning::Time)),
            _ => None,
        };
        parts.extend(
            repeat
                .into_iter()
                .chain(due)
                .map(|meaning| (found.span.clone(), meaning)),
        );
    }
    parts
}
