//! The present list: what is in it, walking through it, selecting in it and putting it in order.

use std::collections::HashSet;

use handler_domain::Id;
use handler_domain::command::Written;
use handler_domain::command::moves::{self, Direction};
use handler_domain::command::placing::Held;
use handler_layout::cursor::Stop;
use handler_layout::lines::{Line, peers, place_of};
use leptos::prelude::*;

use super::workspace::Workspace;

/// Only a whole task can be selected, and not one later occurrence.
fn whole(held: Held) -> Option<Id> {
    held.occurrence.is_none().then_some(held.task)
}

impl Workspace {
    /// `orderable` is as much of it as is in the manual order.
    pub fn set_listed(self, stops: Vec<Stop>, orderable: Vec<Line>) {
        self.selection
            .keep_only(stops.iter().filter_map(|stop| whole(stop.held)));
        self.orderable.set(orderable);
        let can_be_left = self.tasks.stillness.is_unprompted() && untrack(|| self.open().is_none());
        if self.cursor.set_stops(stops, can_be_left) {
            self.tasks.stillness.note_movement();
        }
    }

    pub fn reveal_added(self, written: &Written) {
        if let Some(&first) = written.added.first() {
            self.cursor.reveal(first.into());
        }
    }

    /// An open detail goes along.
    pub fn step(self, direction: Direction) {
        let Some(next) = self.cursor.step(direction) else {
            return;
        };
        if self.open().is_some()
            && let Some(route) = self.route_to(next)
        {
            self.router.replace(&route);
        }
        self.cursor.show();
    }

    /// In the order of the list, each once.
    pub(super) fn selected(self) -> Vec<Id> {
        let mut seen = HashSet::new();
        let listed = self.cursor.listed().into_iter().filter_map(whole);
        listed
            .filter(|&id| self.selection.contains(id) && seen.insert(id))
            .collect()
    }

    pub fn toggle_selected(self, held: Held) {
        if let Some(id) = whole(held).filter(|_| self.cursor.listed().contains(&held)) {
            self.close_detail();
            self.selection.toggle(id);
        }
    }

    /// Steps, and selects the tasks at both ends of the step.
    pub fn extend_selection(self, direction: Direction) {
        self.close_detail();
        self.selection.extend(self.cursor.at().and_then(whole));
        self.step(direction);
        self.selection.extend(self.cursor.at().and_then(whole));
    }

    pub fn select_all(self) {
        self.close_detail();
        self.selection
            .extend(self.cursor.listed().into_iter().filter_map(whole));
    }

    pub fn can_reorder(self, id: Id) -> bool {
        place_of(&self.orderable.read(), id).is_some()
    }

    /// Moves a task past the one that is shown beside it.
    pub fn step_order(self, id: Id, direction: Direction) {
        let peers = self.peers_of(id);
        if let Some(other) = direction.neighbour(&peers, id) {
            self.tasks.make(|_| moves::move_among(&peers, id, other));
        }
    }

    /// Puts a task where another is shown.
    pub(super) fn move_to(self, id: Id, other: Id) {
        let peers = self.peers_of(id);
        if !peers.is_empty() {
            self.tasks.make(|_| moves::move_among(&peers, id, other));
        }
    }

    /// Where a move would not show, there are none, and the person is told why.
    fn peers_of(self, id: Id) -> Vec<Id> {
        let peers = peers(&self.orderable.read(), id);
        if peers.is_empty() {
            self.tasks.toasts.say(self.tasks.lang().pick(
                "This list sorts itself. To put tasks in your own order, open their project or the board in its usual order.",
                "このリストの並び順は自動で決まります。並べ替えるには、プロジェクトかボードをいつもの並び順で開いてください。",
            ));
        }
        peers
    }
}
