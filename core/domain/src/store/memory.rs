//! The page's store: a saved state, and the changes made since.

use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap};
use std::ops::RangeInclusive;
use std::rc::Rc;

use super::rows::Rows;
use super::saved::{self, EncodedEntity, Filing, Layout, Saved};
use super::{Commit, Head, Overlay, Span, Store};
use crate::arrange::Arrange;
use crate::error::Result;
use crate::id::Id;
use crate::log::{Change, Event, cache};
use crate::model::{Entity, Key};

/// A store whose state is in memory. Restored from a snapshot, it holds no change bodies: a read that
/// needs some fails, and the host gives them to [`Self::supply`] and tries again.
#[derive(Default)]
pub struct MemoryStore {
    head: Head,
    rows: Rows,
    saved: Saved,
    changed: Overlay,
    /// For each changed entity, the positions of the changes that the saved state lacks.
    changed_at: HashMap<Id, Vec<u64>>,
    bodies: HashMap<u64, String>,
    parsed: RefCell<HashMap<u64, Rc<Change>>>,
    missing: RefCell<BTreeSet<u64>>,
}

impl MemoryStore {
    /// Opens a snapshot, unless it is damaged or from another version. The log then rebuilds it.
    pub fn restore(bytes: Vec<u8>) -> Option<Self> {
        let restored = saved::restore(bytes)?;
        Some(Self {
            head: restored.head,
            rows: Rows::from_bytes(restored.rows),
            saved: restored.saved,
            ..Self::default()
        })
    }

    pub fn snapshot(&self) -> Result<Vec<u8>> {
        let mut entities: Vec<EncodedEntity> = self.saved.encoded().collect();
        entities.retain(|entity| self.is_unchanged(entity.id));
        let mut filed: Vec<(Key, Id)> = self.saved.filed().collect();
        filed.retain(|&(_, id)| self.is_unchanged(id));
        for entity in self.changed.all() {
            let id = entity.id();
            entities.push(EncodedEntity {
                id,
                state: entity.encode()?.into(),
                positions: cache::encode(&self.touching(id)?)?.into(),
            });
            filed.extend(entity.keys().into_iter().map(|key| (key, id)));
        }
        entities.arrange_by_key(|entity| entity.id);
        let filing = |(key, id): (Key, Id)| Filing {
            key,
            place: entities.partition_point(|entity| entity.id < id) as u32,
        };
        let mut index: Vec<Filing> = filed.into_iter().map(filing).collect();
        index.arrange_by(Ord::cmp);
        cache::encode(&Layout {
            version: Head::CACHE_VERSION,
            head: self.head.clone(),
            rows: self.rows.as_bytes(),
            index,
            entities,
        })
    }

    pub fn apply(&mut self, commit: Commit) {
        if commit.entries.is_empty() {
            return;
        }
        self.head = commit.head;
        for entry in commit.entries {
            self.rows.push(&entry);
            for event in &entry.events {
                self.changed_at
                    .entry(event.entity)
                    .or_default()
                    .push(entry.position);
            }
            self.bodies.insert(entry.position, entry.body);
        }
        for (_, entity) in commit.entities {
            self.changed.insert(entity);
        }
    }

    /// The positions of the bodies that reads have lacked since this was last asked.
    pub fn take_missing(&self) -> BTreeSet<u64> {
        self.missing.take()
    }

    pub fn supply(&mut self, first_position: u64, bodies: Vec<String>) {
        self.bodies.extend((first_position..).zip(bodies));
    }

    fn is_unchanged(&self, id: Id) -> bool {
        self.changed.get(id).is_none()
    }

    fn touching(&self, id: Id) -> Result<Vec<u64>> {
        let mut positions = self.saved.positions(id)?;
        if let Some(later) = self.changed_at.get(&id) {
            positions.extend(later);
        }
        Ok(positions)
    }

    fn require(&self, positions: &[u64]) -> Result<()> {
        let is_lacking = |position: &&u64| !self.bodies.contains_key(position);
        let lacking: Vec<&u64> = positions.iter().filter(is_lacking).collect();
        if lacking.is_empty() {
            return Ok(());
        }
        self.missing.borrow_mut().extend(lacking);
        refuse!(
            Unavailable,
            "Part of the history could not be read. Reload the page.",
            "履歴の一部を読めません。ページを再読み込みしてください。"
        )
    }

    /// Its events are sorted by entity, since an import has very many.
    fn change(&self, position: u64) -> Result<Rc<Change>> {
        if let Some(change) = self.parsed.borrow().get(&position) {
            return Ok(change.clone());
        }
        let mut change = Change::parse(&self.body(position)?, position)?;
        change.events.arrange_by_key(|event| event.entity);
        let change = Rc::new(change);
        self.parsed.borrow_mut().insert(position, change.clone());
        Ok(change)
    }
}

impl Store for MemoryStore {
    fn head(&self) -> Result<Head> {
        Ok(self.head.clone())
    }

    fn entity(&self, id: Id) -> Result<Option<Entity>> {
        match self.changed.get(id) {
            Some(entity) => Ok(Some(entity.clone())),
            None => self.saved.entity(id),
        }
    }

    fn find(&self, key: Key) -> Result<Vec<Entity>> {
        Ok(self.changed.find_over(key, self.saved.find(key)?))
    }

    fn search(&self, words: &[&str]) -> Result<Vec<Entity>> {
        let mut found = self.saved.entities_where(|id| self.is_unchanged(id))?;
        found.extend(self.changed.all().cloned());
        found.retain(|entity| words.iter().all(|word| entity.search_text().contains(word)));
        Ok(found)
    }

    fn events(&self, span: Span) -> Result<Vec<Event>> {
        let positions: Vec<u64> = match &span {
            Span::Entity(id) => self.touching(*id)?,
            Span::Time(time) => self.rows.positions_during(time),
            Span::Positions(range) => {
                let first = (*range.start()).max(1);
                let last = (*range.end()).min(self.head.position);
                (first..=last).collect()
            }
        };
        self.require(&positions)?;
        let mut events = Vec::new();
        for position in positions {
            let all = &self.change(position)?.events;
            if let Span::Entity(id) = span {
                let place = all.partition_point(|event| event.entity < id);
                events.extend(all.get(place).cloned());
            } else {
                events.extend_from_slice(all);
            }
        }
        Ok(events)
    }

    fn positions(&self, ids: RangeInclusive<Id>) -> Result<Vec<u64>> {
        Ok(self.rows.positions_of(&ids))
    }

    fn digest(&self, position: u64) -> Result<Option<u64>> {
        Ok(self.rows.digest(position))
    }

    fn body(&self, position: u64) -> Result<String> {
        self.require(&[position])?;
        Ok(self.bodies.get(&position).cloned().unwrap_or_default())
    }
}
