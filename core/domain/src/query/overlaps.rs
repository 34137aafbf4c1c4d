//! Things that ask for the same hours.

use std::collections::HashSet;
use std::ops::Range;
use std::sync::Arc;

use chrono::NaiveDate;

use super::Book;
use super::schedule::{due_hours, planned_hours};
use super::visits::{self, Visit};
use crate::arrange::Arrange;
use crate::error::Result;
use crate::id::Id;
use crate::model::{Key, Task};
use crate::time::{Period, add_days};

/// A repeat is checked for this long.
const DAYS_OF_A_REPEAT: i64 = 56;
pub const MOST_OVERLAPS: usize = 10;

/// Some hours of one day.
#[derive(Clone)]
pub struct Block {
    pub task: Arc<Task>,
    pub day: NaiveDate,
    pub hours: Range<u32>,
}

/// The first time that each of these meets each other thing, up to one more than [`MOST_OVERLAPS`].
pub fn overlaps(book: &Book, subjects: &[Visit]) -> Result<Vec<(Block, Block)>> {
    let mut own = Vec::new();
    for subject in subjects {
        let Some(mut period) = subject.dates.due_days().or(plan_day(&subject.task)) else {
            continue;
        };
        if subject.occurrence.is_some() && subject.is_present() {
            period.last = add_days(period.last, DAYS_OF_A_REPEAT);
        }
        own.extend(blocks(book, &subject.task, period));
        if let Some(day) = plan_day(&subject.task).filter(|day| !day.meets(period)) {
            own.extend(blocks(book, &subject.task, day));
        }
    }
    let days = || own.iter().map(|block| block.day);
    let Some((first, last)) = days().min().zip(days().max()) else {
        return Ok(Vec::new());
    };
    let mut others = Vec::new();
    for task in book
        .tasks(Key::TIMED)?
        .iter()
        .filter(|task| !book.is_archived(task))
    {
        others.extend(blocks(book, task, Period { first, last }));
    }
    others.arrange_by_key(|block| (block.day, block.hours.start));
    let mut pairs: HashSet<(Id, Id)> = HashSet::new();
    let mut found = Vec::new();
    for block in &own {
        let from_that_day = &others[others.partition_point(|other| other.day < block.day)..];
        for other in from_that_day
            .iter()
            .take_while(|other| other.day == block.day)
        {
            let (one, another) = (block.task.id, other.task.id);
            if block.meets(other) && pairs.insert((one.min(another), one.max(another))) {
                found.push((block.clone(), other.clone()));
            }
            if found.len() > MOST_OVERLAPS {
                return Ok(found);
            }
        }
    }
    Ok(found)
}

fn plan_day(task: &Task) -> Option<Period> {
    Some(Period::day(task.plan?.date))
}

/// Those that are still to come.
fn blocks(book: &Book, task: &Arc<Task>, period: Period) -> Vec<Block> {
    let mut blocks = Vec::new();
    let mut add = |day: NaiveDate, hours: Option<Range<u32>>| {
        if let Some(hours) = hours
            && period.contains(day)
            && i64::from(hours.end) >= book.now.minute_from(day)
        {
            let task = task.clone();
            blocks.push(Block { task, day, hours });
        }
    };
    if task.is_milestone() || !task.is_open() {
        return blocks;
    }
    for visit in visits::during(book, task, period) {
        // Once it is planned for another time, the time at which it is due is only a deadline.
        if task.plan.is_none() || visit.dates.slot().is_some() {
            for day in visit.dates.due_days().into_iter().flat_map(Period::days) {
                add(day, due_hours(&visit, day));
            }
        }
    }
    if let Some(plan) = task.plan {
        add(plan.date, planned_hours(task, plan));
    }
    blocks
}

impl Block {
    /// Two tasks may well be due at one time.
    fn meets(&self, other: &Self) -> bool {
        let holds = |one: &Self, another: &Self| one.hours.contains(&another.hours.start);
        let begin_together = self.hours.start == other.hours.start
            && (self.task.is_appointment() || other.task.is_appointment());
        let share_hours = holds(self, other) || holds(other, self) || begin_together;
        share_hours && !are_kin(&self.task, &other.task)
    }
}

/// A task does not compete for hours with itself or with its own subtask.
pub(super) fn are_kin(one: &Task, another: &Task) -> bool {
    one.id == another.id || one.parent == Some(another.id) || another.parent == Some(one.id)
}
