//! Goes through a line once, and judges each place where the grammar can read something.

use std::ops::Range;

use super::place::{Place, Verdict};
use super::{english, japanese};
use crate::time::grammar::{self, Cursor, Kind, Lead, Phrase, Reach, Setting, Token, tokens};

/// These make a list, a choice or a range of two dates, of which neither is the task's.
const BETWEEN_DATES: &str =
    "-|~|..|/|,|&|or|and|to|through|thru|until|till|と|か|や|・|から|または";

const BOUNDS: &str = "until|till|ending|except|excluding|but not|以外|除く|除き";
/// In `Move the call from 2pm to 3pm`, the two times are no range.
const MOVES: &str = "move|moved|reschedule|change|changed|push|postpone|shift|switch|swap|変更|移動|ずら|延期|振替|振り替え";
/// These also name things, as in `Night shift tue 10pm-6am`.
const ALSO_NOUNS: &str = "move|change|push|shift|switch|swap";
const DAYS_IN_A_ROW: &str = "月火|火水|水木|木金|金土|土日";

/// A phrase that stands where a date does.
pub struct Candidate {
    pub phrase: Phrase,
    /// In bytes, with its lead and its particle.
    pub span: Range<usize>,
    /// Whether its words say that it is a deadline.
    pub is_deadline: bool,
    /// Whether it ends in まで, which beside a repeat is where that ends.
    pub is_until: bool,
    /// Whether it describes the noun after it, as in `11/15の会議`.
    pub dates_a_noun: bool,
}

impl Candidate {
    /// For a line with a repeat in it: `毎週水曜 ヨガ 3月31日まで`.
    pub fn turn_into_an_end(&mut self) {
        if self.is_until
            && self.phrase.day.is_some()
            && self.phrase.repeat.is_none()
            && !self.phrase.has_time()
        {
            let last = std::mem::take(&mut self.phrase);
            self.phrase.reach = Some(Reach::To(Box::new(last)));
        }
    }
}

#[derive(Default)]
pub struct Search {
    pub candidates: Vec<Candidate>,
    /// Whether the line speaks of a day that is no candidate.
    pub mentions_a_day: bool,
    pub mentions_a_repeat: bool,
    opening_day: Option<Candidate>,
    speaks_of_moving: bool,
    /// Whether it has a word such as "until" or "except".
    pub names_a_bound: bool,
}

fn is_a_verb_of_moving(tokens: &[Token], at: usize) -> bool {
    let says_where_to = || tokens[at..].iter().any(|token| token.is("to"));
    let is_a_noun = at > 0 && tokens[at].is(ALSO_NOUNS) && !says_where_to();
    !is_a_noun && Cursor::new(&tokens[at..], Setting::Sentence).sees(MOVES)
}

pub fn search(line: &str) -> Search {
    let tokens: Vec<Token> = tokens(line).collect();

    let mut search = Search {
        speaks_of_moving: (0..tokens.len()).any(|at| is_a_verb_of_moving(&tokens, at)),
        ..Search::default()
    };
    let mut at = 0;
    while at < tokens.len() {
        at += search.look_at(line, &tokens, at).max(1);
    }
    let is_time_alone =
        |found: &Candidate| found.phrase.day.is_none() && found.phrase.repeat.is_none();
    if let Some(day) = search.opening_day.take() {
        search.mentions_a_day = true;
        if matches!(&search.candidates[..], [only] if is_time_alone(only)) {
            search.candidates.insert(0, day);
        }
    }
    search
}

impl Search {
    /// Says how many tokens it has dealt with.
    fn look_at(&mut self, line: &str, tokens: &[Token], at: usize) -> usize {
        if !can_start(tokens, at) {
            return 0;
        }
        let (before, ahead) = tokens.split_at(at);
        let mut cursor = Cursor::new(ahead, Setting::Sentence);
        self.mentions_a_day |= cursor.sees(DAYS_IN_A_ROW);
        self.names_a_bound |= cursor.sees(BOUNDS);
        let lead = grammar::lead(&mut cursor);
        let start = cursor.taken();
        let mut mention = None;
        for (phrase, end) in grammar::phrases(cursor).into_iter().rev() {
            // `Trip from jan 20 to jan 22`, but not `Add up the sales from jan 20 to jan 22`.
            let is_its_subject = phrase.reach.is_some() && ahead[0].is("from") && before.len() > 2;
            if (self.speaks_of_moving || is_its_subject)
                && phrase.has_end()
                && phrase.repeat.is_none()
            {
                continue;
            }
            let (words, after) = ahead[start..].split_at(end.taken() - start);
            let place = Place {
                line,
                before,
                lead,
                words,
                after,
                phrase: &phrase,
            };
            let verdict = if place.is_japanese() {
                japanese::verdict(&place)
            } else {
                english::verdict(&place)
            };
            if let Some(both) = with_more_dates(&phrase, end) {
                // `明日14時から15時` still has its day.
                if phrase.day.is_some() && phrase.clock.is_some() && is_before_a_time(end) {
                    continue;
                }
                self.mentions_a_day |= verdict != Verdict::Words && phrase.day.is_some();
                return both.taken();
            }
            match verdict {
                // Part of a mention is no date.
                _ if mention.is_some() => {}
                Verdict::Date { particle } => {
                    let taken = &ahead[..end.taken() + particle];
                    self.candidates.push(candidate(taken, lead, phrase));
                    return taken.len();
                }
                Verdict::DateIfTimed => {
                    self.opening_day = Some(candidate(&ahead[..end.taken()], lead, phrase));
                    return end.taken();
                }
                Verdict::Mention => mention = Some((phrase, end.taken())),
                Verdict::Words => {}
            }
        }
        match mention {
            // Without its lead, it may yet be a date: `Turn the heating on at 6pm`.
            Some((phrase, taken)) if lead.is_none() => {
                self.mentions_a_day |= phrase.day.is_some();
                self.mentions_a_repeat |= phrase.repeat.is_some() && ahead[0].is("every|each");
                taken
            }
            _ => 0,
        }
    }
}

fn candidate(tokens: &[Token], lead: Option<Lead>, phrase: Phrase) -> Candidate {
    let last = &tokens[tokens.len() - 1];
    let says_until = !phrase.has_end()
        && tokens
            .windows(2)
            .any(|pair| pair[0].is("ま") && pair[1].is("で"));
    Candidate {
        phrase,
        span: tokens[0].span.start..last.span.end,
        is_deadline: matches!(lead, Some(Lead::Due | Lead::By)) || says_until,
        is_until: says_until && last.is("で"),
        dates_a_noun: last.is("の") && !says_until,
    }
}

/// Never inside a word, a number, an address or a code.
fn can_start(tokens: &[Token], at: usize) -> bool {
    let token = &tokens[at];
    let Some(previous) = tokens[..at].last().filter(|_| !token.follows_space) else {
        return true;
    };
    match previous.kind {
        Kind::Sign => previous.is(",|(|[|【") || token.kind.is_japanese() && !previous.is("-|~|/"),
        Kind::Digits | Kind::Word => token.kind.is_japanese() && previous.kind == Kind::Word,
        Kind::KanjiNumber => false,
        Kind::Kanji | Kind::Hiragana | Kind::Katakana => true,
    }
}

/// The end of further dates or times that are joined to this one: `mon, wed`, `14時から15時`.
fn with_more_dates<'a>(first: &Phrase, mut cursor: Cursor<'a>) -> Option<Cursor<'a>> {
    cursor.attempt(|cursor| another_date(first, cursor))?;
    while cursor
        .attempt(|cursor| another_date(first, cursor))
        .is_some()
    {}
    Some(cursor)
}

fn another_date(first: &Phrase, cursor: &mut Cursor) -> Option<()> {
    let is_range = cursor.sees("-|~|..");
    let is_joined = cursor.eat(BETWEEN_DATES);
    if let Some(second) = cursor.attempt(grammar::phrase) {
        let weekday = |phrase: &Phrase| phrase.day.as_ref()?.weekday();
        let is_list = is_joined || weekday(first).is_some() && weekday(&second).is_some();
        let is_alike = first.and(&second).is_none() || first.day.is_some() && second.day.is_some();
        return (is_list && is_alike).then_some(());
    }
    // `jan 20-22` and `March 3 and 5`, but not `March 3, 5 tickets`.
    let is_attached = is_range && cursor.touching().is_some();
    let number = cursor.number().filter(|_| is_joined)?;
    let counts_something = cursor
        .touching()
        .is_some_and(|next| next.kind != Kind::Sign)
        || cursor.peek().is_some_and(|next| next.kind == Kind::Word);
    (is_attached || number <= 31 && !counts_something).then_some(())
}

fn is_before_a_time(mut cursor: Cursor) -> bool {
    cursor.eat(BETWEEN_DATES);
    grammar::phrase(&mut cursor).is_some_and(|second| second.day.is_none())
}

/// Whether a word such as `@7pm` is a time and nothing more.
pub fn is_clock_time(word: &str) -> bool {
    let tokens: Vec<Token> = tokens(word).take(Cursor::REACH).collect();
    let mut cursor = Cursor::new(&tokens, Setting::Sentence);
    grammar::phrase(&mut cursor).is_some_and(|phrase| phrase.clock.is_some())
        && cursor.peek().is_none()
}

/// The first range of days in a line.
pub fn range_in(line: &str) -> Option<(grammar::Range, Range<usize>)> {
    let tokens: Vec<Token> = tokens(line).collect();
    (0..tokens.len())
        .filter(|&at| can_start(&tokens, at))
        .find_map(|at| {
            let mut cursor = Cursor::new(&tokens[at..], Setting::Sentence);
            cursor.eat("on");
            let range = grammar::range(&mut cursor)?;
            cursor.eat("まで|までは|は|の|に");
            let last = &tokens[at + cursor.taken() - 1];
            Some((range, tokens[at].span.start..last.span.end))
        })
}
