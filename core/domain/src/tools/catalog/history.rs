//! The tools that read history and take it back.

use super::common::{self, ID, LIMIT, OFFSET, PROJECT};
use crate::argument;
use crate::command::{self, Operation, Undoing};
use crate::error::Result;
use crate::query::history::HistoryQuery;
use crate::query::{self, Book};
use crate::strings::{items, normalize};
use crate::tools::args::Args;
use crate::tools::caller::Caller;
use crate::tools::param::{Param, Shape};
use crate::tools::tool::{Effect, Params, Run, Tool};
use crate::{json, texts};

const ACTOR: Param = Param::new(argument::ACTOR, Shape::Word, "Only what this actor did");
const SINCE: Param = Param::new(
    argument::SINCE,
    Shape::Word,
    "A date, a time such as 2 hours ago, or last_look for what others did since you last looked",
)
.hint("date|last_look (unseen changes)")
.gist("last_look");

pub(super) const GET_HISTORY: Tool = Tool {
    name: "get_history",
    command: "history",
    description: "Who changed what, when",
    help: "Who changed what, and when",
    gist: Some(""),
    effect: Effect::Reads,
    params: &[Params::Own(&[
        ID.help("Only this task, or scratchpad; adds changed passages and receipts"),
        PROJECT,
        ACTOR,
        SINCE,
        LIMIT,
        OFFSET,
    ])],
    run: Run::Read(get_history),
};

fn get_history(book: &Book, args: &Args, caller: &mut Caller) -> Result<String> {
    let page = common::page(args)?;
    let mut filters = HistoryQuery {
        id: args.filled(&ID),
        project: args.filled(&PROJECT),
        actor: args.filled(&ACTOR),
        limit: page.limit,
        offset: page.offset,
        ..HistoryQuery::default()
    };
    let mut from = None;
    match args.filled(&SINCE) {
        Some(since) if normalize(&since).replace([' ', '-'], "_") == "last_look" => {
            let is_filtered =
                filters.id.is_some() || filters.project.is_some() || filters.actor.is_some();
            let positions = if is_filtered {
                // A look at one part of the news leaves the rest unseen.
                caller.marks.clone().begin_reading(book)?
            } else if page.offset == 0 {
                caller.marks.begin_reading(book)?
            } else {
                caller.marks.last_reading(book)?
            };
            filters.news_for = Some((book.actor(&caller.author), positions));
        }
        Some(since) => {
            let start = book.past_phrases().start_of(&since);
            from = Some(start.map_err(|error| error.in_argument(argument::SINCE))?);
        }
        None => {}
    }
    let page = query::history::page_since(book, &filters, from)?;
    if args.as_json {
        return Ok(json::history(book, &page)?.to_string());
    }
    Ok(texts::history::history(book, &page)?.text())
}

const RECEIPT: Param = Param::new(
    argument::RECEIPT,
    Shape::Word,
    "The change; by default this conversation's latest write",
)
.bare();

const PART: Param = Param::new(
    argument::ID,
    Shape::List,
    "Only what the change did to this task, or these",
)
.aliases(ID.aliases)
.hint("only this task's part");

pub(super) const UNDO: Tool = Tool {
    name: "undo",
    command: "undo",
    description: "Your last write, or receipt [r:…]",
    help: "Take a change back, unless a later edit would be overwritten",
    gist: None,
    effect: Effect::Edits,
    params: &[Params::Own(&[RECEIPT, PART])],
    run: Run::Write(undo),
};

fn undo(book: &Book, args: &Args, caller: &Caller) -> Result<Operation> {
    let mut only = Vec::new();
    if args.filled(&PART).is_some() {
        for reference in args.words(&PART)? {
            let task = book.resolve(&reference);
            only.push(task.map_err(|error| error.in_argument(argument::ID))?.id);
        }
    }
    if let Some(receipts) = args.filled(&RECEIPT) {
        let receipts = items(&receipts).map(str::to_owned).collect();
        return Ok(Operation::Undo(Undoing::of(receipts).only_of(only)));
    }
    if let Some(latest) = caller.undo_stack().latest(book, &only)? {
        return Ok(Operation::Undo(latest));
    }
    let recent = command::recent_receipts(book)?;
    refuse!(
        NotFound in argument::RECEIPT,
        "no write to undo is known to be your own, so name one. {recent}",
        "自分のものと分かる、取り消せる変更がありません。指定してください。{recent}"
    )
}
