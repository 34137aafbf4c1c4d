//! A write with all its values in words.

use super::input::{MilestoneInput, TaskInput};
use crate::command::{
    self, Given, Operation, Outcome, ProjectInput, SettingsInput, TaskRef, TaskUpdate, Undoing,
};
use crate::env::Author;
use crate::error::Result;
use crate::field::Portable;
use crate::id::Id;
use crate::log::Version;
use crate::query::Book;
use crate::seed::Seed;
use crate::strings::items;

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

impl From<Command> for Operation {
    fn from(command: Command) -> Self {
        let update = |(task, input): (String, TaskInput)| TaskUpdate {
            task: Given::Words(task),
            edit: input.into(),
        };
        match command {
            Command::Add(inputs) => Self::Add(inputs.into_iter().map(Into::into).collect()),
            Command::Update(inputs) => Self::Update(inputs.into_iter().map(update).collect()),
            Command::Complete(tasks) => Self::complete(references(tasks)),
            Command::Reopen(tasks) => Self::Reopen(references(tasks)),
            Command::Delete(tasks) => Self::Delete(references(tasks)),
            Command::SetPriority { tasks, priority } => Self::SetPriority {
                tasks: references(tasks),
                priority: Given::Words(priority),
            },
            Command::Reorder { task, above, below } => Self::Reorder { task, above, below },
            Command::SetProject(input) => Self::SetProject(input),
            Command::SetMilestone(input) => input.into(),
            Command::Scratchpad {
                content,
                append,
                opened,
            } => Self::Scratchpad {
                content,
                append,
                opened,
            },
            Command::Settings(input) => Self::Settings(input.into()),
            Command::Undo { receipt } => {
                Self::Undo(Undoing::of(items(&receipt).map(str::to_owned).collect()))
            }
            Command::Import { data, dry_run } => Self::Import {
                data: data.into(),
                dry_run,
            },
        }
    }
}

fn references(tasks: Vec<String>) -> Vec<TaskRef> {
    tasks.into_iter().map(Given::Words).collect()
}

impl Book<'_> {
    /// Validates a command and works out its change. Nothing is stored until the host applies the commit.
    pub fn run(self, author: &Author, command: &Command) -> Result<Outcome> {
        let seed = seed_of(&self)?;
        command::run(self, seed, author, &command.clone().into()).map(Outcome::from)
    }
}

/// A released program may begin a log of its own with a zero seed, and must keep working. That one
/// change is seeded from the clock, so that two such logs don't share an id. Any other is refused.
fn seed_of(book: &Book) -> Result<Seed> {
    let env = book.env;
    let begins_own_log = book.position() == 0 && !env.shared && !env.is_page;
    Seed::new(env.seed).or_else(|refusal| {
        if !begins_own_log {
            return Err(refusal);
        }
        Seed::new(i128::from(book.clock.now).to_be_bytes())
    })
}
