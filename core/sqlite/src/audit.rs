//! The whole of a file against what its log alone gives.

use std::collections::HashSet;

use handler_domain::care::checksum;
use handler_domain::{Id, Result};
use rusqlite::Connection;
use rusqlite::types::ValueRef;

use crate::failure::Explain;
use crate::log::{Note, check_structure};
use crate::rebuild::rebuild;
use crate::verify::{Damage, bytes};
use crate::{Log, cache, rows};

/// All that Handler reads but the bodies, in an order that doesn't depend on how the file came to be.
const DERIVED: [&str; 10] = [
    "SELECT name, sql FROM sqlite_schema
     WHERE name GLOB 'cache_*' OR name IN ('checksums', 'tasks', 'projects', 'milestones') ORDER BY name",
    "SELECT position, id FROM changes ORDER BY position",
    "SELECT * FROM checksums ORDER BY position",
    "SELECT * FROM cache_head",
    "SELECT * FROM cache_digests ORDER BY position",
    "SELECT * FROM cache_state ORDER BY id",
    "SELECT * FROM cache_search WHERE text != '' ORDER BY id",
    "SELECT * FROM cache_removed ORDER BY place",
"SELECT * FROM cache_keys ORDER BY key, id",
    "SELECT * FROM cache_events ORDER BY place",
];

#[derive(Debug)]
pub struct Audit {
    /// Those of the changes that are sound or can be mended.
    pub ids: HashSet<Id>,
    pub damage: Damage,
    /// A cache that is missing or of another version is never read, so it is not wrong.
    pub is_cache_wrong: bool,
}

impl Log {
    /// It changes nothing. It fails where the file's pages or indexes are damaged.
    #[doc(hidden)]
    pub fn audit(&self) -> Result<Audit> {
        let expected = Self::in_memory()?;
        let mut ids = HashSet::new();
        let reading = self.reading()?;
        check_structure(&self.0, "PRAGMA integrity_check")?;
        self.note(Note::Shared)?;
        let damage = self.scan(&mut |id, body| {
            ids.insert(id);
            rows::insert(&expected.0, None, id, &body)
        })?;
        let found = match cache::current_head(&self.0) {
            Ok(None) => None,
            _ => Some(fingerprints(&self.0).ok()),
        };
        // Others may write again while the log is replayed.
        drop(reading);

        let mut is_cache_wrong = false;
        if let Some(found) = found.filter(|_| damage.count() == 0) {
            rebuild(&expected.0)?;
            is_cache_wrong = found != Some(fingerprints(&expected.0)?);
        }
        Ok(Audit {
            ids,
            damage,
            is_cache_wrong,
        })
    }
}

fn fingerprints(connection: &Connection) -> Result<Vec<u64>> {
    let fingerprint = |sql: &&str| fingerprint(connection, sql).explained();
    DERIVED.iter().map(fingerprint).collect()
}

fn fingerprint(connection: &Connection, sql: &str) -> rusqlite::Result<u64> {
    let mut select = connection.prepare(sql)?;
    let columns = select.column_count();
    let mut rows = select.query([])?;
    let mut running = 0_u64;
    while let Some(row) = rows.next()? {
        let mut content = running.to_le_bytes().to_vec();
        for column in 0..columns {
            let value = row.get_ref(column)?;
            content.push(value.data_type() as u8);
            match value {
                ValueRef::Integer(number) => content.extend(number.to_le_bytes()),
                other => content.extend(bytes(other)),
            }
        }
        running = checksum(&content);
    }
    Ok(running)
}
