//! The tools that sum things up.

use super::common::PROJECT;
use crate::argument;
use crate::error::Result;
use crate::query::ownership::Reader;
use crate::query::{self, Book};
use crate::tools::args::Args;
use crate::tools::caller::Caller;
use crate::tools::param::{Param, Shape};
use crate::tools::tool::{Effect, Params, Run, Tool};
use crate::{json, texts};

const MOST_DAYS: u32 = 36_500;
const DAYS: Param = Param::new(argument::DAYS, Shape::Number, "");

pub(in crate::tools) const STATUS_REPORT: Tool = Tool {
    name: "status_report",
    command: "report",
    description: "Start here. Today, risks, what others changed",
    help: "What matters today, what is at risk, and who moved what",
    gist: None,
    effect: Effect::Reads,
    params: &[Params::Own(&[
        PROJECT.help("Only this project, with its goal, its milestones and what was finished"),
        DAYS.help("Count activity over this many days (7)"),
    ])],
    run: Run::Read(status_report),
};

fn status_report(book: &Book, args: &Args, caller: &mut Caller) -> Result<String> {
    let days = args.number(&DAYS, 1..=MOST_DAYS)?.unwrap_or(7);
    let reader = Reader::new(book, &caller.author);
    let project = args.filled(&PROJECT);
    let mut report = query::report::report(book, &reader, project.as_deref(), days)?;
    // A look at one project leaves the news unseen.
    if project.is_none() {
        report.today.news = query::today::news(book, &reader.hand.actor, &mut caller.marks)?;
    }
    if args.as_json {
        return Ok(json::report(book, &report)?.to_string());
    }
    texts::report::report(book, &report)
}

pub(super) const GET_TRENDS: Tool = Tool {
    name: "get_trends",
    command: "trends",
    description: "Pace, delays, work habits",
    help: "Pace, delays and habits, each with its sample size",
    gist: None,
    effect: Effect::Reads,
    params: &[Params::Own(&[
        PROJECT,
        DAYS.help("Count over this many days (30)"),
    ])],
    run: Run::Read(get_trends),
};

fn get_trends(book: &Book, args: &Args, _: &mut Caller) -> Result<String> {
    let days = args.number(&DAYS, 1..=MOST_DAYS)?.unwrap_or(30);
    let trends = query::trends::trends(book, args.filled(&PROJECT).as_deref(), days)?;
    if args.as_json {
        return Ok(json::trends(book, &trends)?.to_string());
    }
    texts::trends::trends(book, &trends)
}
