//! What each of a table's columns means.

use std::collections::HashSet;

use handler_domain::Result;
use handler_domain::text::clip;

use crate::column::{Column, Guess, bare};
use crate::options::MAP;
use crate::read::cells;
use crate::read::intake::Intake;
use crate::read::records::{TableRow, is_filled};

/// Where a table has its titles.
#[derive(Clone, Copy, PartialEq)]
pub enum Title {
    ByHeader,
    /// In its first column, whatever that is called.
    First,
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
    let guess_at = |place: usize| Some((place, guess(headers[place], place, first_rows)?));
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
        let could_be = columns[first].is_none() && !repeats_itself(first, first_rows);
        guessed_title = if could_be && !guesses.is_empty() {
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

/// "Start" and "End" may be over times of day, and "Time" over lengths of time.
fn guess(header: &str, place: usize, rows: &[TableRow]) -> Option<Guess> {
    let mut guess = Column::guess(header)?;
    let beginnings = || filled_cells(place, rows).map(|cell| cells::hours(cell).0);
    let has_times = beginnings().next().is_some() && beginnings().all(cells::is_time_of_day);
    let could_be_a_length = |time: &str| {
        time.split_once(':').is_some_and(|(hours, minutes)| {
            hours.parse::<u8>().is_ok_and(|hours| hours < 7)
                && !minutes.contains(char::is_alphabetic)
        })
    };
    match guess.column {
        Column::Start if has_times => guess.column = Column::StartTime,
        Column::Due if has_times => guess.column = Column::DueTime,
        Column::DueTime if matches!(bare(header).as_str(), "time" | "時間") => {
            return Some(guess).filter(|_| has_times && !beginnings().any(could_be_a_length));
        }
        _ => {}
    }
    Some(guess)
}

/// As a column of people's names does.
fn repeats_itself(place: usize, rows: &[TableRow]) -> bool {
    let cells: Vec<&str> = filled_cells(place, rows).collect();
    let different: HashSet<&&str> = cells.iter().collect();
    2 * different.len() < cells.len()
}

fn filled_cells(place: usize, rows: &[TableRow]) -> impl Iterator<Item = &str> {
    let cells = rows.iter().filter_map(move |row| row.cells.get(place));
    cells.filter(|cell| is_filled(cell))
}

/// A table without deadlines may well have them under a header that Handler doesn't know.
pub(super) fn doubt_unread_dates(
    intake: &mut Intake,
    headers: &[&str],
    columns: &[Column],
    line: u64,
    rows: &[TableRow],
) {
    if columns.contains(&Column::Due) {
        return;
    }
    for (place, (header, &column)) in headers.iter().zip(columns).enumerate() {
        let is_settled = intake.options.map.iter().any(|(named, _)| named == header);
        if column == Column::Other
            && !is_settled
            && filled_cells(place, rows).any(cells::looks_like_a_date)
        {
            let reason = tr!(
                intake.lang(),
                "no column was read as the due date; the dates under \"{header}\" are in the description",
                "期限の列が見つかりません。「{header}」の日付は説明に残します"
            );
            intake.doubt(line, reason);
        }
    }
}

/// Passes over columns of row numbers, ids and dates.
fn first_with_words(headers: &[&str], rows: &[TableRow]) -> usize {
    let is_word = |c: char| c.is_alphabetic() && !"年月日".contains(c);
    let has_words = |&place: &usize| {
        let mut cells = filled_cells(place, rows);
        Column::likeliest(headers[place]) != Column::Id && cells.any(|cell| cell.contains(is_word))
    };
    let mut named = (0..headers.len()).filter(|&place| !headers[place].is_empty());
    named.clone().find(has_words).or(named.next()).unwrap_or(0)
}

pub(super) fn check_title(columns: &[Column], headers: &[&str]) -> Result<()> {
    if !columns.contains(&Column::Title) {
        refuse!(
            Ambiguous,
            "No column holds the title. Name it with --map \"Header=title\", or add a header if the file has none. The columns are: {}",
            "タイトルの列が見つかりません。--map \"列名=title\" で指定してください（見出しの行がなければ追加してください）。列: {}",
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
