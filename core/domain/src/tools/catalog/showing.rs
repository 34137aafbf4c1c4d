//! The tool that shows the person their tasks. A host that can draw a view, or open the page, does that itself.

use super::common::PROJECT;
use crate::error::Result;
use crate::query::importance::Ranking;
use crate::query::ownership::Reader;
use crate::query::showing::{self, Charted, Showing, View};
use crate::query::{self, Book};
use crate::strings::{clip, lookup, normalize};
use crate::texts::paging::Page;
use crate::tools::args::Args;
use crate::tools::caller::Caller;
use crate::tools::param::{Param, Shape};
use crate::tools::tool::{Effect, Params, Run, Tool};
use crate::{argument, texts};

/// The page is no view: `None`.
const VIEWS: [(&str, Option<View>); 5] = [
    ("today|home|今日", Some(View::Today)),
    ("list|tasks|all|一覧|リスト", Some(View::List)),
    (
        "schedule|agenda|calendar|week|予定|スケジュール|カレンダー",
        Some(View::Schedule),
    ),
    ("gantt|timeline|ガント|ガントチャート", Some(View::Gantt)),
    ("page|browser|ページ", None),
];

const VIEW: Param = Param::new(
    argument::VIEW,
    Shape::Word,
    "today (the default), list, schedule or gantt; or page, which pairs the page and opens it in the browser",
)
.hint("today|list|schedule|gantt|page(browser)")
.gist("gantt|page")
.bare();
const PERIOD: Param = Param::new(
    argument::PERIOD,
    Shape::Word,
    "A day or a period: the schedule's or the chart's days, or when the listed tasks are due",
);

pub const SHOW: Tool = Tool {
    name: "show",
    command: "view",
    description: "Show the person their tasks",
    help: "Show the person a view: drawn in the chat where the client has MCP Apps, and elsewhere as text",
    gist: Some(""),
    effect: Effect::Reads,
    params: &[Params::Own(&[VIEW, PROJECT, PERIOD])],
    run: Run::Read(show),
};

pub(in crate::tools) fn view(args: &Args) -> Result<Option<View>> {
    let Some(word) = args.filled(&VIEW) else {
        return Ok(Some(View::Today));
    };
    let shown = clip(&word, 40);
    lookup(&VIEWS, &normalize(&shown)).ok_or_else(|| {
        error!(
            Invalid in argument::VIEW,
            "\"{shown}\" is unknown. It takes today, list, schedule, gantt or page.",
            "「{shown}」は使えません。today、list、schedule、gantt、page のいずれかです。";
            "There is no view \"{shown}\".",
            "「{shown}」という表示はありません。"
        )
    })
}

pub(in crate::tools) fn showing(book: &Book, args: &Args) -> Result<Showing> {
    let Some(view) = view(args)? else {
        refuse!(
            NotAllowed in argument::VIEW,
            "only the handler program can open the page.",
            "ページを開けるのは handler プログラムだけです。"
        );
    };
    let period = args.filled(&PERIOD);
    Showing::read(book, view, args.filled(&PROJECT), period.as_deref())
}

fn show(book: &Book, args: &Args, caller: &mut Caller) -> Result<String> {
    if args.as_json {
        refuse!(
            Invalid,
            "--json: a view is for people. report, list and agenda give the same data.",
            "--json: view は人が見るための表示です。同じデータは report、list、agenda で取得できます。"
        );
    }
    let showing = showing(book, args)?;
    let (scope, reader) = (showing.scope, Reader::new(book, &caller.author));
    match showing.view {
        View::Today => {
            let today = query::today::today(book, &Ranking::new(book)?, scope, &reader)?;
            texts::report::today(book, &today, scope)
        }
        View::List => {
            let list = query::list::list(book, &reader, &showing.list_query())?;
            texts::list::list(book, &list, Page::FIRST, false)
        }
        View::Schedule => {
            let query = showing.schedule_query(book);
            texts::schedule::schedule(book, query, &query::schedule::schedule(book, query)?)
        }
        View::Gantt => {
            let charted = Charted::of(showing::chartable(book, scope)?, showing.period);
            texts::showing::gantt(book, &showing, &charted)
        }
    }
}
