//! What can be asked of a write.

use chrono::{NaiveDate, Weekday};

use super::task_edit::{Given, TaskEdit, TaskRef};
use crate::field::{Parcel, Priority};
use crate::id::Id;
use crate::lang::Lang;
use crate::log::{EntityKind, Field, Op, Version};
use crate::model::Colour;
use crate::time::{Holidays, Minutes};

/// Each is one change: all of it happens, or none.
#[derive(Clone, Debug)]
pub enum Operation {
    Add(Vec<TaskEdit>),
    Update(Vec<TaskUpdate>),
    Complete {
        tasks: Vec<TaskRef>,
        /// When it was done, in someone's words, if not now.
        on: Option<String>,
        /// It is added to each one's description.
        note: Option<String>,
    },
    /// Reopens closed tasks, restores deleted ones, and takes back a repeat's latest completion.
    Reopen(Vec<TaskRef>),
    Delete(Vec<TaskRef>),
    SetPriority {
        tasks: Vec<TaskRef>,
        priority: Given<Priority>,
    },
    /// Puts a task between two others in the manual order.
    Reorder {
        task: Id,
        above: Option<Id>,
        below: Option<Id>,
    },
    SetProject(ProjectInput),
    /// That of the project with this name.
    SetColour(String, Colour),
    SetMilestone(Box<MilestoneEdit>),
    /// Unlike `SetMilestone`, it never changes one that has the same name.
    AddMilestone(Box<TaskEdit>),
    Scratchpad {
        content: Option<String>,
        append: Option<String>,
        opened: Option<Version>,
    },
    Settings(SettingsEdit),
    /// Has a task's reminder ring again after a while.
    Snooze(Id, Minutes),
    Undo(Undoing),
    Settle(Settlement),
    /// Takes tasks' texts, or the scratchpad's earlier versions, out of the log for good.
    Erase(Vec<Erasable>),
    Import {
        data: Parcel,
        dry_run: bool,
    },
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Undoing {
    /// Oldest first.
    pub receipts: Vec<String>,
    /// Only what the changes did to these. Empty means all of it.
    pub only: Vec<Id>,
    /// Whether the change is itself an undo, which the reply then says.
    pub is_redo: bool,
}

impl Undoing {
    pub fn of(receipts: Vec<String>) -> Self {
        Self {
            receipts,
            ..Self::default()
        }
    }

    #[must_use]
    pub fn only_of(self, only: Vec<Id>) -> Self {
        Self { only, ..self }
    }
}

/// The end of a conflict over one field.
#[derive(Clone, Debug, PartialEq)]
pub struct Settlement {
    pub entity: Id,
    pub kind: EntityKind,
    pub field: Field,
    pub keep: Keep,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Keep {
    /// The value that this change wrote.
    Version(Id),
    /// For long text.
    Both,
}

#[derive(Clone, Debug)]
pub enum Erasable {
    Task(TaskRef),
    Scratchpad,
}

#[derive(Clone, Debug)]
pub struct TaskUpdate {
    pub task: TaskRef,
    pub edit: TaskEdit,
}

#[derive(Clone, Debug, Default)]
pub struct ProjectInput {
    pub name: String,
    pub rename: Option<String>,
    pub goal: Option<String>,
    pub archived: Option<bool>,
}

#[derive(Clone, Debug)]
pub struct MilestoneEdit {
    /// Its name, or its number. A new name makes the milestone.
    pub name: String,
    pub edit: TaskEdit,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct SettingsInput {
    pub name: Option<String>,
    pub lang: Option<Lang>,
    pub holidays: Option<Holidays>,
    pub week_start: Option<Weekday>,
    pub fold_minutes: Option<u32>,
    /// Each with its name. An empty name makes it a working day again.
    pub days_off: Vec<(NaiveDate, String)>,
}

/// The released [`SettingsInput`] has no room for those of the schedule.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SettingsEdit {
    pub input: SettingsInput,
    pub day_hours: Option<Minutes>,
    /// The default reminder, in someone's words. Empty words clear it.
    pub remind: Option<String>,
}

impl From<SettingsInput> for SettingsEdit {
    fn from(input: SettingsInput) -> Self {
        Self {
            input,
            ..Self::default()
        }
    }
}

impl Operation {
    pub fn complete(tasks: Vec<TaskRef>) -> Self {
        Self::Complete {
            tasks,
            on: None,
            note: None,
        }
    }

    pub fn settings(input: SettingsInput) -> Self {
        Self::Settings(input.into())
    }

    pub fn update(task: TaskRef, edit: TaskEdit) -> Self {
        Self::Update(vec![TaskUpdate { task, edit }])
    }

    /// The same edit of each task.
    pub fn update_each(tasks: &[Id], edit: &TaskEdit) -> Self {
        let update = |&id: &Id| TaskUpdate {
            task: id.into(),
            edit: edit.clone(),
        };
        Self::Update(tasks.iter().map(update).collect())
    }

    pub fn set_milestone(name: String, edit: TaskEdit) -> Self {
        Self::SetMilestone(Box::new(MilestoneEdit { name, edit }))
    }

    pub(super) fn op(&self) -> Op {
        match self {
            Self::Add(_) => Op::Add,
            Self::Update(_) => Op::Update,
            Self::Complete { .. } => Op::Complete,
            Self::Snooze(..) => Op::Snooze,
            Self::Reopen(_) => Op::Reopen,
            Self::Delete(_) => Op::Delete,
            Self::SetPriority { .. } => Op::SetPriority,
            Self::Reorder { .. } => Op::Reorder,
            Self::SetProject(_) | Self::SetColour(..) => Op::SetProject,
            Self::SetMilestone(_) | Self::AddMilestone(_) => Op::SetMilestone,
            Self::Scratchpad { .. } => Op::Scratchpad,
            Self::Settings(_) => Op::Settings,
            Self::Undo(_) => Op::Undo,
            Self::Settle(_) => Op::Settle,
            Self::Erase(_) => Op::Erase,
            Self::Import { .. } => Op::Import,
        }
    }
}
