//! What a table as a whole shows of how to read its cells.

use chrono::NaiveDate;
use handler_domain::text::narrow;
use handler_domain::time::DateOrder;

use crate::column::Column;
use crate::read::cells;
use crate::read::records::TableRow;

/// A table in Japanese does, and so does one with dates such as `2027/1/5`.
pub(super) fn has_months_first(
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
pub(super) fn order_shown(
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

/// The middle of the time that a title above the header names: `2026年度`, `2027年1月` or `Plan 2027`.
pub(super) fn period_named(mut above: impl Iterator<Item = TableRow>) -> Option<NaiveDate> {
    above.find_map(|row| row.cells.iter().find_map(|cell| middle_of(&narrow(cell))))
}

fn middle_of(title: &str) -> Option<NaiveDate> {
    let (before, from) = title.split_at(title.find("20")?);
    let (year, rest) = from.split_at_checked(4)?;
    let year: i32 = year.parse().ok()?;
    let month = rest
        .strip_prefix('年')
        .and_then(|rest| rest.split_once('月'));
    // Any other digit may make it the day on which the table was printed.
    match month.and_then(|(month, day)| Some((month.parse().ok()?, day))) {
        Some((month, day)) if !has_digits(day) => NaiveDate::from_ymd_opt(year, month, 15),
        _ if has_digits(before) || has_digits(rest) => None,
        _ if rest.starts_with("年度") => NaiveDate::from_ymd_opt(year, 10, 1),
        _ => NaiveDate::from_ymd_opt(year, 7, 2),
    }
}

fn has_digits(text: &str) -> bool {
    text.contains(|c: char| c.is_ascii_digit())
}

/// What makes per cent of a column's bare numbers, where they say how much is done.
pub(super) fn percent_scale(
    rows: impl Iterator<Item = TableRow>,
    place: usize,
    header: &str,
) -> Option<f64> {
    let number = |row: TableRow| row.cells.get(place)?.trim().parse::<f64>().ok();
    let highest = rows.filter_map(number).reduce(f64::max)?;
    let is_a_share = header.contains(['%', '％', '率']);
    match highest {
        10.0.. => Some(1.0),
        // A spreadsheet stores 50% as 0.5.
        ..=1.0 if is_a_share => Some(100.0),
        _ => is_a_share.then_some(1.0),
    }
}
