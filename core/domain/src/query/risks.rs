//! Whether a milestone can be met. Each finding rests on stored dates, estimates and waits alone.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use chrono::NaiveDate;

use super::Book;
use super::importance::Ranking;
use super::relations::subtasks;
use crate::error::Result;
use crate::field::Status;
use crate::id::Id;
use crate::model::Task;
use crate::time::{Minutes, Period};

/// This near its date, any overdue task or any wait puts a milestone at risk.
const NEAR_DAYS: i64 = 7;
/// Working time is not counted further ahead.
const FARTHEST_DAYS: i64 = 400;

#[derive(Debug)]
pub struct Risk {
    pub milestone: Arc<Task>,
    pub cause: Cause,
    /// The task in which the trouble shows. A late milestone may have none.
    pub task: Option<Arc<Task>>,
    /// Where that task needs others: the one at the head of its chain.
    pub head: Option<Arc<Task>>,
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
    /// The estimates of all that it needs. Several hands may do it, or part may be done.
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
    let risk = |cause: Cause, task: Option<&Arc<Task>>| Risk {
        milestone: milestone.clone(),
        cause,
        task: task.cloned(),
        head: task.and_then(|task| head_of(ranking, task)),
    };
    let troubles = needed
        .iter()
        .filter_map(|task| Some((trouble(book, task, due)?, task)));
    let trouble = troubles.min_by_key(|&(cause, _)| cause);
    if due < book.today {
        let is_stuck = |task: &&Arc<Task>| task.is_waiting();
        let task = needed.iter().find(is_stuck).or(needed.first());
        let days = (book.today - due).num_days();
        return Ok(Some(risk(Cause::Late { days }, task)));
    }
    let mut risks = Vec::from_iter(trouble.map(|(cause, task)| risk(cause, Some(task))));
    let has_estimates = needed.iter().any(|task| task.estimate.is_some());
    if has_estimates && (due - book.today).num_days() <= FARTHEST_DAYS {
        let work = Work::until(book, ranking, &in_order, due)?;
        risks.extend(work.overrun.map(|chain| Risk {
            head: Some(chain.first).filter(|first| first.id != chain.last.id),
            ..risk(chain.cause, Some(&chain.last))
        }));
        if work.total > work.time {
            let (needed_time, left) = (Minutes(work.total), Minutes(work.time));
            let cause = Cause::TooMuchWork {
                needed: needed_time,
                left,
            };
            risks.push(risk(cause, needed.first()));
        }
    }
    Ok(risks.into_iter().min_by_key(|risk| risk.cause))
}

/// What one task's own dates and wait mean for a milestone that needs it.
fn trouble(book: &Book, task: &Task, due: NaiveDate) -> Option<Cause> {
    let days_left = (due - book.today).num_days();
    let is_long = |days: i64| days_left <= NEAR_DAYS.max(days);
    let own_due = task.due.map(|own| own.date);
    let begins = if task.is_appointment() {
        task.due
    } else {
        task.start
    };
    let begins = begins.filter(|_| task.status != Status::Doing);
    if let Some(begins) = begins.filter(|begins| begins.date > due) {
        Some(Cause::StartsAfter(begins.date))
    } else if task.is_overdue(book.today) && is_long((book.today - own_due?).num_days()) {
        Some(Cause::Overdue)
    } else if task.is_waiting() && is_long(book.clock.days_since(task.waiting_since())) {
        Some(Cause::Waiting)
    } else if let Some(plan) = task.plan {
        (plan.date > due).then_some(Cause::PlannedAfter(plan.date))
    } else {
        own_due.filter(|&own| own > due).map(Cause::DueAfter)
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

/// Estimates against working time, in minutes from the start of today.
struct Work {
    time: u32,
    total: u32,
    overrun: Option<Overrun>,
}

struct Overrun {
    first: Arc<Task>,
    last: Arc<Task>,
    cause: Cause,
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
    fn until(book: &Book, ranking: &Ranking, tasks: &[Arc<Task>], due: NaiveDate) -> Result<Self> {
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
            let is_started = task.status == Status::Doing;
            let fixed = if task.is_appointment() {
                task.due
            } else {
                task.start
            };
            let begins = fixed
                .filter(|_| !is_started)
                .map_or(0, |when| time_before(when.date));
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
                    cause: Cause::ChainTooLong {
                        needed: Minutes(chain.ends - chain.begins),
                        left: Minutes(work.time - chain.begins),
                    },
                });
            }
            chains.insert(task.id, chain);
        }
        Ok(work)
    }
}

/// A parent's may be that of its subtasks over again.
fn own_estimate(book: &Book, task: &Task) -> Result<u32> {
    Ok(match task.estimate {
        Some(Minutes(minutes)) if subtasks(book, task)?.is_empty() => minutes,
        _ => 0,
    })
}
