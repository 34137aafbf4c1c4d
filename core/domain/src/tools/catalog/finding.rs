//! The tools that list, show and search tasks.

use std::sync::Arc;

use super::common::{self, FORMAT, IDS, LIMIT, OFFSET, PROJECT, TEXT_OFFSET, VERSION};
use crate::argument;
use crate::error::Result;
use crate::field::TaskField;
use crate::json;
use crate::model::Task;
use crate::query::list::ListQuery;
use crate::query::ownership::Reader;
use crate::query::search::Search;
use crate::query::visits::Visit;
use crate::query::{self, Book};
use crate::texts::{self, paging};
use crate::tools::args::Args;
use crate::tools::caller::Caller;
use crate::tools::param::{Param, Shape};
use crate::tools::tool::{Effect, Params, Run, Tool};

const STATUS: Param = Param::new(
TaskField::Status.entry().argument,
Shape::List,
"open (the default), todo, doing, waiting, blocked, ready, done, dropped, deleted or all; or several: todo,doing",
)
.hint("open(default)|todo|doing|waiting|blocked|ready(best first)|done|dropped|deleted|all; a,b")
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

const PRIORITY: Param = Param::new(
    TaskField::Priority.entry().argument,
    Shape::List,
    "Only these: 1, 1,2 or 1-3",
)
.recent();
const PARENT: Param =
    Param::named_as(TaskField::Parent, "Only this task's subtasks, or none").recent();
const ASSIGNEE: Param = Param::named_as(
    TaskField::Assignee,
    "Only this one's: a name, user, me or none",
)
.recent()
.in_gist();
const BLOCKED: Param = Param::new(
    argument::BLOCKED,
    Shape::Flag,
    "Only those that are blocked, or with false those that are not",
)
.unlisted();
const SORT: Param = Param::new(
    argument::SORT,
    Shape::Word,
    "importance, due, priority, created (newest first), updated, title or number; -due reverses",
)
.hint("importance|due|priority|created|updated")
.gist("importance")
.recent();

pub(super) const GET_TASKS: Tool = Tool {
    name: "get_tasks",
    command: "list",
    description: "List tasks",
    help: "List tasks, one line each",
    gist: Some(""),
    effect: Effect::Reads,
    params: &[Params::Own(&[
        PROJECT.in_gist(),
        STATUS,
        DUE,
        DONE,
        TAG,
        MILESTONE,
        PRIORITY,
        PARENT,
        ASSIGNEE,
        BLOCKED,
        SORT,
        FORMAT
            .hint("checklist to show the person")
            .gist("true to show the person"),
        LIMIT,
        OFFSET,
    ])],
    run: Run::Read(get_tasks),
};

fn get_tasks(book: &Book, args: &Args, caller: &mut Caller) -> Result<String> {
    let page = common::page(args)?;
    let filters = ListQuery {
        project: args.filled(&PROJECT),
        status: args.filled(&STATUS),
        due: args.filled(&DUE),
        done: args.filled(&DONE),
        tag: args.filled(&TAG),
        milestone: args.filled(&MILESTONE),
        priority: args.filled(&PRIORITY),
        parent: args.filled(&PARENT),
        assignee: args.filled(&ASSIGNEE),
        blocked: args.flag(&BLOCKED)?,
        sort: args.filled(&SORT),
    };
    let as_checklist = args.flag(&FORMAT)?.unwrap_or(false);
    let list = query::list::list(book, &Reader::new(book, &caller.author), &filters)?;
    if args.as_json {
        return Ok(json::list(book, &list, page)?.to_string());
    }
    texts::list::list(book, &list, page, as_checklist)
}

const MOST_SHOWN: usize = 50;
const SHOWN: Param = IDS.help("A task or milestone, or up to 50: 12 or 12,14");

pub(super) const GET_TASK_BY_ID: Tool = Tool {
    name: "get_task_by_id",
    command: "show",
    description: "In full (12,14): notes, relations, origin",
    help: "Show tasks or milestones in full: dated notes, origin, relations, conflicts, latest history",
    gist: Some("has origin"),
    effect: Effect::Reads,
    params: &[Params::Own(&[SHOWN, TEXT_OFFSET, VERSION])],
    run: Run::Read(get_task_by_id),
};

fn get_task_by_id(book: &Book, args: &Args, _: &mut Caller) -> Result<String> {
    let offset = common::page(args)?.offset;
    let references = args.words(&SHOWN)?;
    if !(1..=MOST_SHOWN).contains(&references.len()) {
        refuse!(Invalid in argument::ID, "takes 1 to {MOST_SHOWN} tasks.", "1〜{MOST_SHOWN}件で指定してください。");
    }
    let mut replies = Vec::new();
    for reference in &references {
        let found = query::visits::resolve(book, reference);
        let (task, occurrence) = found.map_err(|error| error.in_argument(argument::ID))?;
        replies.push(show(book, args, Visit::of(&task, occurrence).as_task())?);
    }
    if args.as_json {
        return Ok(format!("{{\"tasks\":[{}]}}", replies.join(",")));
    }
    Ok(paging::page_of_text(
        &replies.join("\n\n"),
        offset,
        book.lang,
    ))
}

fn show(book: &Book, args: &Args, task: Arc<Task>) -> Result<String> {
    if let Some(receipt) = args.filled(&VERSION) {
        let (stamp, text) = query::versions::by_receipt(book, task.id, &receipt)?;
        if args.as_json {
            return Ok(json::version(book, &stamp, &text).to_string());
        }
        return Ok(texts::detail::version(
            book,
            &book.name(&task)?,
            &stamp,
            &text,
        ));
    }
    let detail = query::detail::detail(book, task)?;
    if args.as_json {
        return Ok(json::detail(book, &detail)?.to_string());
    }
    texts::detail::detail(book, &detail)
}

const QUERY: Param = Param::new(
    argument::QUERY,
    Shape::Text,
    "Words that must all appear, in any simple form. Failing that, some of them",
)
.required()
.in_gist();

pub(super) const SEARCH_TASKS: Tool = Tool {
    name: "search_tasks",
    command: "search",
    description: "In all tasks and the scratchpad",
    help: "Find words, best match first: in done tasks, project names, removed notes and the scratchpad too; case, width and kana don't matter",
    gist: Some(""),
    effect: Effect::Reads,
    params: &[Params::Own(&[QUERY, LIMIT])],
    run: Run::Read(search_tasks),
};

fn search_tasks(book: &Book, args: &Args, _: &mut Caller) -> Result<String> {
    let limit = common::page(args)?.limit;
    let search = Search::new(&args.needed(&QUERY)?)?;
    let found = search.findings(book)?;
    if args.as_json {
        return Ok(json::search(book, &found, limit)?.to_string());
    }
    texts::search::results(book, &search, &found, args.filled(&LIMIT).map(|_| limit))
}
