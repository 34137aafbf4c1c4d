//! What each open task needs before it can be finished.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::Book;
use super::order::sort_by_number;
use super::relations::{blockers, parent};
use crate::error::Result;
use crate::id::Id;
use crate::model::Task;

/// A task needs its open prerequisites and subtasks, and a milestone its open tasks.
pub(super) struct Needs(HashMap<Id, Vec<Arc<Task>>>);

impl Needs {
    /// `open` is every open task.
    pub fn among(book: &Book, open: &[Arc<Task>]) -> Result<Self> {
        let mut needs: HashMap<Id, Vec<Arc<Task>>> = HashMap::new();
        let mut linked = open.to_vec();
        linked.retain(|task| !task.after.is_empty() || task.parent.or(task.milestone).is_some());
        sort_by_number(&mut linked);
        for task in &linked {
            for blocker in blockers(book, task)? {
                needs.entry(task.id).or_default().push(blocker);
            }
            let parent = parent(book, task)?.map(|parent| parent.id);
            // A repeat is never finished, so nothing that holds it waits for that.
            if task.occurrence.is_none() {
                for whole in parent.into_iter().chain(task.milestone) {
                    needs.entry(whole).or_default().push(task.clone());
                }
            }
        }
        Ok(Self(needs))
    }

    pub fn of(&self, task: &Task) -> &[Arc<Task>] {
        self.0.get(&task.id).map_or(&[], Vec::as_slice)
    }

    /// Some tasks and all that they need, each after what it needs. A subtask that comes after its own
    /// parent makes a circle, which is entered once.
    pub fn in_order(&self, tasks: &[Arc<Task>]) -> Vec<Arc<Task>> {
        let mut order = Vec::new();
        let mut reached = HashSet::new();
        // A chain may be too long for recursion.
        let mut path = vec![(None, tasks.iter())];
        while let Some((task, its_needs)) = path.last_mut() {
            match its_needs.find(|need| reached.insert(need.id)) {
                Some(need) => path.push((Some(need), self.of(need).iter())),
                None => {
                    order.extend(task.cloned());
                    path.pop();
                }
            }
        }
        order
    }
}
