//! A task's dates as a stretch of days, and where they go when it is pulled.

use crate::model::Task;
use crate::time::{Period, When, add_days};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Dates {
    pub start: Option<When>,
    pub due: Option<When>,
}

/// The part of the stretch that moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Whole,
    Start,
    Due,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shift {
    pub part: Part,
    pub days: i64,
}

impl Dates {
    pub fn of(task: &Task) -> Self {
        Self {
            start: task.start,
            due: task.due,
        }
    }

    /// The date that a task stands on in a calendar.
    pub fn main(self) -> Option<When> {
        self.due.or(self.start)
    }

    /// The days that they cover. One date alone covers its day.
    pub fn period(self) -> Option<Period> {
        let first = self.start.or(self.due)?.date;
        let last = self.main()?.date;
        Some(Period {
            first: first.min(last),
            last,
        })
    }

    /// An end stops at the other, and a task with one date gains the second. Times are kept.
    #[must_use]
    pub fn shifted(self, shift: Shift) -> Self {
        let Some(any) = self.main() else { return self };
        let moved = |when: When| when.on(add_days(when.date, shift.days));
        let start = self.start.unwrap_or(any.date.into());
        let due = self.due.unwrap_or(any.date.into());
        match shift.part {
            Part::Whole => Self {
                start: self.start.map(moved),
                due: self.due.map(moved),
            },
            Part::Start => Self {
                start: Some(start.on(moved(start).date.min(due.date))),
                due: Some(due),
            },
            Part::Due => Self {
                start: Some(start),
                due: Some(due.on(moved(due).date.max(start.date))),
            },
        }
    }
}
