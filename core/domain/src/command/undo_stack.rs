//! What a bare "undo" takes back, for an assistant and for the page alike.

use serde::{Deserialize, Serialize};

use super::operation::{Operation, Undoing};
use super::reversal::are_undone;
use super::undo::keep_part;
use crate::error::Result;
use crate::id::Id;
use crate::query::Book;
use crate::query::receipts::{bare, events_of};
use crate::strings::items;

const MOST_SAVES_IN_A_STEP: usize = 100;

/// One writer's own changes. A step whose undoing is refused stays, so that the next try can't reach past it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct UndoStack {
    /// Oldest first. Each is a comma list of receipts.
    pub steps: Vec<String>,
}

impl UndoStack {
    /// Takes note of a write that is stored. An undo is not stacked, so undoing twice goes two steps back.
    pub fn note(&mut self, operation: &Operation, receipt: Option<String>) {
        match operation {
            Operation::Undo(undoing) if undoing.is_redo => self.steps.extend(receipt),
            Operation::Undo(undoing) if undoing.only.is_empty() => {
                let undone: Vec<String> =
                    undoing.receipts.iter().map(|given| bare(given)).collect();
                let is_undone = |receipt: &str| undone.iter().any(|gone| gone == receipt);
                self.steps.retain(|step| !items(step).all(is_undone));
            }
            Operation::Undo(_) | Operation::Erase(_) => {}
            _ => self.steps.extend(receipt),
        }
    }

    /// Makes one step of the last two, if the earlier ends in this receipt: as an editor saves, again and again.
    pub fn join_after(&mut self, receipt: &str) {
        if let [.., earlier, latest] = self.steps.as_mut_slice()
            && earlier.ends_with(receipt)
            && items(earlier).count() < MOST_SAVES_IN_A_STEP
        {
            *earlier += &format!(",{latest}");
            self.steps.pop();
        }
    }

    /// What undoes the latest step, or with `only` the latest that touched those. Anyone may have undone some.
    pub fn latest(&self, book: &Book, only: &[Id]) -> Result<Option<Undoing>> {
        for step in self.steps.iter().rev() {
            let receipts: Vec<String> = items(step).map(str::to_owned).collect();
            let Some(last) = receipts.last() else {
                continue;
            };
            let mut events = events_of(book, last)?;
            keep_part(&mut events, only);
            if !events.is_empty() && !are_undone(book, &events)? {
                return Ok(Some(Undoing::of(receipts).only_of(only.to_vec())));
            }
        }
        Ok(None)
    }
}
