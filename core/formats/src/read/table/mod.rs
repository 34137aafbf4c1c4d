//! A table as people keep it: any separator, perhaps a title above the header, and a task in each row.

mod columns;
mod habits;
mod header;

use handler_domain::text::clip;
use handler_domain::{Id, Result};

pub(super) use self::columns::Title;
pub(super) use self::header::{FIRST_ROWS, Header, find_among as find_header, is_table};
use super::intake::Intake;
use super::records::{KnownHeader, MOST_COLUMNS, TableRow, TableRows, is_filled};
use super::row::Row;
use super::{ticktick, todoist};
use crate::column::Column;
use crate::preview;
use crate::syntax::table::unguarded;

/// A cell that says "as above".
const DITTO_MARKS: [&str; 2] = ["〃", "同上"];

pub(super) fn read(intake: &mut Intake, file: &str, text: &str, title: Title) -> Result<()> {
    let (separator, header) = header::find(intake, text);
    read_rows(
        intake,
        file,
        || TableRows::new(text, separator),
        header,
        title,
    )
}

/// `all_rows` begins again at each call.
pub(super) fn read_rows<R: Iterator<Item = Result<TableRow>>>(
    intake: &mut Intake,
    file: &str,
    all_rows: impl Fn() -> R,
    header: Option<Header>,
    title: Title,
) -> Result<()> {
    let Some(Header {
        row: header,
        last_line,
        ..
    }) = header
    else {
        all_rows().next().transpose()?;
        refuse!(Invalid, "The file is empty.", "ファイルが空です。");
    };
    if header.cells.len() > MOST_COLUMNS {
        refuse!(
            TooLarge,
            "The table has more than 1,000 columns.",
            "列が1,000を超えています。"
        );
    }
    let is_above = |row: &Result<TableRow>| row.as_ref().is_ok_and(|row| row.line <= last_line);
    let rows = || all_rows().skip_while(is_above);
    let first_rows: Vec<TableRow> = rows().take(preview::ROWS).flatten().collect();
    let clipped = |row: &TableRow| {
        row.cells
            .iter()
            .take(MOST_COLUMNS)
            .map(|cell| clip(cell, 60))
            .collect()
    };
    intake.outline.first_rows = [&header]
        .into_iter()
        .chain(&first_rows)
        .map(clipped)
        .collect();

    let headers: Vec<&str> = header.cells.iter().map(str::trim).collect();
    let known = KnownHeader::new(&headers);
    if intake.options.map.is_empty() {
        if todoist::wrote(&known) {
            return todoist::read(intake, file, &known, rows());
        }
        if ticktick::wrote(&known) {
            return ticktick::read(intake, &known, rows());
        }
    }
    let columns = columns::assign(intake, &headers, header.line, &first_rows, title)?;
    for (&header, &column) in headers.iter().zip(&columns) {
        if !header.is_empty() {
            intake.outline.columns.push((header.to_owned(), column));
        }
    }
    columns::check_title(&columns, &headers)?;
    columns::doubt_unread_dates(intake, &headers, &columns, header.line, &first_rows);
    if intake.options.date_order.is_none() {
        intake.has_months_first = habits::has_months_first(rows().flatten(), &headers, &columns);
        intake.date_order = habits::order_shown(rows().flatten(), &columns, intake.is_year_first());
    }
    let above = || {
        all_rows()
            .flatten()
            .take_while(|row| row.line < header.line)
    };
    intake.period = habits::period_named(above());
    above().for_each(|row| doubt_unless_a_title(intake, &row));

    // How much is done may stand beside a status in words.
    let is_status = |&place: &usize| {
        columns[place] == Column::Status || Column::likeliest(headers[place]) == Column::Status
    };
    let shares: Vec<usize> = (0..headers.len()).filter(is_status).take(2).collect();
    let mut readers: Vec<ColumnReader> = Vec::new();
    for (place, (&label, column)) in headers.iter().zip(columns).enumerate() {
        let percent_scale = shares
            .contains(&place)
            .then(|| habits::percent_scale(rows().flatten(), place, label))
            .flatten();
        readers.push(ColumnReader {
            column,
            label,
            percent_scale,
            above: String::new(),
        });
    }
    for row in rows() {
        let row = row?;
        // A header on each printed page, or the end of a code fence around a pasted table.
        if row.cells != header.cells && row.cells.as_slice() != "```" {
            read_row(intake, &row, &mut readers)?;
        }
    }
    Ok(())
}

/// A row above the header may be a task that was typed there.
fn doubt_unless_a_title(intake: &mut Intake, row: &TableRow) {
    let filled: Vec<&str> = row.cells.iter().filter(|cell| is_filled(cell)).collect();
    if filled.len() > 1 {
        let shown = clip(&filled.join(", "), 60);
        let reason = tr!(
            intake.lang(),
            "\"{shown}\" is above the header, and was not read",
            "「{shown}」は見出しより上にあるため、読んでいません"
        );
        intake.doubt(row.line, reason);
    }
}

fn read_row(intake: &mut Intake, source: &TableRow, readers: &mut [ColumnReader]) -> Result<()> {
    let mut row = Row::at(source.line);
    for (place, cell) in source.cells.iter().enumerate() {
        match readers.get_mut(place) {
            Some(reader) => reader.read(intake, &mut row, cell)?,
            None => intake.set(&mut row, Column::Other, "", unguarded(cell))?,
        }
    }
    source.doubt_if_longer_than(readers.len(), intake);
    intake.push(row).map(drop)
}

struct ColumnReader<'a> {
    column: Column,
    label: &'a str,
    percent_scale: Option<f64>,
    /// The cell in the row before.
    above: String,
}

impl ColumnReader<'_> {
    fn read(&mut self, intake: &mut Intake, row: &mut Row, cell: &str) -> Result<()> {
        let is_ditto = DITTO_MARKS.contains(&cell.trim()) && is_filled(&self.above);
        if !is_ditto {
            unguarded(cell).clone_into(&mut self.above);
        }
        let cell = self.above.as_str();
        if let Some((scale, number)) = self.percent_scale.zip(cell.trim().parse::<f64>().ok()) {
            let percent = format!("{}%", (scale * number * 10.0).round() / 10.0);
            return intake.set(row, self.column, self.label, &percent);
        }
        intake.set(row, self.column, self.label, cell)?;
        // Another tool's id may mean something to the person.
        if self.column == Column::Id && Id::parse(cell).is_none() {
            intake.set(row, Column::Other, self.label, cell)?;
        }
        Ok(())
    }
}
