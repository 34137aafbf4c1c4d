//! Works out what would take one event back.

use chrono::NaiveDate;

use super::values::Values;
use crate::arrange::Arrange;
use crate::error::Result;
use crate::id::Id;
use crate::log::stored::{Deletion, Rolled};
use crate::log::{
    Edit, EditValue, EntityKind, Event, Favour, Field, Op, Property, Record, Stored, TextVersions,
    Tip, merge_texts,
};
use crate::query::Book;
use crate::store::Span;
use crate::strings::non_empty;

/// Each replays the entity's history.
const MOST_UNDOS_TRIED: usize = 8;

pub(super) enum Reversal {
    /// It has been undone already.
    Nothing,
    Put {
        values: Values,
        /// The conflicts that come back: each field, with the edit that was shown.
        unsettled: Vec<(Field, Id)>,
        /// The fields whose conflicts can't come back, since they have been edited since.
        still_settled: Vec<Field>,
    },
    /// A later edit of this field would be lost.
    Overwrites(Field),
}

/// An edit's stored values, with a patch spelled out.
struct Step {
    was: Option<String>,
    to: Option<String>,
}

pub(super) fn reversal(book: &Book, event: &Event) -> Result<Reversal> {
    reversal_in(book, &*book.record(event.entity, event.kind)?, event)
}

fn reversal_in(book: &Book, record: &Record, event: &Event) -> Result<Reversal> {
    let is_birth = event.creates();
    if record.is_erased_task() || (is_birth && record.has(Property::Deleted)) {
        return Ok(Reversal::Nothing);
    }
    let mut values = Values::default();
    let mut unsettled = Vec::new();
    let mut still_settled = Vec::new();
    for edit in &event.edits {
        let field = &edit.field;
        let step = step(book, event, edit)?;
        let present = record.get(field);
        let is_last = matches!(record.tips(field), [tip] if tip.change == event.stamp.id);
        let settles = is_settlement(book, event, edit)?;
        if settles && !is_last {
            still_settled.push(field.clone());
        }
        if present == step.to.as_deref() {
            if let Some(completion) = later_completion(record, event, field) {
                return Ok(Reversal::Overwrites(completion));
            }
            if settles && is_last {
                unsettled.push((field.clone(), edit.replaces[0]));
            }
            if (settles && is_last) || step.to != step.was {
                values.set(field.clone(), step.was);
            }
        } else if (is_birth || present != step.was.as_deref()) && !field.is_bookkeeping() {
            let text = (*field == Field::TEXT && !is_birth).then(|| without(&step, present));
            match text.flatten() {
                Some(text) if text == present.unwrap_or_default() => {}
                Some(text) => values.set(Field::TEXT, non_empty(text)),
                None => return Ok(Reversal::Overwrites(field.clone())),
            }
        }
    }
    Ok(if is_birth {
        of_birth(record, event)
    } else if values.is_empty() {
        Reversal::Nothing
    } else {
        Reversal::Put {
            values,
            unsettled,
            still_settled,
        }
    })
}

fn step(book: &Book, event: &Event, edit: &Edit) -> Result<Step> {
    Ok(match &edit.value {
        EditValue::Set { to, was } => Step {
            was: was.clone(),
            to: to.clone(),
        },
        EditValue::Patch { .. } => {
            let history = book.store.events(Span::Entity(event.entity))?;
            let versions = TextVersions::new(&history);
            Step {
                was: non_empty(versions.seen_by(event.stamp.id)),
                to: non_empty(versions.text(event.stamp.id)),
            }
        }
    })
}

/// The present text without one step, unless later edits are of the same lines.
fn without(step: &Step, present: Option<&str>) -> Option<String> {
    let was = step.was.as_deref().unwrap_or_default();
    let to = step.to.as_deref().unwrap_or_default();
    let merged = merge_texts(to, was, present.unwrap_or_default(), Favour::Both);
    (!merged.has_overlap).then_some(merged.text)
}

/// Whether an edit ended a conflict.
fn is_settlement(book: &Book, event: &Event, edit: &Edit) -> Result<bool> {
    if edit.replaces.len() < 2 {
        return Ok(false);
    }
    let mut earlier = book.store.events(Span::Entity(event.entity))?;
    earlier
        .retain(|other| other.position < event.position || edit.replaces.contains(&other.stamp.id));
    let before = Record::rebuild(event.entity, event.kind, &earlier);
    Ok(before.conflicts().any(|field| *field == edit.field))
}

/// The dates of an occurrence that has since been completed no longer show.
fn later_completion(record: &Record, event: &Event, field: &Field) -> Option<Field> {
    if let Some(date) = field.settles() {
        return leap_over(record, event, date);
    }
    let date = field.moves()?;
    let mut marks = [Field::Done(date), Field::Skipped(date)].into_iter();
    marks.find(|mark| record.get(mark).is_some() && event.edit(mark).is_none())
}

/// A later completion that took the series past an occurrence because that was settled out of turn.
fn leap_over(record: &Record, event: &Event, date: NaiveDate) -> Option<Field> {
    let later = record
        .winners()
        .filter(|tip| tip.at >= event.stamp.at && tip.change != event.stamp.id);
    let mut marks = later.filter(|tip| tip.field.settles().is_some_and(|own| own < date));
    let leaps = |tip: &&Tip| {
        let mark = tip.value.as_deref().and_then(Rolled::decode);
        mark.is_some_and(|mark| mark.count > 0 && mark.next > date)
    };
    marks.find(leaps).map(|tip| tip.field.clone())
}

/// What was made goes, unless something has been put into it since.
fn of_birth(record: &Record, event: &Event) -> Reversal {
    let added_since = record.winners().find(|tip| {
        tip.value.is_some() && !tip.field.is_bookkeeping() && event.edit(&tip.field).is_none()
    });
    match added_since {
        Some(tip) => Reversal::Overwrites(tip.field.clone()),
        None => Reversal::Put {
            values: Values::of(Property::Deleted, Deletion::Undone),
            unsettled: Vec::new(),
            still_settled: Vec::new(),
        },
    }
}

/// Where later edits hide it: whether the latest undo that bore on an event took it back, and didn't bring it again.
fn was_taken_back(book: &Book, event: &Event) -> Result<bool> {
    let mut history = book.store.events(Span::Entity(event.entity))?;
    history.arrange_by_key(|other| other.position);
    let is_a_later_undo = |&place: &usize| {
        history[place].position > event.position && history[place].stamp.is_by(Op::Undo)
    };
    let undos = (0..history.len()).rev().filter(is_a_later_undo);
    for place in undos.take(MOST_UNDOS_TRIED) {
        let before = Record::rebuild(event.entity, event.kind, &history[..place]);
        let after = Record::rebuild(event.entity, event.kind, &history[..=place]);
        if let Reversal::Put { values, .. } = reversal_in(book, &before, event)? {
            if values
                .iter()
                .all(|(field, to)| after.get(field) == to.as_deref())
            {
                return Ok(true);
            }
        } else if let Reversal::Put { .. } = reversal_in(book, &after, event)? {
            return Ok(false);
        }
    }
    Ok(false)
}

/// Whether an undo has taken these events of a change back. A value that someone set back by hand is no undo.
pub(super) fn are_undone(book: &Book, events: &[Event]) -> Result<bool> {
    // A project made on the way may outlive the undo.
    let is_telling = |event: &&Event| event.kind != EntityKind::Project || events.len() == 1;
    let mut has_undo = false;
    for event in events.iter().filter(is_telling) {
        match reversal(book, event)? {
            Reversal::Nothing => {}
            Reversal::Overwrites(_) if was_taken_back(book, event)? => {}
            _ => return Ok(false),
        }
        if !has_undo {
            let history = book.store.events(Span::Entity(event.entity))?;
            let mut later = history
                .iter()
                .filter(|other| other.position > event.position);
            has_undo = later.any(|later| later.stamp.is_by(Op::Undo) || later.erases());
        }
    }
    Ok(has_undo)
}
