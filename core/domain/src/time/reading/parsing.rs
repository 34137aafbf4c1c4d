//! Runs one rule of the grammar over a text.

use crate::time::grammar::{self, Cursor, Setting, Token, tokens};

/// What a rule reads at the start of a text, and the text that it leaves.
pub(super) fn parse<T>(
    text: &str,
    setting: Setting,
    rule: fn(&mut Cursor) -> Option<T>,
) -> Option<(T, &str)> {
    let tokens: Vec<Token> = tokens(text).take(Cursor::REACH + 1).collect();
    let mut cursor = Cursor::new(&tokens, setting);
    let after_a_lead = |cursor: &mut Cursor| grammar::lead(cursor).and_then(|_| rule(cursor));
    let value = cursor.attempt(after_a_lead).or_else(|| rule(&mut cursor))?;
    grammar::trailing_particle(&mut cursor);
    cursor.eat(".|,|~");
    let rest = tokens
        .get(cursor.taken())
        .map(|next| &text[next.span.start..]);
    Some((value, rest.unwrap_or_default()))
}

pub(super) fn parse_all<T>(
    text: &str,
    setting: Setting,
    rule: fn(&mut Cursor) -> Option<T>,
) -> Option<T> {
    let (value, rest) = parse(text, setting, rule)?;
    rest.is_empty().then_some(value)
}
