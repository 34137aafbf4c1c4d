//! The rows of a file that SQLite can't read, found page by page. It needs no header, schema or index.
//!
//! The layout is that of <https://www.sqlite.org/fileformat2.html>.

use handler_domain::Result;
use rusqlite::types::ValueRef;
use rusqlite::{Connection, params_from_iter};

use crate::failure::Explain;
use crate::sql::execute;

const USUAL_PAGE_BYTES: usize = 4_096;
const TABLE_LEAF: u8 = 0x0D;
const MOST_COLUMNS: usize = 4;

/// Looser than the real ones, since a damaged row may have any position.
const TABLES: &str = "
    CREATE TABLE changes (position INTEGER, id UNIQUE, body);
    CREATE TABLE checksums (position INTEGER, id UNIQUE, sum);
    CREATE TABLE cache_events (place INTEGER PRIMARY KEY, entity, at, event);
    CREATE TABLE notes (name TEXT PRIMARY KEY, value INTEGER);";

/// A database in memory, with the rows that have the shape of a change, a checksum or a cached event.
pub(crate) fn carve(file: &[u8]) -> Result<Connection> {
    use ValueRef::{Blob, Integer, Null, Text};

    let connection = Connection::open_in_memory().explained()?;
    connection.execute_batch(TABLES).explained()?;
    let pages = Pages::of(file);
    for (row_id, record) in pages.records() {
        let Some(mut values) = values(&record) else {
            continue;
        };
        let insert = match values[..] {
            [Null, Text(id), Text(_) | Blob(_)] if id.len() == 36 => {
                "INSERT OR IGNORE INTO changes VALUES (?, ?, ?)"
            }
            [Null, Blob(id), Integer(_)] if id.len() == 16 => {
                "INSERT OR IGNORE INTO checksums VALUES (?, ?, ?)"
            }
            [Null, Blob(id), Integer(_), Blob(_)] if id.len() == 16 => {
                "INSERT OR IGNORE INTO cache_events VALUES (?, ?, ?, ?)"
            }
            _ => continue,
        };
        values[0] = Integer(row_id);
        execute(&connection, insert, params_from_iter(values))?;
    }
    Ok(connection)
}

struct Pages<'a> {
    file: &'a [u8],
    size: usize,
}

impl<'a> Pages<'a> {
    fn of(file: &'a [u8]) -> Self {
        let stated = file.get(16..18).map(big_endian);
        let stated = stated.filter(|size| size.is_power_of_two() && *size >= 512);
        let size = stated.unwrap_or(USUAL_PAGE_BYTES);
        Self { file, size }
    }

    /// Each row's id and record. The first page has only the schema.
    fn records(&self) -> impl Iterator<Item = (i64, Vec<u8>)> {
        let pages = self.file.chunks(self.size).skip(1);
        let leaves = pages.filter(|page| page.len() > 8 && page[0] == TABLE_LEAF);
        leaves.flat_map(move |page| {
            let pointers = page[8..].chunks_exact(2).take(big_endian(&page[3..5]));
            pointers.filter_map(move |pointer| self.cell(page.get(big_endian(pointer)..)?))
        })
    }

    fn cell(&self, mut cell: &[u8]) -> Option<(i64, Vec<u8>)> {
        let length = usize::try_from(varint(&mut cell)?).ok()?;
        let row_id = varint(&mut cell)?;
        if length > self.file.len() {
            return None;
        }
        let (local, mut rest) = cell.split_at_checked(self.local_bytes(length))?;
        let mut record = local.to_vec();
        while record.len() < length {
            let number = big_endian(rest.get(..4)?);
            rest = self.file.chunks(self.size).nth(number.checked_sub(1)?)?;
            let part = rest.get(4..).filter(|part| !part.is_empty())?;
            record.extend(&part[..part.len().min(length - record.len())]);
        }
        Some((row_id, record))
    }

    /// How much of a record is on its own page. The rest is on a chain of others.
    fn local_bytes(&self, length: usize) -> usize {
        let most = self.size - 35;
        if length <= most {
            return length;
        }
        let least = (self.size - 12) * 32 / 255 - 23;
        let filling = least + (length - least) % (self.size - 4);
        if filling <= most { filling } else { least }
    }
}

fn big_endian(bytes: &[u8]) -> usize {
    bytes
        .iter()
        .fold(0, |number, &byte| number << 8 | usize::from(byte))
}

fn varint(bytes: &mut &[u8]) -> Option<i64> {
    let mut number = 0;
    for _ in 0..8 {
        let byte = *bytes.split_off_first()?;
        number = number << 7 | i64::from(byte & 0x7F);
        if byte < 0x80 {
            return Some(number);
        }
    }
    Some(number << 8 | i64::from(*bytes.split_off_first()?))
}

/// `None` for a record that is garbled, or unlike any that is looked for.
fn values(record: &[u8]) -> Option<Vec<ValueRef<'_>>> {
    let mut after_length = record;
    let header_bytes = usize::try_from(varint(&mut after_length)?).ok()?;
    let mut types = record.get(record.len() - after_length.len()..header_bytes)?;
    let mut content = &record[header_bytes..];
    let mut values = Vec::new();
    while !types.is_empty() && values.len() <= MOST_COLUMNS {
        values.push(match usize::try_from(varint(&mut types)?).ok()? {
            0 => ValueRef::Null,
            kind @ 1..=6 => integer(content.split_off(..[1, 2, 3, 4, 6, 8][kind - 1])?),
            kind @ (8 | 9) => ValueRef::Integer((kind == 9).into()),
            7 | 10 | 11 => return None,
            kind if kind % 2 == 0 => ValueRef::Blob(content.split_off(..(kind - 12) / 2)?),
            kind => ValueRef::Text(content.split_off(..(kind - 13) / 2)?),
        });
    }
    content.is_empty().then_some(values)
}

fn integer(bytes: &[u8]) -> ValueRef<'static> {
    let sign = if bytes[0] < 0x80 { 0 } else { -1 };
    ValueRef::Integer(
        bytes
            .iter()
            .fold(sign, |number, &byte| number << 8 | i64::from(byte)),
    )
}
