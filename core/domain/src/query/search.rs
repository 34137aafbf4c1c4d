//! Text in tasks, projects' names, removed notes and the scratchpad.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::Book;
use super::order::sort_by_urgency;
pub use super::word_forms::Word;
use super::word_forms::parts;
use crate::argument;
use crate::arrange::Arrange;
use crate::error::Result;
use crate::id::Id;
use crate::limits;
use crate::log::{EntityKind, Field, Stamp};
use crate::model::{Entity, Key, Project, Task};
use crate::strings::{lines, normalize_for_search};

/// Each is looked up in the whole store, so only so many are.
const MOST_LOOKED_UP: usize = 8;
/// They say nothing by themselves.
const FILLER: &str =
    "a an and are at be by did do for from in is it my of on or that the to was we what when with";

/// Words that must all appear, in any simple form. Case, width and kana don't matter.
pub struct Search {
    pub typed: String,
    pub words: Vec<Word>,
}

pub struct Findings {
    /// Best first.
    pub hits: Vec<Hit>,
    /// Where no task has all the words: those that were looked for one by one. The hits have some of them.
    pub fallback: Option<Search>,
    pub projects: Vec<Id>,
    pub scratchpad_lines: Vec<String>,
    /// What the scratchpad no longer has.
    pub scratchpad_removed: Vec<Removal>,
}

pub struct Hit {
    pub task: Arc<Task>,
    /// Where it has a word only in what was removed from its description.
    pub removal: Option<Removal>,
    /// How many of the words it has.
    words: usize,
    score: u32,
}

/// A line that an edit took out of a long text.
#[derive(Clone)]
pub struct Removal {
    pub stamp: Stamp,
    pub line: String,
}

type Removals = HashMap<Id, Vec<Removal>>;

impl Search {
    pub fn new(query: &str) -> Result<Self> {
        if !(1..=limits::LINE_CHARS).contains(&query.trim().chars().count()) {
            refuse!(
                Invalid in argument::QUERY,
                "takes 1 to 1,000 characters.",
                "1〜1,000字で指定してください。"
            );
        }
        Ok(Self {
            typed: query.to_owned(),
            words: query.split_whitespace().map(Word::new).collect(),
        })
    }

    pub fn matches(&self, task: &Task) -> bool {
        self.is_in(task.search_text())
    }

    fn is_in(&self, normalized: &str) -> bool {
        self.words.iter().all(|word| word.is_in(normalized))
    }

    /// Tasks and milestones, best first, without a look at history. A number finds its task.
    pub fn tasks(&self, book: &Book) -> Result<Vec<Arc<Task>>> {
        let hits = self.with_all_words(book, &Removals::new())?;
        Ok(hits.into_iter().map(|hit| hit.task).collect())
    }

    pub fn findings(&self, book: &Book) -> Result<Findings> {
        let mut removals = self.removals(book)?;
        let mut hits = self.with_all_words(book, &removals)?;
        let fallback = if hits.is_empty() {
            self.in_parts()
        } else {
            None
        };
        if let Some(parts) = &fallback {
            let mut candidates = Vec::new();
            for word in &parts.words {
                candidates.extend(book.store.search(&[&word.root])?);
            }
            hits = parts.ranked(book, candidates, &parts.removals(book)?, 1)?;
        }
        let scratchpad_lines = self.scratchpad_lines(book)?;
        let mut scratchpad_removed = removals.remove(&Id::SCRATCHPAD).unwrap_or_default();
        scratchpad_removed.retain(|removal| {
            self.is_in(&normalize_for_search(&removal.line))
                && !scratchpad_lines
                    .iter()
                    .any(|line| line.contains(&removal.line))
        });
        let is_named = |project: &&Project| self.is_in(&normalize_for_search(&project.name));
        Ok(Findings {
            fallback: fallback.filter(|_| !hits.is_empty()),
            hits,
            projects: book
                .projects()
                .iter()
                .filter(is_named)
                .map(|project| project.id)
                .collect(),
            scratchpad_lines,
            scratchpad_removed,
        })
    }

    /// Its telling words, unless that is the same search.
    fn in_parts(&self) -> Option<Self> {
        let all: Vec<String> = self.typed.split_whitespace().flat_map(parts).collect();
        let mut words: Vec<Word> = all.iter().map(|part| Word::new(part)).collect();
        words.retain(|word| !FILLER.split(' ').any(|filler| filler == word.typed));
        words.truncate(MOST_LOOKED_UP);
        let typed = self.typed.clone();
        let is_the_same =
            matches!((&words[..], &self.words[..]), ([part], [whole]) if part.root == whole.root);
        (!is_the_same).then_some(Self { typed, words })
    }

    fn with_all_words(&self, book: &Book, removals: &Removals) -> Result<Vec<Hit>> {
        let roots: Vec<&str> = self.words.iter().map(|word| word.root.as_str()).collect();
        let mut hits = self.ranked(book, book.store.search(&roots)?, removals, self.words.len())?;
        if let Ok(task) = book.resolve(&self.typed)
            && !task.deleted
        {
            hits.retain(|hit| hit.task.id != task.id);
            let words = self.words.len();
            hits.insert(
                0,
                Hit {
                    task,
                    words,
                    removal: None,
                    score: u32::MAX,
                },
            );
        }
        Ok(hits)
    }

    /// Those that have at least so many words. The store's text has neither projects' names nor removed lines,
    /// so their tasks are added here.
    fn ranked(
        &self,
        book: &Book,
        mut candidates: Vec<Entity>,
        removals: &Removals,
        fewest: usize,
    ) -> Result<Vec<Hit>> {
        let mut names: HashMap<Id, String> = HashMap::new();
        for project in book.projects() {
            let name = normalize_for_search(&project.name);
            if self.words.iter().any(|word| word.is_in(&name)) {
                for &member in &project.members {
                    candidates.extend(book.find(Key::in_project(member))?);
                }
                names.insert(project.id, name);
            }
        }
        let ids = candidates
            .iter()
            .map(Entity::id)
            .chain(removals.keys().copied());
        let mut tasks = Vec::new();
        for id in ids.collect::<HashSet<Id>>() {
            tasks.extend(book.live(Some(id))?);
        }
        sort_by_urgency(&mut tasks);
        let mut hits = Vec::new();
        for task in tasks {
            let project = book.project_id(&task).and_then(|id| names.get(&id));
            let removed = removals.get(&task.id).map_or(&[][..], Vec::as_slice);
            hits.push(self.hit(task, project.map_or("", String::as_str), removed));
        }
        hits.retain(|hit| hit.words >= fewest);
        hits.arrange_by_key(|hit| Reverse((hit.words, hit.score)));
        Ok(hits)
    }

    /// A word counts most in the title, then elsewhere in the task, then in its project's name, and least where it
    /// was removed. It counts more as a whole word, as typed.
    fn hit(&self, task: Arc<Task>, project: &str, removed: &[Removal]) -> Hit {
        let title = normalize_for_search(&task.title);
        let mut hit = Hit {
            task,
            words: 0,
            removal: None,
            score: 0,
        };
        for word in &self.words {
            let texts = [(8, &*title), (4, hit.task.search_text()), (2, project)];
            let has_it = |removal: &&Removal| word.is_in(&normalize_for_search(&removal.line));
            if let Some((points, text)) = texts.into_iter().find(|(_, text)| word.is_in(text)) {
                hit.score += points + u32::from(word.stands_in(text));
            } else if let Some(removal) = removed.iter().find(has_it) {
                hit.removal = Some(removal.clone());
            } else {
                continue;
            }
            hit.words += 1;
        }
        hit
    }

    /// By entity, latest first: the removed lines that have any of the words.
    fn removals(&self, book: &Book) -> Result<Removals> {
        let roots = self
            .words
            .iter()
            .take(MOST_LOOKED_UP)
            .map(|word| word.root.as_str());
        let mut events = book.store.removals(&roots.collect::<Vec<_>>())?;
        events.arrange_by_key(|event| Reverse((event.at(), event.position)));
        let has_a_word = |line: &&str| {
            let line = normalize_for_search(line);
            self.words.iter().any(|word| word.is_in(&line))
        };
        let mut removals = Removals::new();
        for event in &events {
            for line in lines(&event.removed_text()).filter(has_a_word) {
                removals.entry(event.entity).or_default().push(Removal {
                    stamp: event.stamp.clone(),
                    line: line.to_owned(),
                });
            }
        }
        Ok(removals)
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
