//! Reads a task typed as one line: `Pay rent every month #Home p1 @bills`, `明日15時に歯医者`.

use std::ops::Range;

use crate::read::Style;
use crate::text::{fold, narrow};
use crate::time::{Rule, When};
use crate::{Book, Priority, TaskInput};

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

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Reading {
    pub input: TaskInput,
    pub understood: Vec<Understood>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Understood {
    /// As typed. Passing them back in `plain` keeps them in the title.
    pub words: String,
    pub meaning: String,
}

enum Meaning {
    Due(When),
    Repeat(Rule),
    Project(String),
    Priority(Priority),
    Tag(String),
}

impl Book<'_> {
    pub fn quick_add(&self, line: &str, plain: &[String]) -> Reading {
        let line = without_bullet(line);
        let mut reading = Reading::default();
        let mut title = String::new();
        let mut at = 0;
        while let Some(next) = line[at..].chars().next() {
            match self
                .phrase_at(line, at, &reading.input)
                .filter(|_| line.len() <= 4 * crate::limits::LINE_CHARS)
            {
                Some((span, meaning)) => {
                    let words = line[span.clone()].to_owned();
                    if plain.contains(&words) {
                        title += &words;
                    } else {
                        let meaning = self.take(meaning, &mut reading.input);
                        reading.understood.push(Understood { words, meaning });
                        title.truncate(title.trim_end().len());
                    }
                    at = span.end;
                }
                None => {
                    title.push(next);
                    at += next.len_utf8();
                }
            }
        }
        match if reading.understood.is_empty() {
            line
        } else {
            title.trim().trim_matches([',', '、']).trim()
        } {
            // A line that is all date is a title after all.
            "" => Reading {
                input: TaskInput {
                    title: Some(line.to_owned()),
                    ..TaskInput::default()
                },
                understood: Vec::new(),
            },
            title => Reading {
                input: TaskInput {
                    title: Some(title.to_owned()),
                    ..reading.input
                },
                ..reading
            },
        }
    }

    fn take(&self, meaning: Meaning, input: &mut TaskInput) -> String {
        let lang = self.lang;
        match meaning {
            Meaning::Due(due) => {
                input.due = Some(due.to_string());
                tr!(lang, "due {}", "期限 {}", self.when(due, Style::Full))
            }
            Meaning::Repeat(rule) => tr!(
                lang,
                "repeats {}",
                "繰り返し {}",
                input.repeat.insert(rule.text(lang))
            ),
            Meaning::Priority(priority) => {
                format!(
                    "P{} {}",
                    input.priority.insert(priority.level().to_string()),
                    priority.label(lang)
                )
            }
            Meaning::Project(name) if self.projects.named(&name).is_some() => {
                format!("■ {}", input.project.insert(name))
            }
            Meaning::Project(name) => {
                tr!(
                    lang,
                    "■ {} (new project)",
                    "■ {}（新しいプロジェクト）",
                    input.project.insert(name)
                )
            }
            Meaning::Tag(tag) => {
                input.tags = Some(
                    input
                        .tags
                        .take()
                        .map_or_else(|| tag.clone(), |tags| format!("{tags},{tag}")),
                );
                format!("@{tag}")
            }
        }
    }

    /// The longest phrase that starts here and means something that the task doesn't have yet.
    fn phrase_at(
        &self,
        line: &str,
        at: usize,
        input: &TaskInput,
    ) -> Option<(Range<usize>, Meaning)> {
        let (before, rest) = line.split_at(at);
        if !can_split(before, rest) || rest.starts_with(char::is_whitespace) {
            return None;
        }
        let starts_word = before.chars().next_back().is_none_or(char::is_whitespace);
        let ends: Vec<usize> = rest
            .char_indices()
            .map(|(end, c)| end + c.len_utf8())
            .take(LONGEST_PHRASE)
            .collect();
        let ends = ends.into_iter().rev().filter(|&end| {
            can_split(&rest[..end], &rest[end..]) && !rest[..end].ends_with(char::is_whitespace)
        });
        let word = rest.split(char::is_whitespace).next()?;
        if starts_word && let Some(meaning) = self.marked(word, rest, ends.clone(), input) {
            return Some((at..at + meaning.0, meaning.1));
        }
        ends.into_iter().find_map(|end| {
            let is_last = rest[end..].split_whitespace().all(|word| {
                self.marked(word, word, [word.len()].into_iter(), &TaskInput::default())
                    .is_some()
            });
            let meaning = self.timed(&narrow(&rest[..end]), &rest[end..], is_last, input)?;
            let particle = ["までに", "まで", "には", "に", "の", "は"]
                .into_iter()
                .find(|particle| rest[end..].starts_with(particle));
            Some((at..at + end + particle.map_or(0, str::len), meaning))
        })
    }

    /// `#project`, `@tag`, `p1` or `!high`, with its length.
    fn marked(
        &self,
        word: &str,
        rest: &str,
        mut ends: impl Iterator<Item = usize>,
        input: &TaskInput,
    ) -> Option<(usize, Meaning)> {
        let narrowed = narrow(word);
        let mark = narrowed.chars().next()?;
        let name = narrowed.get(1..).filter(|name| !name.is_empty())?;
        let meaning = match mark {
            '#' if input.project.is_none() => {
                // A known project's name may have spaces in it.
                let known = ends.find_map(|end| {
                    Some((end, self.projects.named(narrow(&rest[..end]).get(1..)?)?))
                });
                if let Some((end, project)) = known {
                    return Some((end, Meaning::Project(project.name.clone())));
                }
                Meaning::Project(
                    Some(name)
                        .filter(|name| !name.starts_with(|c: char| c.is_ascii_digit()))?
                        .to_owned(),
                )
            }
            '@' => Meaning::Tag(crate::text::tag_name(name)),
            'p' | 'P' if input.priority.is_none() && name.len() == 1 => {
                Meaning::Priority(Priority::parse(&narrowed).ok()?)
            }
            '!' if input.priority.is_none() => Meaning::Priority(Priority::parse(name).ok()?),
            _ => return None,
        };
        Some((word.len(), meaning))
    }

    fn timed(
        &self,
        phrase: &str,
        after: &str,
        is_last: bool,
        input: &TaskInput,
    ) -> Option<Meaning> {
        let folded = fold(phrase);
        let led = ["due on ", "due ", "by ", "on ", "期限は", "期限:"]
            .iter()
            .find_map(|lead| folded.strip_prefix(lead));
        let phrase = led.unwrap_or(&folded);
        let has_letters = phrase.contains(|c: char| !c.is_ascii_digit() && !" .-".contains(c));
        let is_iso = When::from_iso(phrase).is_some();
        // One kanji, as in 月 or 金, is far more often a word; so is a date that runs on into a compound.
        let runs_on = after.starts_with(['的', '子', '香', '分', '間', '号', '版', '度'])
            || (phrase == "平日" && !after.starts_with(char::is_whitespace) && !after.is_empty());
        if phrase.chars().count() < 2
            || runs_on
            || !(has_letters || is_iso)
            || (DOUBTFUL.contains(&phrase) && led.is_none() && !is_last)
        {
            return None;
        }
        if phrase.starts_with([',', '(', '-', '/', '.', '@', 'の', '日', '年'])
            && !phrase.starts_with("日曜")
            && !phrase.starts_with("年末")
            || phrase.ends_with([',', '(', '-', '/', '.'])
        {
            return None;
        }
        let date = self
            .dates()
            .absolute(phrase)
            .filter(|_| input.due.is_none());
        date.map(Meaning::Due).or_else(|| {
            Rule::read(phrase)
                .filter(|_| input.repeat.is_none())
                .map(Meaning::Repeat)
        })
    }
}

/// Whether a phrase may begin or end between two texts: never inside a Latin word or a number.
fn can_split(before: &str, after: &str) -> bool {
    let is_word = |c: char| c.is_ascii_graphic() && c != ',' || ('０'..='ｚ').contains(&c);
    !(before.chars().next_back().is_some_and(is_word) && after.chars().next().is_some_and(is_word))
}

/// A pasted line loses its list marker and empty box.
fn without_bullet(line: &str) -> &str {
    let line = line.trim();
    let numbered = line
        .split_once(". ")
        .filter(|(number, _)| number.len() <= 3 && number.parse::<u32>().is_ok());
    let line = numbered
        .map(|(_, rest)| rest)
        .or_else(|| {
            ["- ", "* ", "• ", "・"]
                .iter()
                .find_map(|bullet| line.strip_prefix(bullet))
        })
        .unwrap_or(line);
    line.trim_start().strip_prefix("[ ]").unwrap_or(line).trim()
}
