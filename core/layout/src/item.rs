//! What stands on a day of the calendar.

use std::sync::Arc;

use chrono::NaiveDate;
use handler_domain::command::placing::Held;
use handler_domain::query::schedule::{Entry, Role};
use handler_domain::texts::dates;
use handler_domain::time::When;
use handler_domain::{Book, Colour, Result, Task};

#[derive(Clone, Debug, PartialEq)]
pub struct Item {
    pub held: Held,
    /// The date that its rule gave it, even where it is the present occurrence.
    pub occurrence: Option<NaiveDate>,
    pub reference: String,
    pub title: String,
    /// Its sign and its hours, or its estimate.
    pub lead: String,
    pub kind: ItemKind,
    pub colour: Option<Colour>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ItemKind {
    Task,
    Overdue,
    Milestone,
    /// A later occurrence of a task.
    ComingRepeat,
    Appointment,
    Past,
    Plan,
    /// A plan that is not saved yet.
    Proposed,
}

impl Item {
    pub fn of(book: &Book, entry: &Entry) -> Result<Self> {
        let (visit, task) = (&entry.visit, &entry.visit.task);
        let kind = match entry.role {
            Role::Appointment if visit.is_past(book) => ItemKind::Past,
            Role::Appointment => ItemKind::Appointment,
            Role::Milestone => ItemKind::Milestone,
            Role::Planned | Role::Carried => ItemKind::Plan,
            Role::Due | Role::Starts if !visit.is_present() => ItemKind::ComingRepeat,
            Role::Due | Role::Starts if task.is_overdue(book.today) => ItemKind::Overdue,
            Role::Due | Role::Starts => ItemKind::Task,
        };
        let sign = match kind {
            ItemKind::Milestone => Some("◆"),
            ItemKind::ComingRepeat => Some("↻"),
            // A deadline, where the work stands on another day.
            _ if entry.role == Role::Due && !entry.is_work => Some("⚑"),
            _ => None,
        };
        let estimate = task
            .estimate
            .filter(|_| entry.is_work)
            .map(|estimate| estimate.text(book.lang));
        let time = hours(book, entry).or(estimate);
        let lead: Vec<String> = sign.map(str::to_owned).into_iter().chain(time).collect();
        Ok(Self {
            held: Held {
                task: task.id,
                occurrence: visit.occurrence.filter(|_| !visit.is_present()),
                is_plan: kind == ItemKind::Plan,
            },
            occurrence: visit.occurrence,
            reference: book.reference(task)?,
            title: task.title.clone(),
            lead: lead.join(" "),
            colour: book.project_of(task).map(|project| project.colour),
            kind,
        })
    }

    /// A month has room only for when something begins.
    pub fn in_a_month(book: &Book, entry: &Entry) -> Result<Self> {
        let mut item = Self::of(book, entry)?;
        if let Some(hours) = &entry.hours {
            item.lead = item
                .lead
                .replace(&dates::hours(book, hours), &dates::clock(book, hours.start));
        }
        Ok(item)
    }

    /// Dragging it onto a day plans it.
    pub fn unplanned(book: &Book, task: &Arc<Task>) -> Result<Self> {
        Ok(Self {
            held: Held {
                is_plan: true,
                ..task.id.into()
            },
            occurrence: None,
            colour: book.project_of(task).map(|project| project.colour),
            reference: book.reference(task)?,
            title: task.title.clone(),
            lead: task
                .estimate
                .map(|estimate| estimate.text(book.lang))
                .unwrap_or_default(),
            kind: if task.is_overdue(book.today) {
                ItemKind::Overdue
            } else {
                ItemKind::Task
            },
        })
    }

    pub fn can_be_ticked(&self) -> bool {
        !matches!(
            self.kind,
            ItemKind::Milestone | ItemKind::Appointment | ItemKind::Past | ItemKind::Proposed
        )
    }
}

/// What runs past midnight gives its true hours, and not the part of them that is on this day.
fn hours(book: &Book, entry: &Entry) -> Option<String> {
    let on_this_day = entry.hours.as_ref()?;
    let is_a_plan = matches!(entry.role, Role::Planned | Role::Carried);
    let slot = entry.visit.dates.slot();
    let Some(slot) = slot.filter(|slot| !is_a_plan && slot.days().count_days() > 1) else {
        return Some(dates::hours(book, on_this_day));
    };
    let minute = |when: When| when.time.map(|_| when.minute_from(when.date) as u32);
    let begin = minute(slot.begin)?;
    Some(match slot.end().and_then(|end| Some((end, minute(end)?))) {
        Some((end, until)) if end < slot.begin.plus_days(1) => dates::from_to(book, begin, until),
        Some((_, until)) if on_this_day.start == 0 => format!("–{}", dates::clock(book, until)),
        _ => format!("{}–", dates::clock(book, begin)),
    })
}
