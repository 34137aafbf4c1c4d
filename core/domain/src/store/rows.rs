//! A log without its bodies, packed so that a start needs to decode none of it.

use std::cell::{Cell, OnceCell};
use std::collections::HashMap;
use std::ops::{Range, RangeInclusive};

use super::Entry;
use crate::id::Id;
use crate::time::Instant;

/// A change's id, time and running hash.
const ROW_BYTES: usize = 16 + 8 + 8;
/// A single write finds its id sooner by scanning. A merge that asks more often gets an index.
const MOST_SCANS: u32 = 20;

#[derive(Default)]
pub(super) struct Rows {
    bytes: Vec<u8>,
    positions_by_id: OnceCell<HashMap<Id, u64>>,
    /// How often an id was looked up since the last row came.
    lookups: Cell<u32>,
}

struct Row<'a>(&'a [u8; ROW_BYTES]);

impl Row<'_> {
    fn bytes<const N: usize>(&self, from: usize) -> [u8; N] {
        self.0[from..].first_chunk().copied().unwrap_or([0; N])
    }

    fn id(&self) -> Id {
        Id::from_bits(u128::from_le_bytes(self.bytes(0)))
    }

    fn at(&self) -> Instant {
        Instant::from_le_bytes(self.bytes(16))
    }

    fn digest(&self) -> u64 {
        u64::from_le_bytes(self.bytes(24))
    }
}

impl Rows {
    pub fn from_bytes(bytes: Vec<u8>) -> Self {
        Self {
            bytes,
            ..Self::default()
        }
    }

    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub fn push(&mut self, entry: &Entry) {
        self.bytes.extend(entry.id.bits().to_le_bytes());
        self.bytes.extend(entry.at.to_le_bytes());
        self.bytes.extend(entry.digest.to_le_bytes());
        self.lookups.set(0);
        if let Some(by_id) = self.positions_by_id.get_mut() {
            by_id.insert(entry.id, entry.position);
        }
    }

    /// Each row with its position.
    fn all(&self) -> impl Iterator<Item = (u64, Row<'_>)> {
        let (rows, _) = self.bytes.as_chunks();
        (1..).zip(rows.iter().map(Row))
    }

    fn positions_where(&self, test: impl Fn(&Row) -> bool) -> Vec<u64> {
        let passing = self.all().filter(|(_, row)| test(row));
        passing.map(|(position, _)| position).collect()
    }

    pub fn positions_during(&self, time: &Range<Instant>) -> Vec<u64> {
        self.positions_where(|row| time.contains(&row.at()))
    }

    pub fn positions_of(&self, ids: &RangeInclusive<Id>) -> Vec<u64> {
        self.lookups.update(|count| count.saturating_add(1));
        let is_worth_an_index =
            self.lookups.get() > MOST_SCANS || self.positions_by_id.get().is_some();
        if ids.start() != ids.end() || !is_worth_an_index {
            return self.positions_where(|row| ids.contains(&row.id()));
        }
        let index = || {
            self.all()
                .map(|(position, row)| (row.id(), position))
                .collect()
        };
        let found = self.positions_by_id.get_or_init(index).get(ids.start());
        found.copied().into_iter().collect()
    }

    pub fn digest(&self, position: u64) -> Option<u64> {
        let index = usize::try_from(position.checked_sub(1)?).ok()?;
        let (rows, _) = self.bytes.as_chunks();
        Some(Row(rows.get(index)?).digest())
    }
}
