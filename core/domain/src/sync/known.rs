//! What a device knows of one file.

use serde::{Deserialize, Serialize};

use super::positions::Positions;
use super::storage::{Condition, Listed};
use crate::error::{Error, Result};
use crate::id::Id;
use crate::log::ids_of;
use crate::store::{Erasures, Store};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Known {
    pub size: u64,
    /// That of a file of our own is learnt from the next listing.
    pub version: Option<u64>,
    /// Whether it has been read since another device called it damaged.
    pub is_alerted: bool,
    pub state: State,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum State {
    Sound(Holding),
    /// It was sound, and must be read again.
    Doubted(Holding),
    /// It is left alone until it changes.
    Damaged,
    /// It holds nothing that newer files don't, so it can be deleted.
    Replaced,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Holding {
    pub positions: Positions,
    /// The size of its changes.
    pub bytes: usize,
}

/// A file whose readable changes are in our log.
pub(super) struct Reading {
    pub holding: Holding,
    pub condition: Condition,
    pub holds_erased: bool,
}

impl Known {
    pub fn doubt(&mut self) {
        if let State::Sound(holding) = &mut self.state {
            self.state = State::Doubted(std::mem::take(holding));
        }
    }

    pub fn has_changed(&self, file: &Listed) -> bool {
        self.size != file.size || self.version.is_some_and(|own| own != file.version)
    }

    pub fn note_listed(&mut self, file: &Listed, is_alerted: bool) {
        if self.has_changed(file) || (is_alerted && !self.is_alerted) {
            self.doubt();
        }
        self.version.get_or_insert(file.version);
        self.is_alerted &= is_alerted;
    }

    pub fn needs_reading(&self, file: &Listed) -> bool {
        self.has_changed(file) || matches!(self.state, State::Doubted(_))
    }
}

impl Reading {
    pub fn of(store: &dyn Store, bodies: &[String], condition: Condition) -> Result<Self> {
        let erasures = Erasures::of(store)?;
        Ok(Self {
            holding: Holding {
                positions: positions_of(store, &ids_of(bodies))?,
                bytes: bodies.iter().map(String::len).sum(),
            },
            condition,
            holds_erased: bodies.iter().any(|body| erasures.redact(body).is_some()),
        })
    }
}

/// It fails where one is missing, so that no file goes that may hold the only good copy.
pub(super) fn positions_of(store: &dyn Store, ids: &[Id]) -> Result<Positions> {
    let mut positions = Vec::with_capacity(ids.len());
    for &id in ids {
        positions.push(store.positions(id..=id)?.pop().ok_or_else(starting_over)?);
    }
    Ok(Positions::of(positions))
}

pub(super) fn starting_over() -> Error {
    error!(
        Damaged,
        "The log was mended or replaced during this sync, which will start over.",
        "同期の途中で記録が修復されたか置き換えられたため、同期をやり直します。"
    )
}
