//! What stays of a line as its title.

use std::ops::Range;

const QUOTES: [(char, char); 6] = [
    ('"', '"'),
    ('“', '”'),
    ('「', '」'),
    ('『', '』'),
    ('`', '`'),
    ('\'', '\''),
];
const BRACKETS: [(char, char); 4] = [('(', ')'), ('（', '）'), ('[', ']'), ('【', '】')];
/// At either end of a title, these only set a phrase apart from it.
const SEPARATORS: [char; 9] = [',', '、', '，', ':', '：', ';', '-', '–', '—'];

/// A pasted line loses its list marker.
pub fn without_bullet(line: &str) -> &str {
    let line = line.trim();
    let unmarked = match line.split_once(". ") {
        Some((number, rest)) if number.len() <= 3 && number.parse::<u32>().is_ok() => Some(rest),
        _ => ["- ", "* ", "+ ", "• ", "・", "□", "☐", "■", "●"]
            .iter()
            .find_map(|bullet| line.strip_prefix(bullet)),
    };
    let circled = line.strip_prefix(|c| ('①'..='⑳').contains(&c));
    unmarked.or(circled).unwrap_or(line).trim_start()
}

/// It loses its box too. This also says whether that was ticked.
pub fn without_box(line: &str) -> (&str, bool) {
    let ticked = ["[x]", "[X]", "☑\u{fe0f}", "☑", "☒", "✅"];
    match ticked.iter().find_map(|mark| line.strip_prefix(mark)) {
        Some(rest) => (rest.trim(), true),
        None => (line.strip_prefix("[ ]").unwrap_or(line).trim(), false),
    }
}

/// The quotations of a line, with their marks.
pub fn quoted(line: &str) -> Vec<Range<usize>> {
    let mut spans = Vec::new();
    let mut open: Option<(usize, char)> = None;
    for (at, c) in line.char_indices() {
        let end = at + c.len_utf8();
        // The signs of `Sam's` and `27" monitor` open nothing, and the first closes nothing.
        let follows_word = line[..at].ends_with(|c: char| c.is_ascii_alphanumeric());
        let is_before_word = line[end..].starts_with(|c: char| c.is_ascii_alphanumeric());
        match open {
            Some((start, closing)) if c == closing && !(c == '\'' && is_before_word) => {
                spans.push(start..end);
                open = None;
            }
            None if !(c.is_ascii() && follows_word) => {
                let pair = QUOTES.iter().find(|(opening, _)| *opening == c);
                open = pair.map(|&(_, closing)| (at, closing));
            }
            _ => {}
        }
    }
    spans
}

/// The line with an ASCII sign for each byte of some spans, so that every other place stays where it is.
pub fn blank_out(line: &str, spans: impl IntoIterator<Item = Range<usize>>, sign: char) -> String {
    let mut blanked = String::with_capacity(line.len());
    for span in spans {
        blanked += &line[blanked.len()..span.start];
        blanked.extend(std::iter::repeat_n(sign, span.len()));
    }
    blanked += &line[blanked.len()..];
    blanked
}

/// The line without some spans, which are in order, and without the signs that only held them.
pub fn without(line: &str, spans: impl IntoIterator<Item = Range<usize>>) -> String {
    let mut pieces = Vec::new();
    let mut end = 0;
    for span in spans {
        if span.start >= end {
            pieces.push(&line[end..span.start]);
            end = span.end;
        }
    }
    pieces.push(&line[end..]);
    let mut title = pieces[0].to_owned();
    for piece in &pieces[1..] {
        join(&mut title, piece);
    }
    title
}

/// Closes the gap between a title so far and what followed a phrase.
fn join(title: &mut String, mut rest: &str) {
    let emptied = |&&(opening, closing): &&(char, char)| {
        title.trim_end().ends_with(opening) && rest.trim_start().starts_with(closing)
    };
    if let Some((opening, closing)) = BRACKETS.iter().find(emptied) {
        title.truncate(title.trim_end().len() - opening.len_utf8());
        rest = &rest.trim_start()[closing.len_utf8()..];
    }
    let is_gap = |c: char| c.is_whitespace() || SEPARATORS.contains(&c);
    if title.is_empty() {
        *title += rest.trim_start_matches(is_gap);
        return;
    }
    let is_last = rest.chars().all(|c| ".!。！".contains(c));
    if is_last || rest.trim_start().starts_with(SEPARATORS) {
        title.truncate(title.trim_end_matches(is_gap).len());
    } else if rest.starts_with(|c: char| c.is_whitespace() || ".!?)。）".contains(c)) {
        title.truncate(title.trim_end().len());
    }
    *title += rest;
}
