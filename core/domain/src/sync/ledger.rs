//! What a device remembers of a folder or a remote: which of its own changes each file holds.
//!
//! It is true after every step, so a round that is cut short keeps what it did. What no file holds is what is
//! written next, whether it is new or its file has gone.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::Cursor;
use super::medium::{Medium, Role, alert_of, subject_of};
use super::positions::Positions;
use super::storage::{Condition, Listed};
use crate::error::{Error, Result};
use crate::id::Id;
use crate::log::id_of;
use crate::store::{Erasures, Store};

const MOST_UNCONFIRMED: usize = 8;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Ledger {
    files: BTreeMap<String, Known>,
    /// Our latest writes that were never read back. A server may keep the half of one that it got.
    unconfirmed: Vec<String>,
    /// The log that the positions are in.
    log: Cursor,
    /// How many erasures the sound files are known to be clear of.
    erasures: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Known {
    size: u64,
    /// That of a file of our own is learnt from the next listing.
    version: Option<u64>,
    /// Whether it has been read since another device called it damaged.
    is_alerted: bool,
    state: State,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum State {
    Sound(Holding),
    /// It was sound, and must be read again.
    Doubted(Holding),
    /// It is left alone until it changes.
    Damaged,
    /// All that it held has been written again, so it can be deleted.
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

/// One listing, and what a round has learnt of its files.
#[derive(Debug)]
pub(super) struct Survey {
    pub medium: Medium,
    /// Sorted by name.
    pub unread: Vec<Listed>,
    pub foreign: Vec<String>,
    alerts: BTreeSet<String>,
    /// The files for which an alert still has a use.
    listed: BTreeSet<String>,
    /// The files that go once all that they hold is in new ones.
    spent: Vec<(Listed, Positions)>,
}

impl Reading {
    pub fn of(store: &dyn Store, bodies: &[String], condition: Condition) -> Result<Self> {
        let erasures = Erasures::of(store)?;
        let ids: Vec<Id> = bodies.iter().filter_map(|body| id_of(body)).collect();
        Ok(Self {
            holding: Holding {
                positions: positions_of(store, &ids)?,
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

fn starting_over() -> Error {
    error!(
        Damaged,
        "The log was mended or replaced during this sync, which will start over.",
        "同期の途中で記録が修復されたか置き換えられたため、同期をやり直します。"
    )
}

impl Ledger {
    /// How many of our changes the files hold.
    pub fn held(&self) -> u64 {
        self.sound_positions().count()
    }

    /// Our log's end, as far as the round has seen it.
    pub(super) fn end(&self) -> Cursor {
        self.log
    }

    /// The files that wait for a device that has good copies of their changes.
    pub fn damaged(&self) -> impl Iterator<Item = &String> {
        self.named(State::Damaged)
    }

    fn named(&self, state: State) -> impl Iterator<Item = &String> {
        let files = self.files.iter();
        files.filter_map(move |(name, known)| (known.state == state).then_some(name))
    }

    fn sound(&self) -> impl Iterator<Item = (&String, &Holding)> {
        self.files
            .iter()
            .filter_map(|(name, known)| match &known.state {
                State::Sound(holding) => Some((name, holding)),
                _ => None,
            })
    }

    fn sound_positions(&self) -> Positions {
        Positions::union(self.sound().map(|(_, holding)| &holding.positions))
    }

    /// The store's end. It fails where that is no longer the log that the positions are in.
    pub(super) fn check(&self, store: &dyn Store) -> Result<Cursor> {
        if !self.log.fits(store)? {
            return Err(starting_over());
        }
        Cursor::end(store)
    }

    pub(super) fn advance(&mut self, end: Cursor) {
        self.log = end;
    }

    /// Whether an erasure has come since the files were read.
    pub(super) fn is_behind(&self, store: &dyn Store) -> Result<bool> {
        Ok(self.erasures != store.head()?.erasures)
    }

    /// As it must be for the log as it is now, which may have been restored, or erased from.
    pub(super) fn fitted_to(&self, store: &dyn Store) -> Result<Self> {
        let mut ledger = self.clone();
        if !self.log.fits(store)? {
            ledger.files.clear();
        }
        if self.is_behind(store)? {
            let erasures = Erasures::of(store)?;
            // Nothing is known of what a damaged one holds.
            ledger
                .files
                .retain(|_, known| known.state != State::Damaged);
            for known in ledger.files.values_mut() {
                if let State::Sound(holding) = &known.state
                    && erasures.affected().any(|at| holding.positions.contains(at))
                {
                    known.doubt();
                }
            }
        }
        ledger.erasures = store.head()?.erasures;
        ledger.log = Cursor::end(store)?;
        Ok(ledger)
    }

    /// Forgets the files that have gone, and finds those that are new or changed.
    pub(super) fn survey(&mut self, medium: Medium, listing: Vec<Listed>) -> Survey {
        let mut files = BTreeMap::new();
        let mut alerts = BTreeSet::new();
        let mut foreign = Vec::new();
        for file in listing {
            match medium.role(&file.name, file.size) {
                Role::Changes => {
                    files.insert(file.name.clone(), file);
                }
                Role::Alert => {
                    alerts.insert(file.name);
                }
                Role::Foreign => foreign.push(file.name),
                Role::Ignored => {}
            }
        }
        self.files.retain(|name, _| files.contains_key(name));
        let listed = files.keys().cloned().collect();
        let mut unread = Vec::new();
        for (name, file) in files {
            let is_alerted = alerts.contains(&alert_of(&name));
            let known = self.files.get_mut(&name);
            if !known.is_some_and(|known| known.still_stands(&file, is_alerted)) {
                unread.push(file);
            }
        }
        Survey {
            medium,
            unread,
            foreign,
            alerts,
            listed,
            spent: Vec::new(),
        }
    }

    /// A file that is damaged or holds erased text doesn't count as holding anything.
    pub(super) fn note_read(&mut self, survey: &mut Survey, file: Listed, reading: Reading) {
        let earlier = self.files.get(&file.name).map(|known| &known.state);
        let once_held = match earlier {
            Some(State::Doubted(holding)) => Some(&holding.positions),
            _ => None,
        };
        // A damaged object of a remote may be evidence, and is the person's to delete.
        let is_all_here = survey.medium == Medium::Folder
            && survey.medium.is_generated(&file.name)
            && (reading.condition == Condition::Mended || once_held.is_some());
        let is_our_failure = self.unconfirmed.contains(&file.name);

        let is_sound = reading.condition == Condition::Sound;
        if reading.holds_erased || (!is_sound && (is_all_here || is_our_failure)) {
            let positions = once_held.into_iter().chain([&reading.holding.positions]);
            survey.spent.push((file, Positions::union(positions)));
            return;
        }
        // It was only half copied, so no other device need look at it.
        if is_sound && earlier == Some(&State::Damaged) {
            survey.listed.remove(&file.name);
        }
        let state = if is_sound {
            State::Sound(reading.holding)
        } else {
            State::Damaged
        };
        self.note_file(survey, file, state);
    }

    fn note_file(&mut self, survey: &Survey, file: Listed, state: State) {
        self.unconfirmed.retain(|name| *name != file.name);
        let known = Known {
            size: file.size,
            version: Some(file.version),
            is_alerted: survey.alerts.contains(&alert_of(&file.name)),
            state,
        };
        self.files.insert(file.name, known);
    }

    /// The files that are to be packed into new ones. Those that people put there are never among them.
    pub(super) fn crowd(&self, medium: Medium) -> Vec<String> {
        let is_small = |(name, holding): &(&String, &Holding)| {
            medium.is_generated(name) && holding.bytes < medium.file_bytes() / 2
        };
        let small = self.sound().filter(is_small);
        let names: Vec<String> = small.map(|(name, _)| name.clone()).collect();
        if names.len() > medium.most_small_files() {
            names
        } else {
            Vec::new()
        }
    }

    /// What no file holds, and all that is in the files that are to go.
    ///
    /// So a file is only ever deleted for a newer one, and two devices can't each count on the other's.
    pub(super) fn due(&self, survey: &Survey, crowd: &[String]) -> Positions {
        let lacking = self.sound_positions().gaps(self.log.position);
        let crowded = self.sound().filter(|(name, _)| crowd.contains(name));
        let sets = (crowded.map(|(_, holding)| &holding.positions))
            .chain(survey.spent.iter().map(|(_, positions)| positions))
            .chain([&lacking]);
        Positions::union(sets)
    }

    pub(super) fn note_writing(&mut self, name: &str) {
        self.unconfirmed.insert(0, name.to_owned());
        self.unconfirmed.truncate(MOST_UNCONFIRMED);
    }

    /// Once it has been read back.
    pub(super) fn note_written(&mut self, name: String, size: u64, holding: Holding) {
        self.unconfirmed.retain(|own| *own != name);
        let known = Known {
            size,
            version: None,
            is_alerted: false,
            state: State::Sound(holding),
        };
        self.files.insert(name, known);
    }

    /// Once all that was due has been written and read back. Gives the files that can now be deleted.
    pub(super) fn note_replaced(&mut self, survey: &mut Survey, crowd: &[String]) -> Vec<String> {
        for (file, _) in std::mem::take(&mut survey.spent) {
            self.note_file(survey, file, State::Replaced);
        }
        for name in crowd {
            if let Some(known) = self.files.get_mut(name) {
                known.state = State::Replaced;
            }
        }
        self.named(State::Replaced).cloned().collect()
    }

    pub(super) fn note_deleted(&mut self, survey: &mut Survey, name: &str) {
        self.files.remove(name);
        survey.listed.remove(name);
    }

    /// The names of the empty files to write, which ask other devices for good copies.
    pub(super) fn alerts_due(&self, survey: &Survey) -> Vec<String> {
        let ours = self
            .damaged()
            .filter(|name| survey.medium.is_generated(name));
        let alerts = ours.map(|name| alert_of(name));
        alerts.filter(|own| !survey.alerts.contains(own)).collect()
    }
}

impl Survey {
    /// Those about files that are gone or sound again.
    pub fn needless_alerts(&self) -> Vec<String> {
        let is_needed =
            |alert: &str| subject_of(alert).is_some_and(|own| self.listed.contains(own));
        let needless = self.alerts.iter().filter(|alert| !is_needed(alert));
        needless.cloned().collect()
    }
}

impl Known {
    fn doubt(&mut self) {
        if let State::Sound(holding) = &mut self.state {
            self.state = State::Doubted(std::mem::take(holding));
        }
    }

    /// Whether what is known of it can be trusted without reading it.
    fn still_stands(&mut self, file: &Listed, is_alerted: bool) -> bool {
        let version = *self.version.get_or_insert(file.version);
        let has_changed = (self.size, version) != (file.size, file.version);
        self.is_alerted &= is_alerted;
        if has_changed || (is_alerted && !self.is_alerted) {
            self.doubt();
        }
        // Someone has saved over it, so it is no longer ours to delete.
        if has_changed && self.state == State::Replaced {
            self.state = State::Damaged;
        }
        !has_changed && !matches!(self.state, State::Doubted(_))
    }
}
