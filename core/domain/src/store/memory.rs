//! The page's store: a snapshot that is decoded only where it is read, and the changes made since.

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::{BTreeSet, HashMap};
use std::ops::{Range, RangeInclusive};
use std::rc::Rc;

use super::{Table, decode, encode};
use crate::log::Change;
use crate::sorting::sort_by;
use crate::time::Instant;
use crate::{Commit, Entity, Event, Head, Id, Key, Result, Span, Store};

/// A store whose state is in memory. Restored from a snapshot, it holds no change bodies: a read that
/// needs some fails, and the host gives them to [`Self::supply`] and tries again.
#[derive(Default)]
pub struct MemoryStore {
    head: Head,
    snapshot: Snapshot,
    since_snapshot: Table,
    /// Per change: its id, time and running hash, in [`ROW`] bytes.
    log: Vec<u8>,
    /// Made for the first large merge. A single write finds its id sooner by scanning the rows.
    positions_by_id: OnceCell<HashMap<Id, u64>>,
    lookups: Cell<u32>,
    touched_since_snapshot: HashMap<Id, Vec<u64>>,
    bodies: HashMap<u64, String>,
    parsed: RefCell<HashMap<u64, Rc<Change>>>,
    missing: RefCell<BTreeSet<u64>>,
}

const ROW: usize = 32;
const MOST_SCANS: u32 = 20;

#[derive(Default)]
struct Snapshot {
    bytes: Vec<u8>,
    /// Sorted by id.
    slots: Vec<Slot>,
    /// Keys with the slots filed under them, sorted.
    index: Vec<(Key, u32)>,
}

struct Slot {
    id: Id,
    state: Range<usize>,
    positions: Range<usize>,
    decoded: OnceCell<Entity>,
}

/// The cache version, the head, the log's rows, the index, and each entity's state and positions.
type Layout<'a> = (
    u32,
    Head,
    &'a [u8],
    Vec<(Key, u32)>,
    Vec<(Id, &'a [u8], &'a [u8])>,
);

impl Snapshot {
    fn slot(&self, id: Id) -> Option<&Slot> {
        self.slots
            .get(self.slots.binary_search_by_key(&id, |slot| slot.id).ok()?)
    }

    fn entity(&self, slot: &Slot) -> Result<Entity> {
        if let Some(entity) = slot.decoded.get() {
            return Ok(entity.clone());
        }
        let entity = Entity::decode(&self.bytes[slot.state.clone()])?;
        Ok(slot.decoded.get_or_init(|| entity).clone())
    }
}

impl MemoryStore {
    /// Opens a snapshot, unless it is damaged or from another version. The log then rebuilds it.
    pub fn restore(bytes: Vec<u8>) -> Option<Self> {
        if decode::<u32>(&bytes).ok()? != Head::CACHE_VERSION {
            return None;
        }
        let (_, head, log, index, entities): Layout = decode(&bytes).ok()?;
        let range = |part: &[u8]| {
            let start = part.as_ptr().addr() - bytes.as_ptr().addr();
            start..start + part.len()
        };
        let slots = (entities.into_iter())
            .map(|(id, state, at)| Slot {
                id,
                state: range(state),
                positions: range(at),
                decoded: OnceCell::new(),
            })
            .collect();
        let log = log.to_vec();
        Some(Self {
            head,
            log,
            snapshot: Snapshot {
                bytes,
                slots,
                index,
            },
            ..Self::default()
        })
    }

    pub fn snapshot(&self) -> Result<Vec<u8>> {
        let old = &self.snapshot;
        let born = self
            .since_snapshot
            .all()
            .map(Entity::id)
            .filter(|&id| old.slot(id).is_none());
        let mut ids: Vec<Id> = old.slots.iter().map(|slot| slot.id).chain(born).collect();
        sort_by(&mut ids, Ord::cmp);
        let place = |id: Id| ids.partition_point(|&other| other < id) as u32;
        let kept = old
            .index
            .iter()
            .filter_map(|&(key, slot)| Some((key, old.slots.get(slot as usize)?.id)));
        let kept = kept.filter(|&(_, id)| self.since_snapshot.get(id).is_none());
        let fresh = self
            .since_snapshot
            .all()
            .flat_map(|new| new.keys().into_iter().map(|key| (key, new.id())));
        let mut index: Vec<(Key, u32)> = kept
            .chain(fresh)
            .map(|(key, id)| (key, place(id)))
            .collect();
        sort_by(&mut index, Ord::cmp);

        let mut parts = Vec::with_capacity(ids.len());
        for &id in &ids {
            parts.push(match (self.since_snapshot.get(id), old.slot(id)) {
                (Some(entity), _) => (id, entity.encode()?, encode(&self.touching(id)?)?),
                (None, Some(s)) => (
                    id,
                    old.bytes[s.state.clone()].to_vec(),
                    old.bytes[s.positions.clone()].to_vec(),
                ),
                (None, None) => continue,
            });
        }
        encode(&(Head::CACHE_VERSION, &self.head, &self.log, index, parts))
    }

    pub fn apply(&mut self, commit: Commit) {
        if commit.entries.is_empty() {
            return;
        }
        self.head = commit.head;
        self.lookups.set(0);
        for entry in commit.entries {
            self.log.extend(entry.id.bits().to_le_bytes());
            self.log.extend(entry.at.to_le_bytes());
            self.log.extend(entry.digest.to_le_bytes());
            if let Some(by_id) = self.positions_by_id.get_mut() {
                by_id.insert(entry.id, entry.position);
            }
            for event in &entry.events {
                self.touched_since_snapshot
                    .entry(event.entity)
                    .or_default()
                    .push(entry.position);
            }
            self.bodies.insert(entry.position, entry.body);
        }
        commit
            .entities
            .into_iter()
            .for_each(|(_, entity)| self.since_snapshot.insert(entity));
    }

    /// The positions of the bodies that reads have lacked since this was last asked.
    pub fn take_missing(&self) -> BTreeSet<u64> {
        self.missing.take()
    }

    pub fn supply(&mut self, first_position: u64, bodies: Vec<String>) {
        self.bodies.extend((first_position..).zip(bodies));
    }

    fn rows(&self) -> impl Iterator<Item = (u64, Row<'_>)> {
        (1..).zip(self.log.as_chunks().0.iter().map(Row))
    }

    fn touching(&self, id: Id) -> Result<Vec<u64>> {
        let stored = self
            .snapshot
            .slot(id)
            .map(|slot| decode(&self.snapshot.bytes[slot.positions.clone()]));
        let mut positions: Vec<u64> = stored.transpose()?.unwrap_or_default();
        positions.extend(self.touched_since_snapshot.get(&id).into_iter().flatten());
        Ok(positions)
    }

    fn require(&self, positions: &[u64]) -> Result<()> {
        let mut lacking = positions
            .iter()
            .filter(|position| !self.bodies.contains_key(position))
            .peekable();
        if lacking.peek().is_some() {
            self.missing.borrow_mut().extend(lacking);
            refuse!(
                "Part of the history could not be read. Reload the page.",
                "履歴の一部を読めません。ページを再読み込みしてください。"
            );
        }
        Ok(())
    }

    fn change(&self, position: u64) -> Result<Rc<Change>> {
        if let Some(change) = self.parsed.borrow().get(&position) {
            return Ok(change.clone());
        }
        let mut change = Change::parse(&self.body(position)?, position)?;
        sort_by(&mut change.events, |a, b| a.entity.cmp(&b.entity));
        Ok(self
            .parsed
            .borrow_mut()
            .entry(position)
            .or_insert(Rc::new(change))
            .clone())
    }
}

struct Row<'a>(&'a [u8; ROW]);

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

impl Store for MemoryStore {
    fn head(&self) -> Result<Head> {
        Ok(self.head.clone())
    }

    fn entity(&self, id: Id) -> Result<Option<Entity>> {
        match self.since_snapshot.get(id) {
            Some(entity) => Ok(Some(entity.clone())),
            None => self
                .snapshot
                .slot(id)
                .map(|slot| self.snapshot.entity(slot))
                .transpose(),
        }
    }

    fn find(&self, key: Key) -> Result<Vec<Entity>> {
        let Snapshot { index, slots, .. } = &self.snapshot;
        let filed = index[index.partition_point(|entry| entry.0 < key)..]
            .iter()
            .take_while(|entry| entry.0 == key);
        let stored = filed
            .filter_map(|&(_, slot)| slots.get(slot as usize))
            .map(|slot| self.snapshot.entity(slot));
        Ok(self
            .since_snapshot
            .find_over(key, stored.collect::<Result<_>>()?))
    }

    fn search(&self, words: &[&str]) -> Result<Vec<Entity>> {
        let unchanged = self
            .snapshot
            .slots
            .iter()
            .filter(|slot| self.since_snapshot.get(slot.id).is_none());
        let mut found: Vec<Entity> = unchanged
            .map(|slot| self.snapshot.entity(slot))
            .collect::<Result<_>>()?;
        found.extend(self.since_snapshot.all().cloned());
        found.retain(|entity| words.iter().all(|word| entity.search_text().contains(word)));
        Ok(found)
    }

    fn events(&self, span: Span) -> Result<Vec<Event>> {
        let positions: Vec<u64> = match &span {
            Span::Entity(id) => self.touching(*id)?,
            Span::Time(time) => self
                .rows()
                .filter(|(_, row)| time.contains(&row.at()))
                .map(|(at, _)| at)
                .collect(),
            Span::Positions(range) => {
                (*range.start().max(&1)..=*range.end().min(&self.head.position)).collect()
            }
        };
        self.require(&positions)?;
        let mut events = Vec::new();
        for position in positions {
            let all = &self.change(position)?.events;
            match span {
                Span::Entity(id) => events.extend(
                    all.get(all.partition_point(|event| event.entity < id))
                        .cloned(),
                ),
                _ => events.extend_from_slice(all),
            }
        }
        Ok(events)
    }

    fn positions(&self, ids: RangeInclusive<Id>) -> Result<Vec<u64>> {
        self.lookups.update(|count| count.saturating_add(1));
        if ids.start() != ids.end()
            || (self.lookups.get() <= MOST_SCANS && self.positions_by_id.get().is_none())
        {
            return Ok(self
                .rows()
                .filter(|(_, row)| ids.contains(&row.id()))
                .map(|(position, _)| position)
                .collect());
        }
        let by_id = self.positions_by_id.get_or_init(|| {
            self.rows()
                .map(|(position, row)| (row.id(), position))
                .collect()
        });
        Ok(by_id.get(ids.start()).copied().into_iter().collect())
    }

    fn digest(&self, position: u64) -> Result<Option<u64>> {
        let index = position
            .checked_sub(1)
            .and_then(|index| usize::try_from(index).ok());
        Ok(index
            .and_then(|index| self.log.as_chunks().0.get(index))
            .map(|row| Row(row).digest()))
    }

    fn body(&self, position: u64) -> Result<String> {
        self.require(&[position])?;
        Ok(self.bodies.get(&position).cloned().unwrap_or_default())
    }
}
