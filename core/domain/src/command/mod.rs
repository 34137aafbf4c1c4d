//! Every write, from any side: a [`Command`] goes through [`Book::run`] and comes out as one change.

mod closing;
mod draft;
mod import;
mod input;
mod links;
mod projects;
mod reply;
mod schedule;
mod settings;
mod tasks;
mod undo;

use draft::Draft;
pub use input::{MilestoneInput, ProjectInput, SettingsInput, TaskInput};
pub(crate) use tasks::check_count;

use crate::{Author, Book, Commit, Id, Portable, Result, Version};

/// Tasks are named as people name them: `12`, `#12k`, or by their full id.
#[derive(Clone, Debug)]
pub enum Command {
    Add(Vec<TaskInput>),
    Update(Vec<(String, TaskInput)>),
    Complete(Vec<String>),
    /// Reopens closed tasks, restores deleted ones, and takes back a repeat's latest completion.
    Reopen(Vec<String>),
    Delete(Vec<String>),
    SetPriority {
        tasks: Vec<String>,
        priority: String,
    },
    /// Puts a task between two others in the manual order.
    Reorder {
        task: Id,
        above: Option<Id>,
        below: Option<Id>,
    },
    SetProject(ProjectInput),
    SetMilestone(MilestoneInput),
    Scratchpad {
        content: Option<String>,
        append: Option<String>,
        opened: Option<Version>,
    },
    Settings(SettingsInput),
    /// One receipt, or a comma list of them, oldest first.
    Undo {
        receipt: String,
    },
    Import {
        data: Portable,
        dry_run: bool,
    },
}

#[derive(Debug, Default)]
pub struct Outcome {
    /// Shown only once the commit is stored.
    pub reply: String,
    /// The reply without titles and receipt, for someone who sees the tasks themselves.
    pub brief: String,
    pub commit: Commit,
    /// What an editor that named its version is now looking at.
    pub version: Option<Version>,
}

impl Outcome {
    /// The name of the change, unless nothing changed.
    pub fn receipt(&self) -> Option<String> {
        self.commit.entries.first().map(|entry| entry.id.receipt())
    }
}

impl Command {
    /// The name that the log stores. Where there is a tool for it, it is the tool's.
    fn op(&self) -> &'static str {
        match self {
            Self::Add(_) => "add_task",
            Self::Update(_) => "update_task",
            Self::Complete(_) => "complete_task",
            Self::Reopen(_) => "undo_complete_task",
            Self::Delete(_) => "delete_task",
            Self::SetPriority { .. } => "set_priority",
            Self::Reorder { .. } => "reorder",
            Self::SetProject(_) => "set_project",
            Self::SetMilestone(_) => "set_milestone",
            Self::Scratchpad { .. } => "scratchpad",
            Self::Settings(_) => "settings",
            Self::Undo { .. } => "undo",
            Self::Import { .. } => "import",
        }
    }
}

impl Book<'_> {
    /// Validates a command and works out its change. Nothing is stored until the host applies the commit.
    pub fn run(self, author: &Author, command: &Command) -> Result<Outcome> {
        let mut draft = Draft::new(self, author, command.op());
        match command {
            Command::Add(tasks) => draft.add(tasks),
            Command::Update(tasks) => draft.update(tasks),
            Command::Complete(tasks) => draft.complete_all(tasks),
            Command::Reopen(tasks) => draft.reopen_all(tasks),
            Command::Delete(tasks) => draft.delete_all(tasks),
            Command::SetPriority { tasks, priority } => {
                let input = TaskInput {
                    priority: Some(priority.clone()),
                    ..TaskInput::default()
                };
                draft.update(
                    &tasks
                        .iter()
                        .map(|task| (task.clone(), input.clone()))
                        .collect::<Vec<_>>(),
                )
            }
            Command::Reorder { task, above, below } => draft.reorder(*task, *above, *below),
            Command::SetProject(input) => draft.set_project(input),
            Command::SetMilestone(input) => draft.set_milestone(input),
            Command::Scratchpad {
                content,
                append,
                opened,
            } => draft.set_scratchpad(content.as_deref(), append.as_deref(), opened.as_ref()),
            Command::Settings(input) => draft.set_settings(input),
            Command::Undo { receipt } => draft.undo(receipt),
            Command::Import { data, dry_run } => draft.import(data, *dry_run),
        }?;
        draft.finish()
    }
}
