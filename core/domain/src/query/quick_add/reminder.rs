//! A line that asks for a reminder: `Remind me at 3 to call Sam`, `15時に電話をリマインド`.

use std::ops::Range;

use crate::time::{Minutes, Reminder, When};

const OPENING: &str = "remind me ";
/// The endings of a verb that の makes a noun of, as in `電話するのを`.
const VERB_ENDINGS: &str = "うくぐすつぬぶむる";
const CLOSINGS: [&str; 4] = [
    "をリマインドして",
    "とリマインドして",
    "リマインドして",
    "をリマインド",
];

/// The words that ask, and a reminder for the time of the task. `taken` are the line's other phrases.
pub fn reminder_in(
    line: &str,
    taken: &[Range<usize>],
    due: When,
) -> Option<(Vec<Range<usize>>, Reminder)> {
    let says = |at: usize, words: &str| {
        let text = line.get(at..at + words.len())?;
        text.eq_ignore_ascii_case(words)
            .then(|| at..at + words.trim_end().len())
    };
    let mut spans = Vec::new();
    if let Some(opening) = says(0, OPENING) {
        let date = taken.iter().find(|span| span.start == OPENING.len());
        let rest = date.map_or(OPENING.len(), |date| date.end + 1);
        spans.push(opening);
        spans.extend(says(rest, "to ").or_else(|| says(rest, "about ")));
    } else {
        let closing = CLOSINGS.iter().find(|closing| line.ends_with(*closing))?;
        let before = &line[..line.len() - closing.len()];
        let verb = before
            .strip_suffix('の')
            .filter(|verb| verb.ends_with(|last| VERB_ENDINGS.contains(last)));
        spans.push(verb.unwrap_or(before).len()..line.len());
    }
    let is_free = |own: &Range<usize>| {
        taken
            .iter()
            .all(|other| other.end <= own.start || own.end <= other.start)
    };
    let reminder = match due.time {
        Some(_) => Reminder::Before(Minutes(0)),
        None => Reminder::DaysBefore(0, None),
    };
    spans.iter().all(is_free).then_some((spans, reminder))
}
