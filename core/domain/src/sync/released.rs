//! The first release's way to play a folder's round, step by step. Handler's own hosts call `exchange`.

use std::sync::{Mutex, PoisonError};

use serde::{Deserialize, Serialize};

use super::Cursor;
use super::exchange::bodies_at;
use super::known::{Holding, Reading, positions_of};
use super::ledger::{Ledger, Survey};
use super::medium::{Medium, Role};
use super::storage::{Condition, Listed};
use crate::error::Result;
use crate::id::Id;
use crate::log::ids_of;
use crate::store::Store;

/// A file's name, and a number that changes when its content does.
type File = (String, u64);

/// What a device remembers of the folder between rounds.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Folder(Ledger);

/// One exchange with a sync folder. Hosts list, read, write and delete; this decides.
#[derive(Debug)]
pub struct Round {
    /// The files to merge, and then to report to [`Self::merged`].
    pub unread: Vec<File>,
    /// [`Self::lacking`] is the only step that is given the store, so it does the work of the others.
    work: Mutex<Work>,
}

#[derive(Debug)]
struct Work {
    ledger: Ledger,
    survey: Survey,
    arrived: Vec<(Listed, Vec<Id>)>,
    due: Holding,
}

impl Folder {
    /// Whether a file with this name is merged. One still being written has another.
    pub fn reads(name: &str) -> bool {
        Medium::Folder.role(name, 1) == Role::Changes
    }

    /// How many of our changes the folder holds.
    pub fn position(&self) -> u64 {
        self.0.held()
    }

    /// The listing has each file's name, size and time of modification.
    pub fn begin(self, store: &dyn Store, listing: Vec<(String, u64, u64)>) -> Result<Round> {
        let mut ledger = self.0.fitted_to(store)?;
        let listing = listing.into_iter().map(Listed::from).collect();
        let survey = ledger.survey(Medium::Folder, listing);
        let file = |listed: &Listed| {
            (
                listed.name.clone(),
                listed.size.wrapping_add(listed.version),
            )
        };
        Ok(Round {
            unread: survey.unread.iter().map(file).collect(),
            work: Mutex::new(Work {
                ledger,
                survey,
                arrived: Vec::new(),
                due: Holding::default(),
            }),
        })
    }
}

impl Round {
    pub fn file_name(seed: [u8; 16]) -> String {
        Medium::Folder.new_name(seed, 0)
    }

    pub fn ids_of(bodies: &[String]) -> Vec<Id> {
        ids_of(bodies)
    }

    pub fn merged(&mut self, file: File, ids: Vec<Id>) {
        let work = self.work.get_mut().unwrap_or_else(PoisonError::into_inner);
        let listed = work.survey.unread.iter().find(|own| own.name == file.0);
        work.arrived.extend(listed.map(|own| (own.clone(), ids)));
    }

    /// The changes to write as a new file, and the end of the log that they complete.
    pub fn lacking(&self, store: &dyn Store) -> Result<(Vec<String>, Cursor)> {
        let work = &mut *self.work.lock().unwrap_or_else(PoisonError::into_inner);
        let end = work.ledger.check(store)?;
        work.ledger.advance(end);
        for (file, ids) in &work.arrived {
            let positions = positions_of(store, ids)?;
            let reading = Reading {
                holding: Holding {
                    positions,
                    bytes: 0,
                },
                condition: Condition::Sound,
                holds_erased: false,
            };
            work.ledger
                .note_read(&mut work.survey, file.clone(), reading);
        }
        let crowd = work.ledger.crowd(Medium::Folder);
        work.due.positions = work.ledger.due(&work.survey, &crowd);
        let due: Vec<u64> = work.due.positions.iter().collect();
        Ok((bodies_at(store, &due)?, end))
    }

    /// What to remember once the lacking changes are written and read back, and the files that may then go.
    pub fn finish(self, written: Option<File>, end: Cursor) -> (Folder, Vec<String>) {
        let mut work = (self.work.into_inner()).unwrap_or_else(PoisonError::into_inner);
        work.ledger.advance(end);
        let mut replaced = Vec::new();
        if let Some((name, size)) = written {
            let crowd = work.ledger.crowd(Medium::Folder);
            work.ledger.note_written(name, size, work.due);
            replaced = work.ledger.note_replaced(&mut work.survey, &crowd);
        }
        replaced.extend(work.survey.needless_alerts());
        (Folder(work.ledger), replaced)
    }
}
