//! What a log's erasures ask of everything that stores its changes.

use std::collections::BTreeSet;

use super::{Commit, Span, Store};
use crate::error::Result;
use crate::id::Id;
use crate::log::{EntityKind, Property, Redaction, TextVersions};
use crate::model::{Entity, Key};

/// A merge makes the state right by itself. The bodies are for their store to rewrite.
#[derive(Default)]
pub struct Erasures {
    redaction: Redaction,
    /// The positions of the changes that may hold erased text.
    affected: BTreeSet<u64>,
    /// The positions of the erasures themselves.
    own: BTreeSet<u64>,
}

impl Erasures {
    pub fn of(store: &dyn Store) -> Result<Self> {
        let mut erasures = Self::default();
        if store.head()?.erasures == 0 {
            return Ok(erasures);
        }
        for entity in store.find(Key::ERASED)? {
            let events = store.events(Span::Entity(entity.id()))?;
            let is_task = entity.id() != Id::SCRATCHPAD;
            if is_task {
                erasures.redaction.tasks.insert(entity.id());
            } else {
                erasures.redaction.scratchpad_versions = TextVersions::new(&events).fates;
            }
            for event in &events {
                if event.erases() {
                    erasures.own.insert(event.position);
                }
                let versions = &erasures.redaction.scratchpad_versions;
                if is_task || versions.contains_key(&event.stamp.id) {
                    erasures.affected.insert(event.position);
                }
            }
        }
        Ok(erasures)
    }

    /// Whether a commit may have left erased text in its store. This needs no history, so writes stay quick.
    pub fn concern(commit: &Commit) -> bool {
        commit.entities.iter().any(|(before, after)| {
            after.record().has(Property::Erased)
                && (commit.entries.len() > 1 || !only_writes_on(before.as_ref(), after))
        })
    }

    /// Whether a commit brings an erasure, which copies of the log have yet to follow.
    pub fn arrive_in(commit: &Commit) -> bool {
        let mut events = commit.entries.iter().flat_map(|entry| &entry.events);
        events.any(|event| event.erases())
    }

    /// The positions of the changes that may have held erased text.
    pub(crate) fn affected(&self) -> impl Iterator<Item = u64> {
        self.affected.iter().copied()
    }

    /// The body without its erased text; `None` where it holds none.
    pub fn redact(&self, body: &str) -> Option<String> {
        if self.own.is_empty() {
            return None;
        }
        self.redaction.apply(body)
    }

    /// The store's bodies that hold erased text: each position, with what must stand there instead.
    pub fn pending(&self, store: &dyn Store) -> Result<Vec<(u64, String)>> {
        // All are asked for before any fails, for a store that loads on demand.
        let asked: Vec<Result<String>> = self.affected.iter().map(|&at| store.body(at)).collect();
        let mut pending = Vec::new();
        for (&position, body) in self.affected.iter().zip(asked) {
            pending.extend(self.redact(&body?).map(|body| (position, body)));
        }
        Ok(pending)
    }

    /// The erasures as changes, for a copy that must know of them too.
    pub fn bodies(&self, store: &dyn Store) -> Result<Vec<String>> {
        self.own.iter().map(|&at| store.body(at)).collect()
    }
}

/// Whether one change only carried the scratchpad on from its present text.
fn only_writes_on(before: Option<&Entity>, after: &Entity) -> bool {
    let after = after.record();
    before.map(Entity::record).is_some_and(|before| {
        after.kind == EntityKind::Scratchpad
            && before.tips(&Property::Erased.into()) == after.tips(&Property::Erased.into())
            && !before.has_gaps
            && after.blend.is_none()
    })
}
