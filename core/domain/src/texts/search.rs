//! What a search found, with the passages that show why.

use super::dates::{self, Style};
use super::line::{kind_prefix, line, project_suffix};
use super::paging::{LIST_CHARS, Page, fitting};
use crate::error::Result;
use crate::field::TaskField;
use crate::id::Id;
use crate::model::Task;
use crate::query::Book;
use crate::query::search::{Findings, Hit, Removal, Search, Word};
use crate::strings::{clip, first_few, lines, normalize_for_search};

const SNIPPET_CHARS: usize = 100;
const MOST_SCRATCHPAD_LINES: usize = 5;
const MOST_PROJECTS: usize = 10;
/// What has only some of the words is worth fewer lines.
const MOST_PARTIAL: usize = 10;
/// A task's line has these already, so they need no passage.
const IN_THE_LINE: [TaskField; 4] = [
    TaskField::Title,
    TaskField::Tags,
    TaskField::WaitingOn,
    TaskField::Assignee,
];

pub(crate) fn results(
    book: &Book,
    search: &Search,
    found: &Findings,
    limit: Option<usize>,
) -> Result<String> {
    let lang = book.lang;
    let usual = if found.fallback.is_some() {
        MOST_PARTIAL
    } else {
        Page::FIRST.limit
    };
    // No row is shorter than four characters, so more than this can't fit.
    let shown = found
        .hits
        .iter()
        .take(limit.unwrap_or(usual).min(LIST_CHARS / 4));
    let mut rows = shown
        .map(|hit| row(book, found.fallback.as_ref().unwrap_or(search), hit))
        .collect::<Result<Vec<_>>>()?;
    rows.truncate(fitting(&rows, LIST_CHARS));
    let missing = found.hits.len() - rows.len();

    let mut lines = vec![heading(book, search, found)];
    lines.extend(rows);
    if missing > 0 {
        lines.push(tr!(
            lang,
            "…{missing} more: add a word, or raise limit",
            "…他{missing}件: 語を足すか limit を増やしてください"
        ));
    }
    if !found.projects.is_empty() {
        let name = |&id: &Id| Ok(clip(book.project_name(Some(id)), 60));
        let names = first_few(&found.projects, MOST_PROJECTS, ", ", lang, name)?;
        lines.push(tr!(lang, "Projects: {names}", "プロジェクト: {names}"));
    }
    lines.extend(scratchpad(book, search, found));
    Ok(lines.join("\n"))
}

fn heading(book: &Book, search: &Search, found: &Findings) -> String {
    let query = clip(&search.typed, 60);
    let total = found.hits.len();
    if found.fallback.is_some() {
        return tr!(
            book.lang,
            "0 matches in tasks for \"{query}\"; {total} with some of the words:",
            "「{query}」を含むタスク 0件。一部の語を含むもの {total}件:"
        );
    }
    let es = if total == 1 { "" } else { "es" };
    tr!(
        book.lang,
        "{total} match{es} in tasks for \"{query}\"",
        "「{query}」を含むタスク {total}件"
    )
}

fn scratchpad(book: &Book, search: &Search, found: &Findings) -> Vec<String> {
    let lang = book.lang;
    let present = found
        .scratchpad_lines
        .iter()
        .map(|line| snippet(line, search));
    let removed = found
        .scratchpad_removed
        .iter()
        .map(|own| removal(book, search, own));
    let shown = present.chain(removed).take(MOST_SCRATCHPAD_LINES);
    let mut lines: Vec<String> = shown.map(|line| format!("  {line}")).collect();
    let missing = found.scratchpad_lines.len() + found.scratchpad_removed.len() - lines.len();
    if !lines.is_empty() {
        lines.insert(0, tr!(lang, "In the scratchpad:", "メモ:"));
    }
    if missing > 0 {
        lines.push(tr!(
            lang,
            "…{missing} more lines: read the scratchpad",
            "…他{missing}行: scratchpad で読めます"
        ));
    }
    lines
}

fn row(book: &Book, search: &Search, hit: &Hit) -> Result<String> {
    let task = &hit.task;
    let mut row = kind_prefix(task, book.lang).to_owned();
    row += &line(book, task, Style::Listed)?;
    row += &project_suffix(book, task);
    // Where the line doesn't show why it was found, the passage does.
    let shown = normalize_for_search(&row);
    let mut unshown = search.words.iter().filter(|word| !word.is_in(&shown));
    if let Some(passage) = unshown.find_map(|word| passage_with(task, word)) {
        row += &format!("\n  {}", snippet(passage, search));
    }
    if let Some(own) = &hit.removal {
        row += &format!("\n  {}", removal(book, search, own));
    }
    Ok(row)
}

/// Says that the words no longer stand.
fn removal(book: &Book, search: &Search, Removal { stamp, line }: &Removal) -> String {
    let day = dates::day_of(book, stamp.at);
    let (actor, words) = (&stamp.actor, snippet(line, search));
    tr!(
        book.lang,
        "removed {day} by {actor}: {words}",
        "{day} に {actor} が削除: {words}"
    )
}

fn passage_with<'t>(task: &'t Task, word: &Word) -> Option<&'t str> {
    TaskField::all()
        .filter(|field| field.entry().is_searched && !IN_THE_LINE.contains(field))
        .filter_map(|field| task.record.words(field))
        .flat_map(lines)
        .find(|line| word.is_in(&normalize_for_search(line)))
}

/// The part of a line around the first of the words that it has.
pub(crate) fn snippet(line: &str, search: &Search) -> String {
    let normalized = normalize_for_search(line);
    let mut words = search.words.iter().filter(|word| word.is_in(&normalized));
    let found = words.find_map(|word| normalized.find(&word.typed).or(normalized.find(&word.root)));
    let chars_before = normalized[..found.unwrap_or(0)].chars().count();
    match line
        .char_indices()
        .nth(chars_before.saturating_sub(SNIPPET_CHARS / 3))
    {
        Some((start @ 1.., _)) => format!("…{}", clip(&line[start..], SNIPPET_CHARS)),
        _ => clip(line, SNIPPET_CHARS),
    }
}
