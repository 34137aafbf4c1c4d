//! The keyboard's place in the present list.

use handler_domain::command::moves::Direction;
use handler_domain::command::placing::Held;
use handler_layout::cursor::{Stop, neighbour, place_among};
use leptos::prelude::*;

use crate::platform::dom;

const ITS_ROW: &str = "main [aria-current=true]";
const ITS_TITLE: &str = "main [aria-current=true] .title";

/// What the cursor is to do if the last action moves its task elsewhere in the list.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Intent {
    /// It stays on the task, wherever that goes.
    #[default]
    Keep,
    /// It also brings the task into sight there.
    Follow,
    /// It follows, and its next step is from where the task was.
    FollowAndReturn,
    /// The task is dealt with, and its neighbour is next.
    MoveOn,
}

#[derive(Clone, Copy, Default)]
pub struct Cursor {
    at: RwSignal<Option<Held>>,
    stops: RwSignal<Vec<Stop>>,
    intent: StoredValue<Intent>,
    /// Where it came to its task because another left: the step that it has thereby taken already.
    step_taken: RwSignal<Option<Direction>>,
    /// Where it followed its task away: the neighbour that it left behind, and on which side.
    left_behind: StoredValue<Option<(Held, Direction)>>,
    /// The task that its list should scroll to.
    wanted: RwSignal<Option<Held>>,
}

impl Cursor {
    /// `None` unless its task is listed.
    pub(super) fn at(self) -> Option<Held> {
        self.at
            .get()
            .filter(|&held| place_among(&self.stops.read(), held).is_some())
    }

    pub fn came_by_itself(self) -> bool {
        self.step_taken.get().is_some()
    }

    pub(super) fn is_in_sight(self) -> bool {
        dom::is_in_sight(ITS_ROW)
    }

    pub(super) fn listed(self) -> Vec<Held> {
        self.stops
            .read_untracked()
            .iter()
            .map(|stop| stop.held)
            .collect()
    }

    pub fn point_at(self, held: Held) {
        let held = held.without_plan();
        if self.at.get_untracked() != Some(held) {
            self.put(Some(held), None);
        }
    }

    pub(super) fn clear(self) {
        self.put(None, None);
    }

    fn put(self, held: Option<Held>, step_taken: Option<Direction>) {
        self.at.set(held);
        self.step_taken.set(step_taken);
        self.left_behind.set_value(None);
        self.intent.set_value(Intent::Keep);
    }

    pub(super) fn intend(self, intent: Intent) {
        self.intent.set_value(intent);
    }

    /// Brings the screen and the focus to it.
    pub(super) fn show(self) {
        if let Some(held) = untrack(|| self.at()) {
            self.reveal(held);
            dom::focus(ITS_TITLE);
        }
    }

    /// Moves along the list, or onto its first task. So that `j x j x` and `x x` both take one task after another,
    /// a step that it has just taken by itself is not taken again.
    pub(super) fn step(self, direction: Direction) -> Option<Held> {
        let listed = self.listed();
        if let Some((held, side)) = self.left_behind.get_value()
            && listed.contains(&held)
        {
            self.put(Some(held), Some(side));
        }
        let next = match untrack(|| self.at()) {
            Some(held) if self.step_taken.get_untracked() == Some(direction) => held,
            Some(held) => direction.neighbour(&listed, held).unwrap_or(held),
            None => *listed.first()?,
        };
        self.put(Some(next), None);
        Some(next)
    }

    /// Says whether the list is now another. What the person didn't move, the cursor doesn't follow out of its section.
    pub(super) fn set_stops(self, after: Vec<Stop>, is_unprompted: bool) -> bool {
        let before = self.stops.get_untracked();
        if before == after {
            return false;
        }
        if let Some(held) = self.at.get_untracked()
            && let Some(place) = place_among(&before, held)
        {
            let now = place_among(&after, held);
            let intent = self.intent.get_value();
            let has_moved = now.is_none_or(|now| after[now].section != before[place].section);
            let neighbour = has_moved
                .then(|| neighbour(&before, place, &after))
                .flatten();
            let stays_behind = now.is_none() || intent == Intent::MoveOn || is_unprompted;
            if stays_behind && let Some((next, side)) = neighbour {
                self.put(Some(next), Some(side));
                self.pass_the_focus();
            } else if now.is_none() {
                self.clear();
            } else if matches!(intent, Intent::Follow | Intent::FollowAndReturn) {
                self.put(Some(held), None);
                if intent == Intent::FollowAndReturn {
                    self.left_behind.set_value(neighbour);
                }
                self.reveal(held);
                self.pass_the_focus();
            }
        }
        self.stops.set(after);
        true
    }

    /// It is never taken from a box.
    fn pass_the_focus(self) {
        request_animation_frame(move || {
            if dom::is_focus_on("body, main [data-task] *") && self.is_in_sight() {
                dom::focus(ITS_TITLE);
            }
        });
    }

    pub fn reveal(self, held: Held) {
        self.wanted.set(Some(held));
    }

    pub fn wanted(self) -> Option<Held> {
        self.wanted.get()
    }
}
