//! A lane for each task, and what is on its track.

use std::sync::Arc;

use chrono::NaiveDate;
use handler_domain::command::moves::Direction;
use handler_domain::query::shifting::Shift;
use handler_domain::query::{Scope, showing};
use handler_domain::time::{Period, add_days};
use handler_domain::{Book, Id, Result, Task};

use super::scale::Scale;
use crate::filter::Filter;
use crate::lines::{Line, by_project, flat, place_of};

pub const LANE_HEIGHT: i64 = 36;
/// A jump to a bar shows this many days before it.
const LEAD_IN_DAYS: i64 = 2;
/// In a narrower gap, an arrow has to double back.
const LEAST_GAP: i64 = 14;

/// The open milestones and tasks.
pub fn lines(book: &Book, filter: &Filter) -> Result<Vec<Line>> {
    let Ok(scope) = Scope::named(book, filter.project.as_deref()) else {
        return Ok(Vec::new());
    };
    let tasks = filter.apply_facets(book, showing::chartable(book, scope)?)?;
    match filter.sort() {
        Some(_) => Ok(flat(&tasks)),
        None => by_project(book, tasks),
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Track {
    Undated,
    /// The bar is outside the window, on this side.
    Beyond {
        side: Direction,
        caption: String,
        /// The first day of a window that shows it.
        jump_to: NaiveDate,
    },
    Bar(Bar),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Bar {
    pub kind: BarKind,
    pub left: i64,
    pub width: i64,
    /// Its first and last day.
    pub caption: String,
    pub arrows: Vec<Arrow>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BarKind {
    Task,
    Milestone,
    Overdue,
    /// It waits on something, or comes after an open task.
    Held,
}

impl BarKind {
    pub fn class(self) -> &'static str {
        match self {
            Self::Task => "",
            Self::Milestone => "diamond",
            Self::Overdue => "late",
            Self::Held => "held",
        }
    }
}

/// From the end of a prerequisite's bar to the start of this one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Arrow {
    pub from: i64,
    pub to: i64,
    /// How many lanes further down it begins; negative where that is above.
    pub lanes_down: i64,
}

impl Track {
    /// `pull` is a drag under way, whose bar stays a bar even outside the window.
    pub fn of(
        book: &Book,
        id: Id,
        scale: Scale,
        lines: &[Line],
        pull: Option<Shift>,
    ) -> Result<Self> {
        let Some(task) = book.task(id)? else {
            return Ok(Self::Undated);
        };
        let mut dates = task.dates();
        if let Some(shift) = pull {
            dates = shift.applied_to(dates);
        }
        let Some(period) = dates.period() else {
            return Ok(Self::Undated);
        };
        if pull.is_none()
            && let Some(beyond) = beyond(book, period, scale.period())
        {
            return Ok(beyond);
        }

        let blockers = book.blockers(&task)?;
        let left = scale.left_of(period.first);
        let arrow = |earlier: &Arc<Task>| {
            Some(Arrow {
                from: scale.right_of(earlier.dates().period()?.last),
                to: left,
                lanes_down: place_of(lines, earlier.id)? as i64 - place_of(lines, id)? as i64,
            })
        };
        Ok(Self::Bar(Bar {
            kind: kind(book, &task, &blockers),
            left,
            width: scale.right_of(period.last) - left,
            caption: format!("{} – {}", book.date(period.first), book.date(period.last)),
            arrows: blockers.iter().filter_map(arrow).collect(),
        }))
    }
}

fn beyond(book: &Book, bar: Period, window: Period) -> Option<Track> {
    let track = |side: Direction, caption: String| Track::Beyond {
        side,
        caption,
        jump_to: add_days(bar.first, -LEAD_IN_DAYS),
    };
    if bar.last < window.first {
        Some(track(Direction::Back, format!("‹ {}", book.date(bar.last))))
    } else if bar.first > window.last {
        let caption = format!("{} ›", book.date(bar.first));
        Some(track(Direction::Forward, caption))
    } else {
        None
    }
}

fn kind(book: &Book, task: &Task, blockers: &[Arc<Task>]) -> BarKind {
    if task.is_milestone() {
        BarKind::Milestone
    } else if task.is_overdue(book.today) {
        BarKind::Overdue
    } else if task.is_waiting() || !blockers.is_empty() {
        BarKind::Held
    } else {
        BarKind::Task
    }
}

impl Arrow {
    /// An SVG path, measured from the top of the lane that it ends in.
    pub fn path(&self) -> String {
        let Self { from, to, .. } = *self;
        let middle = LANE_HEIGHT / 2;
        let start = middle + self.lanes_down * LANE_HEIGHT;
        let approach = if to - from >= LEAST_GAP {
            format!("V{middle}")
        } else {
            let edge = middle + self.lanes_down.signum() * middle;
            format!("V{edge}H{}V{middle}", to - 9)
        };
        let head = "m-4-3l4 3l-4 3";
        format!("M{from} {start}h6{approach}H{to}{head}")
    }
}
