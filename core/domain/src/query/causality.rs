//! The order in which changes happened. A change follows those that it replaces, whatever the clocks said.

use std::collections::HashMap;

use crate::arrange::Arrange;
use crate::id::Id;
use crate::log::Event;
use crate::time::Instant;

/// Oldest first, with each change's events together.
pub(super) fn in_order(events: &[Event], now: Instant) -> Vec<&Event> {
    let mut by_clock: Vec<&Event> = events.iter().collect();
    by_clock.arrange_by_key(|event| (event.stamp.at, event.position));
    let changes: Vec<&[&Event]> = by_clock.chunk_by(|a, b| a.position == b.position).collect();
    let causes = causes(&changes);
    let comes_after =
        |(place, causes): (usize, &Vec<usize>)| causes.iter().all(|&cause| cause < place);
    if causes.iter().enumerate().all(comes_after) {
        return by_clock;
    }

    let mut order = causes_first(&causes);
    let mut times: Vec<Instant> = changes.iter().map(|change| change[0].stamp.at).collect();
    // A time that has not come yet is surely the wrong one of the two. Otherwise the effect is put later.
    for &effect in order.iter().rev() {
        for &cause in &causes[effect] {
            if times[cause] > now {
                times[cause] = times[cause].min(times[effect]);
            }
        }
    }
    for &effect in &order {
        for &cause in &causes[effect] {
            times[effect] = times[effect].max(times[cause]);
        }
    }
    order.arrange_by_key(|&place| times[place]);
    order
        .into_iter()
        .flat_map(|place| changes[place])
        .copied()
        .collect()
}

/// For each change, the places of those that it replaces, and of those that made what it edits.
fn causes(changes: &[&[&Event]]) -> Vec<Vec<usize>> {
    // A change goes by its own id, and by that of each entity that it made.
    let mut places: HashMap<Id, usize> = HashMap::new();
    for (place, change) in changes.iter().enumerate() {
        places.insert(change[0].stamp.id, place);
        for event in change.iter().filter(|event| event.creates()) {
            places.insert(event.entity, place);
        }
    }
    let mut all = Vec::with_capacity(changes.len());
    for (place, change) in changes.iter().enumerate() {
        let mut causes = Vec::new();
        for event in *change {
            let replaced = event.edits.iter().flat_map(|edit| &edit.replaces);
            let known = replaced
                .chain([&event.entity])
                .filter_map(|id| places.get(id));
            causes.extend(known.filter(|&&cause| cause != place));
        }
        all.push(causes);
    }
    all
}

/// The places in an order in which no change comes before one of its causes.
fn causes_first(causes: &[Vec<usize>]) -> Vec<usize> {
    let mut order = Vec::with_capacity(causes.len());
    let mut is_reached = vec![false; causes.len()];
    for first in 0..causes.len() {
        let mut path = Vec::new();
        if !std::mem::replace(&mut is_reached[first], true) {
            path.push((first, causes[first].iter()));
        }
        while let Some((place, its_causes)) = path.last_mut() {
            match its_causes.find(|&&cause| !is_reached[cause]) {
                Some(&cause) => {
                    is_reached[cause] = true;
                    path.push((cause, causes[cause].iter()));
                }
                None => {
                    order.push(*place);
                    path.pop();
                }
            }
        }
    }
    order
}
