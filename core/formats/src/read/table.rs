//! CSV and TSV as people save them: any separator, and perhaps a title above the header.

use handler_domain::time::DateOrder;
use handler_domain::{Id, Result};

use super::header::{self, Title};
use super::intake::Intake;
use super::records::{TableRow, TableRows};
use super::row::Row;
use super::{cells, todoist};
use crate::column::{Column, bare};
use crate::syntax::table::unguarded;

const MOST_COLUMNS: usize = 1_000;

pub(super) fn read(intake: &mut Intake, file: &str, text: &str, title: Title) -> Result<()> {
    let mapped: Vec<String> = intake
        .options
        .map
        .iter()
        .map(|(header, _)| bare(header))
        .collect();
    let found = header::find(text, &mapped);
    let separator = found.as_ref().map_or(b',', |header| header.separator);
    let first_line = found.map_or(0, |header| header.line);
    let is_above = |row: &Result<TableRow>| row.as_ref().is_ok_and(|row| row.line < first_line);
    let from_header = || TableRows::new(text, separator).skip_while(is_above);

    let mut rows = from_header();
    let Some(header) = rows.next().transpose()? else {
        refuse!(Invalid, "The file is empty.", "ファイルが空です。");
    };
    if header.cells.len() > MOST_COLUMNS {
        refuse!(
            TooLarge,
            "The table has more than 1,000 columns.",
            "列が1,000を超えています。"
        );
    }
    let headers: Vec<&str> = header.cells.iter().map(str::trim).collect();
    if todoist::is_header(&headers) && mapped.is_empty() {
        return todoist::read(intake, file, &headers, rows);
    }
    let columns = header::assign(intake, &headers, header.line, title)?;
    if intake.options.date_order.is_none() {
        intake.date_order = order_shown(from_header().flatten(), &columns, intake.is_year_first());
    }
    for row in rows {
        let row = row?;
        // A header on each printed page, or the end of a code fence around a pasted table.
        if row.cells != header.cells && row.cells.as_slice() != "```" {
            read_row(intake, &row, &headers, &columns)?;
        }
    }
    for (header, column) in headers.into_iter().zip(columns) {
        if !header.is_empty() {
            intake.columns.push((header.to_owned(), column));
        }
    }
    Ok(())
}

/// The order of day and month that a table's dates give away, unless they disagree.
fn order_shown(
    rows: impl Iterator<Item = TableRow>,
    columns: &[Column],
    is_year_first: bool,
) -> Option<DateOrder> {
    let mut shown = None;
    for row in rows {
        for (cell, column) in row.cells.iter().zip(columns) {
            if column.is_date()
                && let Some(order) = cells::order_shown(cell, is_year_first)
                && *shown.get_or_insert(order) != order
            {
                return None;
            }
        }
    }
    shown
}

fn read_row(
    intake: &mut Intake,
    source: &TableRow,
    headers: &[&str],
    columns: &[Column],
) -> Result<()> {
    let mut row = Row::at(source.line);
    for (place, cell) in source.cells.iter().enumerate() {
        let column = columns.get(place).copied().unwrap_or(Column::Other);
        let label = headers.get(place).copied().unwrap_or_default();
        intake.set(&mut row, column, label, unguarded(cell))?;
        // Another tool's id may mean something to the person.
        if column == Column::Id && Id::parse(cell).is_none() {
            intake.set(&mut row, Column::Other, label, cell)?;
        }
    }
    source.doubt_if_longer_than(headers.len(), intake);
    intake.push(row)?;
    Ok(())
}
