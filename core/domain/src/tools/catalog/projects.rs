//! The tools for projects and milestones.

use super::common::{CASCADE, SHIFT};
use crate::argument;
use crate::command::{Given, Operation, ProjectInput, TaskEdit};
use crate::error::Result;
use crate::field::TaskField;
use crate::query::Book;
use crate::tools::args::Args;
use crate::tools::caller::Caller;
use crate::tools::param::{Param, Shape};
use crate::tools::tool::{Effect, Params, Run, Tool};

const NAME: Param = Param::new(argument::NAME, Shape::Word, "")
    .required()
    .in_gist();
const RENAME: Param = Param::new(argument::RENAME, Shape::Word, "Its new name");
const GOAL: Param = Param::new(argument::GOAL, Shape::Text, "What it is for").in_gist();
const ARCHIVED: Param = Param::new(
    argument::ARCHIVED,
    Shape::Flag,
    "Keep it out of lists and reports",
);

pub(super) const SET_PROJECT: Tool = Tool {
    name: "set_project",
    command: "project",
    description: "Create or edit",
    help: "Create, rename, merge or archive a project, or set its goal",
    gist: Some(""),
    effect: Effect::Edits,
    params: &[Params::Own(&[
        NAME.help("The project"),
        RENAME.help("Its new name; that of another project merges the two"),
        GOAL,
        ARCHIVED,
    ])],
    run: Run::Write(set_project),
};

fn set_project(_: &Book, args: &Args, _: &Caller) -> Result<Operation> {
    Ok(Operation::SetProject(ProjectInput {
        name: args.needed(&NAME)?,
        rename: args.filled(&RENAME),
        goal: args.raw(&GOAL),
        archived: args.flag(&ARCHIVED)?,
    }))
}

const PROJECT: Param = Param::named_as(TaskField::Project, "Its project").in_gist();
const DUE: Param = Param::named_as(TaskField::Due, "Its date").in_gist();
const STATUS: Param = Param::setting(TaskField::Status).not_in_gist();

pub(super) const SET_MILESTONE: Tool = Tool {
    name: "set_milestone",
    command: "milestone",
    description: "Create or edit",
    help: "Create or change a milestone. Tasks join it through their milestone argument",
    gist: Some(""),
    effect: Effect::Edits,
    params: &[Params::Own(&[
        NAME.help("Its name or number"),
        PROJECT,
        RENAME,
        DUE,
        STATUS,
        SHIFT
            .help("+1w or -2d: moves it and its open tasks")
            .hint("with its tasks"),
        CASCADE.unlisted(),
    ])],
    run: Run::Write(set_milestone),
};

fn set_milestone(_: &Book, args: &Args, _: &Caller) -> Result<Operation> {
    let edit = TaskEdit {
        title: args.filled(&RENAME),
        project: args.raw(&PROJECT),
        due: args.raw(&DUE).map(Given::Words),
        status: args.filled(&STATUS).map(Given::Words),
        shift: args.filled(&SHIFT),
        cascade: args.flag(&CASCADE)?.unwrap_or(false),
        ..TaskEdit::default()
    };
    Ok(Operation::set_milestone(args.needed(&NAME)?, edit))
}
