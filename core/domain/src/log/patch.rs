//! Edits of long text, stored as what was typed.

use super::hunks::hunks;
use super::stored::Splice;

/// What stands for a byte of erased text.
const MASK: char = '\u{7f}';

/// Two texts have fewer characters than this in common by chance.
const SHORTEST_PASSAGE: usize = 4;

impl Splice {
    /// It changes nothing, and ends the splices that only carry other people's edits into a patch.
    const DIVIDER: Self = Self {
        at: 0,
        cut: String::new(),
        put: String::new(),
    };

    /// A small splice that turns `old` into `new`, where both start at `at`.
    ///
    /// History shows splices, so one that replaces text takes whole words.
    fn between(at: usize, old: &str, new: &str) -> Option<Self> {
        let leaving = |head: usize| {
            let (old, new) = (&old[head..], &new[head..]);
            (head, bytes_in_common(old.chars().rev(), new.chars().rev()))
        };
        let only_adds_or_cuts =
            |&(head, tail): &(usize, usize)| head + tail == old.len().min(new.len());
        let same = bytes_in_common(old.chars(), new.chars());
        let same_words = old[..same].trim_end_matches(is_in_word).len();
        let splits_word = [old, new]
            .iter()
            .any(|text| text[same..].starts_with(is_in_word));
        let by_words = leaving(if splits_word { same_words } else { same });
        let plain = [by_words, leaving(same)]
            .into_iter()
            .find(only_adds_or_cuts);
        let (head, tail) = plain.unwrap_or_else(|| {
            let (head, tail) = by_words;
            let ending = &old[old.len() - tail..];
            (head, ending.trim_start_matches(is_in_word).len())
        });
        (old != new).then(|| Self {
            at: at.saturating_add(head),
            cut: old[head..old.len() - tail].to_owned(),
            put: new[head..new.len() - tail].to_owned(),
        })
    }

    /// The same edit in pieces, which leave alone the longer passages that it cuts and puts again.
    fn in_pieces(&self) -> Vec<Self> {
        let (cut, put) = (words(&self.cut), words(&self.put));
        let mut pieces: Vec<Self> = Vec::new();
        let mut at = self.at;
        let mut reached = 0;
        for hunk in hunks(&cut, &put) {
            let between = put[reached..hunk.new.start].concat();
            reached = hunk.new.end;
            let (cut, put) = (cut[hunk.old].concat(), put[hunk.new].concat());
            let start = at.saturating_add(between.len());
            at = start.saturating_add(put.len());
            match pieces.last_mut() {
                Some(last) if between.chars().count() < SHORTEST_PASSAGE => {
                    last.cut += &(between.clone() + &cut);
                    last.put += &(between + &put);
                }
                _ => pieces.push(Self {
                    at: start,
                    cut,
                    put,
                }),
            }
        }
        pieces
    }

    /// With a mask for each byte that it cut, which keeps the offsets of later splices true.
    fn without_cut(&self) -> Self {
        Self {
            at: self.at,
            cut: self.cut.bytes().map(|_| MASK).collect(),
            put: self.put.clone(),
        }
    }

    /// Only its lengths and the line breaks that it put.
    pub(super) fn without_text(&self) -> Self {
        let mask = |byte: u8| if byte == b'\n' { '\n' } else { MASK };
        Self {
            put: self.put.bytes().map(mask).collect(),
            ..self.without_cut()
        }
    }

    /// What an erasure has left of it for history to tell.
    pub(crate) fn legible(&self) -> Self {
        let unless_masked = |text: &str| {
            let is_masked = text.contains(MASK) && text.chars().all(|c| c == MASK || c == '\n');
            if is_masked { "" } else { text }.to_owned()
        };
        Self {
            at: self.at,
            cut: unless_masked(&self.cut),
            put: unless_masked(&self.put),
        }
    }

    /// A splice that doesn't fit does nothing, on every device alike.
    pub(crate) fn apply(&self, text: &mut String) {
        if text.get(self.at..self.cut_end()) == Some(&self.cut) {
            text.replace_range(self.at..self.cut_end(), &self.put);
        }
    }

    fn cut_end(&self) -> usize {
        self.at.saturating_add(self.cut.len())
    }

    fn put_end(&self) -> usize {
        self.at.saturating_add(self.put.len())
    }
}

fn is_in_word(c: char) -> bool {
    c.is_ascii_alphanumeric()
}

/// Each word, and each other character by itself.
fn words(mut text: &str) -> Vec<&str> {
    let mut words = Vec::new();
    while let Some(first) = text.chars().next() {
        let length = text.len() - text.trim_start_matches(is_in_word).len();
        let (word, rest) = text.split_at(length.max(first.len_utf8()));
        words.push(word);
        text = rest;
    }
    words
}

fn bytes_in_common(a: impl Iterator<Item = char>, b: impl Iterator<Item = char>) -> usize {
    let same = a.zip(b).take_while(|(a, b)| a == b);
    same.map(|(a, _)| a.len_utf8()).sum()
}

pub(crate) fn diff(old: &str, new: &str) -> Vec<Splice> {
    let old: Vec<&str> = old.split_inclusive('\n').collect();
    let new: Vec<&str> = new.split_inclusive('\n').collect();
    let mut splices = Vec::new();
    let mut at = 0;
    let mut reached = 0;
    for hunk in hunks(&old, &new) {
        let same = &new[reached..hunk.new.start];
        at += same.iter().map(|line| line.len()).sum::<usize>();
        reached = hunk.new.end;
        let put = new[hunk.new].concat();
        splices.extend(Splice::between(at, &old[hunk.old].concat(), &put));
        at += put.len();
    }
    splices
}

/// Where a byte offset in a text is once the text has changed.
pub fn moved_offset(old: &str, new: &str, mut offset: usize) -> usize {
    for splice in diff(old, new) {
        // Whole lines that come in at a line's start push that line down.
        let pushes_down =
            splice.cut.is_empty() && splice.put.ends_with('\n') && !splice.put.starts_with('\n');
        if splice.at < offset || (splice.at == offset && pushes_down) {
            offset = splice.put_end() + offset.saturating_sub(splice.cut_end());
        }
    }
    offset
}

/// The patch from a stored version to a new text, whose author saw that version merged with others.
pub(crate) fn patch_over(base: &str, seen: &str, new: &str) -> Vec<Splice> {
    let mut splices = diff(base, seen);
    if !splices.is_empty() {
        splices.push(Splice::DIVIDER);
    }
    splices.extend(diff(seen, new));
    splices
}

/// What is kept of a patch that was written on top of an erased version: the words that its author typed.
pub(super) fn stray_patch(patch: &[Splice]) -> Vec<Splice> {
    let carried = carried_splices(patch);
    let mut kept: Vec<Splice> = carried.iter().map(Splice::without_text).collect();
    for splice in own_splices(patch) {
        kept.extend(splice.in_pieces().iter().map(Splice::without_cut));
    }
    kept
}

/// Those of a patch that only carry other people's edits in, with their divider.
pub(crate) fn carried_splices(patch: &[Splice]) -> &[Splice] {
    let divider = patch.iter().position(|splice| *splice == Splice::DIVIDER);
    &patch[..divider.map_or(0, |place| place + 1)]
}

/// Those of a patch that its author typed.
pub(crate) fn own_splices(patch: &[Splice]) -> &[Splice] {
    &patch[carried_splices(patch).len()..]
}

/// Adds splices to the net effect of earlier ones, without the text: a round trip leaves nothing.
pub(crate) fn extend_net(net: &mut Vec<Splice>, splices: &[Splice]) {
    for next in splices.iter().filter(|splice| splice.cut != splice.put) {
        let first = net.partition_point(|earlier| earlier.put_end() < next.at);
        let last = net
            .partition_point(|earlier| earlier.at <= next.cut_end())
            .max(first);
        for later in &mut net[last..] {
            later.at = later
                .at
                .saturating_add(next.put.len())
                .saturating_sub(next.cut.len());
        }
        // Typing on must not copy all that was typed before.
        if let [earlier] = &mut net[first..last]
            && next.cut.is_empty()
            && next.at == earlier.put_end()
            && earlier.put.len() >= earlier.cut.len()
        {
            earlier.put += &next.put;
            continue;
        }
        let joined = join(&net[first..last], next);
        net.splice(first..last, joined);
    }
}

/// Whether a patch cuts words that a net effect put in. Joining the two would hide them.
pub(crate) fn takes_back(net: &[Splice], patch: &[Splice]) -> bool {
    let (mut put, mut cut) = (0, 0);
    patch.iter().any(|next| {
        let start = next.at.saturating_add(cut).saturating_sub(put);
        let end = start.saturating_add(next.cut.len());
        put += next.put.len();
        cut += next.cut.len();
        let first = net.partition_point(|earlier| earlier.put_end() <= start);
        let mut touched = net[first..].iter().take_while(|earlier| earlier.at < end);
        touched.any(|earlier| {
            let from = start.saturating_sub(earlier.at);
            let to = earlier.put.len().min(end - earlier.at);
            let lost = earlier.put.get(from..to).unwrap_or_default();
            !lost.trim().is_empty()
        })
    })
}

/// Joins a splice with the earlier ones that it touches. Between them, its `cut` is original text.
fn join(earlier: &[Splice], next: &Splice) -> Option<Splice> {
    let (Some(first), Some(last)) = (earlier.first(), earlier.last()) else {
        return Some(next.clone());
    };
    let original = |from: usize, to: usize| {
        next.cut
            .get(from.saturating_sub(next.at)..to.saturating_sub(next.at))
            .unwrap_or_default()
    };
    let mut old = String::new();
    let mut reached = next.at;
    for splice in earlier {
        old += original(reached, splice.at);
        old += &splice.cut;
        reached = splice.put_end();
    }
    old += original(reached, next.cut_end());
    let before = first
        .put
        .get(..next.at.saturating_sub(first.at))
        .unwrap_or_default();
    let after = last
        .put
        .get(next.cut_end().saturating_sub(last.at)..)
        .unwrap_or_default();
    Splice::between(
        first.at.min(next.at),
        &old,
        &[before, &next.put, after].concat(),
    )
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn compose(splices: &[Splice]) -> Vec<Splice> {
        let mut net = Vec::new();
        extend_net(&mut net, splices);
        net
    }

    fn applied(text: &str, splices: &[Splice]) -> String {
        let mut text = text.to_owned();
        splices.iter().for_each(|splice| splice.apply(&mut text));
        text
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn composed_diffs_lead_from_the_first_text_to_the_last(texts in prop::collection::vec("[abあ\n]{0,24}", 2..6)) {
            let splices: Vec<Splice> = texts.windows(2).flat_map(|pair| diff(&pair[0], &pair[1])).collect();
            prop_assert_eq!(&applied(&texts[0], &splices), texts.last().unwrap());
            let pieces: Vec<Splice> = splices.iter().flat_map(Splice::in_pieces).collect();
            prop_assert_eq!(&applied(&texts[0], &pieces), texts.last().unwrap());
            prop_assert_eq!(&applied(&texts[0], &compose(&splices)), texts.last().unwrap());
        }
    }

    #[test]
    fn a_caret_stays_with_its_words() {
        for (old, new) in [
            ("a|\nb", "x\na|\ny\nb"),
            ("a\n|b", "a\nx\n|b"),
            ("a|", "a|\nx\n"),
            ("a\n|", "a\nx\n|"),
        ] {
            let plain = |text: &str| text.replace('|', "");
            let moved = moved_offset(&plain(old), &plain(new), old.find('|').unwrap());
            assert_eq!(Some(moved), new.find('|'), "{new:?}");
        }
    }

    #[test]
    fn a_round_trip_composes_to_nothing() {
        let steps = [
            diff("buy milk", "buy oat milk"),
            diff("buy oat milk", "buy milk"),
        ]
        .concat();
        assert_eq!(compose(&steps), []);
    }

    #[test]
    fn a_splice_reads_as_what_was_typed() {
        for (old, new, cut, put) in [
            ("buy milk", "buy more milk", "", "more "),
            ("buy mil", "buy milk", "", "k"),
            (
                "we chose Stripe",
                "a new scheme",
                "we chose Stripe",
                "a new scheme",
            ),
            ("- a\n- c", "- a\n- b\n- c", "", "- b\n"),
            ("牛乳を買う", "豆乳を買う", "牛", "豆"),
        ] {
            let [splice] = &diff(old, new)[..] else {
                panic!("{new}")
            };
            assert_eq!((&*splice.cut, &*splice.put), (cut, put));
        }
    }

    #[test]
    fn edits_far_apart_in_a_long_text_store_only_themselves() {
        for line in [|place| format!("line {place}\n\n"), |_| "same\n".to_owned()] {
            let middle: String = (0..6_000).map(line).collect();
            let old = format!("first\n{middle}last");
            let new = format!("1st\n\n{middle}\nfinal");
            let splices = diff(&old, &new);
            assert_eq!(applied(&old, &splices), new);
            let stored: usize = splices.iter().map(|splice| splice.put.len()).sum();
            assert!(stored < 20, "{stored}");
        }
    }
}
