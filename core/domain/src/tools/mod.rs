//! The tools. Each is defined once: the tool list, the single tool, the command line and the
//! reference all come from [`Tool::ALL`].

mod args;
mod call;
mod catalog;
mod prompts;
mod schema;

pub use call::{Call, Caller};
pub use prompts::Prompt;
pub use schema::{SINGLE_TOOL, reference, single_tool};

use crate::Result;
use crate::text::{clip, nearest};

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
    params: &'static [&'static [Param]],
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
pub struct Param {
    pub name: &'static str,
    pub shape: Shape,
    /// Needed in every call, or in every item of `each`.
    pub required: bool,
    /// Its description in the tool list; `None` keeps it out of the list.
    hint: Option<&'static str>,
    pub help: &'static str,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// The person's own words, taken as they are.
    Text,
    /// A name, a date or a keyword.
    Word,
    List,
    Number,
    Flag,
    /// An array of objects, one per task.
    Each,
}

impl Tool {
    pub const ALL: &[Self] = catalog::TOOLS;

    pub fn named(name: &str) -> Result<&'static Self> {
        Self::ALL
            .iter()
            .find(|tool| tool.name == name)
            .ok_or_else(|| {
                let (shown, names) = (clip(name, 40), Self::ALL.iter().map(|tool| tool.name));
                let known = nearest(name, names.clone())
                    .map_or_else(|| names.collect::<Vec<_>>().join(", "), str::to_owned);
                error!(
                    "There is no tool \"{shown}\". Did you mean: {known}?",
                    "「{shown}」というツールはありません。候補: {known}"
                )
            })
    }

    pub fn params(&self) -> impl Iterator<Item = &'static Param> + Clone {
        self.params.iter().copied().flatten()
    }

    /// Whether a server that refuses writes has any use for it.
    pub fn can_read(&self) -> bool {
        self.effect == Effect::Reads || self.name == "scratchpad"
    }
}
