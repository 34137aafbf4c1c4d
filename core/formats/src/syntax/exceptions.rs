//! The occurrences of a repeat that were moved or left out, as one text:
//! `2027-01-04T09:00 > 2027-01-04T16:00; 2027-01-11T09:00 > skip`.
//!
//! A start goes before its due date and `/`, and an appointment's length after it and `+`.

use handler_domain::Lang;
use handler_domain::field::Exception;
use handler_domain::time::{Dates, Length, When};

const SKIP: &str = "skip";

pub(crate) fn text(exceptions: &[Exception]) -> Option<String> {
    let one = |exception: &Exception| {
        let moved = exception.moved.map_or(SKIP.to_owned(), dates_text);
        format!("{} > {moved}", dates_text(exception.usual))
    };
    let texts: Vec<String> = exceptions.iter().map(one).collect();
    (!texts.is_empty()).then(|| texts.join("; "))
}

fn dates_text(dates: Dates) -> String {
    let start = dates.start.map(|start| format!("{start}/"));
    let length = dates
        .length
        .map(|length| format!("+{}", length.text(Lang::En)));
    [start, dates.due.map(String::from), length]
        .into_iter()
        .flatten()
        .collect()
}

pub(crate) fn parse(text: &str) -> Option<Vec<Exception>> {
    let one = |text: &str| {
        let (usual, moved) = text.split_once('>')?;
        Some(Exception {
            usual: parse_dates(usual.trim())?,
            moved: match moved.trim() {
                SKIP => None,
                dates => Some(parse_dates(dates)?),
            },
        })
    };
    text.split(';').map(one).collect()
}

fn parse_dates(text: &str) -> Option<Dates> {
    let mut dates = Dates::default();
    let mut due = text;
    if let Some((start, rest)) = due.split_once('/') {
        dates.start = Some(When::from_iso(start)?);
        due = rest;
    }
    if let Some((rest, length)) = due.split_once('+') {
        dates.length = Length::parse(length).ok()?;
        due = rest;
    }
    dates.due = Some(When::from_iso(due)?);
    Some(dates)
}
