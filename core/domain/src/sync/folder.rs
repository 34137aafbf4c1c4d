//! Syncing through a folder in which no file is ever rewritten. Hosts list, read and write; this decides.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use serde::{Deserialize, Serialize};

use super::Cursor;
use crate::error::{Error, ErrorKind, Result};
use crate::id::Id;
use crate::log::id_of;
use crate::store::{Erasures, Store};

/// Beyond this many files, a device writes one that holds them all and deletes the rest.
const MOST_FILES: usize = 200;

/// An empty file with this ending has the devices that once read its namesake look at it again.
const ALERT: &str = ".damaged";

/// A file's name, and a number that changes when its content does.
type File = (String, u64);

/// What a device remembers of the folder between rounds.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Folder {
    merged: BTreeSet<File>,
    /// Those files hold our log up to here.
    held: Cursor,
    /// The files that could not be read whole, each with its size and time, to be left alone until those change.
    #[serde(default)]
    damaged: BTreeSet<File>,
    /// How many erasures the merged files are known to be clear of.
    #[serde(default)]
    erasures: u64,
}

#[derive(Debug)]
pub struct Round {
    /// The files to merge, and then to report to [`Self::merged`].
    pub unread: Vec<File>,
    folder: Folder,
    arrived: HashSet<Id>,
    /// Each file's size and time, as one number.
    appearances: BTreeMap<String, u64>,
    alerts: BTreeSet<String>,
    /// The files whose changes our log held before this round.
    once_merged: BTreeSet<String>,
    /// The files that could not be read whole before this round.
    once_damaged: BTreeSet<String>,
    /// The files that go once what they hold is in sound ones.
    spent: Vec<String>,
}

/// How a file that was read turned out.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Condition {
    Sound,
    /// It is damaged, but every change in it could be mended.
    Mended,
    /// Some of it, or all, can't be read.
    Damaged,
}

impl Condition {
    /// Whether a file that can't be opened is damaged. One that a round wrote was Handler's, whatever it says now.
    pub fn follows_from(error: &Error, name: &str) -> bool {
        error.kind() == ErrorKind::Damaged
            || (error.kind() == ErrorKind::Invalid && Folder::is_generated(name))
    }
}

impl Folder {
    /// Whether a file with this name is merged. One still being written has another.
    pub fn reads(name: &str) -> bool {
        !name.starts_with('.') && name.to_lowercase().ends_with(".sqlite")
    }

    /// A browser that is closed as it writes leaves an empty file.
    #[doc(hidden)]
    pub fn is_stillborn(name: &str, size: u64) -> bool {
        size == 0 && name.starts_with("handler-")
    }

    /// Whether a round wrote it, and not a person.
    #[doc(hidden)]
    pub fn is_generated(name: &str) -> bool {
        name.strip_prefix("handler-")
            .and_then(|rest| Id::parse(rest.strip_suffix(".sqlite")?))
            .is_some()
    }

    /// How many of our changes the folder holds.
    pub fn position(&self) -> u64 {
        self.held.position
    }

    /// The files that wait for a device that has good copies of their changes.
    #[doc(hidden)]
    pub fn damaged(&self) -> impl Iterator<Item = &str> {
        self.damaged.iter().map(|(name, _)| name.as_str())
    }

    /// What is said of such a file.
    #[doc(hidden)]
    pub fn damage(name: &str) -> Error {
        error!(
            Damaged,
            "{name} is damaged or not fully copied. What is sound in it is merged, and a device that has the rest sends it again. If this stays, run: handler repair",
            "{name} は壊れているか、コピーの途中です。読める分は取り込みました。残りは、持っている端末が送り直します。解消しないときは handler repair を実行してください。"
        )
    }

    /// Whether an erasure has come since the files were read, so that another round has work to do.
    #[doc(hidden)]
    pub fn is_behind(&self, store: &dyn Store) -> Result<bool> {
        Ok(self.erasures != store.head()?.erasures)
    }

    /// The listing has each file's name, size and time of modification. A round starts over where our
    /// log was restored, where a file that held part of it is gone or in doubt, and after an erasure.
    pub fn begin(self, store: &dyn Store, listing: Vec<(String, u64, u64)>) -> Result<Round> {
        let names = listing.iter().map(|(name, _, _)| name);
        let alerts: BTreeSet<String> = names.filter(|name| is_alert(name)).cloned().collect();
        let mut files = BTreeSet::new();
        let mut appearances = BTreeMap::new();
        for (name, size, modified) in listing {
            if !Self::reads(&name) || Self::is_stillborn(&name, size) {
                continue;
            }
            let appearance = size.wrapping_add(modified);
            // A person may save an export over another of the same size. Our own files never change.
            let stamp = if Self::is_generated(&name) {
                size.wrapping_add(alerts.contains(&alert_of(&name)).into())
            } else {
                appearance
            };
            appearances.insert(name.clone(), appearance);
            files.insert((name, stamp));
        }

        let is_same_log = self.held.fits(store)?;
        let merged_names = self.merged.iter().map(|(name, _)| name.clone());
        let once_merged = merged_names.filter(|_| is_same_log).collect();
        let once_damaged = self.damaged().map(str::to_owned).collect();
        let mut folder = self;
        if !is_same_log || !folder.merged.is_subset(&files) || folder.is_behind(store)? {
            let erasures = store.head()?.erasures;
            folder = Self {
                erasures,
                ..Self::default()
            };
        }
        folder
            .damaged
            .retain(|(name, known)| appearances.get(name) == Some(known));
        let mut unread: Vec<File> = files.difference(&folder.merged).cloned().collect();
        unread.retain(|(name, _)| folder.damaged().all(|damaged| damaged != name));
        Ok(Round {
            unread,
            folder,
            arrived: HashSet::new(),
            appearances,
            alerts,
            once_merged,
            once_damaged,
            spent: Vec::new(),
        })
    }
}

impl Round {
    pub fn file_name(seed: [u8; 16]) -> String {
        format!("handler-{}.sqlite", Id::draw(seed, 0))
    }

    pub fn ids_of(bodies: &[String]) -> Vec<Id> {
        bodies.iter().filter_map(|body| id_of(body)).collect()
    }

    pub fn merged(&mut self, file: File, ids: Vec<Id>) {
        self.folder.merged.insert(file);
        self.arrived.extend(ids);
    }

    /// Takes note of a file whose readable `bodies` are now in the store.
    ///
    /// One that is damaged or holds erased text doesn't count as holding anything, so its changes are written again.
    #[doc(hidden)]
    pub fn read(
        &mut self,
        erasures: &Erasures,
        file: File,
        bodies: &[String],
        condition: Condition,
    ) {
        let holds_erased = bodies.iter().any(|body| erasures.redact(body).is_some());
        let name = &file.0;
        let is_all_here = condition != Condition::Damaged
            || (Folder::is_generated(name) && self.once_merged.contains(name));
        if condition == Condition::Sound && !holds_erased {
            // It was only half copied, so no other device need look at it.
            let alert = alert_of(name);
            if self.once_damaged.contains(name) && self.alerts.remove(&alert) {
                self.spent.push(alert);
            }
            self.merged(file, Self::ids_of(bodies));
        } else if holds_erased || (is_all_here && Folder::is_generated(name)) {
            self.spent.push(file.0);
        } else if let Some(&appearance) = self.appearances.get(name) {
            self.folder.damaged.insert((file.0, appearance));
        }
    }

    /// The names of the empty files to write, which ask other devices for good copies.
    #[doc(hidden)]
    pub fn alerts_due(&self) -> Vec<String> {
        let generated = self
            .folder
            .damaged()
            .filter(|name| Folder::is_generated(name));
        let alerts = generated.map(alert_of);
        alerts
            .filter(|alert| !self.alerts.contains(alert))
            .collect()
    }

    /// The files that the next one written replaces. Files that people put there are never among them.
    fn replaced(&self) -> Vec<File> {
        let generated: Vec<File> = self
            .folder
            .merged
            .iter()
            .filter(|(name, _)| Folder::is_generated(name))
            .cloned()
            .collect();
        if generated.len() > MOST_FILES {
            generated
        } else {
            Vec::new()
        }
    }

    /// The changes to write as a new file, and the end of the log that they complete.
    ///
    /// It fails where one of ours is damaged, so that no file goes that may hold a good copy.
    pub fn lacking(&self, store: &dyn Store) -> Result<(Vec<String>, Cursor)> {
        let end = Cursor::end(store)?;
        let takes_all = !self.replaced().is_empty();
        let from = if takes_all {
            0
        } else {
            self.folder.held.position
        };
        // All are asked for before any fails, for a store that loads on demand.
        let asked: Vec<Result<String>> = (from + 1..=end.position)
            .map(|position| store.body(position))
            .collect();
        let mut bodies = asked.into_iter().collect::<Result<Vec<_>>>()?;
        if !takes_all {
            bodies.retain(|body| id_of(body).is_none_or(|id| !self.arrived.contains(&id)));
        }
        Ok((bodies, end))
    }

    /// What to remember once the lacking changes are written and read back, and the files that may then go.
    pub fn finish(mut self, written: Option<File>, end: Cursor) -> (Folder, Vec<String>) {
        let replaced = if written.is_some() {
            self.replaced()
        } else {
            Vec::new()
        };
        self.folder.merged.retain(|file| !replaced.contains(file));
        self.folder.merged.extend(written);
        self.folder.held = end;
        let mut names = self.spent;
        names.extend(replaced.into_iter().map(|(name, _)| name));
        for name in self.appearances.keys().filter(|name| !names.contains(name)) {
            self.alerts.remove(&alert_of(name));
        }
        names.extend(self.alerts);
        (self.folder, names)
    }
}

fn alert_of(name: &str) -> String {
    format!("{name}{ALERT}")
}

fn is_alert(name: &str) -> bool {
    name.strip_suffix(ALERT).is_some_and(Folder::is_generated)
}
