//! A task's dates as a stretch of days, and where they go when it is pulled.

use crate::time::{Dates, Slot, When};

/// The part of the stretch that moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Whole,
    Start,
    /// The end of a bar.
    Due,
    /// The due date alone.
    Deadline,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shift {
    pub part: Part,
    pub days: i64,
}

impl Shift {
    /// An end stops at the other, and times are kept.
    pub fn applied_to(self, dates: Dates) -> Dates {
        let Some(period) = dates.period() else {
            return dates;
        };
        let moved = |when: When| when.plus_days(self.days);
        if self.part == Part::Whole {
            return Dates {
                start: dates.start.map(moved),
                due: dates.due.map(moved),
                ..dates
            };
        }
        if let Some(slot) = dates.slot().filter(|_| dates.length.is_some()) {
            return Dates::of_appointment(self.stretched(slot));
        }
        let start = dates.start.unwrap_or(period.first.into());
        let due = dates.due.unwrap_or(period.last.into());
        let (start, due) = match self.part {
            Part::Start => (start.on(moved(start).date.min(due.date)), due),
            // A task that has only a due date gains a start when its bar is made longer, and no other way.
            _ if dates.start.is_none() && (self.part == Part::Deadline || self.days < 0) => {
                return Dates {
                    due: Some(moved(due)),
                    ..dates
                };
            }
            _ => (start, due.on(moved(due).date.max(start.date))),
        };
        Dates {
            start: Some(start),
            due: Some(due),
            ..dates
        }
    }

    fn stretched(self, slot: Slot) -> Slot {
        let end = slot.end().unwrap_or(slot.begin.date.into());
        let stretched = match self.part {
            Part::Start => Slot::between(slot.begin.plus_days(self.days), end),
            _ => Slot::between(slot.begin, end.plus_days(self.days)),
        };
        stretched.unwrap_or(slot)
    }
}
