//! When tasks come up: once, or for a repeating one at each occurrence.

use std::sync::Arc;

use chrono::NaiveDate;

use super::Book;
use crate::error::Result;
use crate::model::Task;
use crate::strings::narrow;
use crate::time::{Dates, Period, add_days};

/// A task, or one of its occurrences.
#[derive(Clone, Debug)]
pub struct Visit {
    pub task: Arc<Task>,
    /// The date that its rule gave it.
    pub occurrence: Option<NaiveDate>,
    pub dates: Dates,
}

impl Visit {
    pub fn present(task: &Arc<Task>) -> Self {
        Self {
            occurrence: task.occurrence_date(),
            dates: task.dates(),
            task: task.clone(),
        }
    }

    pub fn of(task: &Arc<Task>, occurrence: Option<NaiveDate>) -> Self {
        match occurrence {
            Some(date) => Self {
                occurrence,
                dates: task.dates_of(date),
                task: task.clone(),
            },
            None => Self::present(task),
        }
    }

    /// Whether the task's number alone names it.
    pub fn is_present(&self) -> bool {
        self.occurrence == self.task.occurrence_date()
    }

    pub fn is_past(&self, book: &Book) -> bool {
        let is_over = self.dates.slot().is_some_and(|slot| slot.is_over(book.now));
        self.task.is_appointment() && self.task.status.is_open() && is_over
    }

    /// The task with this one's dates.
    pub fn as_task(&self) -> Arc<Task> {
        match self.occurrence {
            Some(date) if !self.is_present() => Arc::new(self.task.at(date)),
            _ => self.task.clone(),
        }
    }
}

/// Those of a task that take place or are due in a period, soonest first.
pub fn during(book: &Book, task: &Arc<Task>, period: Period) -> Vec<Visit> {
    let present = Visit::present(task);
    if task.occurrence.is_none() || !task.status.is_open() || task.deleted {
        let is_in = present
            .dates
            .due_days()
            .is_some_and(|days| days.meets(period));
        return if is_in { vec![present] } else { Vec::new() };
    }
    let visit = |(date, dates)| Visit {
        task: task.clone(),
        occurrence: Some(date),
        dates,
    };
    let occurrences = task.occurrences(period, &book.settings.calendar);
    let mut visits: Vec<Visit> = occurrences.into_iter().map(visit).collect();
    // A task is late once, however often it has come round since. Nor is it due twice at one moment.
    let is_covered = |later: &Visit| {
        later.dates.due == task.due || later.dates.due.is_some_and(|due| due.date < book.today)
    };
    visits.retain(|visit| visit.is_present() || task.is_appointment() || !is_covered(visit));
    visits
}

/// What `14` or `14@2027-01-11` names. The day is the one that the rule gave, or the one that it was moved to.
pub(crate) fn resolve(book: &Book, reference: &str) -> Result<(Arc<Task>, Option<NaiveDate>)> {
    let reference = narrow(reference);
    let Some((number, day)) = reference.split_once('@') else {
        return Ok((book.resolve(&reference)?, None));
    };
    let task = book.resolve(number)?;
    let day = book.phrases().day(day)?;
    let label = book.label(&task)?;
    let Some(repeat) = task.full_repeat() else {
        refuse!(
            NotAllowed,
            "{label} doesn't repeat, so name it without @.",
            "{label} は繰り返しではないので、@ なしで指定してください。";
            "{label} no longer repeats.",
            "{label}は繰り返しではなくなっています。"
        );
    };
    let calendar = &book.settings.calendar;
    if task.has_occurrence(day, calendar) {
        return Ok((task, Some(day)));
    }
    if let Some(&(date, _)) = task.occurrences(Period::day(day), calendar).first() {
        return Ok((task, Some(date)));
    }
    let ahead = Period {
        first: day,
        last: add_days(day, 400),
    };
    let next = task
        .occurrences(ahead, calendar)
        .first()
        .map(|(date, _)| *date);
    let nearest = next.or(task.occurrence_date()).unwrap_or(day);
    let rule = repeat.text(book.lang);

    refuse!(
        NotFound,
        "{label} has no occurrence on {day} (it repeats {rule}). It has one on {nearest}.",
        "{label} に {day} の回はありません（繰り返し: {rule}）。{nearest} の回があります。"
    )
}
