//! What a list can be narrowed by.

use std::sync::Arc;

use super::agenda::Attention;
use super::ownership::{are_one, meant};
use super::relations::{blockers, parent};
use super::{Book, visits};
use crate::error::Result;
use crate::field::{Priority, TaskField};
use crate::id::Id;
use crate::model::Task;
use crate::strings::{clip, items, normalize};
use crate::time::Period;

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
    Priority(Vec<Priority>),
    /// `None` is the tasks that have none, here and next.
    Parent(Option<Arc<Task>>),
    Assignee(Option<String>),
    Blocked(bool),
}

impl Condition {
    pub(super) fn on_due_date(book: &Book, text: &str) -> Result<Self> {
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

    /// `1`, `high,2` or `1-3`.
    pub(super) fn on_priority(text: &str) -> Result<Self> {
        let mut levels = Priority::ALL.to_vec();
        let mut ranges = Vec::new();
        for item in items(text) {
            let ends = item.split_once("..").or(item.split_once(['-', '〜', '~']));
            let (one, other) = ends.unwrap_or((item, item));
            let (one, other) = (Priority::parse(one)?, Priority::parse(other)?);
            ranges.push(one.min(other)..=one.max(other));
        }
        levels.retain(|level| ranges.iter().any(|range| range.contains(level)));
        Ok(Self::Priority(levels))
    }

    pub(super) fn on_parent(book: &Book, text: &str) -> Result<Self> {
        let parent = (!means_none(text)).then(|| book.resolve(text)).transpose();
        parent
            .map(Self::Parent)
            .map_err(|error| error.in_argument(TaskField::Parent))
    }

    pub(super) fn on_assignee(text: &str, reader: &str) -> Self {
        Self::Assignee((!means_none(text)).then(|| clip(meant(text, reader), 200)))
    }

    pub(super) fn days(&self, book: &Book) -> Option<Period> {
        match self {
            Self::Today => Some(Period::day(book.today)),
            Self::DueIn(period) => Some(*period),
            _ => None,
        }
    }

    pub(super) fn holds(&self, book: &Book, task: &Arc<Task>) -> Result<bool> {
        Ok(match self {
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
            Self::Priority(levels) => levels.contains(&task.priority),
            Self::Parent(wanted) => {
                parent(book, task)?.map(|own| own.id) == wanted.as_ref().map(|own| own.id)
            }
            Self::Assignee(Some(name)) => task
                .assignee
                .as_ref()
                .is_some_and(|own| are_one(book, own, name)),
            Self::Assignee(None) => task.assignee.is_none(),
            Self::Blocked(wanted) => is_blocked(book, task)? == *wanted,
        })
    }
}

pub(super) fn is_blocked(book: &Book, task: &Task) -> Result<bool> {
    Ok(task.is_open() && !blockers(book, task)?.is_empty())
}

fn means_none(text: &str) -> bool {
    matches!(&*normalize(text), "none" | "なし")
}
