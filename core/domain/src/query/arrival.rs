//! What a merge brings.

use super::folding::{ActorCount, by_actor};
use crate::log::Change;
use crate::model::Entity;
use crate::store::{Commit, Entry};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Arrival {
    pub changes: usize,
    pub actors: Vec<ActorCount>,
    pub new_tasks: usize,
    pub changed_tasks: usize,
    pub conflicts: usize,
    /// Changes from a newer version: kept, but not shown.
    pub unreadable: usize,
}

impl Arrival {
    pub fn of(commit: &Commit) -> Self {
        let readable = || {
            commit
                .entries
                .iter()
                .filter_map(|entry| entry.events.first())
        };
        // A device that joins a remote changes nothing that a person would count.
        let is_unreadable = |entry: &&Entry| {
            entry.events.is_empty()
                && Change::parse(&entry.body, entry.position).is_ok_and(|own| own.skipped > 0)
        };
        let unreadable = commit.entries.iter().filter(is_unreadable).count();
        let mut arrival = Self {
            changes: readable().count() + unreadable,
            actors: by_actor(readable().map(|event| &event.stamp)),
            unreadable,
            ..Self::default()
        };
        for (before, after) in &commit.entities {
            if before.as_ref().is_some_and(is_task) {
                arrival.changed_tasks += 1;
            } else if is_task(after) {
                arrival.new_tasks += 1;
            }
            if after.record().has_conflicts() {
                arrival.conflicts += 1;
            }
        }
        arrival
    }
}

fn is_task(entity: &Entity) -> bool {
    entity.task().is_some_and(|task| !task.is_milestone())
}
