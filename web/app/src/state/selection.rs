//! The tasks of the present list that the person has picked out.

use std::collections::BTreeSet;

use handler_domain::Id;
use leptos::prelude::*;

#[derive(Clone, Copy, Default)]
pub struct Selection(RwSignal<BTreeSet<Id>>);

impl Selection {
    pub fn count(self) -> usize {
        self.0.read().len()
    }

    pub fn contains(self, id: Id) -> bool {
        self.0.read().contains(&id)
    }

    pub(super) fn toggle(self, id: Id) {
        let mut selected = self.0.write();
        if !selected.remove(&id) {
            selected.insert(id);
        }
    }

    pub(super) fn extend(self, ids: impl IntoIterator<Item = Id>) {
        self.0.write().extend(ids);
    }

    pub fn clear(self) {
        if !self.0.read_untracked().is_empty() {
            self.0.write().clear();
        }
    }

    /// What is no longer listed can't stay selected.
    pub(super) fn keep_only(self, listed: impl Iterator<Item = Id>) {
        let selected = self.0.get_untracked();
        if !selected.is_empty() {
            self.0
                .set(listed.filter(|id| selected.contains(id)).collect());
        }
    }
}
