use serde::{Deserialize, Serialize};

use super::roster::Roster;
use crate::error::Result;
use crate::field::TaskField;
use crate::log::{Change, Event, cache};
use crate::model::{Entity, Key};
use crate::time::Instant;

/// Raise this whenever derived state or its encoding changes.
const CACHE_REVISION: u32 = 7;
/// A new field makes skipped edits readable and adds a column, so it needs new caches by itself.
const FIELDS_ADDED: u32 = TaskField::ALL.len() as u32 - 15;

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
    pub(crate) erasures: u64,
    /// How many entities are on each shelf.
    shelves: [u64; Key::SHELVES],
    pub(crate) roster: Roster,
}

impl Head {
    /// A cache of any other version is rebuilt from its log.
    pub const CACHE_VERSION: u32 = CACHE_REVISION + 1_000 * FIELDS_ADDED;

    pub(crate) fn advance(&mut self, change: &Change) {
        self.position += 1;
        self.skipped_edits += change.skipped;
        self.erasures += u64::from(change.events.iter().any(Event::erases));
        self.roster.note(&change.stamp);
        // Ids are random, so a multiply and a rotation mix them well enough to notice another history.
        let bits = change.stamp.id.bits();
        for half in [(bits >> 64) as u64, bits as u64] {
            self.digest = (self.digest.rotate_left(23) ^ half).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        }
        let at = change.stamp.at;
        if !change.events.is_empty() && self.recording_since.is_none_or(|since| at < since) {
            self.recording_since = Some(at);
        }
    }

    pub(crate) fn note_move(&mut self, before: Option<&Entity>, after: &Entity) {
        let place = |entity: &Entity| entity.shelf()?.shelf_place();
        if let Some(place) = before.and_then(place) {
            self.shelves[place] = self.shelves[place].saturating_sub(1);
        }
        if let Some(place) = place(after) {
            self.shelves[place] += 1;
        }
    }

    /// How many entities a key must find, where that is counted. By this a store can tell that its index has lost one.
    #[doc(hidden)]
    pub fn count_under(&self, key: Key) -> Option<u64> {
        Some(self.shelves[key.shelf_place()?])
    }

    pub fn encode(&self) -> Result<Vec<u8>> {
        cache::encode(self)
    }

    pub fn decode(bytes: &[u8]) -> Result<Self> {
        cache::decode(bytes)
    }
}
