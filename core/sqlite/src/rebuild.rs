//! Taking a file's log in again, as a merge into an empty store would.

use handler_domain::care::Erasures;
use handler_domain::{Head, Result, merge};
use rusqlite::Connection;

use crate::failure::Explain;
use crate::log::{check_structure, note_erasure};
use crate::snapshot::OpenTasks;
use crate::{Snapshot, cache, quarantine, rows, sql, verify};

/// Rebuilding in steps of this many changes bounds its memory.
const STEP: i64 = 20_000;

/// Every change comes out with a checksum, and the damaged ones are mended or set aside.
pub(crate) fn rebuild(connection: &Connection) -> Result<Head> {
    // Writing to pages that are in disorder could destroy what `handler repair` would still find.
    check_structure(connection, "PRAGMA integrity_check")?;
    let head = replay(connection)?;
    // A program that doesn't know erasures may have merged one.
    Ok(redact(connection, head.clone())?.unwrap_or(head))
}

/// Takes erased text out of the log and the caches. `None` where there was none.
pub(crate) fn redact(connection: &Connection, head: Head) -> Result<Option<Head>> {
    let open = OpenTasks::default();
    let snapshot = Snapshot::new(connection, head, &open);
    let pending = Erasures::of(&snapshot)?.pending(&snapshot)?;
    if pending.is_empty() {
        return Ok(None);
    }
    for (position, body) in pending {
        rows::rewrite(connection, position, &body)?;
    }
    note_erasure(connection)?;
    replay(connection).map(Some)
}

fn replay(connection: &Connection) -> Result<Head> {
    let waiting_room = "CREATE TEMP TABLE old_changes (body TEXT NOT NULL)";
    connection.execute_batch(waiting_room).explained()?;
    let mut set_aside =
        |_, body| sql::execute(connection, "INSERT INTO old_changes VALUES (?)", [body]);
    quarantine::add(connection, &verify::scan(connection, 0, &mut set_aside)?)?;
    let emptying = "DELETE FROM changes; DROP TABLE IF EXISTS checksums";
    connection.execute_batch(emptying).explained()?;
    rows::add_checksums_table(connection)?;
    cache::reset(connection)?;

    let mut head = Head::default();
    for step in 0.. {
        let next = "SELECT body FROM old_changes WHERE rowid > ?1 * ?2 LIMIT ?2";
        let bodies: Vec<String> = sql::column(connection, next, [step, STEP])?;
        if bodies.is_empty() {
            break;
        }
        let commit = merge(
            &Snapshot::new(connection, head, &OpenTasks::default()),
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
