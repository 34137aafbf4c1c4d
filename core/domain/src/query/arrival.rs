//! What a merge brings.

use super::folding::{ActorCount, by_actor};
use crate::log::is_a_join;
use crate::model::Entity;
use crate::store::Commit;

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
        let entries = commit.entries.iter();
        let changes = entries.filter(|entry| !is_a_join(&entry.body)).count();
        let mut arrival = Self {
            changes,
            actors: by_actor(readable().map(|event| &event.stamp)),
            unreadable: changes - readable().count(),
            ..Self::default()
        };
        for (before, after) in &commit.entities {
            if before.as_ref().is_some_and(is_task) {
                arrival.changed_tasks += 1;
            } else if is_task(after) && !after.record().is_erased_task() {
                arrival.new_tasks += 1;
            }
            if after.record().has_conflicts() {
                arrival.conflicts += 1;
            }
        }
        arrival
    }

    /// Of several merges. One task may be changed in each, so only what can't be counted twice is added up.
    pub fn total(arrivals: &[Self]) -> Self {
        let mut total = Self::default();
        for arrival in arrivals {
            total.changes += arrival.changes;
            total.unreadable += arrival.unreadable;
            for count in &arrival.actors {
                match total.actors.iter_mut().find(|own| own.actor == count.actor) {
                    Some(own) => own.changes += count.changes,
                    None => total.actors.push(count.clone()),
                }
            }
        }
        total
    }
}

fn is_task(entity: &Entity) -> bool {
    entity.task().is_some_and(|task| !task.is_milestone())
}
