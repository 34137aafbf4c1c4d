//! The earlier texts of a description or the scratchpad. Whatever was removed is in one of them.

use std::collections::HashMap;

use super::Book;
use super::folding::{Topic, fold};
use super::receipts::bare;
use crate::argument;
use crate::error::Result;
use crate::id::Id;
use crate::log::{EntityKind, Field, Stamp, TextVersions};
use crate::store::Span;
use crate::strings::clip;

/// The scratchpad, where an entity is asked for.
pub const SCRATCHPAD: Id = Id::SCRATCHPAD;

pub struct TextVersion {
    /// Of the change that left it.
    pub stamp: Stamp,
    /// The first line of the words that the next edit removed from it.
    pub removed_next: Option<String>,
}

/// Latest first.
pub fn all(book: &Book, entity: Id) -> Result<Vec<TextVersion>> {
    let events = book.store.events(Span::Entity(entity))?;
    let texts = TextVersions::new(&events);
    let mut runs = fold(book, &events, Some(entity));
    runs.retain(|run| match &run.topic {
        Topic::Field(field) => *field == Field::TEXT,
        Topic::Created | Topic::Erased => texts.is_complete(run.stamp.id),
        _ => false,
    });
    runs.retain(|run| !texts.is_erased(run.stamp.id));
    let mut removed: HashMap<Id, String> = HashMap::new();
    let mut versions = Vec::new();
    for run in runs.into_iter().rev() {
        let mut cut = run.splices.iter().flat_map(|splice| splice.cut.lines());
        let words = cut.find(|line| !line.trim().is_empty());
        removed.extend(run.base.zip(words.map(str::to_owned)));
        versions.push(TextVersion {
            removed_next: removed.remove(&run.stamp.id),
            stamp: run.stamp,
        });
    }
    Ok(versions)
}

/// Those but the one that is the present text.
pub fn earlier(book: &Book, entity: Id) -> Result<Vec<TextVersion>> {
    let record = book.record(entity, EntityKind::Task)?;
    let mut versions = all(book, entity)?;
    if let [present] = record.tips(&Field::TEXT) {
        versions.retain(|version| version.stamp.id != present.change);
    }
    Ok(versions)
}

pub fn text_at(book: &Book, entity: Id, change: Id) -> Result<String> {
    let events = book.store.events(Span::Entity(entity))?;
    Ok(TextVersions::new(&events).text(change))
}

/// The text that the change with a receipt left.
pub(crate) fn by_receipt(book: &Book, entity: Id, receipt: &str) -> Result<(Stamp, String)> {
    let events = book.store.events(Span::Entity(entity))?;
    let texts = TextVersions::new(&events);
    let wanted = bare(receipt);
    let mut stamps = events.iter().map(|event| &event.stamp);
    match stamps.find(|stamp| texts.is_complete(stamp.id) && stamp.id.receipt() == wanted) {
        Some(stamp) => Ok((stamp.clone(), texts.text(stamp.id))),
        None => refuse!(
            NotFound in argument::VERSION,
            "\"{}\" is not the receipt of an edit of this text. Its history has those.",
            "「{}」は、この文章の変更ではありません。履歴で確かめてください。",
            clip(receipt, 40);
            "That version is not in this text's history.",
            "その版は履歴にありません。"
        ),
    }
}
