//! Finds a table's header, and what each of its columns means.

use handler_domain::Result;
use handler_domain::text::clip;

use super::intake::Intake;
use super::records::{TableRow, TableRows, is_filled};
use crate::column::{Column, bare};
use crate::options::MAP;

const SEPARATORS: [u8; 4] = [b',', b'\t', b';', b'|'];
/// The header is among this many rows, in this many bytes.
const FIRST_ROWS: usize = 30;
const FIRST_BYTES: usize = 64 * 1024;

/// Where a table has its titles.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Title {
    ByHeader,
    /// In its first column, whatever that is called.
    First,
}

pub(super) struct Header {
    pub separator: u8,
    pub line: u64,
    /// How many of its cells mean something.
    known: usize,
    filled: usize,
}

/// `mapped` are the headers that the person has named, made [`bare`].
pub(super) fn find(text: &str, mapped: &[String]) -> Option<Header> {
    let start = &text[..text.floor_char_boundary(FIRST_BYTES)];
    // Reversed, so that the commonest separator wins a tie.
    SEPARATORS
        .into_iter()
        .rev()
        .filter_map(|separator| find_with(separator, start, mapped))
        .max_by_key(|header| (header.known, header.filled))
}

fn find_with(separator: u8, text: &str, mapped: &[String]) -> Option<Header> {
    let is_known = |cell: &&str| Column::guess(cell).is_some() || mapped.contains(&bare(cell));
    // One known word alone may be a title above the header.
    let mut doubtful = None;
    for TableRow { line, cells } in TableRows::new(text, separator).take(FIRST_ROWS).flatten() {
        let known = cells.iter().filter(is_known).count();
        let filled = cells.iter().filter(|cell| is_filled(cell)).count();
        let has_title = cells
            .iter()
            .any(|cell| Column::likeliest(cell) == Column::Title);
        let header = Header {
            separator,
            line,
            known,
            filled,
        };
        match known {
            0 => {}
            1 if filled < 2 || (filled == 2 && !has_title) => doubtful = doubtful.or(Some(header)),
            _ => return Some(header),
        }
    }
    doubtful
}

pub(super) fn is_table(text: &str) -> bool {
    find(text, &[]).is_some_and(|header| header.known >= 2)
}

/// What each column is read as. Where two headers mean the same, the likelier one is taken.
pub(super) fn assign(
    intake: &mut Intake,
    headers: &[&str],
    line: u64,
    title: Title,
) -> Result<Vec<Column>> {
    let mut columns = as_mapped(&intake.options.map, headers)?;
    let has = |columns: &[Option<Column>], column: Column| columns.contains(&Some(column));
    let first = headers
        .iter()
        .position(|header| !header.is_empty())
        .unwrap_or(0);
    if title == Title::First && !has(&columns, Column::Title) {
        columns[first].get_or_insert(Column::Title);
    }
    let guess_at = |place: usize| Some((place, Column::guess(headers[place])?));
    let mut guesses: Vec<_> = (0..headers.len()).filter_map(guess_at).collect();
    guesses.sort_by_key(|(_, guess)| guess.doubt);
    for &(place, guess) in &guesses {
        let may_repeat = matches!(guess.column, Column::Tags | Column::Completed);
        if may_repeat || !has(&columns, guess.column) {
            columns[place].get_or_insert(guess.column);
        }
    }
    if !has(&columns, Column::Title) {
        let stand_in = if columns[first].is_none() && !guesses.is_empty() {
            Some(first)
        } else {
            columns
                .iter()
                .position(|&column| column == Some(Column::Description))
        };
        let Some(place) = stand_in else {
            refuse!(
                Ambiguous,
                "No column holds the title. Name it with --map \"Header=title\". The columns are: {}",
                "タイトルの列が見つかりません。--map \"列名=title\" で指定してください。列: {}",
            listed(headers);
            "No column holds the title. In the file, rename that column to \"Title\". The columns are: {}",
            "タイトルの列が見つかりません。ファイルでその列の名前を「タイトル」に変えてください。列: {}",
            listed(headers)
            );
        };
        columns[place] = Some(Column::Title);
        let header = headers[place];
        let reason = tr!(
            intake.lang(),
            "\"{header}\" was taken as the title column",
            "「{header}」をタイトルの列としました"
        );
        intake.doubt(line, reason);
    }
    Ok(columns
        .into_iter()
        .map(|column| column.unwrap_or(Column::Other))
        .collect())
}

/// The columns that the person has settled.
fn as_mapped(map: &[(String, String)], headers: &[&str]) -> Result<Vec<Option<Column>>> {
    let place_of = |name: &str| {
        let exact = headers.iter().position(|header| *header == name);
        exact.or_else(|| headers.iter().position(|header| bare(header) == bare(name)))
    };
    let mut columns = vec![None; headers.len()];
    for (left, right) in map {
        // `Header=field` is the form, but `field=Header` can only mean the same.
        let (place, field) = match (place_of(left), place_of(right)) {
            (Some(place), _) if Column::named(right).is_ok() => (place, right),
            (_, Some(place)) => (place, left),
            (Some(place), None) => (place, right),
            (None, None) => refuse!(
                NotFound in MAP,
                "there is no column \"{left}\". The columns are: {}",
                "「{left}」という列はありません。列: {}",
                listed(headers)
            ),
        };
        columns[place] = Some(Column::named(field)?);
    }
    Ok(columns)
}

fn listed(headers: &[&str]) -> String {
    clip(&headers.join(", "), 300)
}
