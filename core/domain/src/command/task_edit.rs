//! What a command is told to do to one task.

use std::fmt;

use chrono::NaiveDate;

use crate::field::{FieldKind, Priority, Status, TaskField};
use crate::id::Id;
use crate::log::Version;
use crate::query::quick_add::{Meaning, QuickAdd};
use crate::time::{Dates, Length, Minutes, Reminder, Repeat, When};

/// A value as a program has it, or in the words of whoever gave it.
#[derive(Clone, Debug, PartialEq)]
pub enum Given<T> {
    Value(T),
    /// Read when the command runs, against the task as it then is. Empty words clear the field.
    Words(String),
}

/// A task by its id, or as people name it: `12`, `#12k`, or for one occurrence `12@2027-01-11`. Where a task is linked
/// to, `$1` names the first one of the same command.
pub type TaskRef = Given<Id>;

impl<T> From<T> for Given<T> {
    fn from(value: T) -> Self {
        Self::Value(value)
    }
}

impl TaskRef {
    /// One occurrence of a repeating task, by the date that its rule gave it.
    pub fn of_occurrence(task: Id, occurrence: Option<NaiveDate>) -> Self {
        match occurrence {
            Some(date) => Self::Words(format!("{task}@{date}")),
            None => Self::Value(task),
        }
    }
}

impl fmt::Display for TaskRef {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Value(id) => id.fmt(f),
            Self::Words(words) => words.fmt(f),
        }
    }
}

/// `None` leaves a field alone, and empty text clears it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TaskEdit {
    pub title: Option<String>,
    pub description: Option<String>,
    /// Adds to the description.
    pub append: Option<String>,
    /// A new name makes the project.
    pub project: Option<String>,
    pub status: Option<Given<Status>>,
    pub priority: Option<Given<Priority>>,
    pub start: Option<Given<When>>,
    pub due: Option<Given<When>>,
    pub repeat: Option<Given<Repeat>>,
    /// With `None`, it is a task again.
    pub appointment: Option<Given<Option<Length>>>,
    pub plan: Option<Given<When>>,
    pub estimate: Option<Given<Minutes>>,
    pub remind: Option<Given<Reminder>>,
    /// Moves all its dates, and those of its subtasks or of a milestone's tasks.
    pub shift: Option<String>,
    /// Pushes whatever depends on it out of its way.
    pub cascade: bool,
    /// Whether a new due day takes the start along, and a plan whose day has come.
    pub keeps_length: bool,
    /// A bare list replaces; `+x,-y` adds and removes. So does `after`.
    pub tags: Option<String>,
    pub parent: Option<TaskRef>,
    pub after: Option<String>,
    pub milestone: Option<TaskRef>,
    /// The fields that are a line of free text.
    pub lines: Vec<(TaskField, String)>,
    /// The person's words that led to a new task.
    pub quote: Option<String>,
    /// The version that an editor showed. What others wrote since is kept, as a conflict.
    pub opened: Option<Version>,
}

impl TaskEdit {
    /// One field, in someone's words.
    pub fn of_words(field: TaskField, words: &str) -> Self {
        let mut edit = Self::default();
        edit.set_words(field, words.to_owned());
        edit
    }

    pub fn of_status(status: Status) -> Self {
        Self {
            status: Some(status.into()),
            ..Self::default()
        }
    }

    pub fn of_priority(priority: Priority) -> Self {
        Self {
            priority: Some(priority.into()),
            ..Self::default()
        }
    }

    pub fn of_due(due: When) -> Self {
        Self {
            due: Some(due.into()),
            ..Self::default()
        }
    }

    /// Puts a task, or an appointment, on these dates.
    pub fn of_dates(dates: Dates) -> Self {
        Self {
            start: dates.start.map(Given::Value),
            due: dates.due.map(Given::Value),
            appointment: dates.length.map(|length| Some(length).into()),
            ..Self::default()
        }
    }

    pub fn set_words(&mut self, field: TaskField, words: String) {
        match field.kind() {
            FieldKind::Line(_) => self.lines.push((field, words)),
            FieldKind::Title => self.title = Some(words),
            FieldKind::Description => self.description = Some(words),
            FieldKind::Project => self.project = Some(words),
            FieldKind::Status => self.status = Some(Given::Words(words)),
            FieldKind::Priority => self.priority = Some(Given::Words(words)),
            FieldKind::Start => self.start = Some(Given::Words(words)),
            FieldKind::Due => self.due = Some(Given::Words(words)),
            FieldKind::Repeat => self.repeat = Some(Given::Words(words)),
            FieldKind::Appointment => self.appointment = Some(Given::Words(words)),
            FieldKind::Plan => self.plan = Some(Given::Words(words)),
            FieldKind::Estimate => self.estimate = Some(Given::Words(words)),
            FieldKind::Remind => self.remind = Some(Given::Words(words)),
            FieldKind::Tags => self.tags = Some(words),
            FieldKind::Parent => self.parent = Some(Given::Words(words)),
            FieldKind::After => self.after = Some(words),
            FieldKind::Milestone => self.milestone = Some(Given::Words(words)),
            FieldKind::Quote => self.quote = Some(words),
        }
    }

    /// Whether it changes a field of a task that exists.
    pub(super) fn changes(&self, field: TaskField) -> bool {
        match field.kind() {
            FieldKind::Line(_) => self.lines.iter().any(|(own, _)| *own == field),
            FieldKind::Title => self.title.is_some(),
            FieldKind::Description => self.description.is_some() || self.append.is_some(),
            FieldKind::Project => self.project.is_some(),
            FieldKind::Status => self.status.is_some(),
            FieldKind::Priority => self.priority.is_some(),
            FieldKind::Start => self.start.is_some(),
            FieldKind::Due => self.due.is_some(),
            FieldKind::Repeat => self.repeat.is_some(),
            FieldKind::Appointment => self.appointment.is_some(),
            FieldKind::Plan => self.plan.is_some(),
            FieldKind::Estimate => self.estimate.is_some(),
            FieldKind::Remind => self.remind.is_some(),
            FieldKind::Tags => self.tags.is_some(),
            FieldKind::Parent => self.parent.is_some(),
            FieldKind::After => self.after.is_some(),
            FieldKind::Milestone => self.milestone.is_some(),
            FieldKind::Quote => false,
        }
    }
}

impl From<QuickAdd> for TaskEdit {
    fn from(typed: QuickAdd) -> Self {
        let mut edit = Self::of_words(TaskField::Title, &typed.title);
        edit.due = typed.due.map(Given::Value);
        edit.appointment = typed.length.map(|length| Some(length).into());
        edit.status = typed.is_done.then_some(Status::Done.into());
        let mut tags = Vec::new();
        for phrase in typed.phrases {
            match phrase.meaning {
                Meaning::Due(_) | Meaning::Time(_) | Meaning::Appointment(_) => {}
                Meaning::Remind(reminder) => edit.remind = Some(reminder.into()),
                Meaning::Repeat(repeat) => edit.repeat = Some(repeat.into()),
                Meaning::Project(name) => edit.project = Some(name),
                Meaning::Priority(priority) => edit.priority = Some(priority.into()),
                Meaning::Tag(tag) => tags.push(tag),
            }
        }
        if !tags.is_empty() {
            edit.tags = Some(tags.join(","));
        }
        edit
    }
}
