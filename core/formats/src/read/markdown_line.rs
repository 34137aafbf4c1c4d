//! Splits a checklist's line into its title, `#tags`, `📅 marked` values and `[named:: values]`.

use handler_domain::time::When;
use handler_domain::{Result, limits};

use super::intake::Intake;
use super::row::Row;
use crate::column::Column;
use crate::syntax::markdown::{Mark, mark_of, unescaped};

const LONGEST_NAME: usize = 30;

/// A value that was found at the start of a text.
struct Found<'a> {
    value: &'a str,
    rest: &'a str,
}

pub(super) fn read(intake: &mut Intake, row: &mut Row, line: &str) -> Result<()> {
    let mut title = String::new();
    let mut rest = line;
    while let Some(next) = rest.chars().next() {
        let after = &rest[next.len_utf8()..];
        let starts_word = title.is_empty() || title.ends_with(' ');
        if next == '\\'
            && let Some(escaped) = after.chars().next()
        {
            title.extend([next, escaped]);
            rest = &after[escaped.len_utf8()..];
        } else if let Some(mark) = mark_of(next)
            && let Some(found) = marked(mark, after)
        {
            if mark.column == Column::Other {
                intake.set(row, Column::Other, &next.to_string(), found.value)?;
            } else {
                intake.set(
                    row,
                    mark.column,
                    &mark.column.label(intake.lang()),
                    found.value,
                )?;
            }
            rest = found.rest;
        } else if let Some((name, found)) = named(next, after) {
            intake.set(row, Column::likeliest(name), name, &unescaped(found.value))?;
            rest = found.rest;
        } else if next == '#' && starts_word && after.starts_with(char::is_alphabetic) {
            let tag = after.split([' ', '\t']).next().unwrap_or_default();
            intake.set(row, Column::Tags, "", &unescaped(tag))?;
            rest = &after[tag.len()..];
        } else {
            title.push(next);
            rest = after;
        }
    }
    let words: Vec<&str> = title.split(' ').filter(|word| !word.is_empty()).collect();
    intake.set(row, Column::Title, "", &unescaped(&words.join(" ")))
}

/// Without a value, an emoji is just an emoji.
fn marked<'a>(mark: &Mark, after: &'a str) -> Option<Found<'a>> {
    let text = after.trim_start_matches(['\u{fe0f}', ' ']);
    if let Some(value) = mark.own_value {
        return Some(Found { value, rest: text });
    }
    let ends_value = |c: char| match mark.column {
        Column::Id | Column::After | Column::Other => {
            !c.is_ascii_alphanumeric() && !",-_".contains(c)
        }
        _ => "#[^".contains(c) || mark_of(c).is_some(),
    };
    let mut end = text.find(ends_value).unwrap_or(text.len());
    if mark.column.is_date() {
        if !text[..end].contains(|c: char| c.is_ascii_digit()) {
            return None;
        }
        // Words may follow an ISO date and its time.
        end = iso_length(text).unwrap_or(end);
    }
    let (value, rest) = text.split_at(end);
    (!value.trim().is_empty()).then_some(Found { value, rest })
}

fn iso_length(text: &str) -> Option<usize> {
    let lengths = ["2027-01-05 15:00".len(), "2027-01-05".len()];
    lengths.into_iter().find(|&length| {
        let start = text.get(..length).unwrap_or_default();
        When::from_iso(&start.replace(' ', "T")).is_some()
    })
}

/// The name and the value of `[name:: value]` or `(name:: value)`. `text` follows the opening bracket.
fn named(opening: char, text: &str) -> Option<(&str, Found<'_>)> {
    let closing = match opening {
        '[' => ']',
        '(' => ')',
        _ => return None,
    };
    let mut start = text.char_indices().take(LONGEST_NAME);
    let (name_end, _) = start.find(|&(_, c)| !c.is_alphanumeric() && c != '_')?;
    let (name, rest) = text.split_at(name_end);
    let rest = rest.strip_prefix("::")?;
    let mut is_escaped = false;
    for (count, (at, c)) in rest.char_indices().enumerate() {
        // A list of exceptions can be long. Giving up at a further bracket keeps the search linear.
        if c == opening && count > 2 * limits::LINE_CHARS {
            return None;
        }
        if c == closing && !is_escaped {
            let found = Found {
                value: &rest[..at],
                rest: &rest[at + 1..],
            };
            return Some((name, found));
        }
        is_escaped = c == '\\' && !is_escaped;
    }
    None
}
