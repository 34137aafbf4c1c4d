use std::collections::{BTreeSet, HashMap};

use crate::{Entity, Id, Key};

/// Entities in memory, found by id or key.
#[derive(Default)]
pub(crate) struct Table {
    entities: HashMap<Id, Entity>,
    index: BTreeSet<(Key, Id)>,
}

impl Table {
    pub fn get(&self, id: Id) -> Option<&Entity> {
        self.entities.get(&id)
    }

    pub fn all(&self) -> impl Iterator<Item = &Entity> {
        self.entities.values()
    }

    pub fn insert(&mut self, entity: Entity) {
        let (id, keys) = (entity.id(), entity.keys());
        for key in self
            .entities
            .insert(id, entity)
            .iter()
            .flat_map(Entity::keys)
        {
            self.index.remove(&(key, id));
        }
        self.index.extend(keys.into_iter().map(|key| (key, id)));
    }

    /// What a lower layer found under a key, with this table's entities taking its place.
    pub fn find_over(&self, key: Key, mut below: Vec<Entity>) -> Vec<Entity> {
        below.retain(|entity| !self.entities.contains_key(&entity.id()));
        let filed = self
            .index
            .range((key, Id::from_bits(0))..=(key, Id::from_bits(u128::MAX)));
        below.extend(filed.filter_map(|(_, id)| self.entities.get(id).cloned()));
        below
    }
}
