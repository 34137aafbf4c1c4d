//! What the core needs from storage: per-entity state, and history by entity and by time.

mod memory;
mod table;

use std::ops::{Range, RangeInclusive};

use serde::{Deserialize, Serialize};

pub use memory::MemoryStore;
pub(crate) use table::Table;

use crate::time::{DAY, Instant};
use crate::{Entity, Event, Id, Result};

/// A consistent view of one log and of the state derived from it.
pub trait Store {
    fn head(&self) -> Result<Head>;
    fn entity(&self, id: Id) -> Result<Option<Entity>>;
    /// The entities filed under a key, in any order.
    fn find(&self, key: Key) -> Result<Vec<Entity>>;
    /// The entities whose [`Entity::search_text`] holds every word.
    fn search(&self, words: &[&str]) -> Result<Vec<Entity>>;
    /// Events in any order.
    fn events(&self, span: Span) -> Result<Vec<Event>>;
    /// The positions of the changes whose ids are in a range.
    fn positions(&self, ids: RangeInclusive<Id>) -> Result<Vec<u64>>;
    fn digest(&self, position: u64) -> Result<Option<u64>>;
    fn body(&self, position: u64) -> Result<String>;
}

#[derive(Clone, Debug)]
pub enum Span {
    Entity(Id),
    Time(Range<Instant>),
    Positions(RangeInclusive<u64>),
}

/// Running totals of a log.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Head {
    pub position: u64,
    pub(crate) digest: u64,
    pub(crate) highest_number: u32,
    /// The numbers that more than one device gave out, sorted.
    pub(crate) shared_numbers: Vec<u32>,
    pub(crate) recording_since: Option<Instant>,
    /// Edits from a newer version: kept and passed on, but not shown.
    pub skipped_edits: u64,
}

impl Head {
    /// Raise this whenever derived state or its encoding changes: every cache is then rebuilt from its log.
    pub const CACHE_VERSION: u32 = 1;

    pub(crate) fn advance(&mut self, id: Id, at: Option<Instant>, skipped: u64) {
        self.position += 1;
        // Ids are random, so a multiply and a rotation mix them well enough to notice another history.
        for half in [(id.bits() >> 64) as u64, id.bits() as u64] {
            self.digest = (self.digest.rotate_left(23) ^ half).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        }
        self.recording_since = self.recording_since.into_iter().chain(at).min();
        self.skipped_edits += skipped;
    }

    pub fn encode(&self) -> Result<Vec<u8>> {
        encode(self)
    }

    pub fn decode(bytes: &[u8]) -> Result<Self> {
        decode(bytes)
    }
}

/// An index key. Keys made from ids keep only part of them, so a caller checks what it finds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Key(pub i64);

impl Key {
    pub const OPEN: Self = Self::new(1, 0);
    pub(crate) const CLOSED: Self = Self::new(1, 1);
    pub(crate) const DELETED: Self = Self::new(1, 2);
    pub(crate) const MILESTONES: Self = Self::new(1, 3);
    pub(crate) const PROJECTS: Self = Self::new(1, 4);
    const COMPLETION_BUCKET: Instant = 8 * DAY;

    const fn new(index: i64, value: u128) -> Self {
        Self(index << 56 | (value & ((1 << 56) - 1)) as i64)
    }

    pub(crate) fn number(number: u32) -> Self {
        Self::new(2, number.into())
    }

    /// Tasks that name this one as their parent, a dependency or their milestone.
    pub(crate) fn refers_to(id: Id) -> Self {
        Self::new(3, id.bits())
    }

    /// Tasks and milestones that are not deleted.
    pub(crate) fn in_project(id: Id) -> Self {
        Self::new(5, id.bits())
    }

    /// Tasks with a completion in or near a time.
    pub(crate) fn completed(during: RangeInclusive<Instant>) -> impl Iterator<Item = Self> {
        let bucket = |at: Instant| at.max(0) / Self::COMPLETION_BUCKET;
        (bucket(*during.start())..=bucket(*during.end())).map(|bucket| Self::new(4, bucket as u128))
    }
}

pub(crate) fn encode(value: &impl Serialize) -> Result<Vec<u8>> {
    postcard::to_stdvec(value).map_err(damaged_cache)
}

pub(crate) fn decode<'a, T: Deserialize<'a>>(bytes: &'a [u8]) -> Result<T> {
    postcard::from_bytes(bytes).map_err(damaged_cache)
}

fn damaged_cache(cause: postcard::Error) -> crate::Error {
    error!(
        "The stored state is damaged ({cause}). Export the data and import it into a new database.",
        "保存された状態が壊れています（{cause}）。データを書き出し、新しいデータベースに取り込んでください。"
    )
}
