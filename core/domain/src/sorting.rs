//! One sort for every type: each copy of the standard library's costs the page several kilobytes.

use std::cmp::Ordering;

fn order(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut order: Vec<usize> = (0..count).collect();
    order.sort_by(|&a, &b| compare(a, b));
    order
}

/// Brings the item at `order[place]` to `place`, by following each cycle once.
fn arrange(mut order: Vec<usize>, swap: &mut dyn FnMut(usize, usize)) {
    for start in 0..order.len() {
        let mut place = start;
        loop {
            let from = std::mem::replace(&mut order[place], place);
            if from == start || from == place {
                break;
            }
            swap(place, from);
            place = from;
        }
    }
}

/// Stable.
pub(crate) fn sort_by<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    arrange(
        order(items.len(), &|a, b| compare(&items[a], &items[b])),
        &mut |a, b| items.swap(a, b),
    );
}

/// Stable. Each key is worked out once.
pub(crate) fn sort_by_key<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    if items.len() > 1 {
        let keys: Vec<K> = items.iter().map(key).collect();
        arrange(
            order(keys.len(), &|a, b| keys[a].cmp(&keys[b])),
            &mut |a, b| items.swap(a, b),
        );
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn it_sorts_as_the_standard_library_does() {
        for count in 0..200_u32 {
            let mut ours: Vec<(u32, u32)> = (0..count)
                .map(|place| (place * place * 31 % 17, place))
                .collect();
            let mut theirs = ours.clone();
            super::sort_by_key(&mut ours, |item| item.0);
            theirs.sort_by_key(|item| item.0);
            assert_eq!(ours, theirs);
        }
    }
}
