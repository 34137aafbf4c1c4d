//! Some words that the grammar can read, among their neighbours.

use crate::time::grammar::{Cursor, Kind, Lead, Phrase, Setting, Token};

#[derive(Clone, Copy)]
pub struct Place<'a> {
    pub line: &'a str,
    /// Up to the lead, if there is one.
    pub before: &'a [Token],
    pub lead: Option<Lead>,
    pub words: &'a [Token],
    pub after: &'a [Token],
    pub phrase: &'a Phrase,
}

/// How a place reads to a person.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    /// The task's date. So many tokens after it are its particle.
    Date {
        particle: usize,
    },
    /// The task's day if the line gives a time too, as in `Friday dentist at 3pm`.
    DateIfTimed,
    /// A day or a time, but perhaps not the task's: `Move it to friday`.
    Mention,
    Words,
}

impl<'a> Place<'a> {
    pub fn is_japanese(&self) -> bool {
        let neighbours = self.before.last().into_iter().chain(self.after.first());
        let is_in_english = self
            .words
            .iter()
            .any(|word| word.kind == Kind::Word && word.text.len() > 2);
        let mut own = self.words.iter();
        own.any(|word| word.kind.is_japanese())
            || !is_in_english && neighbours.into_iter().any(|token| token.kind.is_japanese())
    }

    /// As it was typed.
    pub fn typed(&self, token: &Token) -> &'a str {
        &self.line[token.span.clone()]
    }

    pub fn begins_with(&self, choices: &str) -> bool {
        Cursor::new(self.words, Setting::Sentence).sees(choices)
    }

    /// Whether all its words are one of `a|b|c`.
    pub fn is(&self, choices: &str) -> bool {
        let mut cursor = Cursor::new(self.words, Setting::Sentence);
        cursor.eat(choices) && cursor.peek().is_none()
    }

    pub fn has_word(&self, choices: &str) -> bool {
        self.words.iter().any(|word| word.is(choices))
    }

    pub fn rest(&self) -> Cursor<'a> {
        Cursor::new(self.after, Setting::Sentence)
    }

    pub fn starts_line(&self) -> bool {
        self.before.iter().rev().all(is_punctuation)
    }

    pub fn ends_line(&self) -> bool {
        self.after.iter().all(is_punctuation)
    }
}

pub fn is_punctuation(token: &Token) -> bool {
    token.kind == Kind::Sign && !token.is("%|$|€|£|¥|\"|'")
}
