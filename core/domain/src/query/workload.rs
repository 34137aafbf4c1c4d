//! Whether the estimates of what a milestone needs fit the working hours that are left.

use std::collections::HashMap;
use std::sync::Arc;

use chrono::NaiveDate;

use super::Book;
use super::importance::Ranking;
use super::relations::subtasks;
use crate::error::Result;
use crate::field::Status;
use crate::id::Id;
use crate::model::Task;
use crate::time::{Minutes, Period, When};

/// Estimates against working time, in minutes from the start of today.
pub(super) struct Work {
    pub time: u32,
    pub total: u32,
    /// The chain that ends latest, if it ends too late.
    pub overrun: Option<Overrun>,
}

pub(super) struct Overrun {
    pub first: Arc<Task>,
    pub last: Arc<Task>,
    pub needed: Minutes,
    pub left: Minutes,
}

/// The chain that holds one task up the longest.
#[derive(Clone)]
struct Chain {
    first: Arc<Task>,
    begins: u32,
    ends: u32,
}

impl Work {
    /// `tasks` has each after what it needs.
    pub fn until(
        book: &Book,
        ranking: &Ranking,
        tasks: &[Arc<Task>],
        due: NaiveDate,
    ) -> Result<Self> {
        let period = Period {
            first: book.today,
            last: due,
        };
        let calendar = &book.settings.calendar;
        // Whoever looks on a day off, or sets a date on one, may well work on it.
        let is_worked =
            |day: &NaiveDate| [book.today, due].contains(day) || calendar.is_business_day(*day);
        let days: Vec<NaiveDate> = period.days().filter(is_worked).collect();
        let time_before = |day: NaiveDate| {
            days.partition_point(|&other| other < day) as u32 * book.routine.hours.0
        };
        let mut work = Self {
            time: time_before(NaiveDate::MAX),
            total: 0,
            overrun: None,
        };
        let mut chains: HashMap<Id, Chain> = HashMap::new();
        let mut latest_end = work.time;
        for task in tasks {
            let estimate = own_estimate(book, task)?;
            work.total = work.total.saturating_add(estimate);
            let is_started = estimate > 0 && is_under_way(book, task)?;
            let begins = begins(task).map_or(0, |when| time_before(when.date));
            let before = ranking
                .needs
                .of(task)
                .iter()
                .filter_map(|need| chains.get(&need.id));
            let before = before
                .max_by_key(|chain| chain.ends)
                .filter(|chain| chain.ends >= begins);
            let mut chain = before.cloned().unwrap_or(Chain {
                first: task.clone(),
                begins,
                ends: begins,
            });
            // How much of a started task is left, nothing says.
            chain.ends = chain
                .ends
                .saturating_add(if is_started { 0 } else { estimate });
            if chain.ends > latest_end {
                latest_end = chain.ends;
                work.overrun = Some(Overrun {
                    first: chain.first.clone(),
                    last: task.clone(),
                    needed: Minutes(chain.ends - chain.begins),
                    left: Minutes(work.time - chain.begins),
                });
            }
            chains.insert(task.id, chain);
        }
        Ok(work)
    }
}

/// What a task's estimate adds to those of its subtasks, which it includes.
fn own_estimate(book: &Book, task: &Task) -> Result<u32> {
    Ok(match task.estimate {
        Some(Minutes(whole)) => whole.saturating_sub(estimate_below(book, task)?),
        None => 0,
    })
}

fn estimate_below(book: &Book, task: &Task) -> Result<u32> {
    let mut sum: u32 = 0;
    for subtask in subtasks(book, task)? {
        let own = subtask.estimate.unwrap_or_default().0;
        sum = sum.saturating_add(own.max(estimate_below(book, &subtask)?));
    }
    Ok(sum)
}

fn is_under_way(book: &Book, task: &Task) -> Result<bool> {
    let has_moved = |subtask: &Arc<Task>| subtask.status != Status::Todo;
    Ok(task.status == Status::Doing || subtasks(book, task)?.iter().any(has_moved))
}
/// The date before which nothing can be done on it.
pub(super) fn begins(task: &Task) -> Option<When> {
    let fixed = if task.is_appointment() {
        task.due
    } else {
        task.start
    };
    fixed.filter(|_| task.status != Status::Doing)
}
