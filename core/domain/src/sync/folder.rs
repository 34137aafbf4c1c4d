//! Syncing through a folder in which no file is ever rewritten. Hosts list, read and write; this decides.

use std::collections::{BTreeSet, HashSet};

use serde::{Deserialize, Serialize};

use super::Cursor;
use crate::error::Result;
use crate::id::Id;
use crate::log::Change;
use crate::store::Store;

/// Beyond this many files, a device writes one that holds them all and deletes the rest.
const MOST_FILES: usize = 200;

/// A file's name, and a number that changes when its content does.
type File = (String, u64);

/// What a device remembers of the folder between rounds.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Folder {
    merged: BTreeSet<File>,
    /// Those files hold our log up to here.
    held: Cursor,
}

#[derive(Debug)]
pub struct Round {
    /// The files to merge, and then to report to [`Self::merged`].
    pub unread: Vec<File>,
    folder: Folder,
    arrived: HashSet<Id>,
}

impl Folder {
    /// Whether a file with this name is merged. One still being written has another.
    pub fn reads(name: &str) -> bool {
        !name.starts_with('.') && name.to_lowercase().ends_with(".sqlite")
    }

    /// How many of our changes the folder holds.
    pub fn position(&self) -> u64 {
        self.held.position
    }

    /// The listing has each file's name, size and time of modification. A round starts over where our
    /// log was restored, or where a file that held part of it is gone.
    pub fn begin(self, store: &dyn Store, listing: Vec<(String, u64, u64)>) -> Result<Round> {
        let mut files = BTreeSet::new();
        for (name, size, modified) in listing {
            if !Self::reads(&name) {
                continue;
            }
            // A person may save an export over another of the same size. Our own files never change.
            let stamp = if is_generated(&name) {
                size
            } else {
                size.wrapping_add(modified)
            };
            files.insert((name, stamp));
        }
        let folder = if self.held.fits(store)? && self.merged.is_subset(&files) {
            self
        } else {
            Self::default()
        };
        Ok(Round {
            unread: files.difference(&folder.merged).cloned().collect(),
            folder,
            arrived: HashSet::new(),
        })
    }
}

impl Round {
    pub fn file_name(seed: [u8; 16]) -> String {
        format!("handler-{}.sqlite", Id::draw(seed, 0))
    }

    pub fn ids_of(bodies: &[String]) -> Vec<Id> {
        bodies
            .iter()
            .filter_map(|body| Change::id_of(body))
            .collect()
    }

    pub fn merged(&mut self, file: File, ids: Vec<Id>) {
        self.folder.merged.insert(file);
        self.arrived.extend(ids);
    }

    /// The files that the next one written replaces. Files that people put there are never among them.
    fn replaced(&self) -> Vec<File> {
        let generated: Vec<File> = self
            .folder
            .merged
            .iter()
            .filter(|(name, _)| is_generated(name))
            .cloned()
            .collect();
        if generated.len() > MOST_FILES {
            generated
        } else {
            Vec::new()
        }
    }

    /// The changes to write as a new file, and the end of the log that they complete.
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
            bodies.retain(|body| Change::id_of(body).is_none_or(|id| !self.arrived.contains(&id)));
        }
        Ok((bodies, end))
    }

    /// What to remember once the lacking changes are safely written, and the files that may then go.
    pub fn finish(mut self, written: Option<File>, end: Cursor) -> (Folder, Vec<String>) {
        let replaced = if written.is_some() {
            self.replaced()
        } else {
            Vec::new()
        };
        self.folder.merged.retain(|file| !replaced.contains(file));
        self.folder.merged.extend(written);
        self.folder.held = end;
        let names = replaced.into_iter().map(|(name, _)| name).collect();
        (self.folder, names)
    }
}

fn is_generated(name: &str) -> bool {
    name.strip_prefix("handler-")
        .and_then(|rest| Id::parse(rest.strip_suffix(".sqlite")?))
        .is_some()
}
