//! An entity's state: for each field, the edits that nothing has replaced.

use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::change::{Edit, EditValue, Event, Stamp};
use super::stored::{EntityKind, Field, Splice, Stored};
use crate::field::TaskField;
use crate::id::Id;
use crate::strings::non_empty;
use crate::time::Instant;

/// An edit that nothing has replaced.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Tip {
    pub field: Field,
    pub at: Instant,
    pub change: Id,
    pub value: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Record {
    pub id: Id,
    pub kind: EntityKind,
    /// By field, and within a field the winner first: latest time, then highest id.
    tips: Vec<Tip>,
    /// Every milestone that the task was ever linked to, so that a milestone can find its history.
    pub milestones: Vec<Id>,
    /// Whether an edit refers to one that has not arrived.
    has_gaps: bool,
}

/// An entity as an editor opened it. A save that names it keeps, as a conflict, what others wrote since.
#[derive(Clone, Debug, PartialEq)]
pub struct Version(pub(crate) Arc<Record>);

impl Record {
    pub fn new(id: Id, kind: EntityKind) -> Self {
        Self {
            id,
            kind,
            tips: Vec::new(),
            milestones: Vec::new(),
            has_gaps: false,
        }
    }

    fn range_of(&self, field: &Field) -> Range<usize> {
        let start = self.tips.partition_point(|tip| tip.field < *field);
        let count = self.tips[start..]
            .iter()
            .take_while(|tip| tip.field == *field)
            .count();
        start..start + count
    }

    pub fn tips(&self, field: &Field) -> &[Tip] {
        &self.tips[self.range_of(field)]
    }

    /// A field's value, as it is stored.
    pub fn get(&self, field: &Field) -> Option<&str> {
        self.tips(field).first()?.value.as_deref()
    }

    /// The edit that gives a field its value.
    pub fn winner(&self, field: impl Into<Field>) -> Option<&Tip> {
        self.tips(&field.into()).first()
    }

    /// A field that holds people's own words.
    pub fn words(&self, field: impl Into<Field>) -> Option<&str> {
        self.get(&field.into())
    }

    pub fn value<T: Stored>(&self, field: impl Into<Field>) -> Option<T> {
        T::decode(self.get(&field.into())?)
    }

    pub fn has(&self, field: impl Into<Field>) -> bool {
        self.get(&field.into()).is_some()
    }

    fn by_field(&self) -> impl Iterator<Item = &[Tip]> {
        self.tips.chunk_by(|a, b| a.field == b.field)
    }

    /// The winning edit of each field.
    pub fn winners(&self) -> impl Iterator<Item = &Tip> {
        self.by_field().filter_map(<[Tip]>::first)
    }

    /// The values that lost to the field's present one, and differ from it.
    pub fn rivals(&self, field: &Field) -> Vec<Option<&str>> {
        let mut values: Vec<Option<&str>> = Vec::new();
        for tip in self.tips(field) {
            if !values.contains(&tip.value.as_deref()) {
                values.push(tip.value.as_deref());
            }
        }
        values.into_iter().skip(1).collect()
    }

    /// The fields that two devices set differently.
    pub fn conflicts(&self) -> impl Iterator<Item = &Field> {
        self.by_field()
            .filter(|tips| tips.iter().any(|tip| tip.value != tips[0].value))
            .map(|tips| &tips[0].field)
            // The same occurrence completed twice counts once; that is no disagreement.
            .filter(|field| !field.is_bookkeeping() && !matches!(field, Field::Done(_)))
    }

    pub fn has_conflicts(&self) -> bool {
        self.conflicts().next().is_some()
    }

    pub fn put(&mut self, stamp: &Stamp, field: &Field, value: Option<String>, replaces: &[Id]) {
        self.note_milestone(field, value.as_deref());
        let range = self.range_of(field);
        let mut tips: Vec<Tip> = self.tips.drain(range.clone()).collect();
        tips.retain(|tip| !replaces.contains(&tip.change));
        let place = tips.partition_point(|tip| (tip.at, tip.change) > (stamp.at, stamp.id));
        let tip = Tip {
            field: field.clone(),
            at: stamp.at,
            change: stamp.id,
            value,
        };
        tips.insert(place, tip);
        self.tips.splice(range.start..range.start, tips);
    }

    fn note_milestone(&mut self, field: &Field, value: Option<&str>) {
        if *field == Field::Task(TaskField::Milestone)
            && let Some(id) = value.and_then(Id::decode)
            && let Err(place) = self.milestones.binary_search(&id)
        {
            self.milestones.insert(place, id);
        }
    }

    /// Applies an event that follows from the present state. One that doesn't needs [`Self::rebuild`].
    pub fn try_apply(&mut self, event: &Event) -> bool {
        !self.has_gaps
            && event
                .edits
                .iter()
                .all(|edit| self.try_edit(&event.stamp, edit))
    }

    fn try_edit(&mut self, stamp: &Stamp, edit: &Edit) -> bool {
        let tips = self.tips(&edit.field);
        let tip_of = |change: Id| tips.iter().find(|tip| tip.change == change);
        if edit.replaces.iter().any(|&change| tip_of(change).is_none()) {
            return false;
        }
        let value = match &edit.value {
            EditValue::Set { to, .. } => to.clone(),
            EditValue::Patch { base, splices } => {
                let mut text = match base.map(tip_of) {
                    None => String::new(),
                    Some(Some(base)) => base.value.clone().unwrap_or_default(),
                    Some(None) => return false,
                };
                for splice in splices {
                    splice.apply(&mut text);
                }
                non_empty(text)
            }
        };
        self.put(stamp, &edit.field, value, &edit.replaces);
        true
    }

    /// The state that a set of events gives, in whatever order they came.
    pub fn rebuild(id: Id, kind: EntityKind, events: &[Event]) -> Self {
        let mut record = Self::new(id, kind);
        let texts = TextVersions::new(events);
        let mut by_field: HashMap<&Field, Vec<(&Stamp, &Edit)>> = HashMap::new();
        for event in events {
            for edit in &event.edits {
                match &edit.value {
                    EditValue::Set { to, .. } => record.note_milestone(&edit.field, to.as_deref()),
                    EditValue::Patch { .. } if texts.complete.contains(&event.stamp.id) => {}
                    // A patch counts only once the text under it has arrived.
                    EditValue::Patch { .. } => {
                        record.has_gaps = true;
                        continue;
                    }
                }
                by_field
                    .entry(&edit.field)
                    .or_default()
                    .push((&event.stamp, edit));
            }
        }
        let mut fields: Vec<&Field> = by_field.keys().copied().collect();
        // In order, each field's tips go at the end.
        fields.sort();
        for field in fields {
            record.put_unreplaced(&by_field[field], &texts);
        }
        record
    }

    fn put_unreplaced(&mut self, edits: &[(&Stamp, &Edit)], texts: &TextVersions) {
        let mut replaced: HashSet<Id> = HashSet::new();
        for (_, edit) in edits {
            replaced.extend(&edit.replaces);
        }
        for (stamp, edit) in edits {
            if !replaced.remove(&stamp.id) {
                let value = match &edit.value {
                    EditValue::Set { to, .. } => to.clone(),
                    EditValue::Patch { .. } => texts.text(stamp.id).and_then(non_empty),
                };
                self.put(stamp, &edit.field, value, &[]);
            }
        }
        // What is left was replaced without having arrived.
        self.has_gaps |= !replaced.is_empty();
    }
}

/// The text that one change left, from its entity's events.
pub(crate) fn text_at(events: &[Event], change: Id) -> Option<String> {
    TextVersions::new(events).text(change)
}

struct TextVersions<'a> {
    patches: HashMap<Id, Patch<'a>>,
    /// The versions whose patches lead back to the empty text.
    complete: HashSet<Id>,
}

struct Patch<'a> {
    base: Option<Id>,
    splices: &'a [Splice],
}

impl<'a> TextVersions<'a> {
    fn new(events: &'a [Event]) -> Self {
        let mut patches = HashMap::new();
        let mut built_on: HashMap<Option<Id>, Vec<Id>> = HashMap::new();
        for event in events {
            if let Some(edit) = event.edit(&Field::TEXT)
                && let EditValue::Patch { base, ref splices } = edit.value
            {
                patches.insert(event.stamp.id, Patch { base, splices });
                built_on.entry(base).or_default().push(event.stamp.id);
            }
        }
        let mut complete = HashSet::new();
        let mut reached = built_on.remove(&None).unwrap_or_default();
        while let Some(version) = reached.pop() {
            complete.insert(version);
            reached.extend(built_on.remove(&Some(version)).unwrap_or_default());
        }
        Self { patches, complete }
    }

    fn text(&self, change: Id) -> Option<String> {
        if !self.complete.contains(&change) {
            return None;
        }
        let newest = self.patches.get(&change);
        let chain: Vec<&Patch> =
            std::iter::successors(newest, |patch| self.patches.get(&patch.base?)).collect();
        let mut text = String::new();
        for splice in chain.iter().rev().flat_map(|patch| patch.splices) {
            splice.apply(&mut text);
        }
        Some(text)
    }
}
