//! Reads a task typed as one line: `Pay rent every month #Home p1 @bills`, `明日15時に歯医者`.

use std::mem::discriminant;

use super::Book;
use crate::field::Priority;
use crate::limits;
use crate::strings::{narrow, normalize, tag_name};
use crate::time::{Rule, When};

/// No date or repeat is longer than this many characters.
const LONGEST_PHRASE: usize = 48;
/// Ordinary words that are dates only after "on", "by" or "due", or at the end of the line.
const DOUBTFUL: [&str; 12] = [
    "sun",
    "sat",
    "wed",
    "mon",
    "weekend",
    "daily",
    "weekly",
    "monthly",
    "quarterly",
    "yearly",
    "annual",
    "weekdays",
];
const LEADS: [&str; 6] = ["due on ", "due ", "by ", "on ", "期限は", "期限:"];
/// One that follows a date goes with it.
const PARTICLES: [&str; 6] = ["までに", "まで", "には", "に", "の", "は"];

#[derive(Clone, Debug, Default, PartialEq)]
pub struct QuickAdd {
    pub title: String,
    /// In the order in which they were typed.
    pub phrases: Vec<Phrase>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Phrase {
    /// As typed. Passing them back in `plain` keeps them in the title.
    pub words: String,
    pub meaning: Meaning,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Meaning {
    Due(When),
    Repeat(Rule),
    Project(String),
    Priority(Priority),
    Tag(String),
}

impl QuickAdd {
    pub fn read(book: &Book, line: &str, plain: &[String]) -> Self {
        let line = without_bullet(line);
        let as_it_is = Self {
            title: line.to_owned(),
            phrases: Vec::new(),
        };
        if line.len() > 4 * limits::LINE_CHARS {
            return as_it_is;
        }
        let mut read = Self::default();
        let mut at = 0;
        while let Some(next) = line[at..].chars().next() {
            let Some(phrase) = read.phrase_at(book, line, at) else {
                read.title.push(next);
                at += next.len_utf8();
                continue;
            };
            at += phrase.words.len();
            if plain.contains(&phrase.words) {
                read.title += &phrase.words;
            } else {
                read.title.truncate(read.title.trim_end().len());
                read.phrases.push(phrase);
            }
        }
        read.title = read
            .title
            .trim()
            .trim_matches([',', '、'])
            .trim()
            .to_owned();
        // A line that is all date is a title after all.
        if read.phrases.is_empty() || read.title.is_empty() {
            return as_it_is;
        }
        read
    }

    pub fn due(&self) -> Option<When> {
        self.phrases.iter().find_map(|phrase| match phrase.meaning {
            Meaning::Due(due) => Some(due),
            _ => None,
        })
    }

    /// A task has any number of tags, but one of everything else.
    fn can_take(&self, meaning: &Meaning) -> bool {
        let is_alike = |phrase: &Phrase| discriminant(&phrase.meaning) == discriminant(meaning);
        matches!(meaning, Meaning::Tag(_)) || !self.phrases.iter().any(is_alike)
    }

    /// The longest phrase that starts here and means something that the task doesn't have yet.
    fn phrase_at(&self, book: &Book, line: &str, at: usize) -> Option<Phrase> {
        let (before, rest) = line.split_at(at);
        if !can_split(before, rest) || rest.starts_with(char::is_whitespace) {
            return None;
        }
        let ends = possible_ends(rest);
        let starts_word = before.chars().next_back().is_none_or(char::is_whitespace);
        if starts_word
            && let Some(phrase) = marked(book, rest, &ends)
            && self.can_take(&phrase.meaning)
        {
            return Some(phrase);
        }
        ends.into_iter().find_map(|end| {
            let (words, after) = rest.split_at(end);
            let meaning = self.timed(book, words, after)?;
            let particle = PARTICLES
                .into_iter()
                .find(|particle| after.starts_with(particle));
            let words = format!("{words}{}", particle.unwrap_or_default());
            Some(Phrase { words, meaning })
        })
    }

    /// A date or a repeat.
    fn timed(&self, book: &Book, words: &str, after: &str) -> Option<Meaning> {
        let normalized = normalize(&narrow(words));
        let led = LEADS.iter().find_map(|lead| normalized.strip_prefix(lead));
        let phrase = led.unwrap_or(&normalized);
        if !could_be_timed(phrase, after) {
            return None;
        }
        if DOUBTFUL.contains(&phrase) && led.is_none() && !is_only_marks(book, after) {
            return None;
        }
        let is_new = |meaning: &Meaning| self.can_take(meaning);
        let due = book
            .dates()
            .absolute(phrase)
            .map(Meaning::Due)
            .filter(is_new);
        due.or_else(|| Rule::read(phrase).map(Meaning::Repeat).filter(is_new))
    }
}

/// Where a phrase at the start of a text could end, furthest first.
fn possible_ends(text: &str) -> Vec<usize> {
    let mut ends = Vec::new();
    for (start, c) in text.char_indices().take(LONGEST_PHRASE) {
        let end = start + c.len_utf8();
        if !c.is_whitespace() && can_split(&text[..end], &text[end..]) {
            ends.push(end);
        }
    }
    ends.reverse();
    ends
}

/// `#project`, `@tag`, `p1` or `!high` at the start of a text.
fn marked(book: &Book, text: &str, ends: &[usize]) -> Option<Phrase> {
    let word = text.split(char::is_whitespace).next()?;
    let narrowed = narrow(word);
    let (mark, name) = narrowed.split_at_checked(1)?;
    let meaning = match mark {
        _ if name.is_empty() => return None,
        "#" => {
            if let Some(known) = known_project(book, text, ends) {
                return Some(known);
            }
            // `#123` is the number of something.
            if name.starts_with(|c: char| c.is_ascii_digit()) {
                return None;
            }
            Meaning::Project(name.to_owned())
        }
        "@" => Meaning::Tag(tag_name(name)),
        "p" | "P" if name.len() == 1 => Meaning::Priority(Priority::parse(&narrowed).ok()?),
        "!" => Meaning::Priority(Priority::parse(name).ok()?),
        _ => return None,
    };
    let words = word.to_owned();
    Some(Phrase { words, meaning })
}

/// A known project's name may have spaces in it.
fn known_project(book: &Book, text: &str, ends: &[usize]) -> Option<Phrase> {
    ends.iter().find_map(|&end| {
        let words = &text[..end];
        let project = book.projects.named(narrow(words).get(1..)?)?;
        Some(Phrase {
            words: words.to_owned(),
            meaning: Meaning::Project(project.name.clone()),
        })
    })
}

fn is_only_marks(book: &Book, text: &str) -> bool {
    text.split_whitespace()
        .all(|word| marked(book, word, &[word.len()]).is_some())
}

/// Rules out what the date reader would take, but a person wouldn't mean as a date.
fn could_be_timed(phrase: &str, after: &str) -> bool {
    // One kanji, as in 月 or 金, is far more often a word.
    let is_one_character = phrase.chars().count() < 2;
    let is_bare_number = !phrase.contains(|c: char| !c.is_ascii_digit() && !" .-".contains(c))
        && When::from_iso(phrase).is_none();
    let runs_into_a_compound = after.starts_with(['的', '子', '香', '分', '間', '号', '版', '度'])
        || (phrase == "平日" && after.starts_with(|c: char| !c.is_whitespace()));
    let starts_in_the_middle = phrase.starts_with([',', '(', '-', '/', '.', '@', 'の', '日', '年'])
        && !phrase.starts_with("日曜")
        && !phrase.starts_with("年末");
    let ends_in_the_middle = phrase.ends_with([',', '(', '-', '/', '.']);
    !(is_one_character
        || is_bare_number
        || runs_into_a_compound
        || starts_in_the_middle
        || ends_in_the_middle)
}

/// Whether a phrase may begin or end between two texts: never inside a Latin word or a number.
fn can_split(before: &str, after: &str) -> bool {
    let is_word = |c: char| (c.is_ascii_graphic() && c != ',') || ('０'..='ｚ').contains(&c);
    !(before.ends_with(is_word) && after.starts_with(is_word))
}

/// A pasted line loses its list marker and empty box.
fn without_bullet(line: &str) -> &str {
    let line = line.trim();
    let unmarked = match line.split_once(". ") {
        Some((number, rest)) if number.len() <= 3 && number.parse::<u32>().is_ok() => Some(rest),
        _ => ["- ", "* ", "• ", "・"]
            .iter()
            .find_map(|bullet| line.strip_prefix(bullet)),
    };
    let line = unmarked.unwrap_or(line).trim_start();
    line.strip_prefix("[ ]").unwrap_or(line).trim()
}
