//! A set of positions in a log. A file holds long runs of them, so it is kept as ranges.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::arrange::Arrange;

/// Sorted, and with a gap between each range and the next.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Positions(Vec<Range<u64>>);

impl Positions {
    pub fn of(positions: impl IntoIterator<Item = u64>) -> Self {
        Self::joined(positions.into_iter().map(|at| at..at + 1).collect())
    }

    pub fn union<'a>(sets: impl IntoIterator<Item = &'a Self>) -> Self {
        Self::joined(sets.into_iter().flat_map(|set| set.0.clone()).collect())
    }

    fn joined(mut ranges: Vec<Range<u64>>) -> Self {
        ranges.arrange_by_key(|range| range.start);
        let mut joined: Vec<Range<u64>> = Vec::new();
        for range in ranges {
            match joined.last_mut() {
                Some(last) if range.start <= last.end => last.end = last.end.max(range.end),
                _ => joined.push(range),
            }
        }
        Self(joined)
    }

    /// Those from 1 to `last` that it lacks.
    pub fn gaps(&self, last: u64) -> Self {
        let mut gaps = Vec::new();
        let mut next = 1;
        for range in &self.0 {
            gaps.push(next..range.start.min(last + 1));
            next = range.end;
        }
        gaps.push(next..last + 1);
        gaps.retain(|gap| !gap.is_empty());
        Self(gaps)
    }

    pub fn contains(&self, position: u64) -> bool {
        let place = self.0.partition_point(|range| range.end <= position);
        (self.0.get(place)).is_some_and(|range| range.contains(&position))
    }

    pub fn count(&self) -> u64 {
        self.0.iter().map(|range| range.end - range.start).sum()
    }

    pub fn iter(&self) -> impl Iterator<Item = u64> {
        self.0.iter().cloned().flatten()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn runs_are_joined_and_the_gaps_are_the_rest() {
        let held = Positions::union([&Positions::of([7, 3, 2]), &Positions::of([4, 3, 12])]);
        assert_eq!(held.0, [2..5, 7..8, 12..13]);
        assert_eq!(held.count(), 5);
        assert!(held.contains(4) && !held.contains(5) && !held.contains(13));
        assert_eq!(held.gaps(9).iter().collect::<Vec<_>>(), [1, 5, 6, 8, 9]);
        assert_eq!(Positions::default().gaps(0).count(), 0);
    }
}
