//! The tools that list, show and search tasks.

use super::common::{self, FORMAT, ID, LIMIT, OFFSET, PROJECT, TEXT_OFFSET, VERSION};
use crate::argument;
use crate::error::Result;
use crate::field::TaskField;
use crate::query::list::ListQuery;
use crate::query::search::Search;
use crate::query::shelf::Shelf;
use crate::query::visits::Visit;
use crate::query::{self, Book};
use crate::texts::{self, paging};
use crate::tools::args::Args;
use crate::tools::caller::Caller;
use crate::tools::param::{Param, Shape};
use crate::tools::tool::{Effect, Params, Run, Tool};

const SHELF: Param = Param::named_as(
    TaskField::Status,
    "open (the default), todo, doing, waiting, ready, done, dropped, deleted or all",
)
.hint("open(default)|todo|doing|waiting|ready(can start now)|done|dropped|deleted|all")
.gist("ready|waiting|doing|done");
const DUE: Param = Param::named_as(
    TaskField::Due,
    "today (with overdue, planned and starting today), overdue, none, a date or a period",
)
.hint("today|overdue|none|date|period")
.in_gist();
const DONE: Param = Param::new(
    argument::DONE,
    Shape::Word,
    "Each completion in a period, repeats included",
)
.hint("completed in period: last month, A..B")
.gist("period");
const TAG: Param = Param::new(argument::TAG, Shape::Word, "Only with this tag").in_gist();
const MILESTONE: Param = Param::named_as(TaskField::Milestone, "Only this milestone's tasks");

pub(super) const GET_TASKS: Tool = Tool {
    name: "get_tasks",
    command: "list",
    description: "List tasks",
    help: "List tasks, one line each",
    gist: Some(""),
    effect: Effect::Reads,
    params: &[Params::Own(&[
        PROJECT.in_gist(),
        SHELF,
        DUE,
        DONE,
        TAG,
        MILESTONE,
        FORMAT
            .hint("true when showing the list to the person")
            .gist("true to show the person"),
        LIMIT,
        OFFSET,
    ])],
    run: Run::Read(get_tasks),
};

fn get_tasks(book: &Book, args: &Args, _: &mut Caller) -> Result<String> {
    let page = common::page(args)?;
    let filters = ListQuery {
        project: args.filled(&PROJECT),
        shelf: args
            .filled(&SHELF)
            .as_deref()
            .map(Shelf::parse)
            .transpose()?,
        due: args.filled(&DUE),
        done: args.filled(&DONE),
        tag: args.filled(&TAG),
        milestone: args.filled(&MILESTONE),
    };
    let as_checklist = args.flag(&FORMAT)?.unwrap_or(false);
    texts::list::list(
        book,
        &query::list::list(book, &filters)?,
        page,
        as_checklist,
    )
}

pub(super) const GET_TASK_BY_ID: Tool = Tool {
    name: "get_task_by_id",
    command: "show",
    description: "A task in full: notes, relations, origin (why it exists)",
    help: "Show a task or milestone in full: origin, relations, conflicts, latest history",
    gist: Some("has origin"),
    effect: Effect::Reads,
    params: &[Params::Own(&[ID.required(), TEXT_OFFSET, VERSION])],
    run: Run::Read(get_task_by_id),
};

fn get_task_by_id(book: &Book, args: &Args, _: &mut Caller) -> Result<String> {
    let offset = common::page(args)?.offset;
    let found = query::visits::resolve(book, &args.needed(&ID)?);
    let (task, occurrence) = found.map_err(|error| error.in_argument(argument::ID))?;
    let task = Visit::of(&task, occurrence).as_task();
    let text = match args.filled(&VERSION) {
        Some(receipt) => {
            let (stamp, text) = query::versions::by_receipt(book, task.id, &receipt)?;
            texts::detail::version(book, &book.name(&task)?, &stamp, &text)
        }
        None => texts::detail::detail(book, &query::detail::detail(book, task)?)?,
    };
    Ok(paging::page_of_text(&text, offset, book.lang))
}

const QUERY: Param = Param::new(argument::QUERY, Shape::Text, "Words that must all appear")
    .required()
    .in_gist();

pub(super) const SEARCH_TASKS: Tool = Tool {
    name: "search_tasks",
    command: "search",
    description: "Find text in all tasks and the scratchpad",
    help: "Find words in all text, done tasks and the scratchpad too; case, width and kana don't matter",
    gist: Some(""),
    effect: Effect::Reads,
    params: &[Params::Own(&[QUERY, LIMIT])],
    run: Run::Read(search_tasks),
};

fn search_tasks(book: &Book, args: &Args, _: &mut Caller) -> Result<String> {
    let limit = common::page(args)?.limit;
    let search = Search::new(&args.needed(&QUERY)?)?;
    let tasks = search.tasks(book)?;
    let scratchpad_lines = search.scratchpad_lines(book)?;
    texts::search::results(book, &search, &tasks, &scratchpad_lines, limit)
}
