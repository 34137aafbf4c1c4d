use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::id::Id;
use crate::log::checksum;
use crate::time::{DAY, Instant};

/// An index key. Keys made from ids keep only part of them, so a caller checks what it finds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Key(pub i64);

// The top byte of a key says which index it is of.
const BY_SHELF: i64 = 1;
const BY_NUMBER: i64 = 2;
const BY_REFERENCE: i64 = 3;
const BY_COMPLETION: i64 = 4;
const BY_PROJECT: i64 = 5;
const BY_TRAIT: i64 = 6;
const BY_TITLE: i64 = 7;
const VALUE_BITS: u32 = 56;

const COMPLETION_BUCKET: Instant = 8 * DAY;

impl Key {
    pub const OPEN: Self = Self::new(BY_SHELF, 0);
    pub(crate) const CLOSED: Self = Self::new(BY_SHELF, 1);
    pub(crate) const DELETED: Self = Self::new(BY_SHELF, 2);
    pub(crate) const MILESTONES: Self = Self::new(BY_SHELF, 3);
    pub(crate) const PROJECTS: Self = Self::new(BY_SHELF, 4);
    /// Tasks that were erased, and the scratchpad once versions of it were.
    pub(crate) const ERASED: Self = Self::new(BY_SHELF, 5);

    pub(crate) const SHELVES: usize = 6;

    /// Which of the keys above it is, if any.
    pub(crate) fn shelf_place(self) -> Option<usize> {
        let place = usize::try_from(self.0.checked_sub(Self::OPEN.0)?).ok()?;
        (place < Self::SHELVES).then_some(place)
    }

    const fn new(index: i64, value: u128) -> Self {
        let low_bits = value & ((1 << VALUE_BITS) - 1);
        Self(index << VALUE_BITS | low_bits as i64)
    }

    /// Open tasks with a time or a reminder: the few that can clash or ring.
    pub(crate) const TIMED: Self = Self::new(BY_TRAIT, 0);

    pub(crate) fn number(number: u32) -> Self {
        Self::new(BY_NUMBER, number.into())
    }

    /// Open tasks, by their title as it is normalized for searching.
    pub(crate) fn titled(title: &str) -> Self {
        Self::new(BY_TITLE, checksum(title.as_bytes()).into())
    }

    /// Tasks that name this one as their parent, a dependency or their milestone.
    pub(crate) fn refers_to(id: Id) -> Self {
        Self::new(BY_REFERENCE, id.bits())
    }

    /// Tasks and milestones that are not deleted.
    pub(crate) fn in_project(id: Id) -> Self {
        Self::new(BY_PROJECT, id.bits())
    }

    /// Tasks with a completion at or near a time.
    pub(crate) fn completed_at(at: Instant) -> Self {
        Self::new(BY_COMPLETION, bucket(at))
    }

    pub(crate) fn completed(during: RangeInclusive<Instant>) -> impl Iterator<Item = Self> {
        let buckets = bucket(*during.start())..=bucket(*during.end());
        buckets.map(|bucket| Self::new(BY_COMPLETION, bucket))
    }
}

fn bucket(at: Instant) -> u128 {
    (at.max(0) / COMPLETION_BUCKET) as u128
}
