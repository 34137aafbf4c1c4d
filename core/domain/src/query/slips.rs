//! Due dates that were moved.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::sync::Arc;

use chrono::NaiveDate;

use super::folding::FoldedRun;
use crate::arrange::Arrange;
use crate::field::TaskField;
use crate::id::Id;
use crate::log::{Field, Stored};
use crate::model::Task;
use crate::time::When;

#[derive(Clone, Debug, PartialEq)]
pub struct Move {
    pub task: Arc<Task>,
    pub from: NaiveDate,
    pub to: NaiveDate,
}

/// All the moves of one task's date.
#[derive(Clone, Debug, PartialEq)]
pub struct Postponed {
    /// From where the first began to where the last ended.
    pub overall: Move,
    /// How many went later.
    pub times: usize,
}

impl Move {
    pub(super) fn in_run(run: &FoldedRun, task: &Arc<Task>) -> Option<Self> {
        run.moves.real().find_map(|(field, step)| {
            let usual = match field {
                Field::Task(TaskField::Due) => None,
                Field::DueOf(date) => Some(*date),
                _ => return None,
            };
            let date = |stored: &Option<String>| {
                let moved = stored.as_deref().and_then(When::decode);
                moved.map(|when| when.date).or(usual)
            };
            let (from, to) = (date(&step.from)?, date(&step.to)?);
            (from != to).then(|| Self {
                task: task.clone(),
                from,
                to,
            })
        })
    }

    pub fn days(&self) -> i64 {
        (self.to - self.from).num_days()
    }
}

/// The most often postponed first. `moves` are oldest first.
pub(super) fn postponed(moves: &[Move], most: usize) -> Vec<Postponed> {
    let mut by_task: HashMap<Id, Postponed> = HashMap::new();
    for own in moves {
        let first = || Postponed {
            overall: own.clone(),
            times: 0,
        };
        let all = by_task.entry(own.task.id).or_insert_with(first);
        all.overall.to = own.to;
        all.times += usize::from(own.days() > 0);
    }
    let mut all: Vec<Postponed> = by_task.into_values().filter(|own| own.times > 0).collect();
    all.arrange_by_key(|own| {
        (
            Reverse(own.times),
            own.overall.task.number,
            own.overall.task.id,
        )
    });
    all.truncate(most);
    all
}
