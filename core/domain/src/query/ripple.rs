//! How far the tasks that follow some others must move, so that none comes before what it depends on.

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;

use chrono::NaiveDate;

use super::Book;
use super::relations::{Relation, dependents, descendants};
use crate::arrange::Arrange;
use crate::error::Result;
use crate::id::Id;
use crate::model::Task;
use crate::time::add_days;

/// Subtasks that went along may have dependents with subtasks in turn. Links can make that endless.
const MOST_ROUNDS: usize = 8;

/// A task that is in the way.
#[derive(Clone)]
pub struct Push {
    pub task: Arc<Task>,
    /// How far all its dates go. An appointment never does.
    pub days: i64,
    /// What the tasks before it ask of it.
    after: Bounds,
}

/// What follows a task may start on the day that it is due, and be planned on the day that it is.
#[derive(Clone, Copy, Default, PartialEq)]
struct Bounds {
    due: Option<NaiveDate>,
    work: Option<NaiveDate>,
}

impl Push {
    fn new(task: Arc<Task>) -> Self {
        let after = Bounds::default();
        Self {
            task,
            days: 0,
            after,
        }
    }

    /// The day for which it must then be planned, if it has a plan.
    pub fn plan(&self) -> Option<NaiveDate> {
        let moved = add_days(self.task.plan?.date, self.days);
        Some(self.after.work.map_or(moved, |work| work.max(moved)))
    }

    fn is_needed(&self) -> bool {
        self.days > 0 || self.plan() != self.task.plan.map(|plan| plan.date)
    }

    /// One without dates passes on what it was asked.
    fn bounds(&self) -> Bounds {
        let days = if self.task.is_appointment() {
            0
        } else {
            self.days
        };
        let own = self
            .task
            .dates()
            .period()
            .map(|period| add_days(period.last, days));
        Bounds {
            due: own.or(self.after.due),
            work: self.plan().or(own).or(self.after.work),
        }
    }

    fn follow(&mut self, earlier: Bounds) {
        self.after.due = self.after.due.max(earlier.due);
        self.after.work = self.after.work.max(earlier.work);
        if let (Some(due), Some(own)) = (self.after.due, self.task.dates().period()) {
            self.days = self.days.max((due - own.first).num_days());
        }
    }
}

/// All that is in the way of these tasks, directly or not, soonest first.
pub fn ripple(book: &Book, moved: &[Arc<Task>]) -> Result<Vec<Push>> {
    let pushes = moved.iter().map(|task| (task.id, Push::new(task.clone())));
    let mut pushes: HashMap<Id, Push> = pushes.collect();
    let mut pending: VecDeque<Id> = moved.iter().map(|task| task.id).collect();
    for _ in 0..MOST_ROUNDS {
        let mut pushed = Vec::new();
        while let Some(id) = pending.pop_front() {
            let earlier = pushes[&id].clone();
            for later in dependents(book, &earlier.task)? {
                let push = pushes.entry(later.id).or_insert_with(|| Push::new(later));
                let before = (push.days, push.bounds());
                push.follow(earlier.bounds());
                if push.days != before.0 && !push.task.is_appointment() {
                    pushed.push(push.task.id);
                }
                if push.bounds() != before.1 && !pending.contains(&push.task.id) {
                    pending.push_back(push.task.id);
                }
            }
        }
        for id in pushed {
            let Push { task, days, .. } = pushes[&id].clone();
            for subtask in descendants(book, &task)? {
                let stays = !subtask.is_open()
                    || subtask.is_appointment()
                    || subtask.dates().main().or(subtask.plan).is_none()
                    || moved.iter().any(|own| own.id == subtask.id)
                    || Relation::After.leads(book, id, subtask.id, Id::LOWEST)?;
                let push = pushes
                    .entry(subtask.id)
                    .or_insert_with(|| Push::new(subtask));
                if !stays && push.days < days {
                    push.days = days;
                    pending.push_back(push.task.id);
                }
            }
        }
    }
    let mut needed: Vec<Push> = pushes.into_values().filter(Push::is_needed).collect();
    needed.arrange_by_key(|push| (push.task.dates().main(), push.task.number, push.task.id));
    Ok(needed)
}
