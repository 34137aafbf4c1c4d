//! Whether a milestone can be met. Each finding rests on stored dates, estimates and waits alone.

use std::collections::HashSet;
use std::sync::Arc;

use chrono::NaiveDate;

use super::Book;
use super::importance::Ranking;
use super::ownership::is_delegated;
use super::workload::{Overrun, Work, begins};
use crate::arrange::Arrange;
use crate::error::Result;

use crate::model::Task;
use crate::time::{Minutes, When};

/// This near its date, any overdue task or any wait puts a milestone at risk.
const NEAR_DAYS: i64 = 7;
/// Working time is not counted further ahead.
const FARTHEST_DAYS: i64 = 400;

const MOST_TASKS: usize = 3;

#[derive(Debug)]
pub struct Risk {
    pub milestone: Arc<Task>,
    /// Worst first. There is at least one.
    pub findings: Vec<Finding>,
}

#[derive(Debug)]
pub struct Finding {
    pub cause: Cause,
    /// The task in which the trouble shows. Lateness and the sum of the work name one only where nothing else does.
    pub task: Option<Arc<Task>>,
    /// Where that task needs others: the one at the head of its chain.
    pub head: Option<Arc<Task>>,
}

impl Risk {
    pub fn gravity(&self) -> Gravity {
        self.findings[0].cause.gravity()
    }
}

impl Finding {
    pub fn tasks(&self) -> impl Iterator<Item = &Arc<Task>> {
        self.task.iter().chain(&self.head)
    }
}

/// Worst first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cause {
    Late {
        days: i64,
    },
    /// The task can't start, or doesn't take place, until this day after the milestone's.
    StartsAfter(NaiveDate),
    /// The estimates of the unstarted chain that ends in the task.
    ChainTooLong {
        needed: Minutes,
        left: Minutes,
    },
    Overdue,
    Waiting,
    DueAfter(NaiveDate),
    PlannedAfter(NaiveDate),
    /// The estimates of all that it needs. Part of that may be done, so it proves less.
    TooMuchWork {
        needed: Minutes,
        left: Minutes,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gravity {
    Late,
    CannotBeMet,
    AtRisk,
}

impl Cause {
    pub fn gravity(self) -> Gravity {
        match self {
            Self::Late { .. } => Gravity::Late,
            Self::StartsAfter(_) | Self::ChainTooLong { .. } => Gravity::CannotBeMet,
            Self::Overdue
            | Self::Waiting
            | Self::DueAfter(_)
            | Self::PlannedAfter(_)
            | Self::TooMuchWork { .. } => Gravity::AtRisk,
        }
    }
}

/// `None` where nothing shows a risk, and where a milestone has no date.
pub(super) fn of(book: &Book, ranking: &Ranking, milestone: &Arc<Task>) -> Result<Option<Risk>> {
    let Some(due) = milestone.due.map(|due| due.date) else {
        return Ok(None);
    };
    let in_order = ranking.needs.in_order(ranking.needs.of(milestone));
    let mut needed = in_order.clone();
    ranking.sort(&mut needed);
    let finding = |cause: Cause, task: Option<&Arc<Task>>| Finding {
        cause,
        task: task.cloned(),
        head: task.and_then(|task| head_of(ranking, task)),
    };
    let mut troubles = Vec::new();
    for task in &needed {
        troubles.extend(trouble(book, task, due).map(|cause| (cause, task)));
    }
    troubles.arrange_by_key(|&(cause, _)| cause);
    let mut findings: Vec<Finding> = Vec::new();
    for (cause, task) in troubles {
        // A head is named with its state already.
        let is_told = findings
            .iter()
            .flat_map(Finding::tasks)
            .any(|told| told.id == task.id);
        if findings.len() < MOST_TASKS && !is_told {
            findings.push(finding(cause, Some(task)));
        }
    }
    let has_estimates = needed.iter().any(|task| task.estimate.is_some());
    if due < book.today {
        let days = (book.today - due).num_days();
        let task = needed.first().filter(|_| findings.is_empty());
        findings.insert(0, finding(Cause::Late { days }, task));
    } else if has_estimates && (due - book.today).num_days() <= FARTHEST_DAYS {
        let work = Work::until(book, ranking, &in_order, due)?;
        let is_shared = needed.iter().any(|task| is_delegated(book, task));
        if let Some(Overrun {
            first,
            last,
            needed,
            left,
        }) = work.overrun
        {
            findings.push(Finding {
                cause: Cause::ChainTooLong { needed, left },
                head: Some(first).filter(|first| first.id != last.id),
                task: Some(last),
            });
        } else if work.total > work.time && !is_shared {
            let cause = Cause::TooMuchWork {
                needed: Minutes(work.total),
                left: Minutes(work.time),
            };
            let task = needed.first().filter(|_| findings.is_empty());
            findings.push(finding(cause, task));
        }
    }
    findings.arrange_by_key(|finding| finding.cause);
    let milestone = milestone.clone();
    Ok((!findings.is_empty()).then_some(Risk {
        milestone,
        findings,
    }))
}

/// What one task's own dates and wait mean for a milestone that needs it.
fn trouble(book: &Book, task: &Task, due: NaiveDate) -> Option<Cause> {
    let days_left = (due - book.today).num_days();
    let is_long = |days: i64| days_left <= NEAR_DAYS.max(days);
    let own_due = task.due.map(|own| own.date);
    // A day that has passed says nothing of what is to come.
    let after = |when: Option<When>| Some(when?.date).filter(|&day| day > due && day >= book.today);
    if let Some(day) = after(begins(task)) {
        Some(Cause::StartsAfter(day))
    } else if let Some(day) = after(task.plan) {
        Some(Cause::PlannedAfter(day))
    } else if let Some(day) = after(task.due).filter(|_| task.plan.is_none()) {
        Some(Cause::DueAfter(day))
    } else if task.is_overdue(book.today) && is_long((book.today - own_due?).num_days()) {
        Some(Cause::Overdue)
    } else {
        let is_stuck = task.is_waiting() && is_long(book.clock.days_since(task.waiting_since()));
        is_stuck.then_some(Cause::Waiting)
    }
}

/// From a task back along what it needs, to one that needs nothing. One that is stuck comes first.
fn head_of(ranking: &Ranking, task: &Arc<Task>) -> Option<Arc<Task>> {
    let mut passed = HashSet::from([task.id]);
    let mut head: Option<&Arc<Task>> = None;
    loop {
        let needs = ranking.needs.of(head.unwrap_or(task)).iter();
        let ahead = needs.filter(|need| !passed.contains(&need.id));
        let Some(next) = ahead.min_by_key(|need| (!need.is_waiting(), ranking.key(need))) else {
            return head.cloned();
        };
        passed.insert(next.id);
        head = Some(next);
    }
}
