//! `#project`, `@tag`, `p1` and `!high` in a line.

use std::mem::discriminant;
use std::ops::Range;

use crate::field::Priority;
use crate::query::Book;
use crate::strings::{narrow, tag_name};
use crate::time::is_clock_time;

/// No project is looked for under a longer name than this many characters.
const LONGEST_NAME: usize = 48;
/// These end a mark, and belong to the sentence.
const SEPARATORS: [char; 5] = [',', ';', '、', '，', '。'];
const SENTENCE_ENDS: [char; 6] = ['.', '!', '?', ':', '！', '？'];

pub enum Mark {
    Project(String),
    Priority(Priority),
    Tag(String),
}

/// A task has any number of tags, but only the first of anything else.
pub fn marks(
    book: &Book,
    line: &str,
    is_plain: impl Fn(&Range<usize>) -> bool,
) -> Vec<(Range<usize>, Mark)> {
    let mut found: Vec<(Range<usize>, Mark)> = Vec::new();
    let mut kinds = Vec::new();
    let mut end = 0;
    for start in word_starts(line) {
        let Some((length, mark)) = mark_at(book, &line[start..]).filter(|_| start >= end) else {
            continue;
        };
        end = start + length;
        if is_plain(&(start..end)) || kinds.contains(&discriminant(&mark)) {
            continue;
        }
        if !matches!(mark, Mark::Tag(_)) {
            kinds.push(discriminant(&mark));
        }
        found.push((start..end, mark));
    }
    found
}

fn is_between_words(c: char) -> bool {
    c.is_whitespace() || SEPARATORS.contains(&c)
}

fn word_starts(line: &str) -> impl Iterator<Item = usize> {
    let starts = line.char_indices().filter(|&(at, c)| {
        !is_between_words(c) && line[..at].chars().next_back().is_none_or(is_between_words)
    });
    starts.map(|(at, _)| at)
}

/// The mark at the start of a text, and its length.
fn mark_at(book: &Book, text: &str) -> Option<(usize, Mark)> {
    let word = text
        .split(is_between_words)
        .next()?
        .trim_end_matches(SENTENCE_ENDS);
    let narrowed = narrow(word);
    let (sign, name) = narrowed.split_at_checked(1)?;
    let mark = match sign {
        _ if name.is_empty() || name.starts_with('"') => return None,
        "#" => {
            if let Some(known) = known_project(book, text) {
                return Some(known);
            }
            // `#123` is the number of something.
            if name.starts_with(|c: char| c.is_ascii_digit()) {
                return None;
            }
            Mark::Project(name.to_owned())
        }
        "@" if is_clock_time(word) => return None,
        "@" => Mark::Tag(tag_name(name)),
        "p" | "P" if name.len() == 1 => Mark::Priority(Priority::parse(&narrowed).ok()?),
        "!" => Mark::Priority(Priority::parse(name).ok()?),
        _ => return None,
    };
    Some((word.len(), mark))
}

/// A known project's name may have spaces and signs in it, and Japanese may follow it directly.
fn known_project(book: &Book, text: &str) -> Option<(usize, Mark)> {
    let is_in_word =
        |c: char| c.is_ascii_alphanumeric() || "-_/".contains(c) || ('０'..='ｚ').contains(&c);
    let chars = text.char_indices().take(LONGEST_NAME);
    let ends = chars
        .filter(|(_, c)| !c.is_whitespace())
        .map(|(at, c)| at + c.len_utf8());
    let whole_words = ends
        .filter(|&end| !(text[..end].ends_with(is_in_word) && text[end..].starts_with(is_in_word)));
    let named = |end: usize| {
        let project = book.projects.named(narrow(&text[..end]).get(1..)?)?;
        Some((end, Mark::Project(project.name.clone())))
    };
    whole_words.filter_map(named).last()
}
