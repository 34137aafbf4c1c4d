//! Fits a text to a number of tokens, by leaving out what matters least. Nothing stays while something that
//! matters more is gone.

use crate::arrange::Arrange;
use crate::field::Priority;
use crate::lang::Lang;

/// The lower, the later it goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Weight {
    /// By its place among its like.
    Vital(usize),
    Lesser(usize),
}

pub(super) struct Part {
    pub text: String,
    pub weight: Weight,
    /// The same with more detail, and what that detail weighs.
    pub fuller: Option<(String, Weight)>,
    /// What its absence hides.
    pub stands_for: Cut,
}

/// What is left out.
#[derive(Clone, Copy, Default)]
pub(super) struct Cut {
    pub count: usize,
    pub highest: Option<Priority>,
}

impl Cut {
    pub fn of(priority: impl Into<Option<Priority>>) -> Self {
        Self {
            count: 1,
            highest: priority.into(),
        }
    }

    pub fn add(&mut self, other: Self) {
        self.count += other.count;
        self.highest = self.highest.into_iter().chain(other.highest).min();
    }

    /// ` (highest P2)`.
    pub fn highest_text(self, lang: Lang) -> String {
        match self.highest.map(Priority::level) {
            Some(level) => tr!(lang, " (highest P{level})", "（最高 P{level}）"),
            None => String::new(),
        }
    }
}

/// Gives a block's lines from the parts that stay. With `None`, what it hides is told at the end.
type Print<'a> = Box<dyn Fn(&[&str], Cut) -> Option<String> + 'a>;

pub(super) struct Block<'a> {
    pub parts: Vec<Part>,
    /// What was never put into words.
    pub beyond: Cut,
    print: Print<'a>,
}

impl<'a> Block<'a> {
    pub fn new(print: impl Fn(&[&str], Cut) -> Option<String> + 'a) -> Self {
        Self {
            parts: Vec::new(),
            beyond: Cut::default(),
            print: Box::new(print),
        }
    }

    pub fn fixed(text: String) -> Self {
        Self::new(move |_, _| Some(text.clone()))
    }

    /// A line that goes without a word.
    pub fn optional(text: String, weight: Weight) -> Self {
        let mut block = Self::new(|shown, _| shown.first().map(|&text| text.to_owned()));
        block.push(text, weight, Cut::default());
        block
    }

    pub fn push(&mut self, text: String, weight: Weight, stands_for: Cut) {
        self.parts.push(Part {
            text,
            weight,
            fuller: None,
            stands_for,
        });
    }

    /// For the part that was pushed last.
    pub fn offer_fuller(&mut self, text: String, weight: Weight) {
        if let Some(part) = self.parts.last_mut() {
            part.fuller = Some((text, weight.max(part.weight)));
        }
    }
}

/// A weight, and then the place of its block.
type Level = (Weight, usize);

/// `ending` is told what the blocks that say nothing hide, where anything was cut from them.
pub(super) fn fit(blocks: &[Block], budget: usize, ending: impl Fn(Cut) -> String) -> String {
    let mut levels: Vec<Level> = Vec::new();
    for (place, block) in blocks.iter().enumerate() {
        for part in &block.parts {
            levels.push((part.weight, place));
            levels.extend(part.fuller.as_ref().map(|&(_, weight)| (weight, place)));
        }
    }
    levels.arrange_by(Ord::cmp);
    let fitting =
        levels.partition_point(|&level| tokens(&up_to(blocks, Some(level), &ending)) <= budget);
    up_to(blocks, levels[..fitting].last().copied(), &ending)
}

fn up_to(blocks: &[Block], level: Option<Level>, ending: &impl Fn(Cut) -> String) -> String {
    let mut lines = Vec::new();
    let mut untold: Option<Cut> = None;
    for (place, block) in blocks.iter().enumerate() {
        let mut shown = Vec::new();
        let mut cut = block.beyond;
        for part in &block.parts {
            if let Some((text, weight)) = &part.fuller
                && Some((*weight, place)) <= level
            {
                shown.push(text.as_str());
            } else if Some((part.weight, place)) <= level {
                shown.push(part.text.as_str());
            } else {
                cut.add(part.stands_for);
            }
        }
        match (block.print)(&shown, cut) {
            Some(text) => lines.push(text),
            None if shown.len() < block.parts.len() => untold.get_or_insert_default().add(cut),
            None => {}
        }
    }
    lines.extend(untold.map(ending));
    lines.join("\n")
}

/// A rough count, within 6% of `o200k_base` for reports in either language.
fn tokens(text: &str) -> usize {
    let is_one_run = |a: &char, b: &char| {
        let kinds = [
            char::is_ascii_alphabetic,
            char::is_ascii_digit,
            char::is_ascii_punctuation,
        ];
        kinds.iter().any(|is| is(a) && is(b)) || *a == ' ' && b.is_ascii_digit()
    };
    let thirds = |run: &[char]| match run {
        [' '] => 0,
        [' ', digits @ ..] => 3 + 3 * digits.len().div_ceil(3),
        ['0'..='9', ..] => 3 * run.len().div_ceil(3),
        ['ぁ'..='ヿ'] => 2,
        [first, ..] if first.is_ascii_punctuation() => 3 * run.len().div_ceil(3),
        _ => 3 * run.len().div_ceil(9),
    };
    let chars: Vec<char> = text.chars().collect();
    chars.chunk_by(is_one_run).map(thirds).sum::<usize>() / 3
}
