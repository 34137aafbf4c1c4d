//! The permanent format: a file's marks, its `changes`, and a few notes.

use std::collections::HashSet;
use std::path::Path;
use std::sync::OnceLock;
use std::time::Duration;

use handler_domain::care::id_of;
use handler_domain::{Id, Result, Store, limits, refuse};
use rusqlite::{Connection, OpenFlags, Transaction, TransactionBehavior, params};

use crate::failure::{Explain, damaged, foreign};
use crate::verify::{self, Damage};
use crate::{carve, quarantine, rows, sql};

/// "HDLR".
const APPLICATION_ID: i32 = 0x4844_4C52;
const FORMAT: i32 = 1;
const MAGIC: &[u8] = b"SQLite format 3\0";
/// A lock is tried this often, for eight seconds in all. After one, the host is told.
const LOCK_PAUSE: Duration = Duration::from_millis(5);
const MOST_LOCK_TRIES: i32 = 1_600;
const LOCK_TRIES_IN_SILENCE: i32 = 200;
/// The note that stands from an erasure until the file's free pages and its copies are clear too.
const UNSWEPT: &str = "unswept_erasure";

static ON_WAIT: OnceLock<Box<dyn Fn() + Send + Sync>> = OnceLock::new();

const TABLES: &str = "
    CREATE TABLE changes (position INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, body TEXT NOT NULL);
    CREATE TABLE notes (name TEXT PRIMARY KEY, value INTEGER NOT NULL) WITHOUT ROWID;";

/// A fact about one file, which unlike a change is never synced.
#[derive(Clone, Copy, Debug)]
pub enum Note {
    /// Its changes also exist elsewhere.
    Shared,
    /// When a page wrote it.
    WrittenByPage,
}

impl Note {
    fn name(self) -> &'static str {
        match self {
            Self::Shared => "shared",
            Self::WrittenByPage => "written_by_page",
        }
    }

    pub(crate) fn get(self, connection: &Connection) -> Result<Option<i64>> {
        sql::optional(
            connection,
            "SELECT value FROM notes WHERE name = ?",
            [self.name()],
        )
    }
}

/// A Handler file, seen as its changes alone.
pub struct Log(pub(crate) Connection);

impl Log {
    pub fn in_memory() -> Result<Self> {
        Self(Connection::open_in_memory().explained()?).ready()
    }

    /// Opens a file for writing, and makes it a Handler file if it is new or empty.
    pub fn create(path: &Path) -> Result<Self> {
        let flags = OpenFlags::SQLITE_OPEN_READ_WRITE
            | OpenFlags::SQLITE_OPEN_CREATE
            | OpenFlags::SQLITE_OPEN_NO_MUTEX;
        Self(Connection::open_with_flags(path, flags).explained()?).ready()
    }

    /// Opens someone else's file for reading, and checks all of it.
    pub fn open(path: &Path) -> Result<Self> {
        limits::check_database_size(std::fs::metadata(path).map_or(0, |file| file.len()))?;
        let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_NO_MUTEX;
        Self(Connection::open_with_flags(path, flags).explained()?).checked()
    }

    /// Opens the database or a backup, of any size, and rolls back a write that was cut short. It makes no file.
    #[doc(hidden)]
    pub fn open_own(path: &Path) -> Result<Self> {
        let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
        let mut log = Self(Connection::open_with_flags(path, flags).explained()?);
        log.configure()?;
        check_format(&log.0)?;
        Ok(log)
    }

    /// Whatever can be found in the bytes of a file that won't open, or whose pages are in disorder.
    #[doc(hidden)]
    pub fn salvage(file: &[u8]) -> Result<Self> {
        carve::carve(file).map(Self)
    }

    /// Names what to call when another program has kept a file locked for a second.
    #[doc(hidden)]
    pub fn on_wait(tell: impl Fn() + Send + Sync + 'static) {
        ON_WAIT.get_or_init(|| Box::new(tell));
    }

    /// As [`Self::open`], from a file's bytes.
    pub fn from_image(mut image: Vec<u8>) -> Result<Self> {
        limits::check_database_size(image.len() as u64)?;
        // SQLite can't read an image whose header says WAL, as it does after some tools have opened the file.
        image.get_mut(18..20).ok_or_else(foreign)?.fill(1);
        let mut connection = Connection::open_in_memory().explained()?;
        connection
            .deserialize_read_exact("main", image.as_slice(), image.len(), true)
            .explained()?;
        Self(connection).checked()
    }

    pub fn is_image(start: &[u8]) -> bool {
        start.starts_with(MAGIC)
    }

    fn configure(&mut self) -> Result<()> {
        self.0.busy_handler(Some(wait_for_lock)).explained()?;
        self.0.set_prepared_statement_cache_capacity(40);
        // EXTRA syncs the journal's removal, which is what commits. Only macOS needs `fullfsync`.
        let pragmas =
            "PRAGMA trusted_schema = OFF; PRAGMA cell_size_check = ON; PRAGMA secure_delete = ON;
                       PRAGMA synchronous = EXTRA; PRAGMA fullfsync = ON";
        self.0.execute_batch(pragmas).explained()
    }

    fn ready(mut self) -> Result<Self> {
        self.configure()?;
        if is_blank(&self.0)? {
            // Several processes may start at once: the first to get the lock sets the file up.
            let transaction = self
                .0
                .transaction_with_behavior(TransactionBehavior::Immediate)
                .explained()?;
            if is_blank(&transaction)? {
                let marks = format!(
                    "PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {FORMAT};"
                );
                transaction.execute_batch(&(marks + TABLES)).explained()?;
                rows::add_checksums_table(&transaction)?;
            }
            transaction.commit().explained()?;
        }
        check_format(&self.0)?;
        Ok(self)
    }

    fn checked(mut self) -> Result<Self> {
        self.configure()?;
        check_format(&self.0)?;
        let tables = "SELECT count(*) FROM sqlite_schema WHERE type = 'table' AND name IN ('changes', 'notes')";
        if sql::value::<i64>(&self.0, tables, [])? != 2 {
            return Err(foreign());
        }
        check_structure(&self.0, "PRAGMA quick_check(changes)")?;
        Ok(self)
    }

    /// Keeps the file as it is until dropped, unless that is so already.
    pub(crate) fn reading(&self) -> Result<Option<Transaction<'_>>> {
        let begin = || self.0.unchecked_transaction().explained();
        self.0.is_autocommit().then(begin).transpose()
    }

    /// Keeps every other writer out until the log is dropped.
    #[doc(hidden)]
    pub fn hold(&self) -> Result<()> {
        self.0.execute_batch("BEGIN IMMEDIATE").explained()
    }

    /// Shows `visit` each change that is sound or can be mended, in order.
    #[doc(hidden)]
    pub fn scan(&self, visit: &mut dyn FnMut(Id, String) -> Result<()>) -> Result<Damage> {
        self.scan_after(0, visit)
    }

    /// The ids of the changes that are sound or can be mended, and what is wrong with the others.
    #[doc(hidden)]
    pub fn ids(&self) -> Result<(HashSet<Id>, Damage)> {
        let mut ids = HashSet::new();
        let damage = self.scan(&mut |id, _| {
            ids.insert(id);
            Ok(())
        })?;
        Ok((ids, damage))
    }

    /// Checks so many of the latest changes.
    #[doc(hidden)]
    pub fn check_latest(&self, most: u32) -> Result<Damage> {
        let sql = "SELECT coalesce(max(position), 0) FROM changes";
        let end: i64 = sql::value(&self.0, sql, [])?;
        self.scan_after(end.saturating_sub(most.into()), &mut |_, _| Ok(()))
    }

    fn scan_after(
        &self,
        position: i64,
        visit: &mut dyn FnMut(Id, String) -> Result<()>,
    ) -> Result<Damage> {
        let _reading = self.reading()?;
        let mut damage = verify::scan(&self.0, position, visit)?;
        quarantine::recall(&self.0, &mut damage)?;
        Ok(damage)
    }

    /// The bodies that are sound or can be mended, and what is wrong with the others.
    #[doc(hidden)]
    pub fn contents(&self) -> Result<(Vec<String>, Damage)> {
        let mut bodies = Vec::new();
        let damage = self.scan(&mut |_, body| {
            bodies.push(body);
            Ok(())
        })?;
        Ok((bodies, damage))
    }

    /// The bodies of the changes that a store lacks, in order; without a store, of all. It fails where one is lost.
    pub fn bodies(&self, lacking_in: Option<&dyn Store>) -> Result<Vec<String>> {
        let mut bodies = Vec::new();
        let damage = self.scan(&mut |id, body| {
            match lacking_in {
                Some(store) if !store.positions(id..=id)?.is_empty() => {}
                _ => bodies.push(body),
            }
            Ok(())
        })?;
        if !damage.lost.is_empty() {
            return Err(damaged("checksum"));
        }
        Ok(bodies)
    }

    /// How many changes it says that it holds.
    #[doc(hidden)]
    pub fn count(&self) -> Result<u64> {
        sql::value(&self.0, "SELECT count(*) FROM changes", []).map(i64::cast_unsigned)
    }

    #[doc(hidden)]
    pub fn last_id(&self) -> Result<Option<Id>> {
        let sql = "SELECT id FROM changes ORDER BY position DESC LIMIT 1";
        let id: Option<String> = sql::optional(&self.0, sql, [])?;
        Ok(id.as_deref().and_then(Id::parse))
    }

    /// Adds the changes that it doesn't hold yet, all or none.
    pub fn append(&mut self, bodies: &[String]) -> Result<()> {
        let transaction = self
            .0
            .transaction_with_behavior(TransactionBehavior::Immediate)
            .explained()?;
        rows::add_checksums_table(&transaction)?;
        for body in bodies {
            let id = id_of(body).ok_or_else(|| damaged("id"))?;
            rows::insert(&transaction, None, id, body)?;
        }
        transaction.commit().explained()
    }

    /// Copies the changes that are sound or can be mended into a new file, and reads them back from it.
    pub fn copy_to(&self, path: &Path) -> Result<()> {
        let mut copy = Self::create(path)?;
        copy.set_note(Note::Shared, 1)?;
        let transaction = copy.0.transaction().explained()?;
        self.scan(&mut |id, body| rows::insert(&transaction, None, id, body))?;
        transaction.commit().explained()?;
        Self::read_back(path, copy.count()?)
    }

    /// Fails unless a file that was just written holds so many changes, all sound.
    #[doc(hidden)]
    pub fn read_back(path: &Path, expected: u64) -> Result<()> {
        let log = Self::open_own(path)?.checked()?;
        if log.scan(&mut |_, _| Ok(()))?.count() > 0 || log.count()? != expected {
            return Err(damaged("it reads otherwise than it was written"));
        }
        Ok(())
    }

    /// While an erasure has yet to reach the file's free pages and its copies, a number that rises with each.
    #[doc(hidden)]
    pub fn unswept(&self) -> Result<Option<i64>> {
        sql::optional(&self.0, "SELECT value FROM notes WHERE name = ?", [UNSWEPT])
    }

    /// Writes the file anew, since format 1 left old text in its free space.
    ///
    /// The caller has seen to the copies since [`Self::unswept`] gave `mark`. A later erasure stays due.
    #[doc(hidden)]
    pub fn finish_sweep(&self, mark: i64) -> Result<()> {
        self.0.execute_batch("VACUUM").explained()?;
        let sql = "DELETE FROM notes WHERE name = ? AND value = ?";
        sql::execute(&self.0, sql, params![UNSWEPT, mark])
    }

    pub fn note(&self, note: Note) -> Result<Option<i64>> {
        note.get(&self.0)
    }

    pub fn set_note(&self, note: Note, value: i64) -> Result<()> {
        if self.note(note)? != Some(value) {
            self.0
                .execute(
                    "INSERT OR REPLACE INTO notes VALUES (?, ?)",
                    params![note.name(), value],
                )
                .explained()?;
        }
        Ok(())
    }

    /// The bytes of the file.
    pub fn image(&mut self) -> Result<Vec<u8>> {
        Ok(self.0.serialize("main").explained()?.to_vec())
    }

    /// Reads every page and index, and fails where one is damaged.
    pub fn check_integrity(&self) -> Result<()> {
        check_structure(&self.0, "PRAGMA integrity_check")
    }
}

fn wait_for_lock(tries: i32) -> bool {
    if tries == LOCK_TRIES_IN_SILENCE
        && let Some(tell) = ON_WAIT.get()
    {
        tell();
    }
    std::thread::sleep(LOCK_PAUSE);
    tries < MOST_LOCK_TRIES
}

pub(crate) fn check_structure(connection: &Connection, pragma: &str) -> Result<()> {
    let verdict: String = sql::value(connection, pragma, [])?;
    if verdict != "ok" {
        return Err(damaged(&verdict));
    }
    Ok(())
}

pub(crate) fn note_erasure(connection: &Connection) -> Result<()> {
    quarantine::erase(connection)?;
    let sql = "INSERT INTO notes VALUES (?, 1) ON CONFLICT (name) DO UPDATE SET value = value + 1";
    sql::execute(connection, sql, [UNSWEPT])
}

fn application_id(connection: &Connection) -> Result<i32> {
    sql::value(connection, "PRAGMA application_id", [])
}

fn is_blank(connection: &Connection) -> Result<bool> {
    let has_tables: bool = sql::value(connection, "SELECT count(*) > 0 FROM sqlite_schema", [])?;
    Ok(!has_tables && application_id(connection)? == 0)
}

pub(crate) fn check_format(connection: &Connection) -> Result<()> {
    let format: i32 = sql::value(connection, "PRAGMA user_version", [])?;
    match (application_id(connection)?, format) {
        (APPLICATION_ID, FORMAT) => Ok(()),
        (APPLICATION_ID, format) if format > FORMAT => refuse!(
            NewerVersion,
            "This file is from a newer version of Handler (format {format}), and was left untouched. Update Handler.",
            "新しい版のHandlerのファイルです（形式 {format}）。変更していません。Handlerを更新してください。"
        ),
        _ => Err(foreign()),
    }
}
