//! Keeps rows from moving under a finger, and a finger from landing on a row that has just moved.

use handler_domain::command::placing::Held;
use leptos::prelude::*;

use crate::platform::{sleep, spawn};

/// Lists stand still for this long after the last tick.
const HOLD_MS: u32 = 1_500;
/// A second tap this soon belongs to the first.
const DOUBLE_TAP_MS: u32 = 500;
/// A tap this soon after rows moved by themselves was aimed at what was there before.
const SETTLE_MS: u32 = 350;

#[derive(Clone, Copy, Default)]
pub struct Stillness {
    is_holding: RwSignal<bool>,
    /// Counts holds, so that only the latest ends by itself.
    holds: StoredValue<u32>,
    just_pressed: StoredValue<Vec<Held>>,
    /// Repeats that were ticked. They are open again at once, but show as done while lists stand still.
    rolled: RwSignal<Vec<Held>>,
    /// Whether what is being drawn now was not asked for just now.
    is_unprompted: StoredValue<bool>,
    is_settling: RwSignal<bool>,
}

impl Stillness {
    pub fn is_holding(self) -> bool {
        self.is_holding.get()
    }

    pub fn is_settling(self) -> bool {
        self.is_settling.get()
    }

    pub fn has_rolled(self, held: Held) -> bool {
        self.rolled.read().contains(&held)
    }

    /// Holds lists still for a press on some tasks. It gives `false` for one that only repeats the last.
    pub(super) fn admit(self, pressed: &[Held]) -> bool {
        let is_echo = |held: &Held| {
            self.just_pressed.read_value().contains(held)
                || self.rolled.read_untracked().contains(held)
        };
        if pressed.iter().take(1).any(is_echo) {
            return false;
        }
        self.just_pressed.set_value(pressed.to_vec());
        let hold = self.holds.get_value() + 1;
        self.holds.set_value(hold);
        if !self.is_holding.get_untracked() {
            self.is_holding.set(true);
        }
        spawn(async move {
            sleep(DOUBLE_TAP_MS).await;
            if self.holds.get_value() == hold {
                self.just_pressed.write_value().clear();
            }
            sleep(HOLD_MS - DOUBLE_TAP_MS).await;
            if self.holds.get_value() == hold {
                self.expect_unprompted_movement();
                self.release();
            }
        });
        true
    }

    pub(super) fn note_rolled(self, repeats: Vec<Held>) {
        self.rolled.write().extend(repeats);
    }

    pub(super) fn release(self) {
        if self.is_holding.get_untracked() {
            self.is_holding.set(false);
            self.rolled.write().clear();
            self.just_pressed.write_value().clear();
        }
    }

    /// For the drawing that follows.
    pub(super) fn expect_unprompted_movement(self) {
        self.is_unprompted.set_value(true);
        spawn(async move {
            sleep(0).await;
            self.is_unprompted.set_value(false);
        });
    }

    pub(super) fn is_unprompted(self) -> bool {
        self.is_unprompted.get_value()
    }

    /// Rows have come, gone or changed places.
    pub fn note_movement(self) {
        if self.is_unprompted() {
            self.settle();
        }
    }

    /// Has lists ignore taps for a moment.
    pub fn settle(self) {
        self.is_settling.set(true);
        spawn(async move {
            sleep(SETTLE_MS).await;
            self.is_settling.set(false);
        });
    }
}
