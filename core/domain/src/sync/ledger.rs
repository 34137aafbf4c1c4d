//! What a device remembers of a folder or a remote: which of its own changes each file holds.
//!
//! It is true after every step, so a round that is cut short keeps what it did. What no file holds is what is
//! written next, whether it is new or its file has gone.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::Cursor;
use super::known::{Holding, Known, Reading, State, starting_over};
use super::medium::{Medium, Role, alert_of, subject_of};
use super::positions::Positions;
use super::storage::{Condition, Listed};
use crate::error::Result;
use crate::store::{Erasures, Store};

const MOST_UNCONFIRMED: usize = 8;
/// A file on which the storage has failed so often is itself at fault, and not the moment.
const FAILURES_TO_GIVE_UP: u8 = 3;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Ledger {
    files: BTreeMap<String, Known>,
    /// Our latest writes that were never read back. A server may keep the half of one that it got.
    unconfirmed: Vec<String>,
    /// How often in a row the storage has failed to give out or delete a file that it lists.
    failures: BTreeMap<String, u8>,
    /// The log that the positions are in.
    log: Cursor,
    /// How many erasures the sound files are known to be clear of.
    erasures: u64,
}

/// One listing, and what a round has learnt of its files.
#[derive(Debug)]
pub(super) struct Survey {
    pub medium: Medium,
    /// Sorted by name.
    pub unread: Vec<Listed>,
    pub foreign: Vec<String>,
    alerts: BTreeSet<String>,
    /// The files for which an alert, if there is one, still has a use.
    alertable: BTreeSet<String>,
    /// The files that go once all that they hold is in new ones.
    spent: Vec<(Listed, Positions)>,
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
        // One that someone has saved over is no longer ours to delete.
        self.files.retain(|name, known| {
            let file = files.get(name);
            file.is_some_and(|file| known.state != State::Replaced || !known.has_changed(file))
        });
        self.failures.retain(|name, _| files.contains_key(name));
        let alertable = files.keys().cloned().collect();
        let mut unread = Vec::new();
        for (name, file) in files {
            if let Some(known) = self.files.get_mut(&name) {
                known.note_listed(&file, alerts.contains(&alert_of(&name)));
                if !known.needs_reading(&file) {
                    continue;
                }
            }
            unread.push(file);
        }
        Survey {
            medium,
            unread,
            foreign,
            alerts,
            alertable,
            spent: Vec::new(),
        }
    }

    /// A file that is damaged or holds erased text doesn't count as holding anything.
    pub(super) fn note_read(&mut self, survey: &mut Survey, file: Listed, reading: Reading) {
        let was_out_of_reach = self.failures.remove(&file.name).is_some();
        let earlier = self.files.get(&file.name).map(|known| &known.state);
        let once_held = match earlier {
            Some(State::Doubted(holding)) => Some(&holding.positions),
            _ => None,
        };
        let is_sound = reading.condition == Condition::Sound;
        let is_all_here = reading.condition == Condition::Mended || once_held.is_some();
        let gives_way = !is_sound && is_all_here && survey.medium.replaces_damaged(&file.name);
        if reading.holds_erased || gives_way {
            let positions = once_held.into_iter().chain([&reading.holding.positions]);
            survey.spent.push((file, Positions::union(positions)));
            return;
        }
        // It was only half copied, so no other device need look at it.
        if is_sound && (was_out_of_reach || earlier == Some(&State::Damaged)) {
            survey.alertable.remove(&file.name);
        }
        let state = if is_sound {
            State::Sound(reading.holding)
        } else if self.unconfirmed.contains(&file.name) {
            State::Replaced
        } else {
            State::Damaged
        };
        self.note_file(survey, file, state);
    }

    /// Says whether to give up waiting for the file, and go on without it. It is still tried in each round.
    pub(super) fn note_failure(&mut self, name: &str) -> bool {
        let count = self.failures.entry(name.to_owned()).or_default();
        *count = FAILURES_TO_GIVE_UP.min(*count + 1);
        *count == FAILURES_TO_GIVE_UP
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
        survey.alertable.remove(name);
    }

    /// The names of the empty files to write, which ask other devices for good copies.
    pub(super) fn alerts_due(&self, survey: &Survey) -> Vec<String> {
        let is_out_of_reach =
            |file: &&Listed| self.failures.get(&file.name) == Some(&FAILURES_TO_GIVE_UP);
        let out_of_reach = survey.unread.iter().filter(is_out_of_reach);
        let lacking = self.damaged().chain(out_of_reach.map(|file| &file.name));
        let ours = lacking.filter(|name| survey.medium.is_generated(name));
        let alerts: BTreeSet<String> = ours.map(|name| alert_of(name)).collect();
        alerts.difference(&survey.alerts).cloned().collect()
    }
}

impl Survey {
    /// Those about files that are gone or sound again.
    pub fn needless_alerts(&self) -> Vec<String> {
        let is_needed =
            |alert: &str| subject_of(alert).is_some_and(|own| self.alertable.contains(own));
        let needless = self.alerts.iter().filter(|alert| !is_needed(alert));
        needless.cloned().collect()
    }
}
