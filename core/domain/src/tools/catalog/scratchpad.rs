//! The one tool that both reads and writes.

use super::common::{self, FORMAT, TEXT_OFFSET, VERSION};
use crate::argument;
use crate::command::Operation;
use crate::error::Result;
use crate::id::Id;
use crate::json;
use crate::query::{self, Book};
use crate::texts::{self, checklist, paging};
use crate::tools::args::Args;
use crate::tools::caller::Caller;
use crate::tools::param::{Param, Shape};
use crate::tools::tool::{Effect, Params, Run, Tool};

const CONTENT: Param = Param::new(argument::CONTENT, Shape::Text, "Replace the text");
const APPEND: Param = Param::new(argument::APPEND, Shape::Text, "Add a line").in_gist();

pub(super) const SCRATCHPAD: Tool = Tool {
    name: "scratchpad",
    command: "scratchpad",
    description: "Notes. No args reads; content replaces",
    help: "Read or write the one free text. Every version is kept",
    gist: Some(""),
    effect: Effect::Removes,
    params: &[Params::Own(&[
        CONTENT,
        APPEND,
        FORMAT,
        TEXT_OFFSET,
        VERSION,
    ])],
    run: Run::Either {
        writes: |args| args.raw(&CONTENT).is_some() || args.filled(&APPEND).is_some(),
        read,
        write,
        reading_begins: texts::detail::SCRATCHPAD,
        afterword,
    },
};

fn read(book: &Book, args: &Args, _: &mut Caller) -> Result<String> {
    let offset = common::page(args)?.offset;
    let text = match args.filled(&VERSION) {
        Some(receipt) => {
            let (stamp, text) = query::versions::by_receipt(book, Id::SCRATCHPAD, &receipt)?;
            if args.as_json {
                return Ok(json::version(book, &stamp, &text).to_string());
            }
            let name = texts::detail::SCRATCHPAD.text(book.lang);
            texts::detail::version(book, name, &stamp, &text)
        }
        None if args.as_json => {
            return Ok(json::scratchpad(book, &query::detail::scratchpad(book)?).to_string());
        }
        None => texts::detail::scratchpad(book, &query::detail::scratchpad(book)?)?,
    };
    Ok(paging::page_of_text(&text, offset, book.lang))
}

fn write(_: &Book, args: &Args, _: &Caller) -> Result<Operation> {
    let append = args.filled(&APPEND);
    // Empty content beside an append is an unused argument, not a wish to erase everything.
    let content = if append.is_some() {
        args.raw(&CONTENT).filter(|text| !text.trim().is_empty())
    } else {
        args.raw(&CONTENT)
    };
    Ok(Operation::Scratchpad {
        content,
        append,
        opened: None,
    })
}

fn afterword(book: &Book, args: &Args) -> Result<Option<String>> {
    let as_checklist = args.flag(&FORMAT)?.unwrap_or(false);
    Ok(as_checklist.then(|| checklist::rules(book)))
}
