//! History by day and by change. An Undo button takes back exactly what stands beside it.

use chrono::NaiveDate;
use handler_domain::command::Undoing;
use handler_domain::query::history::{self, Block, Happening, HistoryEntry, HistoryPage};
use handler_domain::query::ownership::is_person;
use handler_domain::read::HistoryQuery;
use handler_domain::text::capitalised;
use handler_domain::texts::differences::subject;
use handler_domain::texts::history::{author, deed, one_change};
use handler_domain::{Book, EntityKind, Id, Result, Via, texts};

use crate::dates;

const PASSAGE_CHARS: usize = 600;
const MOST_PASSAGES: usize = 12;
/// The news is looked for among so many of the latest changes.
const MOST_LOOKED_THROUGH: u64 = 500;

#[derive(Clone, Debug, PartialEq)]
pub struct Day {
    pub title: String,
    pub groups: Vec<Group>,
}

/// One change, or the changes that fold together.
#[derive(Clone, Debug, PartialEq)]
pub struct Group {
    pub date: NaiveDate,
    pub day: String,
    pub time: String,
    pub author: String,
    /// Where it has several parts, what says that they are one.
    pub summary: Option<String>,
    pub parts: Vec<Part>,
    pub undo: Option<Offer>,
}

/// What happened to one thing.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Part {
    /// Empty where the whole history is that thing's.
    pub subject: String,
    /// That of a task, as an address has it.
    pub reference: Option<String>,
    pub deeds: Vec<String>,
    pub passages: Vec<Passage>,
    /// The version of a long text before it.
    pub earlier_text: Option<Id>,
    pub is_scratchpad: bool,
    pub undo: Option<Offer>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Passage {
    pub is_removed: bool,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Offer {
    pub label: String,
    pub undoing: Undoing,
}

/// Latest first.
pub fn days(book: &Book, page: &HistoryPage) -> Result<Vec<Day>> {
    let blocks = history::blocks(book, page);
    let groups = blocks
        .iter()
        .map(|block| group(book, block, page.is_focused));
    let groups = groups.collect::<Result<Vec<Group>>>()?;
    let day = |groups: &[Group]| Day {
        title: dates::heading(book, groups[0].date),
        groups: groups.to_vec(),
    };
    Ok(groups.chunk_by(|a, b| a.date == b.date).map(day).collect())
}

/// What assistants have done since the log was so long: the latest few, and whether there is more.
pub fn by_assistants(book: &Book, seen: u64, most: usize) -> Result<(Vec<Group>, bool)> {
    let first = seen.max(book.position().saturating_sub(MOST_LOOKED_THROUGH)) + 1;
    if first > book.position() {
        return Ok((Vec::new(), false));
    }
    let query = HistoryQuery {
        news_for: Some((book.settings.name.clone(), first..=book.position())),
        limit: usize::MAX,
        ..HistoryQuery::default()
    };
    let mut page = history::page(book, &query)?;
    // One that works in a shell is known by its name alone.
    page.entries.retain(|entry| match entry.stamp.via {
        Via::Ai => true,
        Via::Page => false,
        _ => !is_person(book, &entry.stamp.actor),
    });
    let blocks = history::blocks(book, &page);
    let groups = blocks
        .iter()
        .take(most)
        .map(|block| group(book, block, false));
    Ok((groups.collect::<Result<_>>()?, blocks.len() > most))
}

fn group(book: &Book, block: &Block, is_focused: bool) -> Result<Group> {
    let lang = book.lang;
    let latest = block.entries[block.entries.len() - 1];
    let count = block.changes.len();
    let is_redo = block.entries.iter().all(|entry| entry.is_an_undo()) && count == 1;
    let is_erasure = |entry: &&HistoryEntry| matches!(entry.happening, Happening::Erased);
    let offer = |label: String, only: Vec<Id>| {
        let receipts = block
            .changes
            .iter()
            .map(|change| change.receipt())
            .collect();
        let undoing = Undoing {
            receipts,
            only,
            is_redo,
        };
        let label = if is_redo {
            tr!(lang, "Redo", "やり直す")
        } else {
            label
        };
        (!block.entries.iter().any(is_erasure)).then_some(Offer { label, undoing })
    };
    let shared_by = block
        .entries
        .iter()
        .find_map(|entry| entry.shared_by)
        .filter(|_| count == 1);
    let mut parts = Vec::new();
    for entries in block.entries.chunk_by(|a, b| a.entity == b.entity) {
        let mut part = part(book, entries, is_focused)?;
        // A milestone's line tells of edits of its tasks.
        if shared_by.is_some()
            && !is_focused
            && entries.iter().any(|entry| entry.shared_by.is_some())
        {
            part.undo = offer(
                tr!(lang, "Undo this one", "これだけ元に戻す"),
                vec![entries[0].entity],
            );
        }
        parts.push(part);
    }
    let undo = match shared_by {
        // What else a creation, an import or a link came with is not told here.
        _ if is_focused
            && matches!(
                latest.happening,
                Happening::Created | Happening::Linked { .. }
            ) =>
        {
            None
        }
        _ if is_focused => offer(tr!(lang, "Undo", "元に戻す"), vec![latest.entity]),
        Some(_) => offer(tr!(lang, "Undo all", "すべて元に戻す"), Vec::new()),
        None if count > 1 => offer(
            tr!(lang, "Undo {count} edits", "{count}回の変更を元に戻す"),
            Vec::new(),
        ),
        None => offer(tr!(lang, "Undo", "元に戻す"), Vec::new()),
    };
    let when = book.clock.local(latest.stamp.at);
    let mut author = author(book, &latest.stamp);
    if is_redo {
        author += lang.pick(" · an undo", " · 取り消し");
    }
    Ok(Group {
        date: when.date,
        day: dates::day(book, when.date.into()),
        time: texts::dates::clock(book, when.minute_from(when.date) as u32),
        author,
        summary: shared_by
            .filter(|_| !is_focused)
            .map(|items| capitalised(&one_change(items, lang))),
        parts,
        undo,
    })
}

/// `entries` are about one thing, and not empty.
fn part(book: &Book, entries: &[&HistoryEntry], is_focused: bool) -> Result<Part> {
    let first = entries[0];
    let mut part = Part {
        is_scratchpad: first.kind == EntityKind::Scratchpad,
        ..Part::default()
    };
    if !first.happening.is_about_many() {
        let task = book.task(first.entity)?;
        part.reference = task.as_ref().map(|task| book.reference(task)).transpose()?;
        part.subject = match task {
            _ if is_focused => String::new(),
            Some(task) => task.title.clone(),
            None => capitalised(&subject(book, first.entity, first.kind)?),
        };
    }
    for entry in entries {
        let mut text = capitalised(&deed(book, entry)?);
        match &entry.happening {
            Happening::Imported { .. }
                if let Some(file) = history::imported_file(book, entry.stamp.id)? =>
            {
                text += &tr!(book.lang, " from {file}", "（{file}）");
            }
            Happening::TextEdited { splices, base } => {
                part.earlier_text = *base;
                for splice in splices {
                    part.note_passage(true, &splice.cut);
                    part.note_passage(false, &splice.put);
                }
            }
            _ => {}
        }
        for words in &entry.displaced {
            part.note_passage(true, words);
        }
        part.deeds.push(text);
    }
    Ok(part)
}

impl Part {
    fn note_passage(&mut self, is_removed: bool, text: &str) {
        let mut chars = text.trim().chars();
        let mut text: String = chars.by_ref().take(PASSAGE_CHARS).collect();
        if chars.next().is_some() {
            text.push('…');
        }
        if !text.is_empty() && self.passages.len() < MOST_PASSAGES {
            self.passages.push(Passage { is_removed, text });
        }
    }
}
