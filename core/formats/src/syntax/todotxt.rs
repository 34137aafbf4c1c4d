//! The words that mean something in todo.txt.

use handler_domain::Priority;

/// `key:value`.
#[derive(Clone, Copy)]
pub(crate) struct Pair<'a> {
    pub key: &'a str,
    pub value: &'a str,
}

/// A time or a web address is no pair.
pub(crate) fn pair(word: &str) -> Option<Pair<'_>> {
    let (key, value) = word.split_once(':')?;
    let is_key = key.starts_with(|c: char| c.is_ascii_alphabetic())
        && key.chars().all(|c| c.is_ascii_alphanumeric() || c == '-');
    let is_value = !value.is_empty() && !value.starts_with(['/', '\\']);
    (is_key && is_value).then_some(Pair { key, value })
}

/// Whether a title's word could be read as something else. A backslash then keeps it a word.
pub(crate) fn is_syntax(word: &str) -> bool {
    let word = word.trim_start_matches('\\');
    let is_marked = word.len() > 1 && word.starts_with(['+', '@', '(']);
    let may_be_a_date = matches!(word.get(4..5), Some("-" | "/"));
    is_marked || may_be_a_date || pair(word).is_some()
}

/// A to E are 1 to 5.
pub(crate) fn letter(priority: Priority) -> char {
    char::from(b'A' + priority.level() - 1)
}

/// Letters after E are low too.
pub(crate) fn priority(letter: &str) -> Option<Priority> {
    match letter.as_bytes() {
        &[letter @ b'A'..=b'Z'] => (letter - b'A' + 1).min(5).try_into().ok(),
        _ => None,
    }
}
