//! Tasks by how they stand, and completions by when they were.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::sync::Arc;

use super::Book;
use super::order::sort_by_urgency;
use super::relations::blockers;
use crate::arrange::Arrange;
use crate::error::Result;
use crate::field::{Status, TaskField};
use crate::model::{Completion, Entity, Key, Task};
use crate::strings::{clip, lookup, normalize};
use crate::time::Period;

/// Which tasks, by how they stand.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Shelf {
    #[default]
    Open,
    Only(Status),
    Waiting,
    /// Open, started, and neither waiting nor blocked. An appointment never is.
    Ready,
    Deleted,
    All,
}

impl Shelf {
    pub(crate) fn parse(text: &str) -> Result<Self> {
        const WORDS: [(&str, Shelf); 5] = [
            ("open|active|pending|incomplete|未完了", Shelf::Open),
            ("waiting|待ち|何待ち", Shelf::Waiting),
            ("ready|着手可能", Shelf::Ready),
            ("deleted|trash|削除|削除済み", Shelf::Deleted),
            ("all|any|すべて|全て", Shelf::All),
        ];
        let shown = clip(text, 40);
        if let Some(shelf) = lookup(&WORDS, &normalize(&shown)) {
            return Ok(shelf);
        }
        Status::parse(text).map(Self::Only).map_err(|_| {
            error!(
                Invalid in TaskField::Status,
                "\"{shown}\" is unknown. It takes open, todo, doing, waiting, blocked, ready, done, dropped, deleted or all.",
                "「{shown}」は使えません。open、todo、doing、waiting、blocked、ready、done、dropped、deleted、all のいずれかです。"
            )
        })
    }

    fn keys(self) -> &'static [Key] {
        match self {
            Self::Deleted => &[Key::DELETED],
            Self::All => &[Key::OPEN, Key::CLOSED],
            Self::Only(status) if !status.is_open() => &[Key::CLOSED],
            Self::Open | Self::Only(_) | Self::Waiting | Self::Ready => &[Key::OPEN],
        }
    }
}

/// The tasks on a shelf, most urgent first.
pub fn tasks(book: &Book, shelf: Shelf) -> Result<Vec<Arc<Task>>> {
    let mut tasks = Vec::new();
    for &key in shelf.keys() {
        for task in book.find(key)?.iter().filter_map(Entity::task) {
            let belongs = match shelf {
                Shelf::Only(status) => task.status == status && !task.is_past(),
                Shelf::Waiting => task.is_waiting(),
                Shelf::Ready => is_ready(book, task)?,
                Shelf::Open => task.is_open(),
                Shelf::Deleted | Shelf::All => true,
            };
            if belongs {
                tasks.push(task.clone());
            }
        }
    }
    sort_by_urgency(&mut tasks);
    Ok(tasks)
}

pub fn is_ready(book: &Book, task: &Task) -> Result<bool> {
    let has_started = task.start.is_none_or(|start| start.date <= book.today);
    let is_to_do = task.is_open() && !task.is_appointment();
    Ok(is_to_do && !task.is_waiting() && has_started && blockers(book, task)?.is_empty())
}

/// One completion, with its task.
#[derive(Clone, Debug)]
pub struct Completed {
    pub task: Arc<Task>,
    pub completion: Completion,
}

/// Each completion in a period, latest first, repeats included.
pub fn completions(book: &Book, period: Period) -> Result<Vec<Completed>> {
    let during = period.instants(&book.clock);
    let mut found = Vec::new();
    // A repeating task is filed under many of the keys.
    let mut seen = HashSet::new();
    for key in Key::completed(during.start..=during.end) {
        for task in book.find(key)?.iter().filter_map(Entity::task) {
            if task.deleted || task.is_milestone() || !seen.insert(task.id) {
                continue;
            }
            for &completion in &task.completions {
                if during.contains(&completion.at) {
                    let task = task.clone();
                    found.push(Completed { task, completion });
                }
            }
        }
    }
    found.arrange_by_key(|done| (Reverse(done.completion.at), done.task.number));
    Ok(found)
}

/// The tasks that were finished for good in a period, latest first.
pub fn finished(book: &Book, period: Period) -> Result<Vec<Arc<Task>>> {
    let mut completions = completions(book, period)?;
    completions.retain(|done| done.completion.occurrence.is_none());
    Ok(completions.into_iter().map(|done| done.task).collect())
}
