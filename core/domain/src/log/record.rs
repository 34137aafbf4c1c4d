//! An entity's state: for each field, the edits that nothing has replaced.

use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::blend::Blend;
use super::change::{Edit, EditValue, Event, Stamp, Withdrawal};
use super::stored::{EntityKind, Field, Property, Stored};
use super::text_versions::TextVersions;
use crate::arrange::Arrange;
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
    pub has_gaps: bool,
    pub blend: Option<Box<Blend>>,
    /// Whether its text has words from a device that the last erasure had not reached. They may be the secret.
    pub crosses_erasure: bool,
    /// Who wrote the values that are in conflict.
    writers: Vec<Stamp>,
}

/// One of the values in a conflict.
pub(crate) struct Contender<'a> {
    pub change: Id,
    pub value: Option<&'a str>,
}

/// An entity as an editor opened it. A save that names it keeps what others wrote since.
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
            blend: None,
            crosses_erasure: false,
            writers: Vec::new(),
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
        match self.blend_of(field) {
            Some(blend) => filled(&blend.text),
            None => self.tips(field).first()?.value.as_deref(),
        }
    }

    pub fn blend_of(&self, field: &Field) -> Option<&Blend> {
        self.blend.as_deref().filter(|_| *field == Field::TEXT)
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

    /// A field's differing values, the present one first.
    pub fn contenders(&self, field: &Field) -> Vec<Contender<'_>> {
        let mut contenders: Vec<Contender> = Vec::new();
        let mut add = |change: Id, value| {
            if contenders.iter().all(|known| known.value != value) {
                contenders.push(Contender { change, value });
            }
        };
        match self.blend_of(field).map(|blend| &blend.overlap) {
            Some(Some(overlap)) => {
                add(overlap.shown, self.get(field));
                for (change, text) in &overlap.others {
                    add(*change, filled(text));
                }
            }
            Some(None) => add(self.tips(field)[0].change, self.get(field)),
            None => {
                for tip in self.tips(field) {
                    add(tip.change, tip.value.as_deref());
                }
            }
        }
        contenders
    }

    /// Whether the field has values besides its present one.
    pub fn has_rivals(&self, field: &Field) -> bool {
        self.contenders(field).len() > 1
    }

    pub fn writer(&self, change: Id) -> Option<&Stamp> {
        self.writers.iter().find(|stamp| stamp.id == change)
    }

    /// The fields that two devices set differently.
    pub fn conflicts(&self) -> impl Iterator<Item = &Field> {
        self.by_field()
            .filter(|tips| tips.len() > 1)
            .map(|tips| &tips[0].field)
            // The same occurrence completed twice counts once; that is no disagreement.
            .filter(|field| !field.is_bookkeeping() && field.settles().is_none())
            .filter(|field| self.has_rivals(field) && !self.is_erased_task())
    }

    pub fn is_erased_task(&self) -> bool {
        self.kind != EntityKind::Scratchpad && self.has(Property::Erased)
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

    /// Puts in an edit that is not stored yet. Its text stays as its author sees it, unmerged.
    pub fn put_unsaved(
        &mut self,
        stamp: &Stamp,
        field: &Field,
        value: Option<&str>,
        replaces: &[Id],
    ) {
        self.put(stamp, field, value.map(str::to_owned), replaces);
        if *field != Field::TEXT {
            return;
        }
        let overlap = self.blend.take().and_then(|blend| blend.overlap);
        if self.tips(field).len() > 1 {
            let text = value.unwrap_or_default().to_owned();
            self.blend = Some(Box::new(Blend {
                builds_on: vec![stamp.id],
                base: stamp.id,
                base_text: text.clone(),
                text,
                overlap,
            }));
        }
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
        let is_plain = !self.has_gaps && self.blend.is_none() && self.writers.is_empty();
        is_plain
            && !self.is_erased_task()
            && !event.erases()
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
                    None if tips.is_empty() => String::new(),
                    None => return false,
                    Some(Some(base)) => base.value.clone().unwrap_or_default(),
                    Some(None) => return false,
                };
                for splice in splices {
                    splice.apply(&mut text);
                }
                non_empty(text)
            }
        };
        let stands_alone = tips.iter().all(|tip| edit.replaces.contains(&tip.change));
        self.put(stamp, &edit.field, value, &edit.replaces);
        stands_alone
    }

    /// The state that a set of events gives, in whatever order they came.
    pub fn rebuild(id: Id, kind: EntityKind, events: &[Event]) -> Self {
        let mut record = Self::new(id, kind);
        let texts = TextVersions::new(events);
        let mut by_field: HashMap<&Field, Vec<(&Stamp, &Edit)>> = HashMap::new();
        let is_erased_task = kind != EntityKind::Scratchpad && events.iter().any(Event::erases);
        for event in events {
            for edit in &event.edits {
                // The state is the same whether or not the store has yet taken these out.
                if is_erased_task && !event.erases() && edit.field != Property::Number.into() {
                    continue;
                }
                match &edit.value {
                    EditValue::Set { to, .. } => record.note_milestone(&edit.field, to.as_deref()),
                    EditValue::Patch { .. } if texts.is_complete(event.stamp.id) => {}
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
        fields.arrange_by(Ord::cmp);
        for field in fields {
            record.put_unreplaced(&by_field[field], &texts);
        }
        let text_tips = record.tips(&Field::TEXT).iter().map(|tip| tip.change);
        record.blend = Blend::of(&texts, &text_tips.collect::<Vec<_>>()).map(Box::new);
        record.crosses_erasure = texts.crosses_erasure;
        record.writers = record.writers_among(events);
        record
    }

    fn put_unreplaced(&mut self, edits: &[(&Stamp, &Edit)], texts: &TextVersions) {
        let withdrawn = withdrawn(edits);
        let mut replaced: HashSet<Id> = HashSet::new();
        for (stamp, edit) in edits {
            if !withdrawn.contains(&stamp.id) {
                replaced.extend(&edit.replaces);
            }
        }
        for (stamp, edit) in edits {
            let is_erased = edit.field == Field::TEXT && texts.is_erased(stamp.id);
            if !replaced.remove(&stamp.id) && !is_erased {
                let value = match &edit.value {
                    EditValue::Set { to, .. } => to.clone(),
                    EditValue::Patch { .. } => non_empty(texts.text(stamp.id)),
                };
                self.put(stamp, &edit.field, value, &[]);
            }
        }
        // What is left was replaced without having arrived.
        self.has_gaps |= !replaced.is_empty();
    }

    fn writers_among(&self, events: &[Event]) -> Vec<Stamp> {
        let contenders = self.conflicts().flat_map(|field| self.contenders(field));
        let stamp_of = |contender: Contender| {
            let event = events
                .iter()
                .find(|event| event.stamp.id == contender.change)?;
            Some(event.stamp.clone())
        };
        contenders.filter_map(stamp_of).collect()
    }
}

fn filled(text: &str) -> Option<&str> {
    (!text.is_empty()).then_some(text)
}

/// The settlements that were undone.
fn withdrawn(edits: &[(&Stamp, &Edit)]) -> HashSet<Id> {
    let mut settled: HashMap<Id, &[Id]> = HashMap::new();
    for (stamp, edit) in edits.iter().filter(|(_, edit)| edit.replaces.len() > 1) {
        settled.insert(stamp.id, &edit.replaces);
    }
    let replaced_by = |id: Id| settled.get(&id).copied();
    let withdrawals = settled
        .values()
        .filter_map(|replaces| Withdrawal::in_edit(replaces, replaced_by));
    withdrawals
        .map(|withdrawal| withdrawal.settlement)
        .collect()
}
