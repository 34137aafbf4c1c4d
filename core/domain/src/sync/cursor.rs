use serde::{Deserialize, Serialize};

use crate::error::Result;
use crate::store::{Head, Store};

/// A place in a log, with proof of what came before it: a copied or restored file won't match.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cursor {
    pub position: u64,
    digest: u64,
}

impl Cursor {
    pub fn end(store: &dyn Store) -> Result<Self> {
        store.head().map(|head| Self::of(&head))
    }

    pub fn of(head: &Head) -> Self {
        Self {
            position: head.position,
            digest: head.digest,
        }
    }

    pub fn fits(self, store: &dyn Store) -> Result<bool> {
        Ok(self == Self::default() || store.digest(self.position)? == Some(self.digest))
    }

    pub(super) fn at(store: &dyn Store, position: u64) -> Result<Self> {
        let digest = store.digest(position)?.unwrap_or_default();
        Ok(Self { position, digest })
    }
}
