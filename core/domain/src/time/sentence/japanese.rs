//! Whether a Japanese reader would take some characters for the task's date.

use super::firmness::Firmness;
use super::japanese_words::{
    ABOUT_THE_DATE, AFTER_A_PART, BEFORE_A_DATE, COUNTERS, EVENTS, NOT_PARTICLES, NOT_SUFFIXES,
    OTHER_PARTICLES, PARTICLES, PREFIXES, SUFFIXES,
};
use super::place::{Place, Verdict, is_punctuation};
use crate::time::grammar::{Cursor, Day, Kind, Token};

pub fn verdict(place: &Place) -> Verdict {
    let firmness = place.firmness();
    let particle = particle(place);
    if firmness == Firmness::Never || is_in_a_word(place, particle) || is_a_rate(place) {
        return Verdict::Words;
    }
    let is_date = !place.rest().sees(ABOUT_THE_DATE)
        && !is_reported(place)
        && can_begin(place, firmness, particle)
        && (particle > 0 || can_end_bare(place, firmness));
    match firmness {
        _ if is_date => Verdict::Date { particle },
        Firmness::Firm => Verdict::Mention,
        Firmness::Fair if place.rest().sees("の|に|を") => Verdict::Mention,
        _ => Verdict::Words,
    }
}

/// `きょうだい`, `今日子` or `明日朝食`.
fn is_in_a_word(place: &Place, particle: usize) -> bool {
    let rest = place.rest();
    let Some((next, last)) = rest.touching().zip(place.words.last()) else {
        return false;
    };
    if rest.sees(SUFFIXES) && !rest.sees(NOT_SUFFIXES) {
        return true;
    }
    // 毎朝 and 今夜 are whole words, whatever follows them.
    let is_whole_word = matches!(place.words, [.., prefix, _] if prefix.is("毎|今"));
    if particle > 0 || rest.sees("の") || is_whole_word {
        return false;
    }
    match last.kind {
        Kind::Kanji if last.is("朝|昼|夜|晩|夕") => makes_a_part_a_noun(place, next),
        Kind::Kanji if last.is("末|初|頭|中") => {
            !place.has_word("今") && next.kind.is_japanese()
        }
        Kind::Hiragana => next.kind == Kind::Hiragana && place.words[0].kind == Kind::Hiragana,
        Kind::Digits | Kind::Word => next.kind != Kind::Sign,
        _ => false,
    }
}

/// `明日朝食` and `明日の朝ごはん`, but not `明日の朝ゴミを出す`.
fn makes_a_part_a_noun(place: &Place, next: &Token) -> bool {
    let is_set_apart = matches!(place.words, [.., particle, _] if particle.is("の"));
    place.rest().sees(AFTER_A_PART) || next.kind == Kind::Kanji && !is_set_apart
}

/// `明日は休みと連絡する`.
fn is_reported(place: &Place) -> bool {
    let mut rest = place.rest();
    if !rest.eat("は") {
        return false;
    }
    while !rest.sees("と連絡|と伝え|と言|と返|か確認|か聞") {
        if rest.take(|_| Some(())).is_none() {
            return false;
        }
    }
    true
}

/// `1日に3回`.
fn is_a_rate(place: &Place) -> bool {
    let mut rest = place.rest();
    let is_a_day_alone =
        place.phrase.repeat.is_none() && !place.phrase.has_time() && !place.has_word("月|/");
    is_a_day_alone && rest.eat("に") && rest.number().is_some() && rest.sees(COUNTERS)
}

/// How many tokens after the date are its own particle.
fn particle(place: &Place) -> usize {
    let mut rest = place.rest();
    // `平日に銀行へ` is one visit.
    if rest.sees(NOT_PARTICLES) || place.is("平日") {
        return 0;
    }
    if rest.eat("の") {
        return usize::from(dates_a_noun(place, rest));
    }
    // `朝一で`, `2月いっぱいで`, and the `〜` of a time with no end.
    let takes_de = matches!(place.words, [.., last] if last.is("一|チ|い"));
    let has_particle = rest.eat(PARTICLES) || takes_de && rest.eat("で");
    if !has_particle && place.phrase.clock.is_some() {
        rest.eat("~");
    }
    rest.taken()
}

/// `1月5日の会議`, but not `来月のシフト` or `明日のジョー`.
fn dates_a_noun(place: &Place, mut noun: Cursor) -> bool {
    let is_rough = place.phrase.day.as_ref().is_some_and(Day::is_rough);
    if is_rough || place.has_word("末|初|旬") || place.is("今月|今朝") {
        return false;
    }
    let is_in_noun =
        |token: &Token| !matches!(token.kind, Kind::Hiragana | Kind::Sign) || token.is("お");
    while !noun.sees(EVENTS) {
        if noun.take(|token| is_in_noun(token).then_some(())).is_none() {
            return false;
        }
    }
    true
}

fn can_begin(place: &Place, firmness: Firmness, particle: usize) -> bool {
    let first = &place.words[0];
    let Some(previous) = place.before.last() else {
        return true;
    };
    if place.lead.is_some() || first.follows_space || is_punctuation(previous) {
        return true;
    }
    // `べんきょう` holds no きょう.
    if first.kind == Kind::Hiragana {
        return false;
    }
    if previous.is(BEFORE_A_DATE) {
        return firmness == Firmness::Firm || particle > 0;
    }
    // `レポート提出1/15まで`, with no space before the date.
    let ends_line = place.after[particle..].iter().all(is_punctuation);
    let follows_a_noun =
        !matches!(previous.kind, Kind::Hiragana | Kind::Digits) && !previous.is(PREFIXES);
    let has_digits = place.words.iter().any(|word| word.kind == Kind::Digits);
    ends_line
        && follows_a_noun
        && (particle > 0
            || firmness == Firmness::Firm && has_digits
            || place.is("今日|明日|明後日"))
}

/// Whether it is a date with no particle after it.
fn can_end_bare(place: &Place, firmness: Firmness) -> bool {
    let rest = place.rest();
    let Some(next) = rest.touching().filter(|next| next.kind != Kind::Sign) else {
        return stands_alone(place, firmness);
    };
    if rest.sees(OTHER_PARTICLES) && !rest.sees(NOT_PARTICLES) || place.is("今週|今月|平日") {
        return false;
    }
    // 日曜 begins many compounds, and 日曜日 hardly any.
    let is_a_whole_word = match place.words {
        [.., yo, bi] if yo.is("曜") && bi.is("日") => true,
        [.., no, _] if no.is("の") => true,
        [hour, ..] if place.phrase.clock.is_some() => {
            hour.kind == Kind::Digits && next.kind != Kind::Digits
        }
        _ => place.phrase.repeat.is_some(),
    };
    firmness == Firmness::Firm || firmness == Firmness::Fair && is_a_whole_word
}

/// Between spaces or signs.
fn stands_alone(place: &Place, firmness: Firmness) -> bool {
    let rest = place.rest();
    if rest.touching().is_some_and(|next| next.is("%|/|-|~|.|+")) && !place.ends_line() {
        return false;
    }
    let is_before_number = rest.peek().is_some_and(|next| next.kind == Kind::Digits);
    firmness > Firmness::Weak || place.lead.is_some() || place.starts_line() && !is_before_number
}
