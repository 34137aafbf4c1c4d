//! What a command is told, in the words of whoever gave it. `None` leaves a field alone; `""` clears it.

use crate::command::{Given, Operation, TaskEdit};
use crate::field::TaskField;
use crate::log::Version;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct TaskInput {
    pub title: Option<String>,
    pub description: Option<String>,
    /// Adds to the description.
    pub append: Option<String>,
    pub project: Option<String>,
    pub status: Option<String>,
    pub priority: Option<String>,
    pub start: Option<String>,
    pub due: Option<String>,
    pub repeat: Option<String>,
    /// A bare list replaces; `+x,-y` adds and removes. So does `after`.
    pub tags: Option<String>,
    /// A task, or `$1` for the first one of the same command. So are the members of `after`.
    pub parent: Option<String>,
    pub after: Option<String>,
    pub milestone: Option<String>,
    pub waiting_on: Option<String>,
    pub done_when: Option<String>,
    /// The person's words that led to a new task.
    pub quote: Option<String>,
    pub opened: Option<Version>,
}

#[derive(Clone, Debug, Default)]
pub struct MilestoneInput {
    /// Its name, or its number.
    pub name: String,
    pub project: Option<String>,
    pub rename: Option<String>,
    pub due: Option<String>,
    pub status: Option<String>,
}

impl From<TaskInput> for TaskEdit {
    fn from(input: TaskInput) -> Self {
        let mut edit = Self {
            append: input.append,
            opened: input.opened,
            ..Self::default()
        };
        for (field, words) in [
            (TaskField::Title, input.title),
            (TaskField::Description, input.description),
            (TaskField::Project, input.project),
            (TaskField::Status, input.status),
            (TaskField::Priority, input.priority),
            (TaskField::Start, input.start),
            (TaskField::Due, input.due),
            (TaskField::Repeat, input.repeat),
            (TaskField::Tags, input.tags),
            (TaskField::Parent, input.parent),
            (TaskField::After, input.after),
            (TaskField::Milestone, input.milestone),
            (TaskField::WaitingOn, input.waiting_on),
            (TaskField::DoneWhen, input.done_when),
            (TaskField::Quote, input.quote),
        ] {
            if let Some(words) = words {
                edit.set_words(field, words);
            }
        }
        edit
    }
}

impl From<MilestoneInput> for Operation {
    fn from(input: MilestoneInput) -> Self {
        let edit = TaskEdit {
            title: input.rename,
            project: input.project,
            due: input.due.map(Given::Words),
            status: input.status.map(Given::Words),
            ..TaskEdit::default()
        };
        Self::set_milestone(input.name, edit)
    }
}
