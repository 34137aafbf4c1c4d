//! Tasks that meet some conditions.

use std::sync::Arc;

use super::agenda::{Attention, coming_repeats, is_in};
use super::shelf::{self, Shelf};
use super::{Book, milestones, project_filter};
use crate::argument;
use crate::error::Result;
use crate::field::{Status, TaskField};
use crate::id::Id;
use crate::model::{Completion, Task};
use crate::strings::{clip, normalize, tag_name};
use crate::time::Period;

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
}

pub enum Condition {
    Project(Option<Id>),
    /// Overdue, due today or starting today.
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

    fn holds(&self, book: &Book, task: &Task) -> bool {
        match self {
            Self::Project(project) => book.project_id(task) == *project,
            Self::Today => task.is_overdue(book.today) || Attention::Today.applies(book, task),
            Self::Overdue => task.is_overdue(book.today),
            Self::Undated => task.due.is_none(),
            Self::DueIn(period) => {
                is_in(task.due, *period) || !coming_repeats(book, task, *period).is_empty()
            }
            Self::Tag(tag) => task.tags.iter().any(|own| normalize(own) == *tag),
            Self::Milestone(milestone) => task.milestone == Some(milestone.id),
        }
    }
}

pub fn list(book: &Book, query: &ListQuery) -> Result<List> {
    let conditions = conditions(book, query)?;
    let mut list = match &query.done {
        Some(period) => of_completions(book, query.shelf, period)?,
        None => of_shelf(book, query.shelf.unwrap_or_default())?,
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
    Ok(list)
}

fn of_shelf(book: &Book, shelf: Shelf) -> Result<List> {
    let row = |task: Arc<Task>| ListRow {
        task,
        completion: None,
    };
    Ok(List {
        shelf,
        done_in: None,
        conditions: Vec::new(),
        rows: shelf::tasks(book, shelf)?.into_iter().map(row).collect(),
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
