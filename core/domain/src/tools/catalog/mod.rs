//! The definitions. `tests/tokens.test.js` holds descriptions and hints to their budget.

mod closing;
mod common;
mod editing;
mod finding;
mod history;
mod overview;
mod projects;
mod schedule;
mod scratchpad;
pub(super) mod showing;

pub(super) use overview::STATUS_REPORT;

use super::tool::Tool;
use crate::error::Result;
use crate::strings::{clip, nearest};

impl Tool {
    /// As clients list them.
    pub const ALL: &[Self] = &[
        overview::STATUS_REPORT,
        finding::GET_TASKS,
        schedule::GET_SCHEDULE,
        finding::GET_TASK_BY_ID,
        finding::SEARCH_TASKS,
        editing::ADD_TASK,
        editing::UPDATE_TASK,
        closing::COMPLETE_TASK,
        closing::UNDO_COMPLETE_TASK,
        closing::DELETE_TASK,
        editing::SET_PRIORITY,
        history::GET_HISTORY,
        overview::GET_TRENDS,
        projects::SET_PROJECT,
        projects::SET_MILESTONE,
        scratchpad::SCRATCHPAD,
        history::UNDO,
        showing::SHOW,
    ];

    pub fn named(name: &str) -> Result<&'static Self> {
        if let Some(tool) = Self::ALL.iter().find(|tool| tool.name == name) {
            return Ok(tool);
        }
        let shown = clip(name, 40);
        let names: Vec<&str> = Self::ALL.iter().map(|tool| tool.name).collect();
        let known = match nearest(name, names.iter().copied()) {
            Some(near) => near.to_owned(),
            None => names.join(", "),
        };
        refuse!(
            NotFound,
            "There is no tool \"{shown}\". Did you mean: {known}?",
            "「{shown}」というツールはありません。候補: {known}"
        )
    }
}
