//! The tools that read history and take it back.

use super::common::{self, ID, LIMIT, OFFSET, PROJECT};
use crate::argument;
use crate::command::{self, Operation};
use crate::error::Result;
use crate::query::history::HistoryQuery;
use crate::query::{self, Book};
use crate::strings::{items, normalize};
use crate::texts;
use crate::tools::args::Args;
use crate::tools::caller::Caller;
use crate::tools::param::{Param, Shape};
use crate::tools::tool::{Effect, Params, Run, Tool};

const ACTOR: Param = Param::new(argument::ACTOR, Shape::Word, "Only what this actor did");
const SINCE: Param = Param::new(
    argument::SINCE,
    Shape::Word,
    "A date, or last_look for what others did since you last looked",
)
.hint("date|last_look (others' changes since you looked)")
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
            let period = book.past_dates().period(&since);
            filters.since = Some(
                period
                    .map_err(|error| error.in_argument(argument::SINCE))?
                    .first,
            );
        }
        None => {}
    }
    Ok(texts::history::history(book, &query::history::page(book, &filters)?)?.text())
}

const RECEIPT: Param = Param::new(
    argument::RECEIPT,
    Shape::Word,
    "The change; by default this process's latest write",
)
.bare();

pub(super) const UNDO: Tool = Tool {
    name: "undo",
    command: "undo",
    description: "Revert your last write, or receipt [r:…]",
    help: "Take a change back, unless a later edit would be overwritten",
    gist: None,
    effect: Effect::Edits,
    params: &[Params::Own(&[RECEIPT])],
    run: Run::Write(undo),
};

fn undo(book: &Book, args: &Args, caller: &Caller) -> Result<Operation> {
    if let Some(receipts) = args.filled(&RECEIPT) {
        return Ok(Operation::Undo(
            items(&receipts).map(str::to_owned).collect(),
        ));
    }
    if let Some(latest) = caller.latest_write(book)? {
        return Ok(Operation::Undo(vec![latest]));
    }
    let recent = command::recent_receipts(book)?;
    refuse!(
        NotFound in argument::RECEIPT,
        "this process has no write to undo, so name one. {recent}",
        "このプロセスに取り消せる変更はありません。指定してください。{recent}"
    )
}
