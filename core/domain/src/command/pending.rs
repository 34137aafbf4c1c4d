//! One entity's new values in a draft, and the edits that they come to.

use std::sync::Arc;

use super::values::Values;
use crate::id::Id;
use crate::log::{
    Edit, EditValue, EntityEdits, Field, Property, Record, Splice, Stamp, diff, patch_over,
};

pub(super) struct Pending {
    pub stored: Arc<Record>,
    /// What the author was looking at, where that may be older than what is stored.
    pub opened: Option<Arc<Record>>,
    pub values: Values,
    pub intent: Intent,
}

/// What the new values do to the edits that were there.
#[derive(Default)]
pub(super) enum Intent {
    /// They replace them all, which settles a conflict.
    #[default]
    Set,
    /// As `Set`, but a conflict over the long text stays. So it is with an append, and an editor's typing.
    WriteOn,
    /// They take back one edit, and leave those that it was in conflict with.
    Undo {
        /// The conflicts that come back: each field, with the edit that was shown.
        unsettled: Vec<(Field, Id)>,
    },
    /// They replace them all, and neither quote them nor build on them.
    Erase {
        /// Those of a long text.
        versions: Vec<Id>,
    },
}

impl Pending {
    pub fn on(stored: Arc<Record>) -> Self {
        Self {
            stored,
            opened: None,
            values: Values::default(),
            intent: Intent::default(),
        }
    }

    fn seen(&self) -> &Record {
        self.opened.as_ref().unwrap_or(&self.stored)
    }

    fn settles(&self, field: &Field) -> bool {
        match self.intent {
            Intent::Set | Intent::Erase { .. } => true,
            Intent::WriteOn => *field != Field::TEXT,
            Intent::Undo { .. } => false,
        }
    }

    fn reinstated(&self, field: &Field) -> Option<Id> {
        let Intent::Undo { unsettled } = &self.intent else {
            return None;
        };
        let (_, shown) = unsettled.iter().find(|(own, _)| own == field)?;
        Some(*shown)
    }

    /// What is typed into its long text.
    pub fn typed(&self) -> Vec<Splice> {
        let was = self.seen().get(&Field::TEXT).unwrap_or_default();
        let text = self.changes().find(|(field, _)| **field == Field::TEXT);
        text.map_or_else(Vec::new, |(_, to)| {
            diff(was, to.as_deref().unwrap_or_default())
        })
    }

    /// The values that are news to the author, or that end or bring back a conflict.
    pub fn changes(&self) -> impl Iterator<Item = (&Field, &Option<String>)> {
        let erases = matches!(self.intent, Intent::Erase { .. });
        self.values.iter().filter(move |(field, value)| {
            erases
                || self.seen().get(field) != value.as_deref()
                || (self.settles(field) && !field.is_bookkeeping() && self.seen().has_rivals(field))
                || self.reinstated(field).is_some()
        })
    }

    fn replaced(&self, field: &Field) -> Vec<Id> {
        let tips = self.seen().tips(field).iter().map(|tip| tip.change);
        if self.settles(field) {
            return tips.collect();
        }
        match self.seen().blend_of(field) {
            Some(blend) => blend.builds_on.clone(),
            None => tips.take(1).chain(self.reinstated(field)).collect(),
        }
    }

    pub fn applied_to(&self, record: &Record, stamp: &Stamp) -> Record {
        let mut record = record.clone();
        for (field, value) in self.changes() {
            record.put_unsaved(stamp, field, value.as_deref(), &self.replaced(field));
        }
        record
    }

    pub fn edits(&self) -> EntityEdits {
        EntityEdits {
            kind: self.stored.kind,
            id: self.stored.id,
            edits: self
                .changes()
                .map(|(field, to)| self.edit(field, to.as_deref()))
                .collect(),
        }
    }

    fn following(&self, field: &Field, to: Option<&str>, replaces: &[Id]) -> EditValue {
        let was = self.seen().get(field);
        if *field != Field::TEXT {
            return EditValue::Set {
                to: to.map(str::to_owned),
                was: was.map(str::to_owned),
            };
        }
        let was = was.unwrap_or_default();
        let (base, base_text) = match self.seen().blend_of(field) {
            Some(blend) => (Some(blend.base), blend.base_text.as_str()),
            None => (replaces.first().copied(), was),
        };
        let splices = patch_over(base_text, was, to.unwrap_or_default());
        EditValue::Patch { base, splices }
    }

    fn edit(&self, field: &Field, to: Option<&str>) -> Edit {
        let replaces = self.replaced(field);
        let value = match &self.intent {
            Intent::Erase { versions } => erasing(field, to, versions),
            _ => self.following(field, to, &replaces),
        };
        Edit {
            field: field.clone(),
            value,
            replaces,
        }
    }
}

fn erasing(field: &Field, to: Option<&str>, versions: &[Id]) -> EditValue {
    if *field == Field::TEXT {
        let splices = diff("", to.unwrap_or_default());
        return EditValue::Patch {
            base: None,
            splices,
        };
    }
    let ids: Vec<String> = versions.iter().map(Id::to_string).collect();
    let lists_them = *field == Property::Erased.into() && !ids.is_empty();
    EditValue::Set {
        to: to.map(str::to_owned),
        was: lists_them.then(|| ids.join(" ")),
    }
}
