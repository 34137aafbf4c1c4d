//! A [`Portable`] with what its released types have no room for.

use serde::{Deserialize, Serialize};

use super::{FieldKind, Portable, PortableTask, Supplement, TaskField};
use crate::lang::Lang;
use crate::time::{Dates, Reminder};

/// All that an import brings and an export takes.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Parcel {
    pub data: Portable,
    /// By their tasks' places. Those past the end have none.
    pub supplements: Vec<Supplement>,
    /// For calendar apps, which don't know Handler's settings.
    pub default_reminder: Option<Reminder>,
}

static NO_SUPPLEMENT: Supplement = Supplement {
    length: None,
    plan: None,
    estimate: None,
    remind: None,
    assignee: None,
    exceptions: Vec::new(),
};

impl Parcel {
    pub fn supplement(&self, place: usize) -> &Supplement {
        self.supplements.get(place).unwrap_or(&NO_SUPPLEMENT)
    }

    /// Those of a task, or of its present occurrence.
    pub fn dates(&self, place: usize) -> Dates {
        let task = &self.data.tasks[place];
        Dates {
            start: task.start,
            due: task.due,
            length: self.supplement(place).length,
        }
    }

    /// As [`Self::dates`], but where the rule puts them.
    pub fn usual_dates(&self, place: usize) -> Dates {
        let dates = self.dates(place);
        let mut exceptions = self.supplement(place).exceptions.iter();
        let own = exceptions.find(|exception| exception.moved == Some(dates));
        own.map_or(dates, |exception| exception.usual)
    }

    /// What a `Portable` can't hold goes into each task's description.
    pub fn into_portable(mut self) -> Portable {
        for (task, supplement) in self.data.tasks.iter_mut().zip(&self.supplements) {
            for field in TaskField::all() {
                let words = match field.kind() {
                    // With an empty task, only the lines that the supplement holds are given.
                    FieldKind::Line(line) => {
                        (line.get)(&PortableTask::default(), supplement).map(str::to_owned)
                    }
                    _ => supplement.words(field),
                };
                if let Some(words) = words {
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

impl Supplement {
    /// Words that set one of the fields of its schedule.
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
