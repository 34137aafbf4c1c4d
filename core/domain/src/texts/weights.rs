//! What each part of the report weighs against the others, where not all fit.

use super::budget::Weight;
use crate::query::importance::MOST_POINTS;

pub(super) const RISKS: Scale = Scale(8, 3);
pub(super) const MISSED: Scale = Scale(12, 2);
pub(super) const TOMORROW: Scale = Scale(14, 0);
pub(super) const FINISHED: Scale = Scale(15, 1);
pub(super) const NOTES: Scale = Scale(15, 1);
pub(super) const WAITS: Scale = Scale(17, 3);
pub(super) const MILESTONES: Scale = Scale(19, 1);
pub(super) const STALLED: Scale = Scale(21, 4);
/// A line's estimate, plan, starter and project.
pub(super) const DETAILS: Scale = Scale(20, 1);
pub(super) const EARLIER_NOTES: Scale = Scale(21, 1);
pub(super) const NEWS: Scale = Scale(26, 3);
pub(super) const OTHER_FACTS: Scale = Scale(25, 5);
pub(super) const ACTIVITY: Scale = Scale(23, 0);
/// The way to a milestone, which its own line tells too.
pub(super) const PROGRESS: Scale = Scale(40, 0);

/// The weights of a list's members: that of the first, and how much each adds.
#[derive(Clone, Copy)]
pub(super) struct Scale(pub usize, pub usize);

impl Scale {
    pub fn at(self, place: usize) -> Weight {
        Weight::Lesser(self.0 + self.1 * place)
    }
}

/// A list whose members also weigh by their importance, so that none stays in place of a graver one elsewhere.
#[derive(Clone, Copy)]
pub(super) struct Ranked {
    scale: Scale,
    /// Its first member stays down to this, however slight.
    first: usize,
}

pub(super) const TO_DO: Ranked = Ranked {
    scale: Scale(0, 1),
    first: 10,
};
pub(super) const DOING: Ranked = Ranked {
    scale: Scale(0, 2),
    first: 13,
};
pub(super) const READY: Ranked = Ranked {
    scale: Scale(4, 2),
    first: 18,
};
pub(super) const DUE_SOON: Ranked = Ranked {
    scale: Scale(3, 1),
    first: 22,
};

impl Ranked {
    pub fn at(self, place: usize, points: u8) -> Weight {
        let Scale(base, step) = self.scale;
        let own = base + step * place + 3 * usize::from(MOST_POINTS - points) / 2;
        Weight::Lesser(if place == 0 { own.min(self.first) } else { own })
    }
}
