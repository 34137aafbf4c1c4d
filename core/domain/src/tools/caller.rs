use crate::command::{Operation, UndoStack};
use crate::env::Author;
use crate::query::notice::Marks;

/// Who is calling, and what Handler remembers of them. A host keeps it only if the commit is stored.
#[derive(Clone, Debug)]
pub struct Caller {
    pub author: Author,
    pub marks: Marks,
    /// Its writes that are neither an undo nor undone, oldest first.
    pub receipts: Vec<String>,
}

impl Caller {
    pub(super) fn undo_stack(&self) -> UndoStack {
        let steps = self.receipts.clone();
        UndoStack { steps }
    }

    pub(super) fn note_write(&mut self, operation: &Operation, receipt: Option<String>) {
        let steps = std::mem::take(&mut self.receipts);
        let mut stack = UndoStack { steps };
        stack.note(operation, receipt);
        self.receipts = stack.steps;
    }
}
