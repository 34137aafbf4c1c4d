//! Works out what would take one event back.

use super::values::Values;
use crate::error::Result;
use crate::id::Id;
use crate::log::stored::Deletion;
use crate::log::{Edit, EditValue, EntityKind, Event, Field, Op, Property, Record, text_at};
use crate::query::Book;
use crate::query::receipts::events_of;
use crate::store::Span;
use crate::strings::non_empty;

pub(super) enum Reversal {
    /// It has been undone already.
    Nothing,
    Put(Values),
    /// A later edit of this field would be lost.
    Overwrites(Field),
}

/// An edit's stored values, with a patch spelled out.
struct Step {
    was: Option<String>,
    to: Option<String>,
}

pub(super) fn reversal(book: &Book, event: &Event) -> Result<Reversal> {
    let record = book.record(event.entity, event.kind)?;
    let is_birth = event.creates();
    if is_birth && record.has(Property::Deleted) {
        return Ok(Reversal::Nothing);
    }
    let mut values = Values::default();
    for edit in &event.edits {
        let Step { was, to } = step(book, event, edit)?;
        let present = record.get(&edit.field);
        if present == to.as_deref() {
            if let Some(completion) = later_completion(&record, event, &edit.field) {
                return Ok(Reversal::Overwrites(completion));
            }
            if to != was {
                values.set(edit.field.clone(), was);
            }
        } else if (is_birth || present != was.as_deref()) && !edit.field.is_bookkeeping() {
            return Ok(Reversal::Overwrites(edit.field.clone()));
        }
    }
    Ok(if is_birth {
        of_birth(&record, event)
    } else if values.is_empty() {
        Reversal::Nothing
    } else {
        Reversal::Put(values)
    })
}

fn step(book: &Book, event: &Event, edit: &Edit) -> Result<Step> {
    Ok(match &edit.value {
        EditValue::Set { to, was } => Step {
            was: was.clone(),
            to: to.clone(),
        },
        EditValue::Patch { base, .. } => {
            let history = book.store.events(Span::Entity(event.entity))?;
            let text = |change: Id| text_at(&history, change).and_then(non_empty);
            Step {
                was: base.and_then(text),
                to: text(event.stamp.id),
            }
        }
    })
}

/// The dates of an occurrence that has since been completed no longer show.
fn later_completion(record: &Record, event: &Event, field: &Field) -> Option<Field> {
    let (Field::StartOf(date) | Field::DueOf(date)) = *field else {
        return None;
    };
    let completion = Field::Done(date);
    (record.get(&completion).is_some() && event.edit(&completion).is_none()).then_some(completion)
}

/// What was made goes, unless something has been put into it since.
fn of_birth(record: &Record, event: &Event) -> Reversal {
    let added_since = record.winners().find(|tip| {
        tip.value.is_some() && !tip.field.is_bookkeeping() && event.edit(&tip.field).is_none()
    });
    match added_since {
        Some(tip) => Reversal::Overwrites(tip.field.clone()),
        None => Reversal::Put(Values::of(Property::Deleted, Deletion::Undone)),
    }
}

/// Whether an undo has taken a change back. A value that someone set back by hand is no undo.
pub(crate) fn is_undone(book: &Book, receipt: &str) -> Result<bool> {
    let events = events_of(book, receipt)?;
    // A project made on the way may outlive the undo.
    let telling = events
        .iter()
        .find(|event| event.kind != EntityKind::Project);
    let Some(event) = telling.or(events.first()) else {
        return Ok(false);
    };
    if !matches!(reversal(book, event)?, Reversal::Nothing) {
        return Ok(false);
    }
    let history = book.store.events(Span::Entity(event.entity))?;
    Ok(history
        .iter()
        .any(|later| later.position > event.position && later.stamp.is_by(Op::Undo)))
}
