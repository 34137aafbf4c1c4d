//! How far to move several dates alike.

use super::fault::Fault;
use super::parsing::parse_all;
use super::reader::PhraseReader;
use crate::error::Result;
use crate::time::When;
use crate::time::grammar::{self, Amount, Day, Phrase, Setting, Unit};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Offset(pub(super) Amount);

impl Offset {
    pub fn days(days: i64) -> Self {
        Self(Amount::new(days, Unit::Day))
    }

    /// `+1w`, `2 days earlier`, `1週間延期`. With no direction it is later.
    pub fn parse(text: &str) -> Result<Self> {
        let amount = parse_all(text, Setting::DateField, grammar::amount).or_else(|| {
            match parse_all(text, Setting::DateField, grammar::phrase)? {
                said if said.has_time() || said.has_end() => None,
                Phrase {
                    day: Some(Day::Shift(amount) | Day::Later(amount)),
                    ..
                } => Some(amount),
                // `1週間後` and `2日前`.
                Phrase {
                    day: Some(Day::FromNow(amount)),
                    ..
                } => Some(amount),
                _ => None,
            }
        });
        amount
            .map(Self)
            .ok_or_else(|| Fault::NoSuchShift.about(text))
    }
}

impl PhraseReader<'_> {
    /// Hours leave a date without a time where it is.
    pub(crate) fn offset(&self, when: When, Offset(amount): Offset) -> Result<When> {
        let moved = match amount.unit {
            Unit::Minute if when.time.is_some() => when.plus_minutes(amount.count),
            _ => when.on(self.add(when.date, amount)),
        };
        if !moved.is_in_range() {
            return Err(Fault::NoSuchDate.about(&moved.to_string()));
        }
        Ok(moved)
    }
}
