use chrono::{NaiveDate, NaiveTime};
use handler_domain::field::{Supplement, TaskField};
use handler_domain::time::{Dates, Recurrence, When};
use handler_domain::{PortableTask, Status};

use super::cells;
use super::statuses::StatusWords;
use crate::column::Column;

/// A task being read.
#[derive(Clone, Default)]
pub(super) struct Row {
    pub task: PortableTask,
    pub supplement: Supplement,
    /// Whether the file said how it stands, as opposed to only giving a date of completion.
    pub has_status: bool,
    /// What the model has no place for, a line each.
    pub kept: Vec<String>,
    pub references: Vec<Reference>,
    /// A repeat in words. Where it begins depends on the row's dates, which may come after it.
    pub recurrence: Option<Recurrence>,
    pub yearless: Vec<Yearless>,
    /// Times of day that stand in columns of their own.
    pub start_time: Option<NaiveTime>,
    pub end_time: Option<NaiveTime>,
}

/// A date that was written without its year.
#[derive(Clone)]
pub(super) struct Yearless {
    pub field: TaskField,
    pub text: String,
    /// Whether it has a month and a day, as `tomorrow` has not.
    pub names_its_day: bool,
}

/// Other tasks of the file, by id or by title.
#[derive(Clone)]
pub(super) struct Reference {
    pub relation: Relation,
    pub text: String,
}

#[derive(Clone, Copy)]
pub(super) enum Relation {
    Parent,
    Subtasks,
    After,
    Blocks,
}

impl Relation {
    pub fn column(self) -> Column {
        match self {
            Self::Parent => Column::Parent,
            Self::Subtasks => Column::Subtasks,
            Self::After => Column::After,
            Self::Blocks => Column::Blocks,
        }
    }
}

impl Row {
    pub fn at(line: u64) -> Self {
        let mut row = Self::default();
        row.task.line = line;
        row
    }

    pub fn keep(&mut self, label: &str, text: &str) {
        self.kept.push(if label.is_empty() {
            text.to_owned()
        } else {
            format!("{label}: {text}")
        });
    }

    pub fn refer(&mut self, relation: Relation, text: &str) {
        let text = text.to_owned();
        self.references.push(Reference { relation, text });
    }

    pub fn set_status(&mut self, status: Status) {
        self.task.status = status;
        self.has_status = true;
    }

    /// `text` is what the words were read from, and `label` is what the file calls it.
    pub fn take_status(&mut self, words: StatusWords, label: &str, text: &str) {
        match words {
            StatusWords::Exactly(status) => self.set_status(status),
            StatusWords::Roughly(status) => {
                self.set_status(status);
                self.keep(label, text);
            }
            StatusWords::Waiting => {
                self.set_status(Status::Todo);
                self.task.waiting_on.get_or_insert_with(|| text.to_owned());
            }
        }
    }

    /// Its start, its plan, or else its due date.
    pub fn date_mut(&mut self, field: TaskField) -> &mut Option<When> {
        match field {
            TaskField::Start => &mut self.task.start,
            TaskField::Plan => &mut self.supplement.plan,
            _ => &mut self.task.due,
        }
    }

    /// `text` is what it was read from. Where that has no year, the rest of the row settles it.
    pub fn set_date(&mut self, field: TaskField, when: When, text: &str, names_its_day: bool) {
        *self.date_mut(field) = Some(when);
        if !cells::has_year(text) {
            self.yearless.push(Yearless {
                field,
                text: text.to_owned(),
                names_its_day,
            });
        }
    }

    pub fn dates(&self) -> Dates {
        Dates {
            start: self.task.start,
            due: self.task.due,
            length: self.supplement.length,
        }
    }

    /// One occurrence as a task of its own. A second import knows it again by `day`, which is the file's.
    pub fn occurrence(&self, dates: Dates, day: NaiveDate) -> Self {
        let mut single = self.clone();
        single.set_dates(dates);
        let PortableTask { uid, title, .. } = &self.task;
        single.task.uid = uid.as_ref().map(|uid| format!("{uid} {title} on {day}"));
        single
    }

    /// That of its texts, in bytes.
    pub fn size(&self) -> u64 {
        let task = &self.task;
        let lines = [&task.project, &task.milestone, &task.waiting_on, &task.uid];
        let texts = [&task.title, &task.description]
            .into_iter()
            .chain(lines.into_iter().flatten())
            .chain(&task.tags);
        texts.map(|text| text.len() as u64).sum()
    }

    pub fn set_dates(&mut self, dates: Dates) {
        self.task.start = dates.start;
        self.task.due = dates.due;
        self.supplement.length = dates.length;
    }
}

pub(super) fn add_paragraph(description: &mut String, text: &str) {
    if text.is_empty() {
        return;
    }
    if !description.is_empty() {
        *description += "\n\n";
    }
    *description += text;
}
