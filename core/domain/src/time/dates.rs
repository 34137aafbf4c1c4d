//! The dates of a task, or of one of its occurrences.

use serde::{Deserialize, Serialize};

use super::{Length, Period, Slot, When};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Dates {
    pub start: Option<When>,
    pub due: Option<When>,
    /// That of an appointment, which begins at `due`.
    pub length: Option<Length>,
}

impl Dates {
    pub fn of_appointment(slot: Slot) -> Self {
        Self {
            start: None,
            due: Some(slot.begin),
            length: Some(slot.length),
        }
    }

    /// An appointment's, or that of a task which starts and is due at times on one day.
    pub fn slot(self) -> Option<Slot> {
        let due = self.due?;
        if let Some(length) = self.length {
            return Some(Slot { begin: due, length });
        }
        let is_that_day = |start: &When| start.time.is_some() && start.date == due.date;
        let start = self.start.filter(is_that_day)?;
        Slot::between(start, due).filter(|_| start < due)
    }

    /// When it takes place or is due, or else when it starts.
    pub fn main(self) -> Option<When> {
        let begin = self.slot().map(|slot| slot.begin);
        begin.or(self.due).or(self.start)
    }

    /// The days on which it takes place or is due.
    pub fn due_days(self) -> Option<Period> {
        match self.slot() {
            Some(slot) => Some(slot.days()),
            None => Some(Period::day(self.due?.date)),
        }
    }

    /// The days that they cover. One date alone covers its day.
    pub fn period(self) -> Option<Period> {
        if let Some(slot) = self.slot() {
            return Some(slot.days());
        }
        let first = self.start.or(self.due)?.date;
        let last = self.main()?.date;
        Some(Period {
            first: first.min(last),
            last,
        })
    }
}
