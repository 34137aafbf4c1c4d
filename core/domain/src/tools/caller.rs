use crate::command::{self, Operation};
use crate::env::Author;
use crate::error::Result;
use crate::query::notice::Marks;
use crate::query::{Book, receipts};

/// Who is calling, and what Handler remembers of them. A host keeps it only if the commit is stored.
#[derive(Clone, Debug)]
pub struct Caller {
    pub author: Author,
    pub marks: Marks,
    /// Its writes that are neither an undo nor undone, oldest first.
    pub receipts: Vec<String>,
}

impl Caller {
    pub(super) fn note_write(&mut self, operation: &Operation, receipt: Option<String>) {
        if let Operation::Undo(undone) = operation {
            let undone: Vec<String> = undone.iter().map(|given| receipts::bare(given)).collect();
            self.receipts.retain(|own| !undone.contains(own));
        } else {
            self.receipts.extend(receipt);
        }
    }

    /// Another process may have undone some of them.
    pub(super) fn latest_write(&self, book: &Book) -> Result<Option<String>> {
        for receipt in self.receipts.iter().rev() {
            if !command::is_undone(book, receipt)? {
                return Ok(Some(receipt.clone()));
            }
        }
        Ok(None)
    }
}
