//! Puts each task on the first day with room, after all that it needs.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use chrono::NaiveDate;

use super::Book;
use super::relations::{blockers, dependents, subtasks};
use super::schedule::{self, Schedule, ScheduleQuery};
use crate::error::Result;
use crate::id::Id;
use crate::model::Task;
use crate::time::{Minutes, Period, add_days};

/// What a task with no estimate is given.
pub const PRESUMED: Minutes = Minutes(30);
/// Today has room for what can be done before this.
const LAST_MINUTE: u32 = 21 * 60;
/// So that its lines fit one reply, and one call.
const MOST_PLANS: usize = 300;

#[derive(Clone)]
pub enum Obstacle {
    NoRoom,
    LongerThanADay,
    StartsLater,
    /// It can start, and is due, on days off.
    OnlyOnDaysOff,
    Waiting,
    After(Arc<Task>),
}

/// For each day, what is left once the things that stay have their hours.
fn free_minutes(book: &Book, fixed: &Schedule) -> Vec<u32> {
    let left_of_today = LAST_MINUTE.saturating_sub(book.now.minute_from(book.today) as u32);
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

/// A task's open prerequisites and subtasks.
pub(super) fn needs(book: &Book, task: &Task) -> Result<Vec<Arc<Task>>> {
    let mut needs = blockers(book, task)?;
    needs.extend(
        subtasks(book, task)?
            .into_iter()
            .filter(|subtask| subtask.is_open()),
    );
    Ok(needs)
}

pub(super) struct Planner<'a> {
    book: &'a Book<'a>,
    query: ScheduleQuery,
    free: Vec<u32>,
    movable: HashSet<Id>,
    pub outcomes: HashMap<Id, Result<NaiveDate, Obstacle>>,
    placed: usize,
}

impl<'a> Planner<'a> {
    /// `fixed` is the schedule without the tasks that may be placed.
    pub fn new(
        book: &'a Book<'a>,
        query: ScheduleQuery,
        fixed: &Schedule,
        movable: HashSet<Id>,
    ) -> Self {
        Self {
            book,
            query,
            free: free_minutes(book, fixed),
            movable,
            outcomes: HashMap::new(),
            placed: 0,
        }
    }

    /// Settles what a task needs, and then the task. A chain may be too long for recursion.
    pub fn settle(&mut self, task: &Arc<Task>) -> Result<()> {
        let mut begun = HashSet::new();
        let mut pending = vec![task.clone()];
        while let Some(task) = pending.pop() {
            if self.outcomes.contains_key(&task.id) {
                continue;
            }
            let needs = needs(self.book, &task)?;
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

    /// Its work is in its subtasks, so it takes no day of its own.
    pub fn is_a_heading(&self, task: &Task) -> bool {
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

    fn are_all_days_off(&self, first: NaiveDate, last: NaiveDate) -> bool {
        let calendar = &self.book.settings.calendar;
        let mut days = Period { first, last }.days();
        days.all(|day| !calendar.is_business_day(day))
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
        let due = task.due.filter(|due| (earliest..=last).contains(&due.date));
        if due.is_some_and(|due| self.are_all_days_off(earliest, due.date)) {
            return Err(Obstacle::OnlyOnDaysOff);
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
