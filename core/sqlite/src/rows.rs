//! Writing the permanent tables. No change is stored without its checksum.

use handler_domain::care::checksum;
use handler_domain::{Id, Result};
use rusqlite::{Connection, params};

use crate::failure::Explain;
use crate::sql::{blob, execute};

/// Format 1's programs pass over this table, so a file that has it is still theirs to read and write.
pub(crate) fn add_checksums_table(connection: &Connection) -> Result<()> {
    let sql = "CREATE TABLE IF NOT EXISTS checksums (position INTEGER PRIMARY KEY, id BLOB NOT NULL, sum INTEGER NOT NULL)";
    connection.execute_batch(sql).explained()
}

/// Adds a change at a position, or else at the end. One that the file holds is passed over.
pub(crate) fn insert(
    connection: &Connection,
    position: Option<i64>,
    id: Id,
    body: impl AsRef<str>,
) -> Result<()> {
    let sum = sum_of(body.as_ref());
    let sql = "INSERT INTO changes VALUES (?, ?, ?) ON CONFLICT (id) DO NOTHING";
    let mut insert = connection.prepare_cached(sql).explained()?;
    insert.raw_bind_parameter(1, position).explained()?;
    insert.raw_bind_parameter(2, id.to_string()).explained()?;
    insert.raw_bind_parameter(3, body.as_ref()).explained()?;
    // SQLite now has a copy and will make more, and an import's body can be large.
    drop(body);
    if insert.raw_execute().explained()? == 0 {
        return Ok(());
    }
    let values = params![connection.last_insert_rowid(), blob(id), sum];
    execute(
        connection,
        "REPLACE INTO checksums VALUES (?, ?, ?)",
        values,
    )
}

/// For an erasure alone.
pub(crate) fn rewrite(connection: &Connection, position: u64, body: &str) -> Result<()> {
    let position = position.cast_signed();
    execute(
        connection,
        "UPDATE changes SET body = ? WHERE position = ?",
        params![body, position],
    )?;
    execute(
        connection,
        "UPDATE checksums SET sum = ? WHERE position = ?",
        [sum_of(body), position],
    )
}

fn sum_of(body: &str) -> i64 {
    checksum(body.as_bytes()).cast_signed()
}
