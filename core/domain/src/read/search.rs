use std::sync::Arc;

use super::{LIST_CHARS, Style, fitting, sort_by_urgency};
use crate::log::{Field, Kind};
use crate::text::{clip, fold_for_search, lines};
use crate::{Book, Entity, Id, Result, Task, limits};

const SNIPPET_CHARS: usize = 100;
const MOST_SCRATCHPAD_LINES: usize = 5;

impl Book<'_> {
    /// The tasks and milestones whose text holds every word, open ones first. A number finds its task.
    pub fn search(&self, query: &str) -> Result<Vec<Arc<Task>>> {
        let folded = folded_query(query)?;
        let words: Vec<&str> = folded.split_whitespace().collect();
        let mut found: Vec<_> = self
            .store
            .search(&words)?
            .iter()
            .filter_map(Entity::task)
            .cloned()
            .collect();
        sort_by_urgency(&mut found);
        if let Ok(numbered) = self.resolve(query) {
            found.retain(|task| task.id != numbered.id);
            found.insert(0, numbered);
        }
        found.retain(|task| !task.deleted);
        Ok(found)
    }

    /// The lines of the scratchpad, in any of its versions in conflict, that hold every word.
    pub fn search_scratchpad(&self, query: &str) -> Result<Vec<String>> {
        let (folded, record) = (
            folded_query(query)?,
            self.record(Id::SCRATCHPAD, Kind::Scratchpad)?,
        );
        let all = record
            .tips(&Field::Text)
            .iter()
            .filter_map(|tip| tip.value.as_deref())
            .flat_map(lines);
        let matches = |line: &&str| {
            folded
                .split_whitespace()
                .all(|word| fold_for_search(line).contains(word))
        };
        Ok(all
            .filter(matches)
            .map(|line| snippet(line, &folded))
            .collect())
    }

    pub(crate) fn search_text(&self, query: &str, limit: usize) -> Result<String> {
        let (lang, folded) = (self.lang, folded_query(query)?);
        let (found, notes) = (self.search(query)?, self.search_scratchpad(query)?);
        let mut rows = Vec::new();
        for task in found.iter().take(limit.min(LIST_CHARS / 4)) {
            let kind = if task.is_milestone() {
                lang.pick("milestone ", "マイルストーン ")
            } else {
                ""
            };
            let mut row = format!("{kind}{}", self.line(task, Style::Listed)?);
            row.extend(
                self.project_of(task)
                    .map(|project| format!(" ({})", project.name)),
            );
            // Where the line doesn't show why it was found, the passage does.
            let shown = fold_for_search(&row);
            if let Some(word) = folded.split_whitespace().find(|word| !shown.contains(word)) {
                let texts = [
                    Some(task.description()),
                    task.done_when.as_deref(),
                    task.record.get(&Field::Quote),
                ];
                let passage = texts
                    .into_iter()
                    .flatten()
                    .flat_map(lines)
                    .find(|line| fold_for_search(line).contains(word));
                row.extend(passage.map(|line| format!("\n  {}", snippet(line, word))));
            }
            rows.push(row);
        }
        rows.truncate(fitting(&rows, LIST_CHARS));
        let (total, missing, query) = (found.len(), found.len() - rows.len(), clip(query, 60));
        let es = if total == 1 { "" } else { "es" };
        rows.insert(
            0,
            tr!(
                lang,
                "{total} match{es} in tasks for \"{query}\"",
                "「{query}」を含むタスク {total}件"
            ),
        );
        rows.extend((missing > 0).then(|| {
            tr!(
                lang,
                "…{missing} more: add a word, or raise limit",
                "…他{missing}件: 語を足すか limit を増やしてください"
            )
        }));
        if !notes.is_empty() {
            rows.push(tr!(lang, "In the scratchpad:", "メモ:"));
            rows.extend(
                notes
                    .iter()
                    .take(MOST_SCRATCHPAD_LINES)
                    .map(|line| format!("  {line}")),
            );
            let missing = notes.len().saturating_sub(MOST_SCRATCHPAD_LINES);
            rows.extend((missing > 0).then(|| {
                tr!(
                    lang,
                    "…{missing} more lines: read the scratchpad",
                    "…他{missing}行: scratchpad で読めます"
                )
            }));
        }
        Ok(rows.join("\n"))
    }
}

fn folded_query(query: &str) -> Result<String> {
    match query.trim().chars().count() {
        1..=limits::LINE_CHARS => Ok(fold_for_search(query)),
        _ => refuse!(
            "query: takes 1 to 1,000 characters.",
            "query: 1〜1,000字で指定してください。"
        ),
    }
}

/// The part of a line around the first word.
fn snippet(line: &str, words: &str) -> String {
    let folded = fold_for_search(line);
    let found = words
        .split_whitespace()
        .next()
        .and_then(|word| folded.find(word))
        .unwrap_or(0);
    match line.char_indices().nth(
        folded[..found]
            .chars()
            .count()
            .saturating_sub(SNIPPET_CHARS / 3),
    ) {
        Some((start @ 1.., _)) => format!("…{}", clip(&line[start..], SNIPPET_CHARS)),
        _ => clip(line, SNIPPET_CHARS),
    }
}
