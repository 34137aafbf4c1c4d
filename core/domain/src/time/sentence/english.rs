//! Whether an English reader would take some words for the task's date.

use super::english_words::{
    AFTER_A_DATE, BEFORE_A_NAMED_DAY, BEFORE_A_NOUN, BEFORE_A_NUMBER, BEFORE_A_WEEKDAY,
    BEGIN_A_CLAUSE, NEED_AN_OBJECT, TAKE_BY, TAKE_ON, VERBS,
};
use super::firmness::Firmness;
use super::place::{Place, Verdict, is_punctuation};
use crate::time::grammar::{Cursor, Day, Kind, Lead, Setting, Token, is_proper_noun};

pub fn verdict(place: &Place) -> Verdict {
    let firmness = place.firmness();
    if firmness == Firmness::Never || !stands_apart(place) || is_in_a_name(place) {
        return Verdict::Words;
    }
    // In `Phase 1 jan 20`, the month goes with the number after it.
    let ends_in_a_month =
        place.words.last().is_some_and(is_proper_noun) && place.words[0].kind == Kind::Digits;
    if ends_in_a_month && place.rest().number().is_some() {
        return Verdict::Words;
    }
    if is_date(place, firmness) && !is_in_a_clause(place) {
        Verdict::Date { particle: 0 }
    } else if may_open_the_line(place) {
        Verdict::DateIfTimed
    } else if firmness >= Firmness::Fair {
        Verdict::Mention
    } else {
        Verdict::Words
    }
}

/// `Tell Sam I'm out next friday`, `What went well this week?`.
fn is_in_a_clause(place: &Place) -> bool {
    const LONGEST_CLAUSE: usize = 6;
    let nearby = place.before.len().saturating_sub(LONGEST_CLAUSE)..place.before.len();
    let begins_one =
        |at: usize| Cursor::new(&place.before[at..], Setting::Sentence).sees(BEGIN_A_CLAUSE);
    let is_a_deadline = matches!(place.lead, Some(Lead::Due | Lead::By));
    place.rest().sees("?")
        || !is_a_deadline && place.phrase.repeat.is_none() && nearby.into_iter().any(begins_one)
}

fn is_date(place: &Place, firmness: Firmness) -> bool {
    let is_closed = is_closed(place);
    if let Some(lead) = place.lead {
        let has_exact_time = firmness == Firmness::Firm && place.phrase.clock.is_some();
        return fits(place, lead, firmness) && (is_closed || has_exact_time || place.starts_line());
    }
    if firmness == Firmness::Weak {
        return false;
    }
    if place.begins_with("at|@|in|within") && !place.starts_line() {
        return is_closed || firmness == Firmness::Firm && place.phrase.clock.is_some();
    }
    if place.starts_line() {
        return opens_the_line(place, firmness);
    }
    !is_spoken_of(place) && (place.ends_line() || is_closed && is_plain_mid_sentence(place))
}

/// Not `Mix 1:10 with water`, `the chair that Sam sat on` or `Read Tomorrow, and Tomorrow`.
fn is_plain_mid_sentence(place: &Place) -> bool {
    let is_spelled_out =
        |word: &Token| word.kind == Kind::Word && (word.text.len() > 3 || place.words.len() > 1);
    place.words.iter().any(is_spelled_out) && odd_capitals(place) == 0
}

/// Whether the date is of a kind that this word introduces.
fn fits(place: &Place, lead: Lead, firmness: Firmness) -> bool {
    let day = place.phrase.day.as_ref();
    let is_exact =
        day.is_none_or(|day| !day.is_rough()) && !place.begins_with("this week|this month");
    let previous = place.before.last();
    match lead {
        Lead::Due => !previous.is_some_and(|word| word.is("the|past|a")),
        Lead::By => !previous.is_some_and(|word| word.is(TAKE_BY)),
        Lead::On if previous.is_some_and(|word| word.is(TAKE_ON)) => false,
        Lead::On => {
            let is_on_a_day = day.is_some_and(|day| !matches!(day, Day::Near(_) | Day::FromNow(_)));
            let is_on_the_weekend = place.begins_with("the weekend");
            let begins_with_time = place.begins_with("at|@|in");
            !begins_with_time
                && (is_on_a_day && is_exact || is_on_the_weekend || place.phrase.repeat.is_some())
        }
        // What is booked for a day is booked before it.
        Lead::For
            if place
                .before
                .first()
                .is_some_and(|verb| verb.is("book|reserve")) =>
        {
            false
        }
        // `Slides for tomorrow`, but not `Budget for next month` or `Pack for 3 days`.
        Lead::For => {
            firmness >= Firmness::Fair
                && is_exact
                && place.phrase.repeat.is_none()
                && place.ends_line()
        }
        Lead::Over => matches!(day, Some(Day::Weekend(_))),
    }
}

/// `Friday dentist`, but not `Friday Night Lights`.
fn may_open_the_line(place: &Place) -> bool {
    let is_weekday = matches!(place.phrase.day, Some(Day::Weekday(..)));
    let is_before_a_name = place
        .after
        .first()
        .is_some_and(|next| is_title_case(place, next));
    is_weekday && place.lead.is_none() && place.starts_line() && !is_before_a_name
}

fn opens_the_line(place: &Place, firmness: Firmness) -> bool {
    let Some(next) = place.after.first() else {
        return true;
    };
    if is_punctuation(next) || next.is(VERBS) {
        return true;
    }
    let is_one_word = place.words.len() == 1;
    match firmness {
        // `Tomorrow Never Dies`, `Next Generation`.
        Firmness::Firm if is_one_word && is_title_case(place, next) => false,
        Firmness::Firm => !next.is("is|was|never|edition|issue"),
        // `12:30 lunch` and `1/25 dentist`, but not `Sunday roast`.
        _ => place.words[0].kind == Kind::Digits,
    }
}

/// Whether nothing follows that the date could describe, as in `the Friday meeting`.
fn is_closed(place: &Place) -> bool {
    let mut rest = place.rest();
    let Some(next) = rest.peek() else {
        return true;
    };
    let is_before_hours = rest.number().is_some() && rest.sees("-|:|am|pm");
    is_punctuation(next) || next.is(AFTER_A_DATE) || next.kind.is_japanese() || is_before_hours
}

fn is_spoken_of(place: &Place) -> bool {
    let mut words_before = place.before.iter().rev().filter(|token| !token.is("."));
    let Some(previous) = words_before.next() else {
        return false;
    };
    let is_whole_title = words_before.next().is_none();
    let counts_something = place.words[0].kind == Kind::Digits && previous.is(BEFORE_A_NUMBER);
    let is_exact =
        place.phrase.repeat.is_some() || place.words.iter().any(|word| word.kind == Kind::Digits);
    let is_the_verbs = previous.is("on") && place.before[0].is(TAKE_ON);
    let is_weekday = matches!(place.phrase.day, Some(Day::Weekday(..))) && !is_exact;
    previous.is(BEFORE_A_NOUN) && !is_the_verbs
        || is_weekday && !is_whole_title && previous.is(BEFORE_A_WEEKDAY)
        || counts_something
        || is_whole_title && previous.is(NEED_AN_OBJECT) && !is_exact
}

/// Not `today's`, `Friday-night` or `example.com/jan-5`.
fn stands_apart(place: &Place) -> bool {
    let Some(next) = place.after.first().filter(|next| !next.follows_space) else {
        return true;
    };
    let is_before_space = place
        .after
        .get(1)
        .is_none_or(|after| after.follows_space || after.kind == Kind::Sign);
    next.kind.is_japanese() || next.is(",|)") || next.is(".|:|;|!|?") && is_before_space
}

/// `Black Friday`, `Psychology Today`, `Around the World in 80 Days`, `John 3:15`.
fn is_in_a_name(place: &Place) -> bool {
    let Some((previous, earlier)) = place.before.split_last() else {
        return false;
    };
    let begins_with_weekday =
        is_proper_noun(&place.words[0]) && place.words[0].text.ends_with("day");
    if begins_with_weekday && place.lead.is_none() && previous.is(BEFORE_A_NAMED_DAY) {
        return true;
    }
    // The first word of a line has its capital anyway.
    let follows_a_capital =
        !earlier.is_empty() && place.typed(previous).starts_with(char::is_uppercase);
    let is_verse = place.lead.is_none()
        && place.words.len() == 3
        && place.words[1].is(":")
        && place.before[0].is("read|study|memorize");
    match odd_capitals(place) {
        _ if matches!(place.phrase.day, Some(Day::Yearly(..))) => false,
        0 => is_verse && follows_a_capital,
        1 => follows_a_capital,
        _ => true,
    }
}

/// How many words have a capital that a date wouldn't.
fn odd_capitals(place: &Place) -> usize {
    let is_odd = |word: &&Token| is_title_case(place, word) && !is_proper_noun(word);
    place.words.iter().filter(is_odd).count()
}

fn is_title_case(place: &Place, word: &Token) -> bool {
    let typed = place.typed(word);
    typed.starts_with(char::is_uppercase) && typed.contains(char::is_lowercase)
}
