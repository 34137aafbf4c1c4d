//! Statements as this crate runs them: prepared once, and with failures explained.

use handler_domain::{Id, Result};
use rusqlite::types::FromSql;
use rusqlite::{Connection, OptionalExtension, Params};

use crate::failure::Explain;

pub(crate) fn blob(id: Id) -> [u8; 16] {
    id.bits().to_be_bytes()
}

pub(crate) fn id_in(blob: [u8; 16]) -> Id {
    Id::from_bits(u128::from_be_bytes(blob))
}

pub(crate) fn execute(connection: &Connection, sql: &str, values: impl Params) -> Result<()> {
    let mut statement = connection.prepare_cached(sql).explained()?;
    statement.execute(values).explained()?;
    Ok(())
}

/// The one value of a query that always has a row.
pub(crate) fn value<T: FromSql>(
    connection: &Connection,
    sql: &str,
    values: impl Params,
) -> Result<T> {
    let mut select = connection.prepare_cached(sql).explained()?;
    select.query_row(values, |row| row.get(0)).explained()
}

pub(crate) fn optional<T: FromSql>(
    connection: &Connection,
    sql: &str,
    values: impl Params,
) -> Result<Option<T>> {
    let mut select = connection.prepare_cached(sql).explained()?;
    select
        .query_row(values, |row| row.get(0))
        .optional()
        .explained()
}

/// The first value of each row.
pub(crate) fn column<T: FromSql>(
    connection: &Connection,
    sql: &str,
    values: impl Params,
) -> Result<Vec<T>> {
    let mut select = connection.prepare_cached(sql).explained()?;
    let rows = select.query_map(values, |row| row.get(0)).explained()?;
    rows.collect::<rusqlite::Result<_>>().explained()
}
