//! What a command is told, in the words of whoever gave it. `None` leaves a field alone; `""` clears it.

use chrono::{NaiveDate, Weekday};

use crate::time::Holidays;
use crate::{Lang, Version};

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
pub struct ProjectInput {
    pub name: String,
    pub rename: Option<String>,
    pub goal: Option<String>,
    pub archived: Option<bool>,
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
