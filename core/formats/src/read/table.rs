//! CSV and TSV as people save them: any separator, and perhaps a title above the header.

use handler_domain::text::clip;
use handler_domain::time::DateOrder;
use handler_domain::{Error, Id, Result};

use super::header::{self, Header, Title};
use super::intake::Intake;
use super::records::{KnownHeader, TableRow, TableRows};
use super::row::Row;
use super::{cells, ticktick, todoist};
use crate::column::Column;
use crate::preview;
use crate::syntax::table::unguarded;

pub(super) const MOST_COLUMNS: usize = 1_000;

pub(super) fn read(intake: &mut Intake, file: &str, text: &str, title: Title) -> Result<()> {
    let (separator, header) = header::find(text, &header::mapped(intake));
    read_rows(
        intake,
        file,
        || TableRows::new(text, separator),
        header,
        title,
    )
}

/// `all_rows` begins again at each call. Without a header that was found, the first row is one.
pub(super) fn read_rows<R: Iterator<Item = Result<TableRow>>>(
    intake: &mut Intake,
    file: &str,
    all_rows: impl Fn() -> R,
    header: Option<Header>,
    title: Title,
) -> Result<()> {
    let first_line = header.map_or(0, |header| header.line);
    let is_above = |row: &Result<TableRow>| row.as_ref().is_ok_and(|row| row.line < first_line);
    let from_header = || all_rows().skip_while(is_above);

    let mut rows = from_header();
    let Some(header) = rows.next().transpose()? else {
        refuse!(Invalid, "The file is empty.", "ファイルが空です。");
    };
    if header.cells.len() > MOST_COLUMNS {
        return Err(too_wide());
    }
    let first_rows: Vec<TableRow> = from_header().take(1 + preview::ROWS).flatten().collect();
    let clipped = |row: &TableRow| row.cells.iter().map(|cell| clip(cell, 60)).collect();
    intake.outline.first_rows = first_rows.iter().map(clipped).collect();

    let headers: Vec<&str> = header.cells.iter().map(str::trim).collect();
    let known = KnownHeader::new(&headers);
    if intake.options.map.is_empty() {
        if todoist::wrote(&known) {
            return todoist::read(intake, file, &known, rows);
        }
        if ticktick::wrote(&known) {
            return ticktick::read(intake, &known, rows);
        }
    }
    let columns = header::assign(intake, &headers, header.line, &first_rows[1..], title)?;
    for (&header, &column) in headers.iter().zip(&columns) {
        if !header.is_empty() {
            intake.outline.columns.push((header.to_owned(), column));
        }
    }
    header::check_title(&columns, &headers)?;
    if intake.options.date_order.is_none() {
        intake.date_order = order_shown(from_header().flatten(), &columns, intake.is_year_first());
        intake.has_months_first = has_months_first(from_header().flatten(), &headers, &columns);
    }
    for row in rows {
        let row = row?;
        // A header on each printed page, or the end of a code fence around a pasted table.
        if row.cells != header.cells && row.cells.as_slice() != "```" {
            read_row(intake, &row, &headers, &columns)?;
        }
    }
    Ok(())
}

pub(super) fn too_wide() -> Error {
    error!(
        TooLarge,
        "The table has more than 1,000 columns.", "列が1,000を超えています。"
    )
}

/// A table in Japanese does, and so does one with dates such as `2027/1/5`.
fn has_months_first(
    mut rows: impl Iterator<Item = TableRow>,
    headers: &[&str],
    columns: &[Column],
) -> bool {
    let is_kana_or_kanji = |c: char| matches!(c, 'ぁ'..='ヿ' | '一'..='鿿');
    let shows_it = |row: TableRow| {
        let mut cells = row.cells.iter().zip(columns);
        cells.any(|(cell, column)| column.is_date() && cells::is_year_month_day(cell))
    };
    headers
        .iter()
        .any(|header| header.contains(is_kana_or_kanji))
        || rows.any(shows_it)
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
