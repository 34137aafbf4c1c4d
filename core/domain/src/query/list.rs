//! Tasks that meet some conditions.

use std::sync::Arc;

use chrono::NaiveDate;

use super::agenda::{Attention, is_planned_by};
use super::shelf::{self, Shelf};
use super::visits::{self, Visit};
use super::{Book, milestones, project_filter};
use crate::argument;
use crate::arrange::Arrange;
use crate::error::Result;
use crate::field::{Status, TaskField};
use crate::id::Id;
use crate::model::{Completion, Key, Task};
use crate::strings::{clip, normalize, tag_name};
use crate::time::Period;

const LONGEST_IN_FULL: i64 = 366;

/// Each filter is in the words of whoever asks.
#[derive(Clone, Debug, Default)]
pub struct ListQuery {
    pub project: Option<String>,
    pub shelf: Option<Shelf>,
    pub due: Option<String>,
    /// Lists the completions in this period instead of a shelf.
    pub done: Option<String>,
    pub tag: Option<String>,
    pub milestone: Option<String>,
}

pub struct List {
    pub shelf: Shelf,
    /// The period, where it lists completions.
    pub done_in: Option<Period>,
    /// What the filters were understood as.
    pub conditions: Vec<Condition>,
    /// Most urgent first, or the latest completion first.
    pub rows: Vec<ListRow>,
    /// How many more would be listed if their projects were not archived.
    pub in_archived: usize,
}

pub struct ListRow {
    pub task: Arc<Task>,
    pub completion: Option<Completion>,
    /// Where it stands for an occurrence other than the present one.
    pub other: Option<Visit>,
}

pub enum Condition {
    Project(Option<Id>),
    /// Overdue, or taking place, due, starting or planned today.
    Today,
    Overdue,
    Undated,
    DueIn(Period),
    /// Normalized.
    Tag(String),
    Milestone(Arc<Task>),
}

impl Condition {
    fn on_due_date(book: &Book, text: &str) -> Result<Self> {
        Ok(match normalize(text).as_str() {
            "today" | "今日" => Self::Today,
            "overdue" | "期限切れ" => Self::Overdue,
            "none" | "なし" => Self::Undated,
            _ => {
                let period = book.phrases().period(text);
                Self::DueIn(period.map_err(|error| error.in_argument(TaskField::Due))?)
            }
        })
    }

    fn days(&self, book: &Book) -> Option<Period> {
        match self {
            Self::Today => Some(Period::day(book.today)),
            Self::DueIn(period) => Some(*period),
            _ => None,
        }
    }

    fn holds(&self, book: &Book, task: &Arc<Task>) -> bool {
        match self {
            Self::Project(project) => book.project_id(task) == *project,
            Self::Today => {
                let comes_up = || !visits::during(book, task, Period::day(book.today)).is_empty();
                task.is_overdue(book.today) || Attention::Today.applies(book, task) || comes_up()
            }
            Self::Overdue => task.is_overdue(book.today),
            Self::Undated => task.due.is_none(),
            Self::DueIn(period) => !visits::during(book, task, *period).is_empty(),
            Self::Tag(tag) => task.tags.iter().any(|own| normalize(own) == *tag),
            Self::Milestone(milestone) => task.milestone == Some(milestone.id),
        }
    }
}

pub fn list(book: &Book, query: &ListQuery) -> Result<List> {
    let conditions = conditions(book, query)?;
    let days = conditions.iter().find_map(|condition| condition.days(book));
    let mut list = match &query.done {
        Some(period) => of_completions(book, query.shelf, period)?,
        None => of_shelf(book, query.shelf.unwrap_or_default(), days.is_some())?,
    };
    list.rows.retain(|row| {
        conditions
            .iter()
            .all(|condition| condition.holds(book, &row.task))
    });
    list.conditions = conditions;
    if query.project.is_none() && list.done_in.is_none() && list.shelf != Shelf::All {
        let with_archived = list.rows.len();
        list.rows
            .retain(|row| !(row.task.is_open() && book.is_archived(&row.task)));
        list.in_archived = with_archived - list.rows.len();
    }
    if let Some(days) = days.filter(|_| list.done_in.is_none()) {
        let is_today = |condition: &Condition| matches!(condition, Condition::Today);
        let keeps_present = list.conditions.iter().any(is_today);
        list.rows = each_occurrence(book, list.rows, days, keeps_present);
    }
    Ok(list)
}

/// A repeating task has a row for each time that it comes up. Over more than a year, it has only the first.
fn each_occurrence(
    book: &Book,
    rows: Vec<ListRow>,
    days: Period,
    keeps_present: bool,
) -> Vec<ListRow> {
    let most = if days.count_days() > LONGEST_IN_FULL {
        1
    } else {
        usize::MAX
    };
    let mut all = Vec::new();
    for ListRow { task, .. } in rows {
        let mut visits = visits::during(book, &task, days);
        let is_late_or_planned = task.is_overdue(book.today) || is_planned_by(&task, book.today);
        if visits.is_empty()
            || keeps_present && is_late_or_planned && !visits.iter().any(Visit::is_present)
        {
            visits.insert(0, Visit::present(&task));
        }
        all.extend(visits.into_iter().take(most).map(|visit| ListRow {
            task: task.clone(),
            completion: None,
            other: (!visit.is_present()).then_some(visit),
        }));
    }
    all.arrange_by_key(|row| {
        let dates = row
            .other
            .as_ref()
            .map_or(row.task.dates(), |visit| visit.dates);
        let (day, time) = dates
            .main()
            .map_or((NaiveDate::MAX, None), |when| (when.date, when.time));
        let urgency = (day, row.task.priority, time.is_none(), time);
        // Closed ones stay behind, in the order that they have.
        let is_closed = !row.task.status.is_open();
        (is_closed, (!is_closed).then_some(urgency))
    });
    all
}

/// Asked about some days, open tasks include the appointments of those days that are over.
fn of_shelf(book: &Book, shelf: Shelf, is_of_days: bool) -> Result<List> {
    let row = |task: Arc<Task>| ListRow {
        task,
        completion: None,
        other: None,
    };
    let mut tasks = shelf::tasks(book, shelf)?;
    if is_of_days && shelf == Shelf::Open {
        tasks.extend(
            book.tasks(Key::OPEN)?
                .into_iter()
                .filter(|task| task.is_past()),
        );
    }
    Ok(List {
        shelf,
        done_in: None,
        conditions: Vec::new(),
        rows: tasks.into_iter().map(row).collect(),
        in_archived: 0,
    })
}

fn of_completions(book: &Book, shelf: Option<Shelf>, period: &str) -> Result<List> {
    if !matches!(shelf, None | Some(Shelf::All | Shelf::Only(Status::Done))) {
        refuse!(
            Invalid in argument::DONE,
            "lists completions, so leave status out.",
            "完了したものの一覧なので、status は指定しないでください。"
        );
    }
    let period = book.past_phrases().period(period);
    let period = period.map_err(|error| error.in_argument(argument::DONE))?;
    let row = |done: shelf::Completed| ListRow {
        task: done.task,
        completion: Some(done.completion),
        other: None,
    };
    Ok(List {
        shelf: Shelf::Only(Status::Done),
        done_in: Some(period),
        conditions: Vec::new(),
        rows: shelf::completions(book, period)?
            .into_iter()
            .map(row)
            .collect(),
        in_archived: 0,
    })
}

fn conditions(book: &Book, query: &ListQuery) -> Result<Vec<Condition>> {
    let mut conditions = Vec::new();
    let mut project = None;
    if let Some(name) = &query.project {
        project = project_filter(book, name)?;
        conditions.push(Condition::Project(project));
    }
    if let Some(text) = &query.due {
        conditions.push(Condition::on_due_date(book, text)?);
    }
    if let Some(tag) = &query.tag {
        conditions.push(Condition::Tag(normalize(&tag_name(&clip(tag, 200)))));
    }
    if let Some(name) = &query.milestone {
        conditions.push(Condition::Milestone(milestones::named(
            book, name, project,
        )?));
    }
    Ok(conditions)
}
