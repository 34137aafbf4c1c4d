//! Fits open tasks into the free hours of some days. It writes nothing.

use std::sync::Arc;

use chrono::NaiveDate;

use super::Book;
use super::importance::{Ranking, deadline};
use super::ownership::is_delegated;
pub use super::planner::{Obstacle, PRESUMED};
use super::planner::{Planner, needs};
use super::schedule::{self, Replanned, Schedule, ScheduleQuery};
use crate::argument;
use crate::arrange::Arrange;
use crate::error::Result;
use crate::field::Priority;
use crate::model::Task;
use crate::time::{When, add_days};

const LONGEST_DAYS: i64 = 62;

pub struct Proposal {
    /// As it would be, without the tasks that don't fit.
    pub schedule: Schedule,
    /// The plans that differ from the stored ones. `None` takes a task off its day.
    pub changes: Vec<(Arc<Task>, Option<NaiveDate>)>,
    /// Each deadline that it misses.
    pub missed: Vec<Miss>,
    /// The other tasks that don't fit, most pressing first.
    pub left_out: Vec<(Arc<Task>, Obstacle)>,
    /// How many that it places have no estimate.
    pub presumed: usize,
}

pub struct Miss {
    pub task: Arc<Task>,
    /// Its own, or its milestone's.
    pub deadline: NaiveDate,
    pub outcome: Result<NaiveDate, Obstacle>,
}

pub fn propose(book: &Book, mut query: ScheduleQuery) -> Result<Proposal> {
    query.period.first = query.period.first.max(book.today);
    if !(1..=LONGEST_DAYS).contains(&query.period.count_days()) {
        refuse!(
            Invalid in argument::PERIOD,
            "a proposal takes 1 to 62 days, from today on.",
            "提案できるのは、今日以降の62日間までです。"
        );
    }
    let tasks = candidates(book, query)?;
    let mut plans: Replanned = tasks.iter().map(|task| (task.id, None)).collect();
    let fixed = schedule::replanned(book, query, &plans)?;
    let mut planner = Planner::new(book, query, &fixed, plans.keys().copied().collect());
    for task in &tasks {
        planner.settle(task)?;
    }
    let (mut changes, mut missed, mut left_out) = (Vec::new(), Vec::new(), Vec::new());
    let mut presumed = 0;
    for task in tasks {
        let Some(outcome) = planner.outcomes.remove(&task.id) else {
            continue;
        };
        let day = outcome
            .clone()
            .ok()
            .filter(|_| !planner.is_a_heading(&task));
        plans.insert(task.id, day);
        presumed += usize::from(day.is_some() && task.estimate.is_none());
        if day != task.plan.map(|plan| plan.date) {
            changes.push((task.clone(), day));
        }
        match (deadline(book, &task), outcome) {
            (Some(deadline), outcome)
                if *outcome.as_ref().unwrap_or(&add_days(query.period.last, 1)) > deadline =>
            {
                missed.push(Miss {
                    task,
                    deadline,
                    outcome,
                });
            }
            (_, Err(Obstacle::StartsLater | Obstacle::Waiting)) if task.plan.is_none() => {}
            (_, Err(obstacle)) => left_out.push((task, obstacle)),
            (_, Ok(_)) => {}
        }
    }
    changes.arrange_by_key(|(_, day)| day.unwrap_or(NaiveDate::MAX));
    Ok(Proposal {
        schedule: schedule::replanned(book, query, &plans)?,
        changes,
        missed,
        left_out,
        presumed,
    })
}

/// `Call Sam at 3` is done at three. Where there is work to plan or to wait for, the time is a deadline.
fn is_at_a_time(book: &Book, task: &Task) -> bool {
    let is_to_come = |due: When| due.time.is_some() && !due.is_past(book.now);
    task.due.is_some_and(is_to_come)
        && task.estimate.is_none()
        && task.plan.is_none()
        && needs(book, task).is_ok_and(|needs| needs.is_empty())
}

/// The tasks that it may place, most pressing first. Whatever has its own time, its own rule or another's hands stays.
fn candidates(book: &Book, query: ScheduleQuery) -> Result<Vec<Arc<Task>>> {
    let period = query.period;
    let is_for_these_days = |task: &Task| match (task.plan, task.due) {
        (Some(plan), _) if plan.date < book.today => period.contains(book.today),
        (Some(plan), _) => plan.time.is_none() && period.contains(plan.date),
        // What is due before they begin is not for them.
        (None, Some(due)) => !(book.today..period.first).contains(&due.date),
        (None, None) => true,
    };
    let mut tasks = Ranking::new(book)?.open_where(|task| {
        let is_fixed = task.slot().is_some()
            || task.occurrence.is_some()
            || is_at_a_time(book, task)
            || is_delegated(book, task);
        !is_fixed && query.scope.shows(book, task) && is_for_these_days(task)
    });
    // It first secures the deadlines that fall in its days. Otherwise the order of importance stands.
    tasks.arrange_by_key(|task| {
        let deadline = deadline(book, task).unwrap_or(NaiveDate::MAX);
        match deadline {
            // Lesser work that is late already must not make more of it late.
            _ if deadline < period.first && task.priority >= Priority::default() => {
                add_days(period.last, 1)
            }
            _ if deadline <= period.last => deadline,
            _ => NaiveDate::MAX,
        }
    });
    Ok(tasks)
}
