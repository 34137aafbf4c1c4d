//! Which task a control is for, as it goes to the view and comes back.

use std::fmt;

use chrono::NaiveDate;
use handler_domain::command::placing::Held;
use handler_domain::query::visits::Visit;
use handler_domain::time::When;
use handler_domain::{Book, Id, Result, Task};
use serde::Deserialize;

/// It names even a repeat's present occurrence, so that a view which is out of date can't tick off the next one.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct Target {
    task: Id,
    occurrence: Option<NaiveDate>,
}

impl Target {
    pub fn of(book: &Book, held: Held) -> Result<Self> {
        let present = book.existing(held.task)?.occurrence_date();
        Ok(Self {
            task: held.task,
            occurrence: held.occurrence.or(present),
        })
    }

    pub fn task(self) -> Id {
        self.task
    }

    /// What it is of its task, as that now stands.
    pub fn held(self, task: &Task) -> Held {
        let is_another = |date: &NaiveDate| task.occurrence_date().is_some_and(|own| own != *date);
        Held {
            occurrence: self.occurrence.filter(is_another),
            ..self.task.into()
        }
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.occurrence {
            Some(date) => write!(f, "{}@{date}", self.task),
            None => self.task.fmt(f),
        }
    }
}

impl TryFrom<String> for Target {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let (task, date) = text.split_once('@').unzip();
        let occurrence = date.map(str::parse).transpose();
        Ok(Self {
            task: Id::parse(task.unwrap_or(&text)).ok_or("it names no task")?,
            occurrence: occurrence.map_err(|_| "its date is no date")?,
        })
    }
}

/// The dates that a row's Postpone counts from.
pub fn dates_mark(book: &Book, held: Held) -> Result<String> {
    let task = Visit::of(&book.existing(held.task)?, held.occurrence).as_task();
    let day = |when: Option<When>| when.map(|when| when.date.to_string()).unwrap_or_default();
    Ok([task.start, task.due, task.plan].map(day).join(" "))
}
