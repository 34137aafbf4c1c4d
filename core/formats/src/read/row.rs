use handler_domain::field::Supplement;
use handler_domain::{PortableTask, Status};

use crate::column::Column;

/// A task being read.
#[derive(Default)]
pub(super) struct Row {
    pub task: PortableTask,
    pub supplement: Supplement,
    /// Whether the file said how it stands, as opposed to only giving a date of completion.
    pub has_status: bool,
    /// What the model has no place for, a line each.
    pub kept: Vec<String>,
    pub references: Vec<Reference>,
}

/// Other tasks of the file, by id or by title.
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
