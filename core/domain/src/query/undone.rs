//! History as if what was undone had never been done.

use std::collections::{HashMap, HashSet};

use super::Book;
use super::causality::in_order;
use crate::id::Id;
use crate::log::{EditValue, Event, Field, Op};

/// One change's edit of one field.
struct Step<'a> {
    change: Id,
    was: Option<&'a str>,
    to: Option<&'a str>,
}

#[derive(Default)]
struct Steps<'a> {
    standing: Vec<Step<'a>>,
    undone: Vec<Step<'a>>,
}

impl Steps<'_> {
    /// An undo names no change, so it is known by the value that it puts back.
    fn go_back_to(&mut self, value: Option<&str>) {
        let is_latest = self.standing.last().is_some_and(|step| step.was == value);
        let redone = self.undone.iter().rposition(|step| step.to == value);
        if let Some(place) = redone.filter(|_| !is_latest) {
            self.standing.extend(self.undone.drain(place..).rev());
            return;
        }
        let first = self.standing.iter().rposition(|step| step.was == value);
        self.undone
            .extend(self.standing.drain(first.unwrap_or(0)..).rev());
    }
}

/// Oldest first, without the undos and without the values that they took back. Long text is left as it is.
pub(super) fn standing(book: &Book, events: Vec<Event>) -> Vec<Event> {
    let ordered = in_order(&events, book.clock.now);
    let undos = ordered.iter().filter(|event| event.stamp.is_by(Op::Undo));
    let reached: HashSet<Id> = undos.map(|event| event.entity).collect();
    let mut by_field: HashMap<(Id, &Field), Steps> = HashMap::new();
    for event in ordered
        .iter()
        .filter(|event| reached.contains(&event.entity))
    {
        for edit in &event.edits {
            let EditValue::Set { to, was } = &edit.value else {
                continue;
            };
            let steps = by_field.entry((event.entity, &edit.field)).or_default();
            if event.stamp.is_by(Op::Undo) {
                steps.go_back_to(to.as_deref());
            } else {
                steps.standing.push(Step {
                    change: event.stamp.id,
                    was: was.as_deref(),
                    to: to.as_deref(),
                });
            }
        }
    }
    let mut undone: HashSet<(Id, Id, &Field)> = HashSet::new();
    for (&(entity, field), steps) in &by_field {
        undone.extend(steps.undone.iter().map(|step| (step.change, entity, field)));
    }
    let without_undone = |event: &Event| {
        let mut event = event.clone();
        let (change, entity) = (event.stamp.id, event.entity);
        event
            .edits
            .retain(|edit| !undone.contains(&(change, entity, &edit.field)));
        event
    };
    let others = ordered.iter().filter(|event| !event.stamp.is_by(Op::Undo));
    others.map(|event| without_undone(event)).collect()
}
