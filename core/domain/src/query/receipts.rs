//! Changes by their receipts.

use super::Book;
use crate::error::Result;
use crate::id::Id;
use crate::log::Event;
use crate::store::Span;
use crate::strings::{clip, normalize};

/// A receipt without what a reply puts around it: `k3f9x2` for `[r:k3f9x2]`.
pub(crate) fn bare(receipt: &str) -> String {
    let receipt = normalize(&clip(receipt, 40));
    let unbracketed = receipt.trim_matches(['[', ']']);
    unbracketed.trim_start_matches("r:").to_owned()
}

/// The events of the latest change with this receipt; none if there is no such change.
pub(crate) fn events_of(book: &Book, receipt: &str) -> Result<Vec<Event>> {
    let Some(ids) = Id::with_receipt(&bare(receipt)) else {
        return Ok(Vec::new());
    };
    match book.store.positions(ids)?.into_iter().max() {
        Some(position) => book.store.events(Span::Positions(position..=position)),
        None => Ok(Vec::new()),
    }
}
