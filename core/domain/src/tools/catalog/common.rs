//! Arguments that several tools take.

use crate::argument;
use crate::command::{Given, TaskRef};
use crate::error::Result;
use crate::field::TaskField;
use crate::texts::paging::Page;
use crate::tools::args::Args;
use crate::tools::param::{Param, Shape};

const MOST_ROWS: u32 = 1_000_000_000;

const ID_ALIASES: &[&str] = &["task_id", "ids", "task_ids", "taskId"];
pub(super) const ID: Param =
    Param::new(argument::ID, Shape::Word, "A task or milestone: 12 or #12")
        .aliases(ID_ALIASES)
        .bare()
        .in_gist();
pub(super) const IDS: Param = Param::new(
    argument::ID,
    Shape::List,
    "One task or several: 12 or 12,14; one occurrence: 12@2027-01-11; overdue; or today, for what is due or planned",
)
.aliases(ID_ALIASES)
.required()
.in_gist();
pub(super) const PROJECT: Param = Param::named_as(TaskField::Project, "Only this project");
pub(super) const LIMIT: Param =
    Param::new(argument::LIMIT, Shape::Number, "At most this many (50)");
pub(super) const OFFSET: Param = Param::new(
    argument::OFFSET,
    Shape::Number,
    "Skip this many, as a cut list says",
);
pub(super) const TEXT_OFFSET: Param = OFFSET
    .help("Go on from this character, as a cut reply says")
    .unlisted();
pub(super) const VERSION: Param = Param::new(
    argument::VERSION,
    Shape::Word,
    "A receipt from its history: the text as that change left it",
)
.unlisted();
pub(super) const FORMAT: Param = Param::new(
    argument::FORMAT,
    Shape::Flag,
    "Add today's date, holidays and rules for showing it as a checklist",
);

pub(super) const SHIFT: Param = Param::new(
    argument::SHIFT,
    Shape::Word,
    "+1w, -2d, +3bd or +2h: moves all its dates, and its subtasks'",
)
.recent();
pub(super) const CASCADE: Param = Param::new(
    argument::CASCADE,
    Shape::Flag,
    "Also push all that depends on it, just far enough. Appointments stay",
)
.recent();

pub(super) fn tasks(args: &Args) -> Result<Vec<TaskRef>> {
    Ok(args.words(&IDS)?.into_iter().map(Given::Words).collect())
}

pub(super) fn page(args: &Args) -> Result<Page> {
    Ok(Page {
        limit: args
            .number(&LIMIT, 1..=MOST_ROWS)?
            .map_or(Page::FIRST.limit, |limit| limit as usize),
        offset: args.number(&OFFSET, 0..=MOST_ROWS)?.unwrap_or(0) as usize,
    })
}
