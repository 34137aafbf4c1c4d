//! Two edits of one text, merged line by line from the text that both began with.

use std::ops::Range;

use super::hunks::{Hunk, hunks};

/// What stands where both changed the same lines differently.
#[derive(Clone, Copy, PartialEq)]
pub enum Favour {
    Older,
    Newer,
    Both,
}

pub struct Merged {
    pub text: String,
    pub has_overlap: bool,
}

/// The final line break is apart from the lines, so that adding a line doesn't change the one before it.
struct Lines<'a> {
    all: Vec<&'a str>,
    ends_in_break: bool,
}

impl<'a> Lines<'a> {
    fn of(text: &'a str) -> Self {
        let unbroken = text.strip_suffix('\n');
        let mut all = Vec::new();
        if !text.is_empty() {
            all.extend(unbroken.unwrap_or(text).split('\n'));
        }
        let ends_in_break = unbroken.is_some();
        Self { all, ends_in_break }
    }
}

/// One of the two edits, read from the top.
struct Side<'a> {
    lines: Lines<'a>,
    hunks: Vec<Hunk>,
    next: usize,
}

impl<'a> Side<'a> {
    fn new(base: &Lines, text: &'a str) -> Self {
        let lines = Lines::of(text);
        Self {
            hunks: hunks(&base.all, &lines.all),
            lines,
            next: 0,
        }
    }

    fn next_range(&self) -> Option<Range<usize>> {
        Some(self.hunks.get(self.next)?.old.clone())
    }

    /// Passes the next hunk if it overlaps a region of the base, which grows to hold it.
    fn join(&mut self, region: &mut Range<usize>) -> bool {
        let Some(range) = self.next_range() else {
            return false;
        };
        let overlaps = range == *region || (range.start < region.end && region.start < range.end);
        if overlaps {
            region.end = region.end.max(range.end);
            self.next += 1;
        }
        overlaps
    }

    /// What the hunks passed since `first` made of a region. `None` where there are none.
    fn version(&self, first: usize, region: &Range<usize>) -> Option<&[&'a str]> {
        let passed = &self.hunks[first..self.next];
        let (first, last) = (passed.first()?, passed.last()?);
        let start = first.new.start - (first.old.start - region.start);
        let end = last.new.end + (region.end - last.old.end);
        Some(&self.lines.all[start..end])
    }

    /// Whether a hunk that begins or ends at a line of the base brings these lines too.
    fn brings_at(&self, place: usize, lines: &[&str]) -> bool {
        let near = self.hunks.iter().skip(self.next.saturating_sub(1)).take(2);
        let mut touching = near.filter(|hunk| hunk.old.start == place || hunk.old.end == place);
        touching.any(|hunk| {
            let mut parts = self.lines.all[hunk.new.clone()].windows(lines.len());
            parts.any(|part| part == lines)
        })
    }
}

/// Where both added lines at one place, the older edit's come first.
pub fn merge_texts(base: &str, older: &str, newer: &str, favour: Favour) -> Merged {
    let base = Lines::of(base);
    let mut older = Side::new(&base, older);
    let mut newer = Side::new(&base, newer);
    let mut lines: Vec<&str> = Vec::new();
    let mut has_overlap = false;
    let mut reached = 0;
    while let Some(mut region) = earliest(older.next_range(), newer.next_range()) {
        let (first_older, first_newer) = (older.next, newer.next);
        while older.join(&mut region) || newer.join(&mut region) {}
        lines.extend(&base.all[reached..region.start]);
        reached = region.end;
        let is_new_to = |other: &Side, added: &[&str]| {
            !region.is_empty() || !other.brings_at(region.start, added)
        };
        match (
            older.version(first_older, &region),
            newer.version(first_newer, &region),
        ) {
            (Some(older), Some(newer)) => {
                let original = &base.all[region.clone()];
                has_overlap |= settle(original, older, newer, favour, &mut lines);
            }
            (Some(own), None) if is_new_to(&newer, own) => lines.extend(own),
            (None, Some(own)) if is_new_to(&older, own) => lines.extend(own),
            _ => {}
        }
    }
    lines.extend(&base.all[reached..]);

    let mut ends_in_break = older.lines.ends_in_break;
    if ends_in_break == base.ends_in_break {
        ends_in_break = newer.lines.ends_in_break;
    }
    if ends_in_break {
        lines.push("");
    }
    let text = lines.join("\n");
    Merged { text, has_overlap }
}

/// The lines that two texts have in common, in order.
pub(super) fn shared_lines(a: &str, b: &str) -> String {
    let mut lines = Lines::of(a).all;
    for hunk in hunks(&lines, &Lines::of(b).all).into_iter().rev() {
        lines.drain(hunk.old);
    }
    lines.join("\n")
}

/// A text with those of its edits in `some` that are in `all` too, where more lines may have followed.
pub(super) fn with_shared_edits(base: &str, some: &str, all: &str) -> String {
    let mut base = Lines::of(base);
    let (some, all) = (Side::new(&base, some), Side::new(&base, all));
    for hunk in some.hunks.into_iter().rev() {
        let lines = &some.lines.all[hunk.new];
        let place = all
            .hunks
            .partition_point(|other| other.old.start < hunk.old.start);
        let twin = all.hunks.get(place).filter(|other| other.old == hunk.old);
        if twin.is_some_and(|twin| all.lines.all[twin.new.clone()].starts_with(lines)) {
            base.all.splice(hunk.old, lines.iter().copied());
        }
    }
    base.all.extend(base.ends_in_break.then_some(""));
    base.all.join("\n")
}

/// An insertion comes before a change of the lines that follow it.
fn earliest(a: Option<Range<usize>>, b: Option<Range<usize>>) -> Option<Range<usize>> {
    let ranges = a.into_iter().chain(b);
    ranges.min_by_key(|range| (range.start, range.end))
}

/// Adds what stands for lines that both changed, and says whether that took a choice.
fn settle<'a>(
    original: &[&str],
    older: &[&'a str],
    newer: &[&'a str],
    favour: Favour,
    lines: &mut Vec<&'a str>,
) -> bool {
    let head = older.iter().zip(newer).take_while(|(a, b)| a == b).count();
    let from_the_end = older[head..].iter().rev().zip(newer[head..].iter().rev());
    let tail = from_the_end.take_while(|(a, b)| a == b).count();
    let one_has_all = head + tail == older.len().min(newer.len());
    let fills_a_gap = original.iter().all(|line| line.trim().is_empty());
    // As when both made `A` of the line `a`, and one of them added a line after it.
    let agrees_and_adds = one_has_all && head + tail >= original.len();
    let is_overlap = older != newer && !fills_a_gap && !agrees_and_adds;
    match favour {
        Favour::Older if is_overlap => lines.extend(older),
        Favour::Newer if is_overlap => lines.extend(newer),
        // Two entries may well end in the same line, and each needs its own.
        _ if fills_a_gap && !one_has_all => lines.extend(older.iter().chain(newer)),
        _ => {
            lines.extend(&older[..older.len() - tail]);
            lines.extend(&newer[head..]);
        }
    }
    is_overlap
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn merged(base: &str, older: &str, newer: &str) -> Option<String> {
        let merged = merge_texts(base, older, newer, Favour::Both);
        (!merged.has_overlap).then_some(merged.text)
    }

    #[test]
    fn only_edits_of_the_same_lines_overlap() {
        for (base, older, newer, expected) in [
            ("a", "a\nx", "a\ny", Some("a\nx\ny")),
            ("a", "a\nx\npaid", "a\ny\npaid", Some("a\nx\npaid\ny\npaid")),
            ("a\n", "a\nx", "a\ny", Some("a\nx\ny")),
            ("", "x", "y", Some("x\ny")),
            ("a", "a\nx", "a typed", Some("a typed\nx")),
            ("a", "a\nx", "a\n", Some("a\nx\n")),
            ("a\nb", "A\nb", "a\nB", Some("A\nB")),
            ("a\nb", "", "a\nb\nx", Some("x")),
            ("a\n\nb", "a\nx\nb", "a\ny\nb", Some("a\nx\ny\nb")),
            ("a", "a\nx", "A\nx\ny", Some("A\nx\ny")),
            ("a", "A", "A\ny", Some("A\ny")),
            ("a\nb", "a\nx", "a\ny", None),
            ("a\nb", "a", "a\nB", None),
        ] {
            assert_eq!(merged(base, older, newer).as_deref(), expected, "{older:?}");
        }
    }

    #[test]
    fn either_choice_keeps_the_edits_that_do_not_overlap() {
        let choose = |favour| merge_texts("a\nb\nc", "A\nb\nx", "a\nb\ny", favour).text;
        assert_eq!(choose(Favour::Older), "A\nb\nx");
        assert_eq!(choose(Favour::Newer), "A\nb\ny");
        assert_eq!(choose(Favour::Both), "A\nb\nx\ny");
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 2_000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn no_new_line_is_lost(base in "[ab\n]{0,12}", older in "[abx\n]{0,12}", newer in "[aby\n]{0,12}") {
            prop_assert_eq!(merged(&base, &older, &base), Some(older.clone()));
            prop_assert_eq!(merged(&base, &older, &older), Some(older.clone()));
            let both = merge_texts(&base, &older, &newer, Favour::Both).text;
            for line in older.lines().chain(newer.lines()).filter(|line| line.contains(['x', 'y'])) {
                prop_assert!(both.lines().any(|kept| kept == line), "{:?}", both);
            }
        }
    }
}
