//! A week or a day on a grid of hours, with each day's load and the tasks that have no plan.

use std::ops::Range;

use handler_domain::query::proposal::{self, Proposal};
use handler_domain::query::schedule::{self, Day, Load, Role, ScheduleQuery};
use handler_domain::query::visible;
use handler_domain::read::Shelf;
use handler_domain::time::{DAY_MINUTES, Minutes, Period};
use handler_domain::{Book, Result, Task, texts};

use crate::calendar::{DayHead, query};
use crate::item::{Item, ItemKind};
use crate::lines::Line;

pub const HOUR_HEIGHT: u32 = 44;
/// A drag moves in steps of so many minutes.
pub const STEP: u32 = 15;
/// The grid has these hours, and any others that something needs.
const USUAL_HOURS: Range<u32> = 7..22;
/// Something shorter still takes this much room, so that it can be read.
const LEAST_MINUTES: u32 = 30;
const MOST_UNTIMED_IN_A_WEEK: usize = 6;
const MOST_ITEMS: usize = 100;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Timetable {
    pub hours: Range<u32>,
    pub columns: Vec<Column>,
    pub unplanned: Vec<Item>,
    /// How many more have no plan.
    pub more_unplanned: usize,
    /// Those of a proposal.
    pub caveats: Vec<String>,
    /// How many plans a proposal would change.
    pub changes: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Column {
    pub head: DayHead,
    pub load: String,
    /// What the load leaves out, or where it comes from.
    pub remark: String,
    /// The share of its hours that is taken. It is above 1 where the day is too full.
    pub fullness: Option<f64>,
    pub untimed: Vec<Item>,
    /// How many more didn't fit.
    pub more: usize,
    pub blocks: Vec<Block>,
    /// The present minute, on today.
    pub now: Option<u32>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Block {
    pub item: Item,
    /// The minutes of the day that it is drawn over.
    pub minutes: Range<u32>,
    /// Blocks that overlap share the width.
    pub lane: usize,
    pub lanes: usize,
    /// The minute at which it begins, which is before 0 where it began on an earlier day.
    pub begin: i64,
    /// In minutes from its beginning, where its end can be dragged.
    pub length: Option<i64>,
}

/// The whole steps that a movement comes nearest to, in minutes.
pub fn minutes_in(pixels: f64) -> i64 {
    let steps = pixels * 60.0 / f64::from(HOUR_HEIGHT * STEP);
    steps.round() as i64 * i64::from(STEP)
}

impl Column {
    pub fn items(&self) -> impl Iterator<Item = &Item> {
        self.untimed
            .iter()
            .chain(self.blocks.iter().map(|block| &block.item))
    }
}

impl Timetable {
    /// Takes out the tasks that have no time, for a day that lists them in full.
    pub fn take_list(&mut self) -> Vec<Line> {
        let is_listed = |item: &mut Item| {
            matches!(
                item.kind,
                ItemKind::Task | ItemKind::Overdue | ItemKind::Plan | ItemKind::Milestone
            )
        };
        let items = self
            .columns
            .iter_mut()
            .flat_map(|column| column.untimed.extract_if(.., is_listed));
        items.map(|item| Line::of_task(item.held.task)).collect()
    }
}

/// A week's plan at so many hours a day.
pub fn proposal(
    book: &Book,
    project: Option<&str>,
    period: Period,
    hours: Minutes,
) -> Result<Option<Proposal>> {
    let query = query(book, project, period).map(|query| ScheduleQuery { hours, ..query });
    query
        .map(|query| proposal::propose(book, query))
        .transpose()
}

/// With `proposing`, it shows the plan for so many hours a day instead of the stored one.
pub fn timetable(
    book: &Book,
    project: Option<&str>,
    period: Period,
    proposing: Option<Minutes>,
) -> Result<Timetable> {
    let Some(query) = query(book, project, period) else {
        return Ok(Timetable::default());
    };
    let mut days = schedule::schedule(book, query)?.days;
    let mut table = Timetable::default();
    let mut changes = Vec::new();
    if let Some(hours) = proposing
        && let Some(proposal) = proposal(book, project, period, hours)?
    {
        table.changes = proposal.changes.len();
        table.caveats = texts::proposal::caveats(book, &proposal)?;
        changes = proposal.changes.iter().map(|(task, _)| task.id).collect();
        days.retain(|day| day.date < book.today);
        days.extend(proposal.schedule.days);
    }
    let most = match proposing {
        _ if days.len() == 1 => usize::MAX,
        Some(_) => MOST_ITEMS,
        None => MOST_UNTIMED_IN_A_WEEK,
    };
    for day in &days {
        table.columns.push(column(book, day, most)?);
    }
    for item in table
        .columns
        .iter_mut()
        .flat_map(|column| &mut column.untimed)
    {
        if item.kind == ItemKind::Plan && changes.contains(&item.held.task) {
            item.kind = ItemKind::Proposed;
        }
    }
    let blocks = table.columns.iter().flat_map(|column| &column.blocks);
    table.hours = blocks.fold(USUAL_HOURS, |hours, block| {
        hours.start.min(block.minutes.start / 60)..hours.end.max(block.minutes.end.div_ceil(60))
    });
    let is_on_the_grid = |task: &Task| {
        task.due
            .is_some_and(|due| due.time.is_some() && period.contains(due.date) && due >= book.now)
    };
    let mut unplanned = visible(book, project, book.shelf(Shelf::Open)?);
    unplanned.retain(|task| {
        task.plan.is_none()
            && task.slot().is_none()
            && task.repeat().is_none()
            && !is_on_the_grid(task)
    });
    let shown = unplanned.iter().take(MOST_ITEMS);
    table.unplanned = shown
        .map(|task| Item::unplanned(book, task))
        .collect::<Result<_>>()?;
    table.more_unplanned = unplanned.len() - table.unplanned.len();
    Ok(table)
}

fn column(book: &Book, day: &Day, most_untimed: usize) -> Result<Column> {
    let (mut untimed, mut blocks) = (Vec::new(), Vec::new());
    for entry in &day.entries {
        match &entry.hours {
            Some(hours) if blocks.len() < MOST_ITEMS => {
                let slot = entry
                    .visit
                    .dates
                    .slot()
                    .filter(|_| entry.role != Role::Planned);
                let begin =
                    slot.map_or(hours.start.into(), |slot| slot.begin.minute_from(day.date));
                let can_stretch = slot.map_or(entry.role == Role::Planned, |slot| {
                    slot.days().last == day.date
                });
                let end = if hours.is_empty() {
                    drawn(hours).end
                } else {
                    hours.end
                };
                blocks.push(Block {
                    item: Item::of(book, entry)?,
                    minutes: drawn(hours),
                    lane: 0,
                    lanes: 1,
                    begin,
                    length: can_stretch.then_some(i64::from(end) - begin),
                });
            }
            None if untimed.len() < most_untimed => untimed.push(Item::of(book, entry)?),
            _ => {}
        }
    }
    share_width(&mut blocks);
    // An all-day appointment is there to be seen.
    let mut load = texts::schedule::load(
        Load {
            is_taken: false,
            ..day.load
        },
        book.lang,
    );
    Ok(Column {
        head: DayHead::of(book, day.date),
        load: load.remove(0),
        remark: load.join(book.lang.pick(", ", "、")),
        fullness: day
            .load
            .hours
            .map(|hours| f64::from(day.load.total()) / f64::from(hours.0.max(1))),
        more: day.entries.len() - untimed.len() - blocks.len(),
        untimed,
        blocks,
        now: (day.date == book.today).then(|| book.now.minute_from(book.today) as u32),
    })
}

fn drawn(hours: &Range<u32>) -> Range<u32> {
    let start = hours.start.min(DAY_MINUTES - LEAST_MINUTES);
    start..hours.end.max(start + LEAST_MINUTES)
}

/// `blocks` are in clock order. Each takes the first lane that is free, among those that it touches.
fn share_width(blocks: &mut [Block]) {
    let mut first = 0;
    while first < blocks.len() {
        let mut lane_ends: Vec<u32> = Vec::new();
        let mut next = first;
        while let Some(block) = blocks.get_mut(next)
            && (next == first || lane_ends.iter().any(|&end| end > block.minutes.start))
        {
            let free = lane_ends.iter().position(|&end| end <= block.minutes.start);
            block.lane = free.unwrap_or(lane_ends.len());
            lane_ends.resize(lane_ends.len().max(block.lane + 1), 0);
            lane_ends[block.lane] = block.minutes.end;
            next += 1;
        }
        for block in &mut blocks[first..next] {
            block.lanes = lane_ends.len();
        }
        first = next;
    }
}
