//! What a search found, with the passages that show why.

use std::sync::Arc;

use super::dates::Style;
use super::line::{kind_prefix, line, project_suffix};
use super::paging::{LIST_CHARS, fitting};
use crate::error::Result;
use crate::field::TaskField;
use crate::model::Task;
use crate::query::Book;
use crate::query::search::Search;
use crate::strings::{clip, lines, normalize_for_search};

const SNIPPET_CHARS: usize = 100;
const MOST_SCRATCHPAD_LINES: usize = 5;
/// A task's line has these already, so they need no passage.
const IN_THE_LINE: [TaskField; 3] = [TaskField::Title, TaskField::Tags, TaskField::WaitingOn];

pub(crate) fn results(
    book: &Book,
    search: &Search,
    tasks: &[Arc<Task>],
    scratchpad_lines: &[String],
    limit: usize,
) -> Result<String> {
    let lang = book.lang;
    // No row is shorter than four characters, so more than this can't fit.
    let shown = tasks.iter().take(limit.min(LIST_CHARS / 4));
    let mut rows = shown
        .map(|task| row(book, search, task))
        .collect::<Result<Vec<_>>>()?;
    rows.truncate(fitting(&rows, LIST_CHARS));
    let total = tasks.len();
    let missing = total - rows.len();

    let query = clip(&search.typed, 60);
    let es = if total == 1 { "" } else { "es" };
    let mut lines = vec![tr!(
        lang,
        "{total} match{es} in tasks for \"{query}\"",
        "「{query}」を含むタスク {total}件"
    )];
    lines.extend(rows);
    if missing > 0 {
        lines.push(tr!(
            lang,
            "…{missing} more: add a word, or raise limit",
            "…他{missing}件: 語を足すか limit を増やしてください"
        ));
    }
    if !scratchpad_lines.is_empty() {
        lines.push(tr!(lang, "In the scratchpad:", "メモ:"));
    }
    for line in scratchpad_lines.iter().take(MOST_SCRATCHPAD_LINES) {
        lines.push(format!("  {}", scratchpad_snippet(search, line)));
    }
    let missing = scratchpad_lines.len().saturating_sub(MOST_SCRATCHPAD_LINES);
    if missing > 0 {
        lines.push(tr!(
            lang,
            "…{missing} more lines: read the scratchpad",
            "…他{missing}行: scratchpad で読めます"
        ));
    }
    Ok(lines.join("\n"))
}

fn row(book: &Book, search: &Search, task: &Task) -> Result<String> {
    let mut row = kind_prefix(task, book.lang).to_owned();
    row += &line(book, task, Style::Listed)?;
    row += &project_suffix(book, task);
    // Where the line doesn't show why it was found, the passage does.
    let shown = normalize_for_search(&row);
    if let Some(word) = search.words.iter().find(|word| !shown.contains(*word))
        && let Some(passage) = passage_with(task, word)
    {
        row += &format!("\n  {}", snippet(passage, word));
    }
    Ok(row)
}

fn passage_with<'t>(task: &'t Task, word: &str) -> Option<&'t str> {
    TaskField::all()
        .filter(|field| field.entry().is_searched && !IN_THE_LINE.contains(field))
        .filter_map(|field| task.record.words(field))
        .flat_map(lines)
        .find(|line| normalize_for_search(line).contains(word))
}

pub(crate) fn scratchpad_snippet(search: &Search, line: &str) -> String {
    snippet(line, search.words.first().map_or("", String::as_str))
}

/// The part of a line around a word.
fn snippet(line: &str, word: &str) -> String {
    let normalized = normalize_for_search(line);
    let chars_before = normalized[..normalized.find(word).unwrap_or(0)]
        .chars()
        .count();
    match line
        .char_indices()
        .nth(chars_before.saturating_sub(SNIPPET_CHARS / 3))
    {
        Some((start @ 1.., _)) => format!("…{}", clip(&line[start..], SNIPPET_CHARS)),
        _ => clip(line, SNIPPET_CHARS),
    }
}
