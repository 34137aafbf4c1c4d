use super::operation::Operation;
use super::written::Written;

/// The changes of one sitting that a bare "undo" can take back.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct UndoStack {
    /// Oldest first.
    receipts: Vec<String>,
}

impl UndoStack {
    /// An undo is not itself stacked, so undoing twice goes two steps back.
    pub fn note(&mut self, operation: &Operation, written: &Written) {
        if !matches!(operation, Operation::Undo(_)) {
            self.receipts.extend(written.reply.receipt());
        }
    }

    /// What undoes the latest change. It leaves the stack at once, so that one that
    /// can't be undone doesn't block those before it.
    pub fn undo_latest(&mut self) -> Option<Operation> {
        let latest = self.receipts.pop()?;
        Some(Operation::Undo(vec![latest]))
    }

    /// What undoes these changes, which need not be on the stack.
    pub fn undo(&mut self, receipts: Vec<String>) -> Operation {
        self.receipts.retain(|own| !receipts.contains(own));
        Operation::Undo(receipts)
    }
}
