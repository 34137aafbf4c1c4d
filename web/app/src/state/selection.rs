//! Which tasks of the present view the person has picked out.

use std::collections::BTreeSet;

use handler_domain::Id;
use handler_domain::command::moves::Direction;
use handler_domain::command::placing::Held;
use leptos::prelude::*;

use crate::platform::dom::focus;

#[derive(Clone, Copy, Default)]
pub struct Selection {
    selected: RwSignal<BTreeSet<Id>>,
    /// The task that the keyboard acts on.
    cursor: StoredValue<Option<Id>>,
    /// It stands in for the cursor on an occurrence other than the present one.
    occurrence: RwSignal<Option<Held>>,
    /// The tasks that the keyboard walks through, in their order.
    listed: StoredValue<Vec<Id>>,
    /// They stay in place until their list is left.
    ticked: StoredValue<BTreeSet<Id>>,
    /// The task that its list should scroll to.
    wanted: RwSignal<Option<Id>>,
}

impl Selection {
    pub fn selected(self) -> Vec<Id> {
        self.selected.read().iter().copied().collect()
    }

    pub fn count(self) -> usize {
        self.selected.read().len()
    }

    pub fn contains(self, id: Id) -> bool {
        self.selected.read().contains(&id)
    }

    pub fn toggle(self, id: Id) {
        let mut selected = self.selected.write();
        if !selected.remove(&id) {
            selected.insert(id);
        }
    }

    pub fn select_all(self) {
        self.selected.write().extend(self.listed.get_value());
    }

    pub fn clear(self) {
        self.leave_occurrence();
        self.selected.write().clear();
    }

    pub fn cursor(self) -> Option<Id> {
        self.cursor.get_value()
    }

    /// For a task that has the focus already.
    pub fn point_at(self, id: Id) {
        self.cursor.set_value(Some(id));
        self.leave_occurrence();
    }

    pub fn point_at_held(self, held: Held) {
        self.point_at(held.task);
        if held.occurrence.is_some() {
            self.cursor.set_value(None);
            self.occurrence.set(Some(held));
        }
    }

    pub fn occurrence(self) -> Option<Held> {
        self.occurrence.get()
    }

    fn leave_occurrence(self) {
        if self.occurrence.get_untracked().is_some() {
            self.occurrence.set(None);
        }
    }

    /// Brings the cursor, the screen and the focus to a task.
    pub fn go_to(self, id: Id) {
        self.point_at(id);
        self.reveal(id);
        focus(&format!("main [data-task='{id}'] .title"));
    }

    /// Moves the cursor along the list, or onto its first task.
    pub fn step(self, direction: Direction) {
        let listed = self.listed.get_value();
        let next = match self.cursor().filter(|id| listed.contains(id)) {
            Some(id) => direction.neighbour(&listed, id).or(Some(id)),
            None => listed.first().copied(),
        };
        if let Some(next) = next {
            self.go_to(next);
        }
    }

    /// Steps, and selects the tasks at both ends of the step.
    pub fn extend(self, direction: Direction) {
        self.selected.write().extend(self.cursor());
        self.step(direction);
        self.selected.write().extend(self.cursor());
    }

    pub fn set_listed(self, listed: Vec<Id>) {
        let cursor = self.cursor().filter(|id| listed.contains(id));
        self.cursor.set_value(cursor);
        self.listed.set_value(listed);
    }

    pub fn ticked(self) -> BTreeSet<Id> {
        self.ticked.get_value()
    }

    pub(super) fn note_ticked(self, ids: &[Id]) {
        self.ticked.write_value().extend(ids);
    }

    pub fn reveal(self, id: Id) {
        self.wanted.set(Some(id));
    }

    pub fn wanted(self) -> Option<Id> {
        self.wanted.get()
    }

    pub(super) fn leave_list(self) {
        self.ticked.write_value().clear();
        self.clear();
    }
}
