//! Fits open tasks into the free hours of some days. It writes nothing.
//!
//! Tasks are taken by deadline and then by priority, each after all that it needs, and go on the first day with room.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use chrono::NaiveDate;

use super::Book;
use super::relations::{blockers, dependents, subtasks};
use super::schedule::{self, Replanned, Schedule, ScheduleQuery};
use super::shelf::{self, Shelf};
use crate::argument;
use crate::arrange::Arrange;
use crate::error::Result;
use crate::field::{Priority, Status};
use crate::id::Id;
use crate::model::Task;
use crate::time::{DAY_MINUTES, Minutes, Period, add_days};

/// What a task with no estimate is given.
pub const PRESUMED: Minutes = Minutes(30);
const LONGEST_DAYS: i64 = 62;
/// So that its lines fit one reply, and one call.
const MOST_PLANS: usize = 300;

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

#[derive(Clone)]
pub enum Obstacle {
    NoRoom,
    LongerThanADay,
    StartsLater,
    Waiting,
    After(Arc<Task>),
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
    let mut planner = Planner {
        book,
        query,
        free: free_minutes(book, &schedule::replanned(book, query, &plans)?),
        movable: plans.keys().copied().collect(),
        outcomes: HashMap::new(),
        placed: 0,
    };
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

fn deadline(book: &Book, task: &Task) -> Option<NaiveDate> {
    let milestone = book.live(task.milestone).ok().flatten();
    let shared = milestone
        .filter(|milestone| milestone.is_open())
        .and_then(|milestone| milestone.due);
    [task.due, shared]
        .into_iter()
        .flatten()
        .map(|due| due.date)
        .min()
}

/// The tasks that it may place, most pressing first. Whatever has its own time or its own rule stays.
fn candidates(book: &Book, query: ScheduleQuery) -> Result<Vec<Arc<Task>>> {
    let period = query.period;
    let is_for_these_days = |task: &Task| match (task.plan, task.due) {
        (Some(plan), _) if plan.date < book.today => period.contains(book.today),
        (Some(plan), _) => plan.time.is_none() && period.contains(plan.date),
        // What is due before they begin is not for them.
        (None, Some(due)) => !(book.today..period.first).contains(&due.date),
        (None, None) => true,
    };
    let mut tasks = shelf::tasks(book, Shelf::Open)?;
    tasks.retain(|task| {
        let is_fixed = task.slot().is_some() || task.occurrence.is_some();
        !is_fixed && query.scope.shows(book, task) && is_for_these_days(task)
    });
    tasks.arrange_by_key(|task| {
        let deadline = deadline(book, task).unwrap_or(NaiveDate::MAX);
        let pressing = match deadline {
            // Lesser work that is late already must not make more of it late.
            _ if deadline < period.first && task.priority >= Priority::default() => {
                add_days(period.last, 1)
            }
            _ if deadline <= period.last => deadline,
            _ => NaiveDate::MAX,
        };
        let is_idle = task.status != Status::Doing && task.plan.is_none();
        (pressing, task.priority, is_idle, deadline)
    });
    Ok(tasks)
}

/// For each day, what is left once the things that stay have their hours.
fn free_minutes(book: &Book, fixed: &Schedule) -> Vec<u32> {
    let left_of_today = DAY_MINUTES - book.now.minute_from(book.today) as u32;
    let free = |day: &schedule::Day| {
        let hours = day
            .load
            .hours
            .filter(|_| !day.load.is_taken)
            .unwrap_or_default();
        let free = hours.0.saturating_sub(day.load.total());
        if day.date == book.today {
            free.min(left_of_today)
        } else {
            free
        }
    };
    fixed.days.iter().map(free).collect()
}

struct Planner<'a> {
    book: &'a Book<'a>,
    query: ScheduleQuery,
    free: Vec<u32>,
    movable: HashSet<Id>,
    outcomes: HashMap<Id, Result<NaiveDate, Obstacle>>,
    placed: usize,
}

impl Planner<'_> {
    /// Settles what a task needs, and then the task. A chain may be too long for recursion.
    fn settle(&mut self, task: &Arc<Task>) -> Result<()> {
        let mut begun = HashSet::new();
        let mut pending = vec![task.clone()];
        while let Some(task) = pending.pop() {
            if self.outcomes.contains_key(&task.id) {
                continue;
            }
            let needs = self.needs(&task)?;
            if begun.insert(task.id) {
                pending.push(task);
                let is_next =
                    |need: &Arc<Task>| self.movable.contains(&need.id) && !begun.contains(&need.id);
                pending.extend(needs.into_iter().rev().filter(is_next));
            } else {
                let latest = self.latest_day(&task)?;
                let outcome = self.place(&task, &needs, latest);
                self.outcomes.insert(task.id, outcome);
            }
        }
        Ok(())
    }

    /// Its open prerequisites and subtasks.
    fn needs(&self, task: &Task) -> Result<Vec<Arc<Task>>> {
        let mut needs = blockers(self.book, task)?;
        needs.extend(
            subtasks(self.book, task)?
                .into_iter()
                .filter(|subtask| subtask.is_open()),
        );
        Ok(needs)
    }

    /// Its work is in its subtasks, so it takes no day of its own.
    fn is_a_heading(&self, task: &Task) -> bool {
        let has_open = |subtasks: Vec<Arc<Task>>| subtasks.iter().any(|subtask| subtask.is_open());
        task.estimate.is_none() && subtasks(self.book, task).is_ok_and(has_open)
    }

    /// A task must come before whatever follows it and stays on its day.
    fn latest_day(&self, task: &Task) -> Result<NaiveDate> {
        let mut staying = dependents(self.book, task)?;
        staying.retain(|later| !self.movable.contains(&later.id));
        let day = |later: &Arc<Task>| later.slot().map(|slot| slot.begin).or(later.plan);
        let days = staying.iter().filter_map(day).map(|when| when.date);
        Ok(days.fold(self.query.period.last, NaiveDate::min))
    }

    /// The first day for what follows a task, if the task has a day at all.
    fn day_after(&self, need: &Task) -> Option<NaiveDate> {
        if self.movable.contains(&need.id) {
            return self.outcomes.get(&need.id)?.clone().ok();
        }
        match (need.slot(), need.plan) {
            _ if need.is_waiting() => None,
            (Some(slot), _) if need.is_appointment() => Some(add_days(slot.days().last, 1)),
            (_, Some(plan)) => Some(plan.date),
            _ => Some(need.due?.date).filter(|&due| due >= self.book.today),
        }
    }

    fn place(
        &mut self,
        task: &Task,
        needs: &[Arc<Task>],
        latest: NaiveDate,
    ) -> Result<NaiveDate, Obstacle> {
        let Period { first, last } = self.query.period;
        let mut earliest = task.start.map_or(first, |start| start.date.max(first));
        if task.is_waiting() {
            return Err(Obstacle::Waiting);
        }
        if earliest > last {
            return Err(Obstacle::StartsLater);
        }
        for need in needs {
            let day = self.day_after(need).filter(|&day| day <= last);
            earliest = earliest.max(day.ok_or_else(|| Obstacle::After(need.clone()))?);
        }
        if self.is_a_heading(task) {
            return Ok(earliest);
        }
        let Minutes(minutes) = task.estimate.unwrap_or(PRESUMED);
        if minutes > self.query.hours.0 {
            return Err(Obstacle::LongerThanADay);
        }
        let mut days = self.query.period.days().zip(&mut self.free);
        let room = days.find(|(day, free)| (earliest..=latest).contains(day) && **free >= minutes);
        let (day, free) = room
            .filter(|_| self.placed < MOST_PLANS)
            .ok_or(Obstacle::NoRoom)?;
        *free -= minutes;
        self.placed += 1;
        Ok(day)
    }
}
