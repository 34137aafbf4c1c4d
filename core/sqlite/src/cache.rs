//! Everything in a file that is derived from its log, and can be rebuilt from it.

use handler_domain::text::normalize_for_search;
use handler_domain::{Commit, Entity, Entry, ErrorKind, Event, Head, Result};
use rusqlite::{Connection, OptionalExtension, params};

use crate::failure::Explain;
use crate::sql::{self, blob, execute};
use crate::{plain, rows};

const TABLES: &str = "
    CREATE TABLE cache_head (version INTEGER NOT NULL, head BLOB NOT NULL);
    CREATE TABLE cache_digests (position INTEGER PRIMARY KEY, digest INTEGER NOT NULL);
    CREATE TABLE cache_state (id BLOB NOT NULL UNIQUE, state BLOB NOT NULL);
    CREATE TABLE cache_search (id BLOB NOT NULL UNIQUE, text TEXT NOT NULL);
    CREATE TABLE cache_removed (place INTEGER PRIMARY KEY, text TEXT NOT NULL);
    CREATE TABLE cache_keys (key INTEGER, id BLOB, PRIMARY KEY (key, id)) WITHOUT ROWID;
    CREATE TABLE cache_events (place INTEGER PRIMARY KEY, entity BLOB NOT NULL, at INTEGER NOT NULL, event BLOB NOT NULL);
    CREATE INDEX cache_events_by_entity ON cache_events (entity);
    CREATE INDEX cache_events_by_time ON cache_events (at);";

/// Events are numbered from their change's position, which spares every write an index.
pub(crate) fn first_place(position: u64) -> i64 {
    (position << 24) as i64
}

/// The head of the caches, unless they are missing, damaged, from another version, or not at the log's end.
pub(crate) fn current_head(connection: &Connection) -> Result<Option<Head>> {
    if !connection.table_exists(None, "cache_head").explained()? {
        return Ok(None);
    }
    let sql = "SELECT head, (SELECT coalesce(max(position), 0) FROM changes) FROM cache_head WHERE version = ?";
    let read = connection
        .prepare_cached(sql)
        .and_then(|mut select| select.query_row([Head::CACHE_VERSION], |row| row.try_into()));
    let row: Option<(Vec<u8>, i64)> = match read.optional().explained() {
        Err(error) if error.kind() == ErrorKind::Damaged => None,
        read => read?,
    };
    Ok(row.and_then(|(head, end)| {
        Head::decode(&head)
            .ok()
            .filter(|head| head.position as i64 == end)
    }))
}

/// Empties the caches, whichever version made them.
pub(crate) fn reset(connection: &Connection) -> Result<()> {
    let caches = "SELECT name FROM sqlite_schema WHERE type = 'table'
                  AND (name GLOB 'cache_*' OR name IN ('tasks', 'projects', 'milestones'))";
    let mut script = String::new();
    for name in sql::column::<String>(connection, caches, [])? {
        script += &format!("DROP TABLE \"{}\";", name.replace('"', "\"\""));
    }
    script += TABLES;
    script += &plain::tables();
    connection.execute_batch(&script).explained()?;
    let head = params![Head::CACHE_VERSION, Head::default().encode()?];
    execute(connection, "INSERT INTO cache_head VALUES (?, ?)", head)
}

/// Appends a commit's changes to the log, and brings the caches up to it.
pub(crate) fn store(connection: &Connection, commit: &Commit) -> Result<()> {
    if commit.entries.is_empty() {
        return Ok(());
    }
    for entry in &commit.entries {
        store_change(connection, entry, &entry.body)?;
    }
    store_effects(connection, commit, 0)
}

pub(crate) fn store_change(connection: &Connection, entry: &Entry, body: &str) -> Result<()> {
    let position = entry.position as i64;
    rows::insert(connection, Some(position), entry.id, body)?;
    execute(
        connection,
        "INSERT INTO cache_digests VALUES (?, ?)",
        [position, entry.digest as i64],
    )
}

/// All but the changes themselves. `earlier_events` are those of its change that are stored already.
pub(crate) fn store_effects(
    connection: &Connection,
    commit: &Commit,
    earlier_events: i64,
) -> Result<()> {
    for entry in &commit.entries {
        for (place, event) in (first_place(entry.position) + earlier_events..).zip(&entry.events) {
            store_event(connection, place, event)?;
        }
    }
    for (before, after) in &commit.entities {
        store_entity(connection, before.as_ref(), after)?;
    }
    store_keys(connection, commit)?;
    execute(
        connection,
        "UPDATE cache_head SET head = ?",
        [commit.head.encode()?],
    )
}

fn store_event(connection: &Connection, place: i64, event: &Event) -> Result<()> {
    let values = params![place, blob(event.entity()), event.at(), event.encode()?];
    execute(
        connection,
        "INSERT INTO cache_events VALUES (?, ?, ?, ?)",
        values,
    )?;
    let removed = normalize_for_search(&event.removed_text());
    if removed.is_empty() {
        return Ok(());
    }
    execute(
        connection,
        "INSERT INTO cache_removed VALUES (?, ?)",
        params![place, removed],
    )
}

fn store_keys(connection: &Connection, commit: &Commit) -> Result<()> {
    let mut filed = Vec::new();
    for (before, after) in &commit.entities {
        let id = blob(after.id());
        let old = before.as_ref().map(Entity::keys).unwrap_or_default();
        let new = after.keys();
        for key in old.iter().filter(|key| new.binary_search(key).is_err()) {
            execute(
                connection,
                "DELETE FROM cache_keys WHERE key = ? AND id = ?",
                (key.0, id),
            )?;
        }
        for key in new.iter().filter(|key| old.binary_search(key).is_err()) {
            filed.push((key.0, id));
        }
    }
    // In order, a large import fills the index page by page.
    filed.sort_unstable();
    for row in filed {
        execute(
            connection,
            "INSERT OR IGNORE INTO cache_keys VALUES (?, ?)",
            row,
        )?;
    }
    Ok(())
}

fn store_entity(connection: &Connection, before: Option<&Entity>, after: &Entity) -> Result<()> {
    let id = blob(after.id());
    let state = "INSERT INTO cache_state VALUES (?1, ?2) ON CONFLICT (id) DO UPDATE SET state = ?2";
    execute(connection, state, params![id, after.encode()?])?;
    if before.map_or("", Entity::search_text) != after.search_text() {
        let search =
            "INSERT INTO cache_search VALUES (?1, ?2) ON CONFLICT (id) DO UPDATE SET text = ?2";
        execute(connection, search, params![id, after.search_text()])?;
    }
    plain::store(connection, after)
}
