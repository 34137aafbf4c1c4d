//! Tasks gathered by project: what the report, situations and the digest are worked out from.

use std::cmp::Reverse;
use std::collections::HashMap;

use std::sync::Arc;

use super::agenda::{is_in, is_planned_by, upcoming};
use super::folding::FoldedRun;
use super::importance::Ranking;
use super::shelf::{self, Completed};
use super::{Book, alarms, milestones};
use crate::arrange::Arrange;
use crate::error::Result;
use crate::field::Status;
use crate::id::Id;
use crate::model::Task;
use crate::time::{Period, add_days};

/// Completions are gathered for at least this long, so that a week can be compared with the last.
pub(super) const RECENT_DAYS: u32 = 14;

/// How one project stands.
#[derive(Default)]
pub(super) struct Standing {
    pub project: Option<Id>,
    /// Most important first.
    pub open: Vec<Arc<Task>>,
    /// The open ones, soonest first.
    pub milestones: Vec<Arc<Task>>,
    /// The one that was closed last, if that was recent.
    pub reached: Option<Arc<Task>>,
    /// Recent completions, latest first.
    pub done: Vec<Completed>,
    /// Only the report fills this in.
    pub activity: Vec<FoldedRun>,
}

/// Every project's, and under `None` that of the tasks without one.
pub(super) fn standings(
    book: &Book,
    ranking: &Ranking,
    days: u32,
) -> Result<HashMap<Option<Id>, Standing>> {
    let mut all = HashMap::new();
    for project in book
        .projects()
        .iter()
        .map(|project| Some(project.id))
        .chain([None])
    {
        let standing = Standing {
            project,
            ..Standing::default()
        };
        all.insert(project, standing);
    }
    for task in ranking.open_where(|_| true) {
        all.entry(book.project_id(&task))
            .or_default()
            .open
            .push(task);
    }
    for milestone in milestones::all(book)? {
        let standing = all.entry(book.project_id(&milestone)).or_default();
        let is_recent = |at| book.clock.days_since(at) < RECENT_DAYS.into();
        if milestone.is_open() {
            standing.milestones.push(milestone);
        } else if milestone.done_at().is_some_and(is_recent) {
            standing.reached.get_or_insert(milestone);
        }
    }
    for done in shelf::completions(book, Period::ending(book.today, days.max(RECENT_DAYS)))? {
        all.entry(book.project_id(&done.task))
            .or_default()
            .done
            .push(done);
    }
    Ok(all)
}

pub(super) fn sort_by_busyness(book: &Book, standings: &mut [Standing]) {
    standings.arrange_by_key(|standing| {
        let busyness = (standing.activity.len(), standing.open.len());
        (Reverse(busyness), book.project_name(standing.project))
    });
}

impl Standing {
    /// Whether anything moved in it, or is in progress, stuck or near its date.
    pub fn is_busy(&self, book: &Book) -> bool {
        let soon = upcoming(book).last;
        let matters = |task: &Arc<Task>| {
            task.status == Status::Doing
                || task.is_waiting()
                || task.due.is_some_and(|due| due.date <= soon)
                || is_in(task.start, Period::day(book.today))
                || is_planned_by(task, book.today)
                || alarms::is_missed(book, task)
        };
        let horizon = add_days(book.today, RECENT_DAYS.into());
        let is_near = |milestone: &Arc<Task>| milestone.due.is_some_and(|due| due.date <= horizon);
        !self.activity.is_empty()
            || self.open.iter().any(matters)
            || self.milestones.iter().any(is_near)
    }

    pub fn is_archived(&self, book: &Book) -> bool {
        let project = self.project.and_then(|id| book.projects.get(id));
        project.is_some_and(|project| project.archived)
    }

    pub fn goal(&self, book: &Book) -> Option<String> {
        book.projects.get(self.project?)?.goal.clone()
    }

    pub fn open_where(&self, test: impl Fn(&Task) -> bool) -> Vec<Arc<Task>> {
        self.open
            .iter()
            .filter(|task| test(task))
            .cloned()
            .collect()
    }

    pub fn count_open(&self, test: impl Fn(&Task) -> bool) -> usize {
        self.open.iter().filter(|task| test(task)).count()
    }
}
