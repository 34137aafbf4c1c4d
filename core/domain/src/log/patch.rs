//! Edits of long text, stored as what was typed.

use similar::{Algorithm, DiffTag};

use super::stored::Splice;

/// Beyond this many changed lines a line diff costs more time than it saves space.
const MOST_LINES_TO_DIFF: usize = 4_000;

impl Splice {
    /// The smallest splice that turns `old` into `new`, where both start at `at`.
    fn between(at: usize, old: &str, new: &str) -> Option<Self> {
        let head = bytes_in_common(old.chars(), new.chars());
        let old = &old[head..];
        let new = &new[head..];
        let tail = bytes_in_common(old.chars().rev(), new.chars().rev());
        let cut = &old[..old.len() - tail];
        let put = &new[..new.len() - tail];
        (cut != put).then(|| Self {
            at: at.saturating_add(head),
            cut: cut.to_owned(),
            put: put.to_owned(),
        })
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

fn bytes_in_common(a: impl Iterator<Item = char>, b: impl Iterator<Item = char>) -> usize {
    let same = a.zip(b).take_while(|(a, b)| a == b);
    same.map(|(a, _)| a.len_utf8()).sum()
}

pub(crate) fn diff(old: &str, new: &str) -> Vec<Splice> {
    let Some(whole) = Splice::between(0, old, new) else {
        return Vec::new();
    };
    let cut: Vec<&str> = whole.cut.split_inclusive('\n').collect();
    let put: Vec<&str> = whole.put.split_inclusive('\n').collect();
    if cut.len().min(put.len()) < 2 || cut.len() + put.len() > MOST_LINES_TO_DIFF {
        return vec![whole];
    }
    let mut at = whole.at;
    let mut splices = Vec::new();
    for op in similar::capture_diff_slices(Algorithm::Myers, &cut, &put) {
        let put = put[op.new_range()].concat();
        if op.tag() != DiffTag::Equal {
            splices.extend(Splice::between(at, &cut[op.old_range()].concat(), &put));
        }
        at += put.len();
    }
    splices
}

/// The net effect of successive splices, worked out without the text: a round trip leaves nothing.
pub(crate) fn compose<'a>(splices: impl IntoIterator<Item = &'a Splice>) -> Vec<Splice> {
    let mut net: Vec<Splice> = Vec::new();
    for next in splices {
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
        let joined = join(&net[first..last], next);
        net.splice(first..last, joined);
    }
    net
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
            prop_assert_eq!(&applied(&texts[0], &compose(&splices)), texts.last().unwrap());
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
}
