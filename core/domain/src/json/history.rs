//! Changes.

use serde_json::{Value, json};

use super::{each, joined, moment};
use crate::error::Result;
use crate::log::Stamp;
use crate::query::Book;
use crate::query::history::{HistoryEntry, HistoryPage};
use crate::texts::history::what_happened;

pub(super) fn stamp(book: &Book, stamp: &Stamp) -> Value {
    json!({
        "at": moment(book, stamp.at),
        "actor": stamp.actor,
        "conversation": stamp.conversation.map(|own| own.to_string()),
        "via": stamp.via.entry(),
    })
}

/// Oldest first.
pub(super) fn entries(book: &Book, latest_first: &[HistoryEntry]) -> Result<Value> {
    each(latest_first.iter().rev(), |entry| {
        let task = book.task(entry.entity)?;
        let more = json!({
            "kind": entry.kind.entry(),
            "id": task.map(|task| book.reference(&task)).transpose()?,
            "op": entry.stamp.op,
            "text": what_happened(book, entry)?,
            "receipts": entry.changes.iter().map(|change| change.receipt()).collect::<Value>(),
        });
        Ok(joined(stamp(book, &entry.stamp), more))
    })
}

pub(crate) fn history(book: &Book, page: &HistoryPage) -> Result<Value> {
    Ok(json!({
        "recording_since": moment(book, page.recording_since),
        "offset": page.offset,
        "has_earlier": page.total > page.offset.saturating_add(page.entries.len()),
        "changes": entries(book, &page.entries)?,
    }))
}

/// A long text as one change left it.
pub(crate) fn version(book: &Book, writer: &Stamp, text: &str) -> Value {
    joined(stamp(book, writer), json!({"text": text}))
}
