//! What the person is to be shown: a view, of some projects and some days.

use std::sync::Arc;

use super::list::ListQuery;
use super::schedule::{ScheduleQuery, check_length};
use super::shelf::{self, Shelf};
use super::{Book, Scope, milestones};
use crate::argument;
use crate::arrange::Arrange;
use crate::error::Result;
use crate::lang::Bilingual;
use crate::model::Task;
use crate::time::Period;

enum_table! {
    /// Each has the name that `show` takes, and its title.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub enum View: pub ViewNames {
        Today => ViewNames::new("today", "Today", "今日"),
        List => ViewNames::new("list", "List", "一覧"),
        Schedule => ViewNames::new("schedule", "Schedule", "予定"),
        Gantt => ViewNames::new("gantt", "Gantt", "ガント"),
    }
}

pub struct ViewNames {
    pub name: &'static str,
    pub title: Bilingual,
}

impl ViewNames {
    const fn new(name: &'static str, en: &'static str, ja: &'static str) -> Self {
        let title = Bilingual::new(en, ja);
        Self { name, title }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Showing {
    pub view: View,
    /// As it was named.
    pub project: Option<String>,
    pub scope: Scope,
    /// The days that were asked for. Today with other days is their schedule.
    pub period: Option<Period>,
}

impl Showing {
    pub fn read(
        book: &Book,
        view: View,
        project: Option<String>,
        period: Option<&str>,
    ) -> Result<Self> {
        let period = period.map(|words| book.phrases().period(words)).transpose();
        let period = period.map_err(|error| error.in_argument(argument::PERIOD))?;
        period.map(check_length).transpose()?;
        let (view, period) = match (view, period) {
            (View::Today, Some(days)) if days != Period::day(book.today) => {
                (View::Schedule, period)
            }
            (View::Today, _) => (view, None),
            _ => (view, period),
        };
        Ok(Self {
            view,
            scope: Scope::named(book, project.as_deref())?,
            project,
            period,
        })
    }

    /// Without a period, that of today and the next 7 days.
    pub fn schedule_query(&self, book: &Book) -> ScheduleQuery {
        ScheduleQuery {
            period: self.period.unwrap_or(Period::week_from(book.today)),
            scope: self.scope,
            hours: book.routine.hours,
        }
    }

    /// The open tasks, or with a period those that are due in it.
    pub fn list_query(&self) -> ListQuery {
        ListQuery {
            project: self.project.clone(),
            due: self.period.map(in_words),
            ..ListQuery::default()
        }
    }
}

/// As an argument takes it.
pub fn in_words(days: Period) -> String {
    format!("{}..{}", days.first, days.last)
}

/// How things stand in a scope, whatever the days.
pub struct Tally {
    pub open: usize,
    pub overdue: usize,
}

pub fn tally(book: &Book, scope: Scope) -> Result<Tally> {
    let mut open = shelf::tasks(book, Shelf::Open)?;
    open.retain(|task| scope.shows(book, task));
    let overdue = open.iter().filter(|task| task.is_overdue(book.today));
    Ok(Tally {
        overdue: overdue.count(),
        open: open.len(),
    })
}

/// What a Gantt chart is made of: the open milestones and tasks.
pub fn chartable(book: &Book, scope: Scope) -> Result<Vec<Arc<Task>>> {
    let mut tasks = milestones::all(book)?;
    tasks.retain(|milestone| milestone.is_open());
    tasks.extend(shelf::tasks(book, Shelf::Open)?);
    tasks.retain(|task| scope.shows(book, task));
    Ok(tasks)
}

/// Those that have a bar in some days, and how many don't.
#[derive(Default)]
pub struct Charted {
    /// Soonest first.
    pub tasks: Vec<Arc<Task>>,
    pub earlier: usize,
    pub later: usize,
    pub undated: usize,
}

impl Charted {
    pub fn of(tasks: Vec<Arc<Task>>, window: Option<Period>) -> Self {
        let mut charted = Self::default();
        for task in tasks {
            match (task.dates().period(), window) {
                (None, _) => charted.undated += 1,
                (Some(bar), Some(window)) if bar.last < window.first => charted.earlier += 1,
                (Some(bar), Some(window)) if bar.first > window.last => charted.later += 1,
                (Some(_), _) => charted.tasks.push(task),
            }
        }
        let days = |task: &Arc<Task>| task.dates().period().map(|bar| (bar.first, bar.last));
        charted.tasks.arrange_by_key(days);
        charted
    }
}
