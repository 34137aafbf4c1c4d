use std::collections::{BTreeSet, HashMap};

use crate::id::Id;
use crate::model::{Entity, Key};

/// Entities in memory that take the place of those in a lower layer.
#[derive(Default)]
pub(crate) struct Overlay {
    entities: HashMap<Id, Entity>,
    index: BTreeSet<(Key, Id)>,
}

impl Overlay {
    pub fn get(&self, id: Id) -> Option<&Entity> {
        self.entities.get(&id)
    }

    pub fn all(&self) -> impl Iterator<Item = &Entity> {
        self.entities.values()
    }

    pub fn insert(&mut self, entity: Entity) {
        let id = entity.id();
        let keys = entity.keys();
        if let Some(replaced) = self.entities.insert(id, entity) {
            for key in replaced.keys() {
                self.index.remove(&(key, id));
            }
        }
        for key in keys {
            self.index.insert((key, id));
        }
    }

    /// What the lower layer found under a key, with this one's entities taking its place.
    pub fn find_over(&self, key: Key, mut below: Vec<Entity>) -> Vec<Entity> {
        below.retain(|entity| !self.entities.contains_key(&entity.id()));
        let filed = self.index.range((key, Id::LOWEST)..=(key, Id::HIGHEST));
        below.extend(filed.filter_map(|(_, id)| self.entities.get(id).cloned()));
        below
    }
}
