//! Text in tasks and in the scratchpad.

use std::sync::Arc;

use super::Book;
use super::order::sort_by_urgency;
use crate::argument;
use crate::error::Result;
use crate::id::Id;
use crate::limits;
use crate::log::{EntityKind, Field};
use crate::model::{Entity, Task};
use crate::strings::{lines, normalize_for_search};

/// Words that must all appear. Case, width and kana don't matter.
pub struct Search {
    pub typed: String,
    pub words: Vec<String>,
}

impl Search {
    pub fn new(query: &str) -> Result<Self> {
        if !(1..=limits::LINE_CHARS).contains(&query.trim().chars().count()) {
            refuse!(
                Invalid in argument::QUERY,
                "takes 1 to 1,000 characters.",
                "1〜1,000字で指定してください。"
            );
        }
        let normalized = normalize_for_search(query);
        Ok(Self {
            typed: query.to_owned(),
            words: normalized.split_whitespace().map(str::to_owned).collect(),
        })
    }

    pub fn matches(&self, task: &Task) -> bool {
        self.is_in(task.search_text())
    }

    fn is_in(&self, normalized: &str) -> bool {
        self.words.iter().all(|word| normalized.contains(word))
    }

    /// Tasks and milestones, open ones first. A number finds its task.
    pub fn tasks(&self, book: &Book) -> Result<Vec<Arc<Task>>> {
        let words: Vec<&str> = self.words.iter().map(String::as_str).collect();
        let entities = book.store.search(&words)?;
        let mut found: Vec<_> = entities.iter().filter_map(Entity::task).cloned().collect();
        sort_by_urgency(&mut found);
        if let Ok(numbered) = book.resolve(&self.typed) {
            found.retain(|task| task.id != numbered.id);
            found.insert(0, numbered);
        }
        found.retain(|task| !task.deleted);
        Ok(found)
    }

    /// Lines of the scratchpad, in any of its versions in conflict.
    pub fn scratchpad_lines(&self, book: &Book) -> Result<Vec<String>> {
        let record = book.record(Id::SCRATCHPAD, EntityKind::Scratchpad)?;
        let overlap = record
            .blend
            .as_ref()
            .and_then(|blend| blend.overlap.as_ref());
        let text = match overlap {
            Some(overlap) => &overlap.both,
            None => record.get(&Field::TEXT).unwrap_or_default(),
        };
        let found = lines(text).filter(|line| self.is_in(&normalize_for_search(line)));
        Ok(found.map(str::to_owned).collect())
    }
}
