//! The tools that complete, reopen and delete tasks.

use super::common::{IDS, tasks};
use crate::argument;
use crate::command::Operation;
use crate::tools::param::{Param, Shape};
use crate::tools::tool::{Effect, Params, Run, Tool};

const ON: Param = Param::new(
    argument::ON,
    Shape::Word,
    "When it was done, if not now: yesterday, mon 3pm",
)
.hint("day done")
.recent();

const NOTE: Param = Param::new(
    argument::NOTE,
    Shape::Text,
    "Add this to the description: how it went, or what comes next",
)
.aliases(&["append"])
.recent()
.in_gist();

pub(super) const COMPLETE_TASK: Tool = Tool {
    name: "complete_task",
    command: "done",
    description: "Mark done (12,14)",
    help: "Complete tasks. A repeating one moves on to its next date",
    gist: Some(""),
    effect: Effect::Edits,
    params: &[Params::Own(&[IDS, ON, NOTE])],
    run: Run::Write(|_, args, _| {
        Ok(Operation::Complete {
            tasks: tasks(args)?,
            on: args.filled(&ON),
            note: args.filled(&NOTE),
        })
    }),
};

pub(super) const UNDO_COMPLETE_TASK: Tool = Tool {
    name: "undo_complete_task",
    command: "reopen",
    description: "Reopen, or restore if deleted",
    help: "Reopen closed tasks, or restore deleted ones",
    gist: Some("also restores"),
    effect: Effect::Edits,
    params: &[Params::Own(&[IDS])],
    run: Run::Write(|_, args, _| tasks(args).map(Operation::Reopen)),
};

pub(super) const DELETE_TASK: Tool = Tool {
    name: "delete_task",
    command: "delete",
    description: "With subtasks. History keeps the text; for a secret the person runs handler erase ID",
    help: "Delete tasks with their subtasks. They can be restored, and history keeps their text: only `handler erase` removes a secret",
    gist: Some(""),
    effect: Effect::Removes,
    params: &[Params::Own(&[IDS])],
    run: Run::Write(|_, args, _| tasks(args).map(Operation::Delete)),
};
