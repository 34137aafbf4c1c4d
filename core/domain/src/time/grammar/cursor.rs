//! A place among tokens, and the few moves that every rule is made of.

use std::ops::RangeInclusive;

use super::tokens::{Kind, Token};

/// What is known of a text before it is read.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Setting {
    /// All of it is meant as a date.
    DateField,
    /// All of it is meant as a repeat, so `1st and 15th` needs no "every".
    RepeatField,
    /// Any number in it may belong to the words around.
    Sentence,
}

#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    tokens: &'a [Token],
    taken: usize,
    pub setting: Setting,
}

pub type Rule<T> = fn(&mut Cursor) -> Option<T>;

impl<'a> Cursor<'a> {
    /// No phrase has more tokens, so the work at each place in a line is bounded.
    pub const REACH: usize = 128;

    pub fn new(tokens: &'a [Token], setting: Setting) -> Self {
        Self {
            tokens: &tokens[..tokens.len().min(Self::REACH)],
            taken: 0,
            setting,
        }
    }

    pub fn taken(&self) -> usize {
        self.taken
    }

    pub fn peek(&self) -> Option<&'a Token> {
        self.tokens.get(self.taken)
    }

    pub fn is_in_sentence(&self) -> bool {
        self.setting == Setting::Sentence
    }

    /// The next token, where no space comes before it.
    pub fn touching(&self) -> Option<&'a Token> {
        self.peek().filter(|token| !token.follows_space)
    }

    /// Takes one token, if it means something.
    pub fn take<T>(&mut self, meaning: impl FnOnce(&'a Token) -> Option<T>) -> Option<T> {
        let value = meaning(self.peek()?)?;
        self.taken += 1;
        Some(value)
    }

    /// A number in digits or kanji.
    pub fn number(&mut self) -> Option<u32> {
        self.take(Token::number)
    }

    /// A number written with so many digits.
    pub fn digits(&mut self, length: RangeInclusive<usize>) -> Option<u32> {
        self.take(|token| {
            let fits = token.kind == Kind::Digits && length.contains(&token.text.len());
            token.number().filter(|_| fits)
        })
    }

    /// Takes the longest of `a|b|c` that comes next, and says whether there was one.
    pub fn eat(&mut self, choices: &str) -> bool {
        self.one_of(&[(choices, ())]).is_some()
    }

    pub fn expect(&mut self, choices: &str) -> Option<()> {
        self.eat(choices).then_some(())
    }

    /// As [`Self::expect`], with no space before it.
    pub fn attached(&mut self, choices: &str) -> Option<()> {
        self.touching()?;
        self.expect(choices)
    }

    /// As [`Self::expect`], with no space on either side.
    pub fn joint(&mut self, choices: &str) -> Option<()> {
        self.attempt(|cursor| {
            cursor.attached(choices)?;
            cursor.touching().map(|_| ())
        })
    }

    pub fn sees(mut self, choices: &str) -> bool {
        self.eat(choices)
    }

    /// The meaning of the longest match in a table whose rows are `("synonym|synonym", meaning)`.
    pub fn one_of<T: Copy>(&mut self, table: &[(&str, T)]) -> Option<T> {
        let first = self.peek()?.text.as_str();
        let mut best = None;
        let mut longest = 0;
        // Nearly every row fails, and this finds that out much faster than splitting it does.
        for &(choices, meaning) in table.iter().filter(|(choices, _)| choices.contains(first)) {
            for choice in choices
                .split('|')
                .filter(|choice| choice.starts_with(first))
            {
                let length = self.length_of(choice).unwrap_or(0);
                if length > longest {
                    longest = length;
                    best = Some(meaning);
                }
            }
        }
        self.taken += longest;
        best
    }

    /// How many of the next tokens spell some words. A hyphen may stand for a space.
    fn length_of(&self, words: &str) -> Option<usize> {
        let mut rest = words;
        for (index, token) in self.tokens[self.taken..].iter().enumerate() {
            match rest.strip_prefix(' ') {
                Some(_) if token.text == "-" => continue,
                Some(next_word) => rest = next_word,
                None if index > 0 && token.follows_space => return None,
                None => {}
            }
            rest = rest.strip_prefix(&token.text)?;
            if rest.is_empty() {
                return Some(index + 1);
            }
        }
        None
    }

    /// Runs a rule, and stays where it was if that fails.
    pub fn attempt<T>(&mut self, rule: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut trial = *self;
        let value = rule(&mut trial)?;
        *self = trial;
        Some(value)
    }

    /// Runs the rule that gets furthest; of equals, the first.
    pub fn longest<T>(&mut self, rules: &[Rule<T>]) -> Option<T> {
        let start = *self;
        let mut best = None;
        for rule in rules {
            let mut trial = start;
            if let Some(value) = rule(&mut trial)
                && trial.taken > self.taken
            {
                *self = trial;
                best = Some(value);
            }
        }
        best
    }

    /// One item or more, with or without "and" or the like between them.
    pub fn list<T>(&mut self, item: Rule<T>) -> Option<Vec<T>> {
        let mut items = vec![item(self)?];
        let another = |cursor: &mut Self| {
            cursor.eat(", and|,|and|&|+|/|・|と|および|及び");
            item(cursor)
        };
        while let Some(next) = self.attempt(another) {
            items.push(next);
        }
        Some(items)
    }
}
