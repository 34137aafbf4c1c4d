//! How surely some words are a date, whatever stands around them.

use chrono::Weekday;

use super::place::Place;
use crate::time::MonthDay;
use crate::time::grammar::{ClockTime, Day, Half, Kind, Month, Part, Which, Year};

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Firmness {
    /// `now`, `morning`, 夜.
    Never,
    /// More often something else, unless a word introduces it: `sun`, `3/16`, `the 15th`, 15日.
    Weak,
    /// As often part of a name or a compound: `friday`, `weekly`, `12:30`, 月末, 日曜.
    Fair,
    /// `tomorrow`, `jan 15`, `3pm`, `every monday`, 毎朝.
    Firm,
}

impl Place<'_> {
    pub fn firmness(&self) -> Firmness {
        let phrase = self.phrase;
        // In `Movie night friday`, the night belongs to the movie.
        let begins_with_a_noun = self.begins_with(
            "morning|afternoon|evening|night|lunchtime|all day|no time|the morning|the afternoon|the evening|the night",
        );
        // 金 or 月 alone is a weekday only before an hour.
        let is_one_kanji = matches!(phrase.day, Some(Day::Weekday(Which::Unsaid, _)))
            && self.begins_with("月|火|水|木|金|土|日")
            && !self.has_word("曜");
        let is_apart = self.before.is_empty() || self.words[0].follows_space;
        if begins_with_a_noun || is_one_kanji && !(is_apart && phrase.clock.is_some()) {
            return Firmness::Never;
        }
        let is_timed = phrase.has_time();
        match (&phrase.day, phrase.clock, phrase.part) {
            _ if phrase.repeat.is_some() => self.of_repeat(),
            (Some(Day::Weekday(..) | Day::Weekend(_)), None, Some(_))
                if !self.begins_with("this") =>
            {
                Firmness::Fair
            }
            (Some(_), _, _) if is_timed || phrase.weekday.is_some() => Firmness::Firm,
            (Some(day), _, _) => self.of_day(day),
            (None, Some(clock), None) => self.of_clock(clock),
            (None, Some(_), Some(_)) => Firmness::Firm,
            (None, None, Some(part)) => self.of_part(part),
            (None, None, None) => Firmness::Never,
        }
    }

    fn of_repeat(&self) -> Firmness {
        if self.phrase.clock.is_some()
            || self.phrase.day.is_some()
            || self.has_word("every|each|毎|隔|完")
        {
            Firmness::Firm
        } else if self.begins_with("annual|semiannual|everyday|business days|workdays|週1|週一")
        {
            Firmness::Never
        } else if self.words.len() == 1 && self.words[0].text.ends_with('s') && !self.is("weekdays")
        {
            // `I hate Mondays`.
            Firmness::Weak
        } else {
            Firmness::Fair
        }
    }

    fn of_day(&self, day: &Day) -> Firmness {
        match *day {
            Day::Shift(_) | Day::Printed(..) => Firmness::Never,
            Day::Weekday(..) if self.begins_with("the") => Firmness::Never,
            // `28 Days Later`.
            Day::Later(_) => Firmness::Never,
            Day::FromNow(amount) if amount.count <= 0 => Firmness::Never,
            Day::Near(_) | Day::FromNow(_) | Day::From(..) | Day::InWeek(..) => Firmness::Firm,
            Day::Weekday(Which::Unsaid, weekday) => self.of_weekday(weekday),
            Day::Weekday(..) => Firmness::Firm,
            Day::Weekend(_) if self.begins_with("weekend|the") => Firmness::Weak,
            Day::Weekend(_) if self.begins_with("this|next") => Firmness::Firm,
            Day::Weekend(_) => Firmness::Fair,
            Day::InMonth(Month::Unsaid, Some(MonthDay::Last)) if !self.begins_with("month|the") => {
                Firmness::Fair
            }
            Day::InMonth(Month::Unsaid, _) if self.has_word("初|頭") => Firmness::Fair,
            Day::InMonth(Month::Unsaid, _) | Day::Yearly(..) | Day::QuarterEnd => Firmness::Weak,
            Day::InMonth(Month::Named(..), Some(MonthDay::Day(_))) if !self.has_word("旬") => {
                Firmness::Firm
            }
            Day::InMonth(Month::FromNow(_), _) if !self.has_word("末") => Firmness::Firm,
            Day::InMonth(..) => Firmness::Fair,
            Day::Numbers(first, second, Year::Unsaid) if self.is_an_idiom(first, second) => {
                Firmness::Weak
            }
            Day::Numbers(_, _, Year::Unsaid) => Firmness::Fair,
            Day::Numbers(..) => Firmness::Firm,
        }
    }

    fn of_weekday(&self, weekday: Weekday) -> Firmness {
        let typed = self.typed(&self.words[0]);
        let is_short = self.words[0].kind == Kind::Word && typed.len() == 3;
        let is_acronym = typed.chars().all(char::is_uppercase);
        if is_short && (weekday == Weekday::Sun || is_acronym) {
            Firmness::Weak
        } else {
            Firmness::Fair
        }
    }

    fn of_clock(&self, clock: ClockTime) -> Firmness {
        let is_in_kanji = self.words[0].kind == Kind::KanjiNumber;
        match clock.half {
            _ if self.begins_with("noon|midday|正午") => Firmness::Fair,
            Half::Am | Half::Pm | Half::Stamp => Firmness::Firm,
            _ if self.begins_with("at|@") && self.has_word(":") => Firmness::Firm,
            // `John 3:16`, 一時保育.
            _ if clock.minute % 5 != 0 || is_in_kanji || self.begins_with("around") => {
                Firmness::Weak
            }
            _ => Firmness::Fair,
        }
    }

    fn of_part(&self, part: Part) -> Firmness {
        match part {
            _ if self.is("朝|昼|夕") => Firmness::Never,
            Part::Night => Firmness::Never,
            Part::EndOfDay if !self.begins_with("cob|夕") => Firmness::Fair,
            _ if self.begins_with("in the|at") => Firmness::Fair,
            _ => Firmness::Weak,
        }
    }

    /// A fraction such as `3/16`, full marks, or `24/7`. Japan measures nothing in eighths.
    fn is_an_idiom(&self, first: u32, second: u32) -> bool {
        match (first, second) {
            (1, 2) | (1 | 2, 3) | (1 | 3, 4) | (24, 7) => true,
            _ if self.is_japanese() => false,
            (_, 8 | 16) => first < second && first % 2 == 1,
            other => matches!(other, (9, 11) | (10, 10) | (5, 5)),
        }
    }
}
