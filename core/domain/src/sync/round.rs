//! One exchange with a sync folder. Hosts list, read, write and delete; this decides.

use std::collections::{BTreeSet, HashSet};

use super::Cursor;
use super::folder::{Condition, File, Folder};
use crate::error::Result;
use crate::id::Id;
use crate::log::id_of;
use crate::store::{Erasures, Store};

/// Beyond this many files, a device writes one that holds them all and deletes the rest.
const MOST_FILES: usize = 200;
/// An empty file with this ending has the devices that once read its namesake look at it again.
const ALERT: &str = ".damaged";

#[derive(Debug)]
pub struct Round {
    /// The files to merge, and then to report to [`Self::merged`].
    pub unread: Vec<File>,
    folder: Folder,
    /// What was remembered before, unless that was of another log.
    earlier: Folder,
    /// Our log's end when the round began.
    began: Cursor,
    arrived: HashSet<Id>,
    /// Each file, with its size and time as one number.
    appearances: BTreeSet<File>,
    alerts: Vec<String>,
    /// The files that go once what they hold is in sound ones.
    spent: Vec<String>,
}

impl Folder {
    /// The listing has each file's name, size and time of modification. A round starts over where our
    /// log was restored, where a file that held part of it is gone or in doubt, and after an erasure.
    pub fn begin(self, store: &dyn Store, listing: Vec<(String, u64, u64)>) -> Result<Round> {
        let names = listing.iter().map(|(name, _, _)| name);
        let alerts: Vec<String> = names.filter(|name| is_alert(name)).cloned().collect();
        let mut files = BTreeSet::new();
        let mut appearances = BTreeSet::new();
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
            appearances.insert((name.clone(), appearance));
            files.insert((name, stamp));
        }

        let earlier = if self.held.fits(store)? {
            self
        } else {
            Self::default()
        };
        let mut folder = earlier.clone();
        if !folder.merged.is_subset(&files) || folder.is_behind(store)? {
            folder = Self::default();
            folder.erasures = store.head()?.erasures;
        }
        folder.damaged.retain(|file| appearances.contains(file));
        let mut unread: Vec<File> = files.difference(&folder.merged).cloned().collect();
        unread.retain(|(name, _)| named(&folder.damaged, name).is_none());
        Ok(Round {
            unread,
            folder,
            earlier,
            began: Cursor::end(store)?,
            arrived: HashSet::new(),
            appearances,
            alerts,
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
        let name = &file.0;
        let holds_erased = bodies.iter().any(|body| erasures.redact(body).is_some());
        let is_all_here =
            condition != Condition::Damaged || named(&self.earlier.merged, name).is_some();
        if condition == Condition::Sound && !holds_erased {
            // It was only half copied, so no other device need look at it.
            if named(&self.earlier.damaged, name).is_some() && self.alerts.contains(&alert_of(name))
            {
                self.spent.push(alert_of(name));
            }
            self.merged(file, Self::ids_of(bodies));
        } else if holds_erased || (is_all_here && Folder::is_generated(name)) {
            self.spent.push(file.0);
        } else {
            self.folder
                .damaged
                .extend(named(&self.appearances, name).cloned());
        }
    }

    /// The names of the empty files to write, which ask other devices for good copies.
    #[doc(hidden)]
    pub fn alerts_due(&self) -> Vec<String> {
        let mut due: Vec<String> = self.folder.damaged().map(alert_of).collect();
        due.retain(|alert| is_alert(alert) && !self.alerts.contains(alert));
        due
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
    /// It fails where one of ours is damaged or has just been set aside, so that no file goes that may hold a good copy.
    pub fn lacking(&self, store: &dyn Store) -> Result<(Vec<String>, Cursor)> {
        if !self.began.fits(store)? {
            refuse!(
                Damaged,
                "The log was mended or replaced during this sync, which will start over.",
                "同期の途中で記録が修復されたか置き換えられたため、同期をやり直します。"
            );
        }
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
        for alert in self.alerts {
            let name = alert.trim_end_matches(ALERT);
            if named(&self.appearances, name).is_none() || names.iter().any(|gone| gone == name) {
                names.push(alert);
            }
        }
        (self.folder, names)
    }
}

fn named<'a>(files: &'a BTreeSet<File>, name: &str) -> Option<&'a File> {
    let first = files.range((name.to_owned(), 0)..).next();
    first.filter(|(found, _)| found == name)
}

fn alert_of(name: &str) -> String {
    format!("{name}{ALERT}")
}

fn is_alert(name: &str) -> bool {
    name.strip_suffix(ALERT).is_some_and(Folder::is_generated)
}
