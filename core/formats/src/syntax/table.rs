//! An apostrophe in front of a cell keeps a spreadsheet from running it.

use handler_domain::text::narrow;

pub(crate) fn guarded(cell: String) -> String {
    if needs_guard(&cell) {
        format!("'{cell}")
    } else {
        cell
    }
}

pub(crate) fn unguarded(cell: &str) -> &str {
    match cell.strip_prefix('\'') {
        Some(rest) if needs_guard(rest) => rest,
        _ => cell,
    }
}

/// Whether a spreadsheet could run a cell, or a guard in front of it could be mistaken for ours.
fn needs_guard(cell: &str) -> bool {
    let start: String = cell
        .trim_start_matches('\'')
        .trim_start()
        .chars()
        .take(1)
        .collect();
    narrow(&start).starts_with(['=', '+', '-', '@'])
}
