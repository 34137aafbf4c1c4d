//! The rows of a table, each with its line.

use csv::StringRecord;
use handler_domain::Result;

use super::file::LineCounter;
use super::intake::Intake;
use crate::column::bare;

pub(super) const MOST_COLUMNS: usize = 1_000;

#[derive(Clone)]
pub(super) struct TableRow {
    pub line: u64,
    pub cells: StringRecord,
}

/// The rows that are not empty.
pub(super) struct TableRows<'a> {
    text: &'a str,
    reader: csv::Reader<&'a [u8]>,
    lines: LineCounter<'a>,
}

impl<'a> TableRows<'a> {
    pub fn new(text: &'a str, separator: u8) -> Self {
        let reader = csv::ReaderBuilder::new()
            .delimiter(separator)
            .has_headers(false)
            .flexible(true)
            .from_reader(text.as_bytes());
        Self {
            text,
            reader,
            lines: LineCounter::new(text),
        }
    }
}

impl Iterator for TableRows<'_> {
    type Item = Result<TableRow>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let mut cells = StringRecord::new();
            let start = self.reader.position().byte() as usize;
            if !self.reader.read_record(&mut cells).ok()? {
                return None;
            }
            let end = self.reader.position().byte() as usize;
            let raw = self.text.get(start..end)?.trim_start_matches('\n');
            let line = self.lines.at(end - raw.len());
            let swallows_the_rest = end == self.text.len() && raw.trim_end().contains('\n');
            if swallows_the_rest && raw.matches('"').count() % 2 == 1 {
                let unclosed = error!(
                    Invalid,
                    "A quotation mark opens here and never closes.",
                    "ここで始まる引用符が閉じられていません。"
                );
                return Some(Err(unclosed.at_line(line)));
            }
            if cells.iter().any(is_filled) {
                return Some(Ok(TableRow { line, cells }));
            }
        }
    }
}

pub(super) fn is_filled(cell: &str) -> bool {
    !cell.trim().is_empty()
}

impl TableRow {
    /// Often an unquoted separator, which has pushed the cells after it into the wrong columns.
    pub fn doubt_if_longer_than(&self, columns: usize, intake: &mut Intake) {
        if self.cells.iter().skip(columns).any(is_filled) {
            let reason = tr!(
                intake.lang(),
                "it has more cells than the header; the rest is in the description",
                "見出しより列が多いため、残りは説明に入れました"
            );
            intake.doubt(self.line, reason);
        }
    }
}

/// The columns of a table that another app wrote, by their headers made [`bare`].
pub(super) struct KnownHeader<'a> {
    labels: &'a [&'a str],
    names: Vec<String>,
}

/// A filled cell under such a header.
pub(super) struct KnownCell<'a> {
    pub name: &'a str,
    /// The header as it is written.
    pub label: &'a str,
    pub text: &'a str,
}

impl<'a> KnownHeader<'a> {
    pub fn new(labels: &'a [&'a str]) -> Self {
        let names = labels.iter().map(|label| bare(label)).collect();
        Self { labels, names }
    }

    pub fn has(&self, name: &str) -> bool {
        self.names.iter().any(|known| known == name)
    }

    pub fn width(&self) -> usize {
        self.names.len()
    }

    pub fn cell<'r>(&self, row: &'r TableRow, name: &str) -> &'r str {
        let place = self.names.iter().position(|known| known == name);
        let cell = place.and_then(|place| row.cells.get(place));
        cell.unwrap_or_default().trim()
    }

    /// Those past the last header have no name.
    pub fn cells<'r>(&'r self, row: &'r TableRow) -> impl Iterator<Item = KnownCell<'r>> {
        let filled = row
            .cells
            .iter()
            .enumerate()
            .filter(|(_, text)| is_filled(text));
        filled.map(|(place, text)| KnownCell {
            name: self.names.get(place).map_or("", String::as_str),
            label: self.labels.get(place).copied().unwrap_or_default(),
            text: text.trim(),
        })
    }
}
