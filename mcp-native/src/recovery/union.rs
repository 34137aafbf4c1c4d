//! The changes of several copies, each once, and an account of those that no copy has whole.

use std::collections::HashMap;

use handler_domain::Id;
use handler_domain::care::{agrees, id_of};
use handler_sqlite::Lost;

use crate::copy::Copy;

#[derive(Default)]
pub struct Union {
    /// In the order of the first copy that had each.
    pub bodies: Vec<String>,
    places: HashMap<Id, usize>,
    lost: Vec<Lost>,
    /// Changes without a checksum that their cache reads otherwise, until another copy sides with the cache.
    pub doubts: HashMap<Id, String>,
}

impl Union {
    /// Gives how many changes it brought, or put right.
    pub fn add(&mut self, copy: Copy) -> usize {
        let mut brought = 0;
        let doubted: HashMap<Id, String> = copy.damage.doubted.into_iter().collect();
        for body in copy.bodies {
            let Some(id) = id_of(&body) else { continue };
            let Some(&place) = self.places.get(&id) else {
                self.doubts
                    .extend(doubted.get(&id).map(|reading| (id, reading.clone())));
                self.places.insert(id, self.bodies.len());
                self.bodies.push(body);
                brought += 1;
                continue;
            };
            if self
                .doubts
                .get(&id)
                .is_some_and(|cached| agrees(&body, cached))
            {
                self.doubts.remove(&id);
                self.bodies[place] = body;
                brought += 1;
            }
        }
        self.lost.extend(copy.damage.lost);
        brought
    }

    pub fn lost(&self) -> Vec<&Lost> {
        let mut lost: Vec<&Lost> = Vec::new();
        for one in &self.lost {
            let is_back = one.id.is_some_and(|id| self.places.contains_key(&id));
            if !is_back
                && lost
                    .iter()
                    .all(|other| one.id.is_none() || other.id != one.id)
            {
                lost.push(one);
            }
        }
        lost
    }
}
