//! CSV and TSV as people save them: any separator, and perhaps a title above the header.

use csv::StringRecord;
use handler_domain::Result;
use handler_domain::text::clip;

use super::{Intake, Lines, Row, cells, todoist};
use crate::Column;
use crate::column::bare;

const SEPARATORS: [u8; 4] = [b',', b'\t', b';', b'|'];
/// The header is among this many rows, in this many bytes.
const FIRST_ROWS: usize = 30;
const FIRST_BYTES: usize = 64 * 1024;
const MOST_COLUMNS: usize = 1_000;

pub(super) struct Record {
    pub line: u64,
    pub cells: StringRecord,
}

/// The rows that are not empty.
fn records(text: &str, separator: u8) -> impl Iterator<Item = Result<Record>> {
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let mut lines = Lines::new(text);
    let next = move || {
        let (start, mut cells) = (reader.position().byte() as usize, StringRecord::new());
        reader
            .read_record(&mut cells)
            .ok()
            .filter(|&has_more| has_more)?;
        let raw = text
            .get(start..reader.position().byte() as usize)?
            .trim_start_matches('\n');
        let end = reader.position().byte() as usize;
        let line = lines.at(end - raw.len());
        if end == text.len() && raw.matches('"').count() % 2 == 1 && raw.trim_end().contains('\n') {
            return Some(Err(error!(
                "A quotation mark opens here and never closes.",
                "ここで始まる引用符が閉じられていません。"
            )
            .at_line(line)));
        }
        Some(Ok(Record { line, cells }))
    };
    std::iter::from_fn(next).filter(|record| {
        !record
            .as_ref()
            .is_ok_and(|record| record.cells.iter().all(|cell| cell.trim().is_empty()))
    })
}

/// The separator, and the line of the header with how many of its columns are known.
fn find_header(text: &str, mapped: &[String]) -> Option<(u8, u64, usize)> {
    let start = &text[..text.floor_char_boundary(FIRST_BYTES)];
    let candidates = SEPARATORS.into_iter().rev().filter_map(|separator| {
        let mut lone = None;
        for Record { line, cells } in records(start, separator).take(FIRST_ROWS).flatten() {
            let known = cells
                .iter()
                .filter(|cell| Column::guess(cell).is_some() || mapped.contains(&bare(cell)))
                .count();
            let filled = cells.iter().filter(|cell| !cell.trim().is_empty()).count();
            let has_title = cells
                .iter()
                .any(|cell| Column::guess(cell).is_some_and(|guess| guess.0 == Column::Title));
            if known >= 2 || (known == 1 && (filled > 2 || (filled == 2 && has_title))) {
                return Some((separator, line, known, filled));
            }
            lone = lone.or((known == 1).then_some((separator, line, known, filled)));
        }
        lone
    });
    candidates
        .max_by_key(|&(_, _, known, filled)| (known, filled))
        .map(|(separator, line, known, _)| (separator, line, known))
}

pub(super) fn has_header(text: &str) -> bool {
    find_header(text, &[]).is_some_and(|(_, _, known)| known >= 2)
}

pub(super) fn read(
    intake: &mut Intake,
    file: &str,
    text: &str,
    title_is_first: bool,
) -> Result<()> {
    let mapped: Vec<String> = intake
        .options
        .map
        .iter()
        .map(|(header, _)| bare(header))
        .collect();
    let (separator, header_line, _) = find_header(text, &mapped).unwrap_or((b',', 0, 0));
    let body = || {
        records(text, separator).skip_while(|record| {
            record
                .as_ref()
                .is_ok_and(|record| record.line < header_line)
        })
    };
    let Some(header) = body().next().transpose()? else {
        refuse!("The file is empty.", "ファイルが空です。")
    };
    if header.cells.len() > MOST_COLUMNS {
        refuse!(
            "The table has more than 1,000 columns.",
            "列が1,000を超えています。"
        );
    }
    let headers: Vec<&str> = header.cells.iter().map(str::trim).collect();
    if todoist::is_header(&headers) && mapped.is_empty() {
        return todoist::read(intake, file, &headers, body().skip(1));
    }
    let columns = assign(intake, &headers, header.line, title_is_first)?;
    if intake.options.date_order.is_none() {
        let dates = |record: Record| -> Vec<_> {
            record
                .cells
                .iter()
                .zip(&columns)
                .filter(|(_, column)| column.is_date())
                .filter_map(|(cell, _)| cells::order_shown(cell))
                .collect()
        };
        let mut shown = body().flatten().flat_map(dates);
        intake.date_order = shown
            .next()
            .filter(|&first| shown.all(|order| order == first));
    }
    for record in body().skip(1) {
        let Record { line, cells } = record?;
        // A header on each printed page, or the end of a code fence around a pasted table.
        if cells == header.cells || cells.as_slice() == "```" {
            continue;
        }
        let mut row = Row::at(line);
        for (place, cell) in cells.iter().enumerate() {
            let (column, label) = columns
                .get(place)
                .map_or((Column::Other, ""), |&column| (column, headers[place]));
            intake.set(&mut row, column, label, unguarded(cell))?;
            if column == Column::Id && handler_domain::Id::parse(cell).is_none() {
                intake.set(&mut row, Column::Other, label, cell)?;
            }
        }
        doubt_if_too_long(intake, line, &cells, headers.len());
        intake.push(row)?;
    }
    intake.columns.extend(
        headers
            .iter()
            .map(|&header| header.to_owned())
            .zip(columns)
            .filter(|(header, _)| !header.is_empty()),
    );
    Ok(())
}

/// Often an unquoted separator, which has pushed the cells after it into the wrong columns.
pub(super) fn doubt_if_too_long(
    intake: &mut Intake,
    line: u64,
    cells: &StringRecord,
    columns: usize,
) {
    if cells
        .iter()
        .skip(columns)
        .any(|cell| !cell.trim().is_empty())
    {
        let reason = tr!(
            intake.context.lang,
            "it has more cells than the header; the rest is in the description",
            "見出しより列が多いため、残りは説明に入れました"
        );
        intake.doubt(line, reason);
    }
}

/// What each column is read as. Where two headers mean the same, the likelier one is taken.
fn assign(
    intake: &mut Intake,
    headers: &[&str],
    line: u64,
    title_is_first: bool,
) -> Result<Vec<Column>> {
    let all = clip(&headers.join(", "), 300);
    let mut columns: Vec<Option<Column>> = vec![None; headers.len()];
    for (left, right) in &intake.options.map {
        let place_of = |name: &str| {
            headers
                .iter()
                .position(|header| *header == name)
                .or_else(|| headers.iter().position(|header| bare(header) == bare(name)))
        };
        // `Header=field` is the form, but `field=Header` can only mean the same.
        let (place, field) = match (place_of(left), place_of(right)) {
            (Some(place), _) if Column::named(right).is_ok() => (place, right),
            (_, Some(place)) => (place, left),
            (Some(place), None) => (place, right),
            (None, None) => refuse!(
                "--map: there is no column \"{left}\". The columns are: {all}",
                "--map: 「{left}」という列はありません。列: {all}"
            ),
        };
        columns[place] = Some(Column::named(field)?);
    }
    let first = headers
        .iter()
        .position(|header| !header.is_empty())
        .unwrap_or(0);
    if title_is_first && !columns.contains(&Some(Column::Title)) {
        columns[first].get_or_insert(Column::Title);
    }
    let mut guesses: Vec<_> = headers
        .iter()
        .enumerate()
        .filter_map(|(place, header)| {
            Column::guess(header).map(|(column, rank)| (rank, place, column))
        })
        .collect();
    guesses.sort_by_key(|&(rank, place, _)| (rank, place));
    for &(_, place, column) in &guesses {
        if !columns.contains(&Some(column)) || matches!(column, Column::Tags | Column::Completed) {
            columns[place].get_or_insert(column);
        }
    }
    if !columns.contains(&Some(Column::Title)) {
        let described = columns
            .iter()
            .position(|&column| column == Some(Column::Description));
        let Some(place) = Some(first)
            .filter(|&first| columns[first].is_none() && !guesses.is_empty())
            .or(described)
        else {
            refuse!(
                "No column holds the title. Name it with --map \"Header=title\". The columns are: {all}",
                "タイトルの列が見つかりません。--map \"列名=title\" で指定してください。列: {all}"
            );
        };
        columns[place] = Some(Column::Title);
        let header = headers[place];
        intake.doubt(
            line,
            tr!(
                intake.context.lang,
                "\"{header}\" was taken as the title column",
                "「{header}」をタイトルの列としました"
            ),
        );
    }
    Ok(columns
        .into_iter()
        .map(|column| column.unwrap_or(Column::Other))
        .collect())
}

/// Takes off the apostrophe that keeps a spreadsheet from running a cell.
fn unguarded(cell: &str) -> &str {
    cell.strip_prefix('\'')
        .filter(|rest| crate::write::needs_guard(rest))
        .unwrap_or(cell)
}
