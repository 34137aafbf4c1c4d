//! The state that the page saves to start from. An entity is decoded only when it is read.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::Head;
use crate::error::Result;
use crate::id::Id;
use crate::log::cache;
use crate::model::{Entity, Key};

/// The bytes of a snapshot.
#[derive(Serialize, Deserialize)]
pub(super) struct Layout<'a> {
    pub version: u32,
    pub head: Head,
    pub rows: &'a [u8],
    /// Sorted.
    pub index: Vec<Filing>,
    /// Sorted by id.
    #[serde(borrow)]
    pub entities: Vec<EncodedEntity<'a>>,
}

/// A key, and the place of an entity that is filed under it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) struct Filing {
    pub key: Key,
    pub place: u32,
}

#[derive(Serialize, Deserialize)]
pub(super) struct EncodedEntity<'a> {
    pub id: Id,
    #[serde(borrow)]
    pub state: Cow<'a, [u8]>,
    /// Those of the changes that touched it.
    #[serde(borrow)]
    pub positions: Cow<'a, [u8]>,
}

#[derive(Default)]
pub(super) struct Saved {
    bytes: Vec<u8>,
    entities: Vec<SavedEntity>,
    index: Vec<Filing>,
}

/// An [`EncodedEntity`] as ranges of the bytes.
struct SavedEntity {
    id: Id,
    state: Range<usize>,
    positions: Range<usize>,
    decoded: OnceCell<Entity>,
}

pub(super) struct Restored {
    pub head: Head,
    pub rows: Vec<u8>,
    pub saved: Saved,
}

/// `None` where the snapshot is damaged or from another version.
pub(super) fn restore(bytes: Vec<u8>) -> Option<Restored> {
    if cache::decode_unsealed::<u32>(&bytes).ok()? != Head::CACHE_VERSION {
        return None;
    }
    let layout: Layout = cache::decode(&bytes).ok()?;
    let range_of = |part: &[u8]| {
        let start = part.as_ptr().addr() - bytes.as_ptr().addr();
        start..start + part.len()
    };
    let locate = |entity: &EncodedEntity| SavedEntity {
        id: entity.id,
        state: range_of(&entity.state),
        positions: range_of(&entity.positions),
        decoded: OnceCell::new(),
    };
    Some(Restored {
        head: layout.head,
        rows: layout.rows.to_vec(),
        saved: Saved {
            entities: layout.entities.iter().map(locate).collect(),
            index: layout.index,
            bytes,
        },
    })
}

impl Saved {
    fn get(&self, id: Id) -> Option<&SavedEntity> {
        let place = self.entities.binary_search_by_key(&id, |entity| entity.id);
        self.entities.get(place.ok()?)
    }

    fn decode(&self, saved: &SavedEntity) -> Result<Entity> {
        if let Some(entity) = saved.decoded.get() {
            return Ok(entity.clone());
        }
        let entity = Entity::decode(&self.bytes[saved.state.clone()])?;
        Ok(saved.decoded.get_or_init(|| entity).clone())
    }

    pub fn entity(&self, id: Id) -> Result<Option<Entity>> {
        self.get(id).map(|saved| self.decode(saved)).transpose()
    }

    pub fn entities_where(&self, is_wanted: impl Fn(Id) -> bool) -> Result<Vec<Entity>> {
        let wanted = self.entities.iter().filter(|saved| is_wanted(saved.id));
        wanted.map(|saved| self.decode(saved)).collect()
    }

    pub fn find(&self, key: Key) -> Result<Vec<Entity>> {
        let first = self.index.partition_point(|filing| filing.key < key);
        self.index[first..]
            .iter()
            .take_while(|filing| filing.key == key)
            .filter_map(|filing| self.entities.get(filing.place as usize))
            .map(|saved| self.decode(saved))
            .collect()
    }

    /// The positions of the changes that touched an entity.
    pub fn positions(&self, id: Id) -> Result<Vec<u64>> {
        match self.get(id) {
            Some(saved) => cache::decode(&self.bytes[saved.positions.clone()]),
            None => Ok(Vec::new()),
        }
    }

    pub fn encoded(&self) -> impl Iterator<Item = EncodedEntity<'_>> {
        self.entities.iter().map(|saved| EncodedEntity {
            id: saved.id,
            state: self.bytes[saved.state.clone()].into(),
            positions: self.bytes[saved.positions.clone()].into(),
        })
    }

    /// Each key with an entity that is filed under it.
    pub fn filed(&self) -> impl Iterator<Item = (Key, Id)> {
        self.index.iter().filter_map(|filing| {
            let entity = self.entities.get(filing.place as usize)?;
            Some((filing.key, entity.id))
        })
    }
}
