//! The tool that lays out the days.

use super::common::PROJECT;
use crate::error::Result;
use crate::query::schedule::ScheduleQuery;
use crate::query::{self, Book, Scope};
use crate::time::Minutes;
use crate::tools::args::Args;
use crate::tools::caller::Caller;
use crate::tools::param::{Param, Shape};
use crate::tools::tool::{Effect, Params, Run, Tool};
use crate::{argument, json, texts};

const PERIOD: Param = Param::new(
    argument::PERIOD,
    Shape::Word,
    "A day or a period: thu, next week, A..B. By default today and the next 7 days",
)
.bare()
.in_gist();
const HOURS: Param = Param::new(
    argument::HOURS,
    Shape::Word,
    "The hours of a working day, such as 4 or 5h30m, in place of the setting",
)
.hint("per day");
const PROPOSE: Param = Param::new(
    argument::PROPOSE,
    Shape::Flag,
    "Fit open tasks into the free hours. It writes nothing, and ends with the call that would",
)
.hint("fill free hours")
.in_gist();

pub(super) const GET_SCHEDULE: Tool = Tool {
    name: "get_schedule",
    command: "agenda",
    description: "Day by day, with load",
    help: "Day by day: appointments, what is planned and due, and the load",
    gist: Some(""),
    effect: Effect::Reads,
    params: &[Params::Own(&[PERIOD, PROJECT, HOURS, PROPOSE])],
    run: Run::Read(get_schedule),
};

fn get_schedule(book: &Book, args: &Args, _: &mut Caller) -> Result<String> {
    let period = book
        .phrases()
        .period(args.filled(&PERIOD).as_deref().unwrap_or("week"));
    let hours = args
        .filled(&HOURS)
        .as_deref()
        .map(Minutes::parse_hours)
        .transpose();
    let query = ScheduleQuery {
        period: period.map_err(|error| error.in_argument(argument::PERIOD))?,
        scope: Scope::named(book, args.filled(&PROJECT).as_deref())?,
        hours: hours
            .map_err(|error| error.in_argument(argument::HOURS))?
            .unwrap_or(book.routine.hours),
    };
    if args.flag(&PROPOSE)?.unwrap_or(false) {
        let proposal = query::proposal::propose(book, query)?;
        if args.as_json {
            return Ok(json::schedule(book, &proposal.schedule, Some(&proposal))?.to_string());
        }
        return texts::proposal::proposal(book, query, &proposal);
    }
    let schedule = query::schedule::schedule(book, query)?;
    if args.as_json {
        return Ok(json::schedule(book, &schedule, None)?.to_string());
    }
    texts::schedule::schedule(book, query, &schedule)
}
