//! Which lines two texts differ in. Its time is bounded, whatever the texts.

use std::collections::HashMap;
use std::ops::Range;

use similar::{Algorithm, DiffTag};

/// An exact diff takes up to the square of this many steps. More lines are first cut in two.
const MOST_LINES_TO_DIFF: usize = 4_000;
const MOST_LEVELS: u32 = 24;

/// Lines of the old text, and those of the new one that take their place.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Hunk {
    pub old: Range<usize>,
    pub new: Range<usize>,
}

#[derive(Clone, Copy)]
struct Line<'a> {
    place: usize,
    text: &'a str,
}

pub(super) fn hunks(old: &[&str], new: &[&str]) -> Vec<Hunk> {
    let mut pairs = Vec::new();
    pair_lines(&numbered(old), &numbered(new), 0, &mut pairs);
    pairs.push((old.len(), new.len()));
    let mut hunks = Vec::new();
    let (mut old_from, mut new_from) = (0, 0);
    for (old_place, new_place) in pairs {
        if old_place > old_from || new_place > new_from {
            hunks.push(Hunk {
                old: old_from..old_place,
                new: new_from..new_place,
            });
        }
        (old_from, new_from) = (old_place + 1, new_place + 1);
    }
    hunks
}

fn numbered<'a>(lines: &[&'a str]) -> Vec<Line<'a>> {
    let places = lines.iter().enumerate();
    places.map(|(place, text)| Line { place, text }).collect()
}

/// Adds the places of the lines that stay, in order.
fn pair_lines(old: &[Line], new: &[Line], level: u32, pairs: &mut Vec<(usize, usize)>) {
    let is_same = |(a, b): &(&Line, &Line)| a.text == b.text;
    let head = old.iter().zip(new).take_while(is_same).count();
    pair_off(&old[..head], &new[..head], pairs);
    let (old, new) = (&old[head..], &new[head..]);
    let from_the_end = old.iter().rev().zip(new.iter().rev());
    let tail = from_the_end.take_while(is_same).count();
    let (old, old_tail) = old.split_at(old.len() - tail);
    let (new, new_tail) = new.split_at(new.len() - tail);
    if level < MOST_LEVELS {
        pair_middle(old, new, level + 1, pairs);
    }
    pair_off(old_tail, new_tail, pairs);
}

fn pair_off(old: &[Line], new: &[Line], pairs: &mut Vec<(usize, usize)>) {
    pairs.extend(old.iter().zip(new).map(|(a, b)| (a.place, b.place)));
}

fn pair_middle(old: &[Line], new: &[Line], level: u32, pairs: &mut Vec<(usize, usize)>) {
    let (in_old, in_new) = (counts(old), counts(new));
    let shared_old = those_in(old, &in_new);
    let shared_new = those_in(new, &in_old);
    if shared_old.len() + shared_new.len() < old.len() + new.len() {
        return pair_lines(&shared_old, &shared_new, level, pairs);
    }
    if old.len() + new.len() <= MOST_LINES_TO_DIFF {
        return pair_exactly(old, new, pairs);
    }
    let is_unique = |&place: &usize| in_old[old[place].text] + in_new[old[place].text] == 2;
    let unique = (0..old.len()).filter(is_unique);
    if let Some(middle) = unique.min_by_key(|place| place.abs_diff(old.len() / 2))
        && let Some(twin) = new.iter().position(|line| line.text == old[middle].text)
    {
        pair_lines(&old[..middle], &new[..twin], level, pairs);
        pair_lines(&old[middle..], &new[twin..], level, pairs);
    }
}

fn counts<'a>(lines: &[Line<'a>]) -> HashMap<&'a str, usize> {
    let mut counts = HashMap::new();
    for line in lines {
        *counts.entry(line.text).or_default() += 1;
    }
    counts
}

fn those_in<'a>(lines: &[Line<'a>], other: &HashMap<&str, usize>) -> Vec<Line<'a>> {
    let shared = lines.iter().filter(|line| other.contains_key(line.text));
    shared.copied().collect()
}

fn pair_exactly(old: &[Line], new: &[Line], pairs: &mut Vec<(usize, usize)>) {
    let old_texts: Vec<&str> = old.iter().map(|line| line.text).collect();
    let new_texts: Vec<&str> = new.iter().map(|line| line.text).collect();
    for op in similar::capture_diff_slices(Algorithm::Myers, &old_texts, &new_texts) {
        if op.tag() == DiffTag::Equal {
            pair_off(&old[op.old_range()], &new[op.new_range()], pairs);
        }
    }
}
