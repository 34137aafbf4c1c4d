//! An entity's state: for each field, the edits that nothing has replaced.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Edit, Event, Field, Kind, Stamp, Value};
use crate::Id;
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
    pub kind: Kind,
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
    pub fn new(id: Id, kind: Kind) -> Self {
        Self {
            id,
            kind,
            tips: Vec::new(),
            milestones: Vec::new(),
            has_gaps: false,
        }
    }

    fn span(&self, field: &Field) -> std::ops::Range<usize> {
        self.tips.partition_point(|tip| tip.field < *field)
            ..self.tips.partition_point(|tip| tip.field <= *field)
    }

    pub fn tips(&self, field: &Field) -> &[Tip] {
        &self.tips[self.span(field)]
    }

    pub fn get(&self, field: &Field) -> Option<&str> {
        self.tips(field).first()?.value.as_deref()
    }

    /// The winning edit of each field.
    pub fn winners(&self) -> impl Iterator<Item = &Tip> {
        self.tips
            .chunk_by(|a, b| a.field == b.field)
            .filter_map(<[Tip]>::first)
    }

    /// The values that lost to the field's present one, and differ from it.
    pub fn rivals(&self, field: &Field) -> Vec<Option<&str>> {
        let mut values: Vec<Option<&str>> = Vec::new();
        for value in self.tips(field).iter().map(|tip| tip.value.as_deref()) {
            if !values.contains(&value) {
                values.push(value);
            }
        }
        values.into_iter().skip(1).collect()
    }

    /// The fields that two devices set differently.
    pub fn conflicts(&self) -> impl Iterator<Item = &Field> {
        // The same occurrence completed twice counts once; that is no disagreement.
        let can_conflict =
            |field: &Field| !field.is_bookkeeping() && !matches!(field, Field::Done(_));
        let contested = self
            .tips
            .chunk_by(|a, b| a.field == b.field)
            .filter(|tips| tips.iter().any(|tip| tip.value != tips[0].value));
        contested
            .map(|tips| &tips[0].field)
            .filter(move |field| can_conflict(field))
    }

    pub fn has_conflicts(&self) -> bool {
        self.conflicts().next().is_some()
    }

    pub fn put(&mut self, stamp: &Stamp, field: &Field, value: Option<String>, replaces: &[Id]) {
        let span = self.span(field);
        let mut tips: Vec<Tip> = self
            .tips
            .drain(span.clone())
            .filter(|tip| !replaces.contains(&tip.change))
            .collect();
        let place = tips.partition_point(|tip| (tip.at, tip.change) > (stamp.at, stamp.id));
        self.note_milestone(field, value.as_deref());
        tips.insert(
            place,
            Tip {
                field: field.clone(),
                at: stamp.at,
                change: stamp.id,
                value,
            },
        );
        self.tips.splice(span.start..span.start, tips);
    }

    fn note_milestone(&mut self, field: &Field, value: Option<&str>) {
        if let (Field::Milestone, Some(id)) = (field, value.and_then(Id::parse))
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
                .all(|edit| self.try_edit(&event.stamp, edit).is_some())
    }

    fn try_edit(&mut self, stamp: &Stamp, edit: &Edit) -> Option<()> {
        let tip = |id: Id| self.tips(&edit.field).iter().find(|tip| tip.change == id);
        edit.replaces.iter().try_for_each(|&id| tip(id).map(drop))?;
        let value = match &edit.value {
            Value::Set { to, .. } => to.clone(),
            Value::Patch { base, splices } => {
                let mut text = match base {
                    Some(base) => tip(*base)?.value.clone().unwrap_or_default(),
                    None => String::new(),
                };
                splices.iter().for_each(|splice| splice.apply(&mut text));
                Some(text).filter(|text| !text.is_empty())
            }
        };
        self.put(stamp, &edit.field, value, &edit.replaces);
        Some(())
    }

    /// The state that a set of events gives, in whatever order they came.
    pub fn rebuild(id: Id, kind: Kind, events: &[Event]) -> Self {
        let mut record = Self::new(id, kind);
        let texts = TextVersions::new(events);
        let mut all: Vec<(&Stamp, &Edit)> = Vec::new();
        for (stamp, edit) in events
            .iter()
            .flat_map(|event| event.edits.iter().map(move |edit| (&event.stamp, edit)))
        {
            match &edit.value {
                Value::Set { to, .. } => record.note_milestone(&edit.field, to.as_deref()),
                // A patch counts only once the text under it has arrived.
                Value::Patch { .. } if !texts.complete.contains(&stamp.id) => {
                    record.has_gaps = true;
                    continue;
                }
                Value::Patch { .. } => {}
            }
            all.push((stamp, edit));
        }
        crate::sorting::sort_by(&mut all, |a, b| a.1.field.cmp(&b.1.field));
        for edits in all.chunk_by(|a, b| a.1.field == b.1.field) {
            let mut replaced: HashSet<Id> = edits
                .iter()
                .flat_map(|(_, edit)| edit.replaces.iter().copied())
                .collect();
            for (stamp, edit) in edits {
                if !replaced.remove(&stamp.id) {
                    let value = match &edit.value {
                        Value::Set { to, .. } => to.clone(),
                        Value::Patch { .. } => texts.text(stamp.id).filter(|text| !text.is_empty()),
                    };
                    record.put(stamp, &edit.field, value, &[]);
                }
            }
            record.has_gaps |= !replaced.is_empty();
        }
        record
    }
}

/// The text that one change left, from its entity's events.
pub(crate) fn text_at(events: &[Event], change: Id) -> Option<String> {
    TextVersions::new(events).text(change)
}

struct TextVersions<'a> {
    patches: HashMap<Id, (Option<Id>, &'a [super::Splice])>,
    /// The versions whose patches lead back to the empty text.
    complete: HashSet<Id>,
}

impl<'a> TextVersions<'a> {
    fn new(events: &'a [Event]) -> Self {
        let mut patches = HashMap::new();
        let mut built_on: HashMap<Option<Id>, Vec<Id>> = HashMap::new();
        for event in events {
            if let Some(Edit {
                value: Value::Patch { base, splices },
                ..
            }) = event.edit(&Field::Text)
            {
                patches.insert(event.stamp.id, (*base, splices.as_slice()));
                built_on.entry(*base).or_default().push(event.stamp.id);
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
        let newest = self.patches.get(self.complete.get(&change)?);
        let chain: Vec<_> =
            std::iter::successors(newest, |(base, _)| self.patches.get(base.as_ref()?)).collect();
        let mut text = String::new();
        chain
            .iter()
            .rev()
            .flat_map(|(_, splices)| splices.iter())
            .for_each(|splice| splice.apply(&mut text));
        Some(text)
    }
}
