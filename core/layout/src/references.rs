//! The task numbers in a text, which the page makes links of.

use handler_domain::Book;
use handler_domain::text::normalize;

/// After one of these, a number is another system's.
const NUMBERED_ELSEWHERE: &str =
    "pr mr issue bug ticket request order invoice no. プルリク イシュー チケット";

#[derive(Clone, Debug, PartialEq)]
pub enum Piece {
    Text(String),
    /// As an address has it: `14`, or `14k`.
    Task(String),
}

/// Only a number that names a task is one.
pub fn pieces(book: &Book, text: &str) -> Vec<Piece> {
    let mut pieces = Vec::new();
    let mut reached = 0;
    for (at, _) in text.match_indices('#') {
        let reference = leading_reference(&text[at + 1..]);
        if !is_anothers(&text[reached..at]) && book.resolve(reference).is_ok() {
            pieces.push(Piece::Text(text[reached..at].to_owned()));
            pieces.push(Piece::Task(reference.to_owned()));
            reached = at + 1 + reference.len();
        }
    }
    pieces.push(Piece::Text(text[reached..].to_owned()));
    pieces
}

/// The `14k` that a text begins with, if any.
fn leading_reference(text: &str) -> &str {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let rest = rest.trim_start_matches(|c: char| c.is_ascii_lowercase());
    &text[..text.len() - rest.len()]
}

/// `PR #123`, and `repo#123`.
fn is_anothers(before: &str) -> bool {
    let word = before.rsplit(' ').take(2).find(|word| !word.is_empty());
    let word = normalize(word.unwrap_or_default());
    let ends_in = |name: &str| {
        let start = word.strip_suffix(name);
        start.is_some_and(|start| !start.ends_with(|c: char| c.is_ascii_alphabetic()))
    };
    before.ends_with(|c: char| c.is_ascii_alphanumeric())
        || NUMBERED_ELSEWHERE.split(' ').any(ends_in)
}
