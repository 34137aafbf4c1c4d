//! Stable sorting that is compiled once. The standard sorts are compiled for each use, at a kilobyte of page each.

use std::cmp::Ordering;

pub(crate) trait Arrange<T> {
    fn arrange_by(&mut self, compare: impl Fn(&T, &T) -> Ordering);
    /// Each key is worked out once.
    fn arrange_by_key<K: Ord>(&mut self, key: impl FnMut(&T) -> K);
}

impl<T> Arrange<T> for [T] {
    fn arrange_by(&mut self, compare: impl Fn(&T, &T) -> Ordering) {
        let order = order(self.len(), &|a, b| compare(&self[a], &self[b]));
        put_in_order(order, &mut |a, b| self.swap(a, b));
    }

    fn arrange_by_key<K: Ord>(&mut self, key: impl FnMut(&T) -> K) {
        let keys: Vec<K> = self.iter().map(key).collect();
        let order = order(keys.len(), &|a, b| keys[a].cmp(&keys[b]));
        put_in_order(order, &mut |a, b| self.swap(a, b));
    }
}

/// For each place, the place of the item that belongs there.
fn order(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut order: Vec<usize> = (0..count).collect();
    order.sort_by(|&a, &b| compare(a, b));
    order
}

/// Each swap brings one item home.
fn put_in_order(mut order: Vec<usize>, swap: &mut dyn FnMut(usize, usize)) {
    for first in 0..order.len() {
        let mut place = first;
        while order[place] != first {
            let source = std::mem::replace(&mut order[place], place);
            swap(place, source);
            place = source;
        }
        order[place] = place;
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn it_sorts_as_the_standard_sort_does(mut pairs in prop::collection::vec((0..5_u8, any::<u8>()), 0..40)) {
            let mut expected = pairs.clone();
            expected.sort_by_key(|pair| pair.0);
            pairs.arrange_by_key(|pair| pair.0);
            prop_assert_eq!(pairs, expected);
        }
    }
}
