//! The rows of a table, each with its line.

use csv::StringRecord;
use handler_domain::Result;

use super::file::LineCounter;
use super::intake::Intake;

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
