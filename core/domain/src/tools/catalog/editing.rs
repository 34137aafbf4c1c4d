//! The tools that add tasks and set their fields.

use std::collections::HashSet;

use super::common::{self, CASCADE, IDS, SHIFT};
use crate::argument;
use crate::command::{Given, Operation, TaskEdit, TaskUpdate};
use crate::error::Result;
use crate::field::TaskField;
use crate::limits::{check_task_count, check_text_per_call};
use crate::query::Book;
use crate::strings::{lines, normalize};
use crate::tools::args::{Args, in_item};
use crate::tools::caller::Caller;
use crate::tools::param::{Param, Shape};
use crate::tools::tool::{Effect, Params, Run, Tool};

const TITLE: Param = Param::setting(TaskField::Title);
const EACH: Param = Param::new(
    argument::EACH,
    Shape::Each,
    "A JSON array of objects, one per task, that override the other arguments; $1 names its first task",
);

pub(super) const ADD_TASK: Tool = Tool {
    name: "add_task",
    command: "add",
    description: "Add tasks. Pass dates and repeats as said (fri 3pm, 今週末, every monday until May). A range in due (thu 2-3pm) is an appointment. plan: when to do it. A new project is created. priority 1 high-5. after: ids to finish first",
    help: "Add a task, or several as one change",
    gist: Some(""),
    effect: Effect::Adds,
    params: &[
        Params::Own(&[TITLE.help("One task per line").required()]),
        Params::TaskFields,
        Params::Own(&[
            Param::setting(TaskField::Quote),
            EACH.hint("per-task args; \"$1\" = first task")
                .gist("[args per task], \"$1\"=first"),
        ]),
    ],
    run: Run::Write(add_task),
};

fn add_task(_: &Book, args: &Args, _: &Caller) -> Result<Operation> {
    if !args.each.is_empty() {
        check_text_per_call(args.bytes_for(args.each.len()))?;
        let edits = args.each.iter().map(|item| args.with(item).task_edit());
        return Ok(Operation::Add(edits.collect()));
    }
    // Some clients send a list of titles as JSON text.
    let text = args.needed(&TITLE)?;
    let title_bytes = text.len();
    let listed: Vec<String> = serde_json::from_str(&text).unwrap_or_else(|_| vec![text]);
    let mut titles: Vec<&str> = listed.iter().flat_map(|text| lines(text)).collect();
    titles.retain(|title| !title.trim().is_empty());
    check_task_count(titles.len())?;
    let shared_bytes = args.bytes_for(1) - title_bytes;
    check_text_per_call(shared_bytes.saturating_mul(titles.len()))?;
    let shared = TaskEdit {
        title: None,
        ..args.task_edit()
    };
    let titled = |title: &str| TaskEdit {
        title: Some(title.to_owned()),
        ..shared.clone()
    };
    Ok(Operation::Add(titles.into_iter().map(titled).collect()))
}

const APPEND: Param = Param::new(argument::APPEND, Shape::Text, "Add this to the description")
    .hint("to description")
    .in_gist();

pub(super) const UPDATE_TASK: Tool = Tool {
    name: "update_task",
    command: "update",
    description: "Edit tasks (id: 12,14, overdue, today; 12@date: one occurrence). \"\" clears. +1w, -2d, +3bd shift a date. tags, after: +x,-y. status: todo|doing|dropped|skip. repeat+due: from now on",
    help: "Change tasks. An empty value clears a field",
    gist: Some("\"\" clears, due +1w shifts, tags +x,-y"),
    effect: Effect::Edits,
    params: &[
        Params::Own(&[IDS.gist("12,14"), TITLE]),
        Params::TaskFields,
        Params::Own(&[
            SHIFT.hint("+1w: all dates, subtasks too").in_gist(),
            CASCADE.hint("push dependents"),
            APPEND,
            EACH.hint("per-task args with id; one undo"),
        ]),
    ],
    run: Run::Write(update_task),
};

fn update_task(_: &Book, args: &Args, _: &Caller) -> Result<Operation> {
    let mut updates = Updates::default();
    if args.each.is_empty() {
        updates.push(args.words(&IDS)?, args)?;
        return Ok(Operation::Update(updates.all));
    }
    let shared_ids = if args.filled(&IDS).is_some() {
        args.words(&IDS)?
    } else {
        Vec::new()
    };
    let comparable = |id: &String| normalize(id).replace('#', "");
    let mut named = HashSet::new();
    for (place, item) in args.each.iter().enumerate() {
        // As many ids as items pair off with them.
        let ids = if item.filled(&IDS).is_none() && shared_ids.len() == args.each.len() {
            vec![shared_ids[place].clone()]
        } else {
            item.words(&IDS).map_err(|error| in_item(place, error))?
        };
        named.extend(ids.iter().map(comparable));
        updates.push(ids, &args.with(item))?;
    }
    let mut others = shared_ids;
    others.retain(|id| !named.contains(&comparable(id)));
    if !others.is_empty() {
        updates.push(others, args)?;
    }
    Ok(Operation::Update(updates.all))
}

#[derive(Default)]
struct Updates {
    all: Vec<TaskUpdate>,
    bytes: usize,
}

impl Updates {
    /// The limits are checked first, since each update copies the arguments.
    fn push(&mut self, ids: Vec<String>, args: &Args) -> Result<()> {
        check_task_count(self.all.len() + ids.len())?;
        self.bytes += args.bytes_for(ids.len());
        check_text_per_call(self.bytes)?;
        let edit = TaskEdit {
            append: args.filled(&APPEND),
            shift: args.filled(&SHIFT),
            cascade: args.flag(&CASCADE)?.unwrap_or(false),
            ..args.task_edit()
        };
        for id in ids {
            self.all.push(TaskUpdate {
                task: Given::Words(id),
                edit: edit.clone(),
            });
        }
        Ok(())
    }
}

const PRIORITY: Param = Param::setting(TaskField::Priority).required();

pub(super) const SET_PRIORITY: Tool = Tool {
    name: "set_priority",
    command: "priority",
    description: "1 high-5 low",
    help: "Set the priority of tasks",
    gist: None,
    effect: Effect::Edits,
    params: &[Params::Own(&[IDS, PRIORITY])],
    run: Run::Write(set_priority),
};

fn set_priority(_: &Book, args: &Args, _: &Caller) -> Result<Operation> {
    Ok(Operation::SetPriority {
        tasks: common::tasks(args)?,
        priority: Given::Words(args.needed(&PRIORITY)?),
    })
}
