//! A [`Portable`] with what its released types have no room for.

use serde::{Deserialize, Serialize};

use super::{Portable, TaskField};
use crate::lang::Lang;
use crate::time::{Dates, Length, Minutes, Reminder, When};

/// All that an import brings and an export takes.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Parcel {
    pub data: Portable,
    /// By their tasks' places. Those past the end have none.
    pub schedules: Vec<PortableSchedule>,
    /// For calendar apps, which don't know Handler's settings.
    pub default_reminder: Option<Reminder>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PortableSchedule {
    /// That of an appointment, which begins at its due date.
    pub length: Option<Length>,
    pub plan: Option<When>,
    pub estimate: Option<Minutes>,
    pub remind: Option<Reminder>,
    /// By date. Where the present occurrence was moved, it is the first.
    pub exceptions: Vec<Exception>,
}

/// An occurrence that is not where its rule puts it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Exception {
    pub usual: Dates,
    /// `None` where it is left out.
    pub moved: Option<Dates>,
}

static NO_SCHEDULE: PortableSchedule = PortableSchedule {
    length: None,
    plan: None,
    estimate: None,
    remind: None,
    exceptions: Vec::new(),
};

impl Parcel {
    pub fn schedule(&self, place: usize) -> &PortableSchedule {
        self.schedules.get(place).unwrap_or(&NO_SCHEDULE)
    }

    /// Those of a task, or of its present occurrence.
    pub fn dates(&self, place: usize) -> Dates {
        let task = &self.data.tasks[place];
        Dates {
            start: task.start,
            due: task.due,
            length: self.schedule(place).length,
        }
    }

    /// As [`Self::dates`], but where the rule puts them.
    pub fn usual_dates(&self, place: usize) -> Dates {
        let dates = self.dates(place);
        let mut exceptions = self.schedule(place).exceptions.iter();
        let own = exceptions.find(|exception| exception.moved == Some(dates));
        own.map_or(dates, |exception| exception.usual)
    }

    /// What a `Portable` can't hold goes into each task's description.
    pub fn into_portable(mut self) -> Portable {
        for (task, schedule) in self.data.tasks.iter_mut().zip(&self.schedules) {
            for field in TaskField::all() {
                if let Some(words) = schedule.words(field) {
                    let line = format!("{}\n{}: {words}", task.description, field.name());
                    task.description = line.trim_start().to_owned();
                }
            }
        }
        self.data
    }
}

impl From<Portable> for Parcel {
    fn from(data: Portable) -> Self {
        Self {
            data,
            ..Self::default()
        }
    }
}

impl PortableSchedule {
    /// Words that set one of its fields.
    pub fn words(&self, field: TaskField) -> Option<String> {
        match field {
            TaskField::Appointment => Some(self.length?.text(Lang::En)),
            TaskField::Plan => Some(self.plan?.spaced()),
            TaskField::Estimate => Some(self.estimate?.text(Lang::En)),
            TaskField::Remind => Some(self.remind?.text(Lang::En)),
            _ => None,
        }
    }
}
