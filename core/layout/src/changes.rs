//! History in groups, each of which an Undo button takes back exactly.

use handler_domain::command::Undoing;
use handler_domain::query::history::{self, Block, Happening, HistoryEntry, HistoryPage};
use handler_domain::texts::history::{entry_text, one_change};
use handler_domain::{Book, Id, Result};

/// The lines of one change, or of the changes that fold together.
pub struct Group {
    /// Where it has several parts, what says that they are one.
    pub heading: Option<Part>,
    pub parts: Vec<Part>,
}

pub struct Part {
    pub lines: Vec<String>,
    pub undo: Option<Offer>,
}

pub struct Offer {
    pub label: String,
    pub undoing: Undoing,
}

/// Latest first.
pub fn groups(book: &Book, page: &HistoryPage) -> Result<Vec<Group>> {
    let blocks = history::blocks(book, page);
    blocks.iter().map(|block| group(book, block)).collect()
}

fn group(book: &Book, block: &Block) -> Result<Group> {
    let lang = book.lang;
    let receipts: Vec<String> = block
        .changes
        .iter()
        .map(|change| change.receipt())
        .collect();
    let count = receipts.len();
    let is_erasure = |entry: &&HistoryEntry| matches!(entry.happening, Happening::Erased);
    let offer = |label: String, only: Vec<Id>| {
        let receipts = receipts.clone();
        let undoing = Undoing { receipts, only };
        (!block.entries.iter().any(is_erasure)).then_some(Offer { label, undoing })
    };
    let lines = |entries: &[&HistoryEntry]| -> Result<Vec<String>> {
        entries
            .iter()
            .map(|entry| entry_text(book, entry))
            .collect()
    };

    let shared_by = block.entries.iter().find_map(|entry| entry.shared_by);
    let Some(items) = shared_by.filter(|_| count == 1) else {
        let label = match count {
            1 => tr!(lang, "Undo", "元に戻す"),
            _ => tr!(lang, "Undo {count} edits", "{count}回の変更を元に戻す"),
        };
        let part = Part {
            lines: lines(&block.entries)?,
            undo: offer(label, Vec::new()),
        };
        return Ok(Group {
            heading: None,
            parts: vec![part],
        });
    };
    let mut parts = Vec::new();
    for entries in block.entries.chunk_by(|a, b| a.entity == b.entity) {
        // A milestone's line tells of edits of its tasks.
        let has_own_part = entries.iter().any(|entry| entry.shared_by.is_some());
        let label = tr!(lang, "Undo this one", "これだけ元に戻す");
        parts.push(Part {
            lines: lines(entries)?,
            undo: offer(label, vec![entries[0].entity]).filter(|_| has_own_part),
        });
    }
    let heading = Part {
        lines: vec![one_change(items, lang)],
        undo: offer(tr!(lang, "Undo all", "すべて元に戻す"), Vec::new()),
    };
    Ok(Group {
        heading: Some(heading),
        parts,
    })
}
