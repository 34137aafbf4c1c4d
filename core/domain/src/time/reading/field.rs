//! Reads a text of which all is meant as a date, a repeat or a period.

use chrono::NaiveDate;

use super::fault::Fault;
use super::parsing::{parse, parse_all};
use super::reader::{DateReader, PhraseReader};
use super::recurrence::Recurrence;
use crate::error::Result;
use crate::lang::Lang;
use crate::strings::{clip, normalize};
use crate::time::grammar::{self, Day, Phrase, Reach, Setting};
use crate::time::{End, Length, Period, Repeat, Rule, Slot, When};

/// How closely some words fix a day.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Grain {
    Time,
    /// A week or a month.
    Rough,
    Day,
    Repeat,
}

/// Whether it gives only an end, as `by friday` and `金曜まで` do.
fn is_a_limit(text: &str) -> bool {
    let words = normalize(text);
    let is_marked =
        words.starts_with("by ") || words.starts_with("before ") || words.contains("まで");
    is_marked && parse_all(text, Setting::DateField, grammar::range).is_none()
}

impl PhraseReader<'_> {
    /// `present` is the date being changed. A shift of an empty one gives `None`.
    pub fn read(&self, text: &str, present: Option<When>) -> Result<Option<When>> {
        self.read_or_fault(text, present)
            .map_err(|fault| fault.about(text))
    }

    /// As [`Self::read`], where it may be a range. `present` is then its beginning.
    pub fn read_slot(&self, text: &str, present: Option<When>) -> Result<Option<Slot>> {
        self.slot_or_fault(text, present)
            .map_err(|fault| fault.about(text))
    }

    fn read_or_fault(&self, text: &str, present: Option<When>) -> Result<Option<When>, Fault> {
        match self.slot_or_fault(text, present)? {
            Some(slot) if slot.length != Length::Unsaid => Err(Fault::IsARange),
            slot => Ok(slot.map(|slot| slot.begin)),
        }
    }

    fn slot_or_fault(&self, text: &str, present: Option<When>) -> Result<Option<Slot>, Fault> {
        let is_whole = parse_all(text, Setting::DateField, grammar::phrase).is_some();
        if !is_whole && let Some(days) = parse_all(text, Setting::DateField, grammar::range) {
            return self.slot_of_days(&days).map(Some);
        }
        let parsed = parse(text, Setting::DateField, grammar::phrase);
        let (phrase, remark) = parsed.ok_or(Fault::NotUnderstood)?;
        let is_bracketed = remark.starts_with(['(', '（']);
        if !remark.is_empty() && !is_bracketed {
            return Err(Fault::NotUnderstood);
        }
        let has_nothing_to_change = match phrase.day {
            Some(Day::Shift(_)) => present.is_none(),
            None => phrase.is_all_day && present.is_none() && self.day_at_hand.is_none(),
            Some(_) => false,
        };
        if has_nothing_to_change {
            return Ok(None);
        }
        let slot = self.slot(&phrase, present)?;
        if is_bracketed && !self.names_its_holiday(remark, slot.begin) {
            return Err(Fault::NotUnderstood);
        }
        Ok(Some(slot))
    }

    /// Replies put that after a date, and a model sends it back.
    fn names_its_holiday(&self, remark: &str, when: When) -> bool {
        let own_names =
            [Lang::En, Lang::Ja].map(|lang| self.dates.calendar.holiday(when.date, lang));
        let mut names = own_names
            .into_iter()
            .flatten()
            .chain(["holiday", "休日", "祝"]);
        let remark = normalize(remark);
        names.any(|name| remark == normalize(&format!("({name})")))
    }

    /// A date that depends on no other, or `None`.
    pub fn absolute(&self, text: &str) -> Option<When> {
        self.read_or_fault(text, None).ok()?
    }

    /// Whether only the order of day and month keeps this from being read.
    pub fn is_ambiguous(&self, text: &str) -> bool {
        self.read_or_fault(text, None) == Err(Fault::UnclearOrder)
    }

    pub(crate) fn grain(text: &str) -> Option<Grain> {
        let (phrase, _) = parse(text, Setting::DateField, grammar::phrase)?;
        Some(match phrase.day {
            _ if phrase.repeat.is_some() => Grain::Repeat,
            Some(day) if day.is_rough() => Grain::Rough,
            Some(_) => Grain::Day,
            None => Grain::Time,
        })
    }

    /// The date in words that give only an end: `until 4pm`, `24日まで`.
    pub(crate) fn end_in(text: &str) -> Option<String> {
        let words = normalize(text);
        let after_a_word = ["until ", "till ", "through "]
            .iter()
            .find_map(|word| words.strip_prefix(word));
        let date = after_a_word.or(words.strip_suffix("まで"))?;
        let phrase = parse_all(date, Setting::DateField, grammar::phrase)?;
        (!phrase.has_end() && phrase.repeat.is_none()).then(|| date.to_owned())
    }

    /// Whether some words can only be a repeat. `monday` may be a date.
    pub fn is_repeat(text: &str) -> bool {
        Self::grain(text) == Some(Grain::Repeat)
    }

    /// A repeat, perhaps with its time, its first day and its end.
    pub fn read_repeat(&self, text: &str) -> Result<Recurrence> {
        self.amend_repeat(text, None)
    }

    /// Words that name no rule, such as `until March 31`, amend the present one.
    pub(crate) fn amend_repeat(&self, text: &str, present: Option<Repeat>) -> Result<Recurrence> {
        let mut phrase = parse_all(text, Setting::RepeatField, grammar::phrase).unwrap_or_default();
        if phrase != Phrase::default() {
            phrase.repeat = phrase.repeat.or(present);
        }
        self.recurrence(&phrase).map_err(|fault| fault.about(text))
    }

    /// One day, and not a week or a month.
    pub(crate) fn day(&self, text: &str) -> Result<NaiveDate> {
        match self.period(text)? {
            Period { first, last } if first == last => Ok(first),
            _ => Err(Fault::IsARange.about(text)),
        }
    }

    /// A time, or the first day of a period.
    pub(crate) fn start_of(&self, text: &str) -> Result<When> {
        match self.absolute(text) {
            Some(when) if when.time.is_some() => Ok(when),
            _ => Ok(self.period(text)?.first.into()),
        }
    }

    /// A named period, a range, or one date.
    pub fn period(&self, text: &str) -> Result<Period> {
        let words = clip(text, 120).replace('_', " ");
        let days = match parse_all(&words, Setting::DateField, grammar::period) {
            Some(range) => self.days_of(&range),
            None => match self.read_or_fault(text, None) {
                Ok(when) => when
                    .map(|when| Period::day(when.date))
                    .ok_or(Fault::NotUnderstood),
                Err(fault) => Err(fault),
            },
        };
        let mut days = days.map_err(|fault| match fault {
            Fault::NotUnderstood => Fault::NoSuchPeriod.about(text),
            _ => fault.about(text),
        })?;
        if is_a_limit(&words) && !self.dates.looks_back {
            days.first = days.first.min(self.dates.today);
        }
        Ok(days)
    }
}

impl DateReader<'_> {
    /// `present` is the date being changed. A shift of an empty one gives `None`.
    pub fn read(&self, text: &str, present: Option<When>) -> Result<Option<When>> {
        PhraseReader::from(*self).read(text, present)
    }

    /// A date that depends on no other, or `None`.
    pub fn absolute(&self, text: &str) -> Option<When> {
        PhraseReader::from(*self).absolute(text)
    }

    /// Whether only the order of day and month keeps this from being read.
    pub fn is_ambiguous(&self, text: &str) -> bool {
        PhraseReader::from(*self).is_ambiguous(text)
    }

    /// A named period, `A..B`, or one date.
    pub fn period(&self, text: &str) -> Result<Period> {
        PhraseReader::from(*self).period(text)
    }
}

impl Repeat {
    /// A repeat with no time and no first day.
    pub fn parse(text: &str) -> Result<Self> {
        let phrase = parse_all(text, Setting::RepeatField, grammar::phrase);
        match phrase {
            Some(Phrase {
                repeat: Some(repeat),
                day: None,
                clock: None,
                part: None,
                is_all_day: false,
                reach,
                ..
            }) => match reach.as_ref().map(fixed_end) {
                Some(None) => Err(Fault::NoSuchRepeat.about(text)),
                end => Ok(repeat.ending(end.flatten())),
            },
            _ => Err(Fault::NoSuchRepeat.about(text)),
        }
    }
}

/// An end that needs no calendar to be read.
fn fixed_end(reach: &Reach) -> Option<End> {
    match reach {
        Reach::Times(times) => Some(End::Times(*times)),
        Reach::To(last) => last.day.as_ref()?.in_full().map(End::Until),
        Reach::For(_) | Reach::During(_) => None,
    }
}

impl Rule {
    /// It refuses what a `Rule` can't hold: a time, an end, or several days of a month.
    pub fn parse(text: &str) -> Result<Self> {
        let repeat = Repeat::parse(text)?;
        if repeat != repeat.rule.into() {
            return Err(Fault::NoSuchRepeat.about(text));
        }
        Ok(repeat.rule)
    }
}
