//! What a write can come to, and how each is put into the file.

use handler_domain::care::Erasures;
use handler_domain::{Commit, ImportBody, Instalments, Result};
use rusqlite::Connection;

use crate::log::note_erasure;
use crate::rebuild::redact;
use crate::snapshot::OpenTasks;
use crate::{Snapshot, cache};

pub trait Storable {
    /// A large write is several times quicker when its pages stay in memory: so many kilobytes of them.
    fn page_cache(&self) -> Option<i64>;

    /// `connection` is in a transaction.
    fn store(self, connection: &Connection) -> Result<Commit>;
}

impl Storable for Commit {
    fn page_cache(&self) -> Option<i64> {
        (self.entities.len() + self.entries.len() > 1_000).then_some(200_000)
    }

    fn store(self, connection: &Connection) -> Result<Commit> {
        cache::store(connection, &self)?;
        if Erasures::arrive_in(&self) {
            note_erasure(connection)?;
        }
        if Erasures::concern(&self) {
            redact(connection, self.head.clone())?;
        }
        Ok(self)
    }
}

impl Storable for ImportBody {
    fn page_cache(&self) -> Option<i64> {
        Some(48_000)
    }

    /// The commit has its change's body and the new head, but only its last events and entities.
    fn store(self, connection: &Connection) -> Result<Commit> {
        let Some(body) = self.into_text() else {
            return Ok(Commit::default());
        };
        let head = cache::current_head(connection)?.unwrap_or_default();
        let mut last = Commit {
            head,
            ..Commit::default()
        };
        let mut instalments = Instalments::of(&body)?;
        let mut stored_events = 0;
        let mut concerns_erasures = false;
        let open = OpenTasks::default();
        while let Some(commit) =
            instalments.next(&Snapshot::new(connection, last.head.clone(), &open))?
        {
            if let (0, [entry]) = (stored_events, commit.entries.as_slice()) {
                cache::store_change(connection, entry, &body)?;
            }
            cache::store_effects(connection, &commit, stored_events)?;
            stored_events += commit
                .entries
                .iter()
                .map(|entry| entry.events.len() as i64)
                .sum::<i64>();
            concerns_erasures |= Erasures::concern(&commit);
            last = commit;
        }
        if concerns_erasures {
            redact(connection, last.head.clone())?;
        }
        if let Some(entry) = last.entries.first_mut() {
            entry.body = body;
        }
        Ok(last)
    }
}
