//! Finds a table's header among its first rows.

use csv::StringRecord;

use crate::column::{Column, bare};
use crate::read::cells;
use crate::read::intake::Intake;
use crate::read::records::{MOST_COLUMNS, TableRow, TableRows, is_filled};

const SEPARATORS: [u8; 4] = [b',', b'\t', b';', b'|'];
/// The header is among this many rows, in this many bytes.
pub const FIRST_ROWS: usize = 30;
const FIRST_BYTES: usize = 64 * 1024;

pub struct Header {
    pub row: TableRow,
    /// That of its second row, if it has two.
    pub last_line: u64,
    /// How many of its cells mean something.
    known: usize,
    filled: usize,
}

impl Header {
    fn of(row: TableRow, mapped: &[String]) -> Self {
        let is_known = |cell: &&str| Column::guess(cell).is_some() || mapped.contains(&bare(cell));
        let filled = || row.cells.iter().filter(|cell| is_filled(cell));
        let known = filled().take(MOST_COLUMNS).filter(is_known).count();
        let is_label = |cell: &str| cell.trim_end().ends_with([':', '：']);
        // `Owner:` and a name above the table, or a task that is called "Task".
        let has_values = (filled().any(is_label) && !filled().all(is_label))
            || (known == 1 && filled().any(cells::looks_like_a_date));
        Self {
            last_line: row.line,
            known: if has_values { 0 } else { known },
            filled: filled().count(),
            row,
        }
    }

    fn has_title(&self) -> bool {
        let mut cells = self.row.cells.iter().take(MOST_COLUMNS);
        cells.any(|cell| Column::likeliest(cell) == Column::Title)
    }

    /// One known word alone may be a title above the header.
    fn is_likely(&self) -> bool {
        match (self.known, self.filled) {
            (0, _) | (1, 1) => false,
            (1, 2) => self.has_title(),
            _ => true,
        }
    }

    pub fn is_of_tasks(&self) -> bool {
        self.known > 1 && self.has_title()
    }

    /// A few named values may stand above the header. No row of tasks is wider than that.
    fn gives_way_to(&self, lower: &Self) -> bool {
        let is_one_pair = (self.known, self.filled) == (1, 2);
        lower.filled > self.filled && (lower.known > self.known || (is_one_pair && lower.known > 0))
    }

    /// With the row below, where that divides its columns: 開始日 and 終了日 under 予定.
    fn joined(&self, lower: &Self, mapped: &[String]) -> Option<Self> {
        let own = |place: usize| self.row.cells.get(place).unwrap_or_default().trim();
        let below = |place: usize| lower.row.cells.get(place).unwrap_or_default().trim();
        let places = 0..self
            .row
            .cells
            .len()
            .max(lower.row.cells.len())
            .min(MOST_COLUMNS + 1);
        let first = places.clone().find(|&place| is_filled(own(place)))?;
        let is_divided =
            |place: usize| !is_filled(own(place)) && Column::guess(below(place)).is_some();
        let divides = lower.known > 1 && !is_filled(below(first)) && places.clone().any(is_divided);
        if !divides || self.filled < 2 || lower.row.line != self.last_line + 1 {
            return None;
        }
        let mut cells = StringRecord::new();
        let mut upper = "";
        for place in places {
            if is_filled(own(place)) || !is_filled(below(place)) {
                upper = own(place);
            }
            cells.push_field(format!("{upper} {}", below(place)).trim());
        }
        let joined = Self::of(TableRow { cells, ..self.row }, mapped);
        Some(Self {
            last_line: lower.row.line,
            ..joined
        })
    }
}

/// The headers that the person has named, made [`bare`].
fn mapped(intake: &Intake) -> Vec<String> {
    let pairs = intake.options.map.iter();
    pairs.map(|(header, _)| bare(header)).collect()
}

/// The separator that gives the likeliest header, and that header. An empty text has none.
pub(super) fn find(intake: &Intake, text: &str) -> (u8, Option<Header>) {
    // The first line is never cut, however long it is.
    let end = FIRST_BYTES.max(text.find('\n').unwrap_or(text.len()));
    let start = &text[..text.floor_char_boundary(end)];
    let with = |separator: u8| {
        (
            separator,
            find_among(intake, TableRows::new(start, separator).flatten()),
        )
    };
    let weight = |header: &Header| (header.known, header.filled);
    // Reversed, so that the commonest separator wins a tie.
    let headers = SEPARATORS.into_iter().rev().map(with);
    headers
        .max_by_key(|(_, header)| header.as_ref().map(weight))
        .unwrap_or((b',', None))
}

/// Where no row has a known word, it is the first.
pub fn find_among(intake: &Intake, rows: impl Iterator<Item = TableRow>) -> Option<Header> {
    let mapped = mapped(intake);
    let mut rows = rows
        .take(FIRST_ROWS)
        .map(|row| Header::of(row, &mapped))
        .peekable();
    let mut best: Option<Header> = None;
    while let Some(mut row) = rows.next() {
        if let Some(joined) = rows.peek().and_then(|lower| row.joined(lower, &mapped)) {
            row = joined;
            rows.next();
        }
        let is_better = |best: &Header| match best.is_likely() {
            true => best.gives_way_to(&row),
            false => row.is_likely() || (best.known == 0 && row.known > 0),
        };
        if best.as_ref().is_none_or(is_better) {
            best = Some(row);
        }
    }
    best
}

pub fn is_table(intake: &Intake, text: &str) -> bool {
    let (_, header) = find(intake, text);
    header.is_some_and(|header| header.known >= 2)
}
