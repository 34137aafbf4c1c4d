//! Boxes, the marks of Obsidian Tasks, and the escapes that keep text from being taken for either.

use handler_domain::Status;

use crate::column::Column;

/// An emoji that sets something.
pub(crate) struct Mark {
    pub sign: char,
    pub column: Column,
    /// A priority's mark is its own value. Any other is followed by one.
    pub own_value: Option<&'static str>,
}

const fn mark(sign: char, column: Column) -> Mark {
    Mark {
        sign,
        column,
        own_value: None,
    }
}

const fn priority(sign: char, level: &'static str) -> Mark {
    Mark {
        own_value: Some(level),
        ..mark(sign, Column::Priority)
    }
}

/// A line is written with its marks in this order, and with the first that fits.
pub(crate) const MARKS: [Mark; 18] = [
    priority('⏫', "1"),
    priority('🔺', "1"),
    priority('🔼', "2"),
    priority('🔽', "4"),
    priority('⏬', "5"),
    mark('🆔', Column::Id),
    mark('⛔', Column::After),
    mark('🔁', Column::Repeat),
    mark('🏁', Column::Other),
    mark('➕', Column::Created),
    mark('🛫', Column::Start),
    mark('⏳', Column::Plan),
    mark('⌛', Column::Plan),
    mark('📅', Column::Due),
    mark('📆', Column::Due),
    mark('🗓', Column::Due),
    mark('✅', Column::Completed),
    mark('❌', Column::Completed),
];

pub(crate) fn mark_of(sign: char) -> Option<&'static Mark> {
    MARKS.iter().find(|mark| mark.sign == sign)
}

/// What is between a box's brackets.
pub(crate) fn box_sign(status: Status) -> char {
    match status {
        Status::Todo => ' ',
        Status::Doing => '/',
        Status::Done => 'x',
        Status::Dropped => '-',
    }
}

pub(crate) fn box_status(sign: char) -> Option<Status> {
    let sign = sign.to_ascii_lowercase();
    Status::ALL
        .into_iter()
        .find(|&status| box_sign(status) == sign)
}

pub(crate) fn starts_with_box(text: &str) -> bool {
    let mut chars = text.chars();
    chars.next() == Some('[')
        && chars.next().is_some()
        && chars.next() == Some(']')
        && matches!(chars.next(), None | Some(' ' | '\t' | '\n'))
}

pub(crate) fn escaped(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    let may_name_a_value = text.contains("::");
    for c in text.chars() {
        if "\\[]<#*`".contains(c) || mark_of(c).is_some() || (c == '(' && may_name_a_value) {
            escaped.push('\\');
        }
        escaped.push(c);
    }
    escaped
}

pub(crate) fn unescaped(text: &str) -> String {
    let can_be_escaped = |c: &char| c.is_ascii_punctuation() || mark_of(*c).is_some();
    let mut plain = String::with_capacity(text.len());
    let mut chars = text.chars().peekable();
    while let Some(c) = chars.next() {
        plain.push(match c {
            '\\' => chars.next_if(can_be_escaped).unwrap_or(c),
            _ => c,
        });
    }
    plain
}

/// A checklist inside a description must not turn into subtasks.
pub(crate) fn boxes_escaped(line: &str) -> String {
    let mut escaped = String::with_capacity(line.len());
    for (at, c) in line.char_indices() {
        if starts_with_box(&line[at..]) {
            escaped.push('\\');
        }
        escaped.push(c);
    }
    escaped
}

pub(crate) fn boxes_unescaped(line: &str) -> String {
    let is_kept = |&(at, c): &(usize, char)| c != '\\' || !starts_with_box(&line[at + 1..]);
    line.char_indices()
        .filter(is_kept)
        .map(|(_, c)| c)
        .collect()
}
