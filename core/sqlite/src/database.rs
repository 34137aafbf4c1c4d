use handler_domain::{Commit, Head, Result, merge};
use rusqlite::{Connection, TransactionBehavior};

use crate::failure::Explain;
use crate::log::check_format;
use crate::snapshot::OpenTasks;
use crate::{Log, Snapshot, cache, sql};

/// Rebuilding in steps of this many changes bounds its memory.
const REBUILD_STEP: i64 = 20_000;

/// A log with its caches. Several processes can share the file: every transaction starts from what is in it.
pub struct Database {
    log: Log,
    open: OpenTasks,
}

impl Database {
    pub fn new(log: Log) -> Self {
        Self {
            log,
            open: OpenTasks::default(),
        }
    }

    /// Takes over what an earlier connection to the file had read, as far as it still holds.
    #[must_use]
    pub fn remembering(self, earlier: Option<Self>) -> Self {
        Self {
            open: earlier.map_or(self.open, |earlier| earlier.open),
            ..self
        }
    }

    pub fn log(&mut self) -> &mut Log {
        &mut self.log
    }

    /// Whether the next transaction will rewrite the file from its log, as after an upgrade.
    pub fn needs_rebuild(&self) -> Result<bool> {
        let has_changes = sql::value(&self.log.0, "SELECT EXISTS (SELECT 1 FROM changes)", [])?;
        Ok(has_changes && cache::current_head(&self.log.0)?.is_none())
    }

    pub fn read<T>(&mut self, read: impl FnOnce(&Snapshot) -> Result<T>) -> Result<T> {
        let transaction = self.log.0.transaction().explained()?;
        check_format(&transaction)?;
        if let Some(head) = cache::current_head(&transaction)? {
            return read(&Snapshot::new(&transaction, head, &self.open)?);
        }
        drop(transaction);
        let (_, value) = self.write(|snapshot| Ok((Commit::default(), read(snapshot)?)))?;
        Ok(value)
    }

    /// Works out a commit and stores it, in one transaction. It is on disk when this returns.
    pub fn write<T>(
        &mut self,
        decide: impl FnOnce(&Snapshot) -> Result<(Commit, T)>,
    ) -> Result<(Commit, T)> {
        let transaction = self
            .log
            .0
            .transaction_with_behavior(TransactionBehavior::Immediate)
            .explained()?;
        check_format(&transaction)?;
        let head = match cache::current_head(&transaction)? {
            Some(head) => head,
            None => rebuild(&transaction)?,
        };
        let (commit, value) = decide(&Snapshot::new(&transaction, head, &self.open)?)?;
        // A large write is several times quicker when its pages stay in memory until the commit.
        let is_large = commit.entities.len() + commit.entries.len() > 1_000;
        if is_large {
            set_page_cache(&transaction, 200_000)?;
        }
        let stored =
            cache::store(&transaction, &commit).and_then(|()| transaction.commit().explained());
        if is_large {
            set_page_cache(&self.log.0, 2_000).ok();
        }
        stored.map(|()| (commit, value))
    }

    pub fn merge(&mut self, bodies: Vec<String>) -> Result<Commit> {
        self.write(|snapshot| Ok((merge(snapshot, bodies)?, ())))
            .map(|(commit, ())| commit)
    }
}

fn set_page_cache(connection: &Connection, kilobytes: i64) -> Result<()> {
    connection
        .pragma_update(None, "cache_size", -kilobytes)
        .explained()
}

/// Takes the log in again, as a merge into an empty store would.
fn rebuild(connection: &Connection) -> Result<Head> {
    cache::reset(connection)?;
    let set_aside = "CREATE TEMP TABLE old_changes AS SELECT body FROM changes ORDER BY position; DELETE FROM changes";
    connection.execute_batch(set_aside).explained()?;
    let mut head = Head::default();
    for step in 0.. {
        let next = "SELECT body FROM old_changes WHERE rowid > ?1 * ?2 LIMIT ?2";
        let bodies: Vec<String> = sql::column(connection, next, [step, REBUILD_STEP])?;
        if bodies.is_empty() {
            break;
        }
        let commit = merge(
            &Snapshot::new(connection, head, &OpenTasks::default())?,
            bodies,
        )?;
        cache::store(connection, &commit)?;
        head = commit.head;
    }
    connection
        .execute_batch("DROP TABLE old_changes")
        .explained()?;
    Ok(head)
}
