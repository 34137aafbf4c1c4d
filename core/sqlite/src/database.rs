use handler_domain::{Commit, ErrorKind, Result, merge};
use rusqlite::{Connection, TransactionBehavior};

use crate::failure::Explain;
use crate::log::check_format;
use crate::rebuild::rebuild;
use crate::snapshot::OpenTasks;
use crate::{Log, Snapshot, Storable, cache, sql};

/// A log with its caches. Several processes can share the file: every transaction starts from what is in it.
pub struct Database {
    log: Log,
    open: OpenTasks,
    /// Whether the last transaction met damage in the file.
    met_damage: bool,
}

/// What a database had read, without its connection.
#[doc(hidden)]
#[derive(Default)]
pub struct Closed(OpenTasks);

impl Closed {
    /// What was read counts only as far as it still holds in this file.
    pub fn reopen(self, log: Log) -> Database {
        Database {
            open: self.0,
            ..Database::new(log)
        }
    }
}

impl Database {
    pub fn new(log: Log) -> Self {
        Self {
            log,
            open: OpenTasks::default(),
            met_damage: false,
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

    #[doc(hidden)]
    pub fn close(self) -> Closed {
        Closed(self.open)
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
            let snapshot = Snapshot::new(&transaction, head, &self.open);
            return watched(&snapshot, read, &mut self.met_damage);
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
        self.write_any(decide)
    }

    /// As [`Self::write`], for whatever can be stored.
    #[doc(hidden)]
    pub fn write_any<S: Storable, T>(
        &mut self,
        decide: impl FnOnce(&Snapshot) -> Result<(S, T)>,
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
        let snapshot = Snapshot::new(&transaction, head, &self.open);
        let (decided, value) = watched(&snapshot, decide, &mut self.met_damage)?;
        drop(snapshot);
        let page_cache = decided.page_cache();
        if let Some(kilobytes) = page_cache {
            set_page_cache(&transaction, kilobytes)?;
        }
        let stored = decided.store(&transaction);
        let stored = stored.and_then(|commit| transaction.commit().explained().map(|()| commit));
        self.met_damage = stored
            .as_ref()
            .is_err_and(|error| error.kind() == ErrorKind::Damaged);
        if page_cache.is_some() {
            set_page_cache(&self.log.0, 2_000).ok();
        }
        stored.map(|commit| (commit, value))
    }

    pub fn merge(&mut self, bodies: Vec<String>) -> Result<Commit> {
        self.write(|snapshot| Ok((merge(snapshot, bodies)?, ())))
            .map(|(commit, ())| commit)
    }

    /// Runs a transaction, and where that meets damage, rebuilds the file from its log and runs it again.
    #[doc(hidden)]
    pub fn mending<T>(&mut self, mut run: impl FnMut(&mut Self) -> Result<T>) -> Result<T> {
        self.met_damage = false;
        let result = run(self);
        if !self.met_damage {
            return result;
        }
        self.open = OpenTasks::default();
        let transaction = self
            .log
            .0
            .transaction_with_behavior(TransactionBehavior::Immediate)
            .explained()?;
        rebuild(&transaction)?;
        transaction.commit().explained()?;
        run(self)
    }
}

/// What was worked out from a damaged cache is not believed, even where the failure was passed over.
fn watched<T>(
    snapshot: &Snapshot,
    read: impl FnOnce(&Snapshot) -> Result<T>,
    met_damage: &mut bool,
) -> Result<T> {
    let result = read(snapshot);
    let damage = snapshot.take_damage();
    *met_damage = damage.is_some();
    damage.map_or(result, Err)
}

fn set_page_cache(connection: &Connection, kilobytes: i64) -> Result<()> {
    connection
        .pragma_update(None, "cache_size", -kilobytes)
        .explained()
}
