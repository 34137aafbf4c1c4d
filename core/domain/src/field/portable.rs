//! Tasks outside any store: what an import brings and an export takes.

use serde::{Deserialize, Serialize};

use super::{Priority, Status};
use crate::time::{Instant, When};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Portable {
    pub tasks: Vec<PortableTask>,
    pub milestones: Vec<PortableTask>,
    pub projects: Vec<PortableProject>,
    pub scratchpad: String,
    pub days_off: Vec<(When, String)>,
    /// The rows of an imported file that were skipped or are in doubt.
    pub remarks: Vec<Remark>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PortableTask {
    /// Where it is in its file.
    pub line: u64,
    /// The id that its file gives it, by which a second import knows it.
    pub uid: Option<String>,
    pub title: String,
    pub description: String,
    pub project: Option<String>,
    pub status: Status,
    pub priority: Priority,
    pub start: Option<When>,
    pub due: Option<When>,
    /// Words that [`Rule::parse`](crate::time::Rule::parse) reads, or those of a rule with an end or several days of a month.
    pub repeat: Option<String>,
    pub tags: Vec<String>,
    /// A place in [`Portable::tasks`]. So are the members of `after`.
    pub parent: Option<usize>,
    pub after: Vec<usize>,
    pub milestone: Option<String>,
    pub waiting_on: Option<String>,
    pub done_when: Option<String>,
    pub created: Option<Instant>,
    pub closed: Option<Instant>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct PortableProject {
    pub name: String,
    pub goal: Option<String>,
    pub archived: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Remark {
    pub line: u64,
    /// Whether the row was left out, rather than taken with a doubt.
    pub skipped: bool,
    pub reason: String,
}
