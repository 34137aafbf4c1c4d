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
    pub line: u64,
    /// How many of its cells mean something.
    known: usize,
    filled: usize,
}

/// The headers that the person has named, made [`bare`].
pub(super) fn mapped(intake: &Intake) -> Vec<String> {
    let pairs = intake.options.map.iter();
    pairs.map(|(header, _)| bare(header)).collect()
}

/// The separator that gives the likeliest header, and that header.
pub(super) fn find(text: &str, mapped: &[String]) -> (u8, Option<Header>) {
    let start = &text[..text.floor_char_boundary(FIRST_BYTES)];
    let with = |separator: u8| {
        let rows = || TableRows::new(start, separator).flatten();
        let width = rows().next().map_or(0, |row| row.cells.len());
        (separator, find_among(rows(), mapped), width)
    };
    // Reversed, so that the commonest separator wins a tie.
    let likeliest = SEPARATORS
        .into_iter()
        .rev()
        .map(with)
        .max_by_key(|(_, header, width)| {
            header
                .as_ref()
                .map_or((0, *width), |header| (header.known, header.filled))
        });
    likeliest.map_or((b',', None), |(separator, header, _)| (separator, header))
}

pub(super) fn find_among(
    rows: impl Iterator<Item = TableRow>,
    mapped: &[String],
) -> Option<Header> {
    let is_known = |cell: &&str| Column::guess(cell).is_some() || mapped.contains(&bare(cell));
    // One known word alone may be a title above the header.
    let mut doubtful: Option<Header> = None;
    for TableRow { line, cells } in rows.take(FIRST_ROWS) {
        let known = cells.iter().filter(is_known).count();
        let filled = cells.iter().filter(|cell| is_filled(cell)).count();
        let has_title = cells
            .iter()
            .any(|cell| Column::likeliest(cell) == Column::Title);
        let header = Header {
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
    let (_, header) = find(text, &[]);
    header.is_some_and(|header| header.known >= 2)
}

/// What each column is read as. Where two headers mean the same, the likelier one is taken.
/// `first_rows` are those under the header.
pub(super) fn assign(
    intake: &mut Intake,
    headers: &[&str],
    line: u64,
    first_rows: &[TableRow],
    title: Title,
) -> Result<Vec<Column>> {
    let mut columns = as_mapped(&intake.options.map, headers)?;
    let has = |columns: &[Option<Column>], column: Column| columns.contains(&Some(column));
    let first = first_with_words(headers, first_rows);
    let mut guessed_title = None;
    if title == Title::First && !has(&columns, Column::Title) && columns[first].is_none() {
        columns[first] = Some(Column::Title);
        guessed_title = Some(first).filter(|_| Column::likeliest(headers[first]) != Column::Title);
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
        // With no known header at all, the first row may be a task.
        guessed_title = if columns[first].is_none() && !guesses.is_empty() {
            Some(first)
        } else {
            columns
                .iter()
                .position(|&column| column == Some(Column::Description))
        };
    }
    if let Some(place) = guessed_title {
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

/// Passes over columns of row numbers, ids and dates.
fn first_with_words(headers: &[&str], rows: &[TableRow]) -> usize {
    let is_word = |c: char| c.is_alphabetic() && !"年月日".contains(c);
    let has_words = |&place: &usize| {
        let mut cells = rows.iter().filter_map(|row| row.cells.get(place));
        Column::likeliest(headers[place]) != Column::Id && cells.any(|cell| cell.contains(is_word))
    };
    let mut named = (0..headers.len()).filter(|&place| !headers[place].is_empty());
    named.clone().find(has_words).or(named.next()).unwrap_or(0)
}

pub(super) fn check_title(columns: &[Column], headers: &[&str]) -> Result<()> {
    if !columns.contains(&Column::Title) {
        refuse!(
            Ambiguous,
            "No column holds the title. Name it with --map \"Header=title\". The columns are: {}",
            "タイトルの列が見つかりません。--map \"列名=title\" で指定してください。列: {}",
            listed(headers);
            "Which column holds the title? Set it to \"Title\" above.",
            "タイトルの列が見つかりません。上の欄で、その列に「タイトル」を選んでください。"
        );
    }
    Ok(())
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
