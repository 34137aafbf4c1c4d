//! What a tool's definition holds.

use std::sync::LazyLock;

use super::args::Args;
use super::caller::Caller;
use super::param::Param;
use crate::command::Operation;
use crate::error::Result;
use crate::field::TaskField;
use crate::lang::Bilingual;
use crate::query::Book;

#[derive(Debug)]
pub struct Tool {
    pub name: &'static str,
    /// Its name on the command line.
    pub command: &'static str,
    /// What every conversation pays for, so every word counts.
    pub description: &'static str,
    /// For people, and for a model that asks.
    pub help: &'static str,
    pub effect: Effect,
    /// Its note in the single tool's description; `None` leaves it to `help`.
    pub(super) gist: Option<&'static str>,
    pub(super) params: &'static [Params],
    pub(super) run: Run,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    Reads,
    Adds,
    Edits,
    /// It can take away what the person wrote, although an undo brings it back.
    Removes,
}

#[derive(Debug)]
pub(super) enum Params {
    Own(&'static [Param]),
    /// One for each field of the table that is given alike to a new task and an old one.
    TaskFields,
}

/// Gives the reply.
pub(super) type Read = fn(&Book, &Args, &mut Caller) -> Result<String>;
/// Gives the operation to run.
pub(super) type Write = fn(&Book, &Args, &Caller) -> Result<Operation>;

#[derive(Debug)]
pub(super) enum Run {
    Read(Read),
    Write(Write),
    /// A read, unless its arguments bring something to write.
    Either {
        writes: fn(&Args) -> bool,
        read: Read,
        write: Write,
        /// How the reply of a read begins, in each language.
        reading_begins: Bilingual,
        /// What follows either reply.
        afterword: fn(&Book, &Args) -> Result<Option<String>>,
    },
}

static TASK_FIELDS: LazyLock<Vec<Param>> = LazyLock::new(|| {
    let is_shared = |field: &TaskField| !matches!(field, TaskField::Title | TaskField::Quote);
    TaskField::all()
        .filter(is_shared)
        .map(Param::setting)
        .collect()
});

impl Params {
    pub fn all(&self) -> &'static [Param] {
        match self {
            Self::Own(params) => params,
            Self::TaskFields => &TASK_FIELDS,
        }
    }
}

impl Tool {
    pub fn params(&self) -> impl Iterator<Item = &'static Param> + Clone {
        self.params.iter().flat_map(Params::all)
    }

    /// Whether a server that refuses writes has any use for it.
    pub fn can_read(&self) -> bool {
        !matches!(self.run, Run::Write(_))
    }
}
