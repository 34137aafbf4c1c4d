//! What it means to drag something about a calendar. Each gives the operation to run, if there is one.

use chrono::NaiveDate;

use super::operation::{Operation, TaskUpdate};
use super::task_edit::{Given, TaskEdit, TaskRef};
use crate::error::Result;
use crate::field::TaskField;
use crate::id::Id;
use crate::query::Book;
use crate::query::proposal::Proposal;
use crate::query::shifting::{Part, Shift};
use crate::query::visits::Visit;
use crate::time::{Dates, Length, Minutes, Slot, When};

/// What has been picked up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Held {
    pub task: Id,
    /// The date that its rule gave it, unless it is the present one.
    pub occurrence: Option<NaiveDate>,
    /// Whether it stands for the task's plan, which leaves the deadline alone.
    pub is_plan: bool,
}

impl From<Id> for Held {
    fn from(task: Id) -> Self {
        Self {
            task,
            occurrence: None,
            is_plan: false,
        }
    }
}

impl Held {
    /// The task or the occurrence itself, where this may be its plan.
    #[must_use]
    pub fn without_plan(self) -> Self {
        let is_plan = false;
        Self { is_plan, ..self }
    }

    pub fn reference(self) -> TaskRef {
        TaskRef::of_occurrence(self.task, self.occurrence)
    }

    fn dates(self, book: &Book) -> Result<Dates> {
        Ok(Visit::of(&book.existing(self.task)?, self.occurrence).dates)
    }

    fn moved(self, from: Dates, to: Dates) -> Option<Operation> {
        (from != to).then(|| Operation::update(self.reference(), TaskEdit::of_dates(to)))
    }

    /// Whether it takes up several days, so that no one hour is its place.
    pub fn is_a_span(self, book: &Book) -> Result<bool> {
        let slot = self.dates(book)?.slot();
        Ok(!self.is_plan && slot.is_some_and(|slot| slot.days().count_days() > 1))
    }

    fn can_be_planned(self, book: &Book) -> Result<bool> {
        Ok(self.occurrence.is_none() && book.existing(self.task)?.has_field(TaskField::Plan))
    }

    fn planned(self, book: &Book, plan: When) -> Result<Option<Operation>> {
        let edit = TaskEdit {
            plan: Some(plan.into()),
            ..TaskEdit::default()
        };
        let is_news = book.existing(self.task)?.plan != Some(plan);
        Ok(is_news.then(|| Operation::update(self.task.into(), edit)))
    }

    /// Puts it on a day, at the time that it has. Its other date moves as far.
    pub fn to_day(self, book: &Book, day: NaiveDate) -> Result<Option<Operation>> {
        if self.is_plan {
            let time = book.existing(self.task)?.plan.and_then(|plan| plan.time);
            return self.planned(book, When { date: day, time });
        }
        let from = self.dates(book)?;
        let Some(main) = from.main() else {
            return Ok(self.moved(
                from,
                Dates {
                    due: Some(day.into()),
                    ..from
                },
            ));
        };
        let days = (day - main.date).num_days();
        self.by_days(
            book,
            Shift {
                part: Part::Whole,
                days,
            },
        )
    }

    /// Puts it at a time, or with none into the day as a whole. It keeps its length.
    pub fn to_time(self, book: &Book, begin: When) -> Result<Option<Operation>> {
        if self.is_plan {
            return self.planned(book, begin);
        }
        let from = self.dates(book)?;
        let to = match from.slot() {
            _ if begin.time.is_none() => return self.to_day(book, begin.date),
            Some(slot) => with_slot(from, Slot { begin, ..slot }),

            // Finding an hour for what is due that day leaves its deadline alone.
            None if from.due.is_none_or(|due| due.time.is_none())
                && self.can_be_planned(book)? =>
            {
                return self.planned(book, begin);
            }
            None => Dates {
                due: Some(begin),
                ..from
            },
        };
        Ok(self.moved(from, to))
    }

    /// For a task, that is its estimate.
    pub fn to_length(self, book: &Book, minutes: Minutes) -> Result<Option<Operation>> {
        let from = self.dates(book)?;
        if let Some(slot) = from.slot().filter(|_| !self.is_plan) {
            let length = Length::Minutes(minutes);
            return Ok(self.moved(from, with_slot(from, Slot { length, ..slot })));
        }
        let edit = TaskEdit {
            estimate: Some(minutes.into()),
            ..TaskEdit::default()
        };
        Ok(Some(Operation::update(self.task.into(), edit)))
    }

    /// Moves it by some days.
    pub fn by_days(self, book: &Book, shift: Shift) -> Result<Option<Operation>> {
        let from = self.dates(book)?;
        Ok(self.moved(from, shift.applied_to(from)))
    }

    /// Puts it as far from where it is as one day is from another, as when a span is held by its middle.
    pub fn across(self, book: &Book, from: NaiveDate, to: NaiveDate) -> Result<Option<Operation>> {
        match self.dates(book)?.length {
            Some(_) => self.by_days(
                book,
                Shift {
                    part: Part::Whole,
                    days: (to - from).num_days(),
                },
            ),
            None => self.to_day(book, to),
        }
    }

    /// Takes its plan away.
    pub fn unplanned(self) -> Option<Operation> {
        let edit = TaskEdit::of_words(TaskField::Plan, "");
        self.is_plan
            .then(|| Operation::update(self.task.into(), edit))
    }

    pub fn completed(self) -> Operation {
        Operation::complete(vec![self.reference()])
    }

    /// Done, in answer to its reminder. A repeat that is behind catches up, and is not left overdue.
    pub fn answered(self, book: &Book) -> Result<Operation> {
        let is_behind = book.existing(self.task)?.is_overdue(book.today);
        let tasks = vec![self.task.into()];
        Ok(match self.occurrence.filter(|_| is_behind) {
            Some(date) if date == book.today => Operation::Complete {
                note: None,
                tasks,
                on: Some(book.now.spaced()),
            },
            Some(date) if date < book.today => Operation::complete(tasks),
            _ => self.completed(),
        })
    }

    pub fn skipped(self) -> Operation {
        Operation::update(
            self.reference(),
            TaskEdit::of_words(TaskField::Status, "skip"),
        )
    }
}

/// A task with hours stays a task.
fn with_slot(dates: Dates, slot: Slot) -> Dates {
    match dates.length {
        Some(_) => Dates::of_appointment(slot),
        None => Dates {
            start: Some(slot.begin),
            due: slot.end(),
            length: None,
        },
    }
}

/// All of a proposal, as one change.
pub fn accept(proposal: &Proposal) -> Option<Operation> {
    let mut updates = Vec::new();
    for (task, day) in &proposal.changes {
        let plan = day.map_or(Given::Words(String::new()), |day| Given::Value(day.into()));
        updates.push(TaskUpdate {
            task: task.id.into(),
            edit: TaskEdit {
                plan: Some(plan),
                ..TaskEdit::default()
            },
        });
    }
    (!updates.is_empty()).then_some(Operation::Update(updates))
}
