//! The damaged changes that a rebuild has taken out of the log, so that a good copy can take their place.

use handler_domain::{Id, Result};
use rusqlite::{Connection, params};

use crate::failure::Explain;
use crate::sql::execute;
use crate::verify::{Damage, Lost};

const TABLE: &str = "CREATE TABLE IF NOT EXISTS damaged_changes (id TEXT, remains BLOB NOT NULL, is_doubt INTEGER NOT NULL)";

fn exists(connection: &Connection) -> Result<bool> {
    connection.table_exists(None, "damaged_changes").explained()
}

pub(crate) fn add(connection: &Connection, damage: &Damage) -> Result<()> {
    if damage.lost.is_empty() && damage.doubted.is_empty() {
        return Ok(());
    }
    connection.execute_batch(TABLE).explained()?;
    let insert = "INSERT INTO damaged_changes VALUES (?, ?, ?)";
    for Lost { id, remains } in &damage.lost {
        execute(
            connection,
            insert,
            params![id.map(|id| id.to_string()), remains, false],
        )?;
    }
    for (id, reading) in &damage.doubted {
        execute(
            connection,
            insert,
            params![id.to_string(), reading.as_bytes(), true],
        )?;
    }
    Ok(())
}

/// Adds to `damage` those that no good copy has replaced yet.
pub(crate) fn recall(connection: &Connection, damage: &mut Damage) -> Result<()> {
    if !exists(connection)? {
        return Ok(());
    }
    let sql = "SELECT id, remains, is_doubt FROM damaged_changes AS damaged
               WHERE is_doubt OR NOT EXISTS (SELECT 1 FROM changes WHERE id = damaged.id)";
    let mut select = connection.prepare(sql).explained()?;
    let rows = select.query_map([], |row| row.try_into()).explained()?;
    for row in rows {
        let (id, remains, is_doubt): (Option<String>, Vec<u8>, bool) = row.explained()?;
        match id.as_deref().and_then(Id::parse) {
            Some(id) if is_doubt => damage
                .doubted
                .push((id, String::from_utf8_lossy(&remains).into_owned())),
            id => damage.lost.push(Lost { id, remains }),
        }
    }
    Ok(())
}

/// Nobody can tell what damaged bytes are about, so an erasure takes them all.
pub(crate) fn erase(connection: &Connection) -> Result<()> {
    if !exists(connection)? {
        return Ok(());
    }
    execute(connection, "UPDATE damaged_changes SET remains = x''", [])
}
