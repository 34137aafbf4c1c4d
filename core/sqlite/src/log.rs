//! The permanent format: a file's marks, its `changes`, and a few notes.

use std::path::Path;
use std::time::Duration;

use handler_domain::sync::Round;
use handler_domain::{Id, Result, Store, limits, refuse};
use rusqlite::{Connection, OpenFlags, TransactionBehavior, params};

use crate::failure::{Explain, damaged, foreign};
use crate::sql;

/// "HDLR".
const APPLICATION_ID: i32 = 0x4844_4C52;
const FORMAT: i32 = 1;
const MAGIC: &[u8] = b"SQLite format 3\0";
const WAIT_FOR_LOCK: Duration = Duration::from_secs(30);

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

    fn configure(&self) -> Result<()> {
        self.0.busy_timeout(WAIT_FOR_LOCK).explained()?;
        self.0.set_prepared_statement_cache_capacity(40);
        self.0
            .execute_batch("PRAGMA trusted_schema = OFF; PRAGMA cell_size_check = ON; PRAGMA synchronous = FULL")
            .explained()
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
            }
            transaction.commit().explained()?;
        }
        check_format(&self.0)?;
        Ok(self)
    }

    fn checked(self) -> Result<Self> {
        self.configure()?;
        check_format(&self.0)?;
        let tables = "SELECT count(*) FROM sqlite_schema WHERE type = 'table' AND name IN ('changes', 'notes')";
        if sql::value::<i64>(&self.0, tables, [])? != 2 {
            return Err(foreign());
        }
        self.check("PRAGMA quick_check(changes)")?;
        Ok(self)
    }

    fn check(&self, pragma: &str) -> Result<()> {
        let verdict: String = sql::value(&self.0, pragma, [])?;
        if verdict != "ok" {
            return Err(damaged(&verdict));
        }
        Ok(())
    }

    /// The bodies of the changes that a store lacks, in order; without a store, of all.
    pub fn bodies(&self, lacking_in: Option<&dyn Store>) -> Result<Vec<String>> {
        let mut select = self
            .0
            .prepare("SELECT id, body FROM changes ORDER BY position")
            .explained()?;
        let mut rows = select.query([]).explained()?;
        let mut bodies = Vec::new();
        while let Some(row) = rows.next().explained()? {
            let id =
                Id::parse(&row.get::<_, String>(0).explained()?).ok_or_else(|| damaged("id"))?;
            let is_lacking = match lacking_in {
                Some(store) => store.positions(id..=id)?.is_empty(),
                None => true,
            };
            if is_lacking {
                bodies.push(row.get(1).explained()?);
            }
        }
        Ok(bodies)
    }

    /// Adds the changes that it doesn't hold yet, all or none.
    pub fn append(&mut self, bodies: &[String]) -> Result<()> {
        let transaction = self
            .0
            .transaction_with_behavior(TransactionBehavior::Immediate)
            .explained()?;
        for body in bodies {
            let id = Round::ids_of(std::slice::from_ref(body))
                .pop()
                .ok_or_else(|| damaged("id"))?;
            let insert = "INSERT OR IGNORE INTO changes (id, body) VALUES (?, ?)";
            sql::execute(&transaction, insert, params![id.to_string(), body])?;
        }
        transaction.commit().explained()
    }

    /// Copies the changes into a new file, without holding them in memory.
    pub fn copy_to(&self, path: &Path) -> Result<()> {
        Self::create(path)?.set_note(Note::Shared, 1)?;
        self.0
            .execute("ATTACH ? AS copy", [path.to_string_lossy()])
            .explained()?;
        let copied = self.0.execute(
            "INSERT INTO copy.changes SELECT position, id, body FROM main.changes",
            [],
        );
        self.0.execute("DETACH copy", []).explained()?;
        copied.map(drop).explained()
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
        self.check("PRAGMA integrity_check")
    }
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
