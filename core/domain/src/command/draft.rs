//! A change being put together. Reads through its book see what it has set so far.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use super::Outcome;
use super::reply::Reply;
use crate::log::{Change, Edit, Field, Kind, Record, Stamp, Value, Via, diff};
use crate::model::Origin;
use crate::text::checked_text;
use crate::{Author, Book, Entity, Id, Result, Source, Task, Version, merge};

pub(super) type Values = Vec<(Field, Option<String>)>;

pub(super) struct Draft<'a> {
    pub book: Book<'a>,
    pub stamp: Stamp,
    pub reply: Reply,
    /// The tasks that `$1`, `$2` and so on name.
    pub subjects: Vec<Id>,
    /// Whether to answer without writing.
    pub is_trial: bool,
    source: Source,
    ids_drawn: u32,
    highest_number: u32,
    pending: Vec<Pending>,
    places: HashMap<Id, usize>,
}

struct Pending {
    stored: Arc<Record>,
    /// What the author was looking at, where that may be older than what is stored.
    opened: Option<Arc<Record>>,
    values: BTreeMap<Field, Option<String>>,
    /// Appending to one version of a text in conflict keeps the others.
    appends: bool,
    /// An undo takes back its own edit, and leaves those that it was in conflict with.
    keeps_rivals: bool,
}

impl<'a> Draft<'a> {
    pub fn new(book: Book<'a>, author: &Author, op: &str) -> Self {
        let stamp = Stamp {
            id: Id::draw(book.env.seed, 0),
            at: book.clock.now,
            actor: book.actor(author),
            via: Via::from(&author.source),
            op: op.to_owned(),
        };
        Self {
            stamp,
            reply: Reply::default(),
            subjects: Vec::new(),
            is_trial: false,
            source: author.source.clone(),
            ids_drawn: 0,
            highest_number: book.head.highest_number,
            pending: Vec::new(),
            places: HashMap::new(),
            book,
        }
    }

    pub fn new_id(&mut self) -> Id {
        self.ids_drawn += 1;
        Id::draw(self.book.env.seed, self.ids_drawn)
    }

    /// The number and origin that make an entity a task or a milestone.
    pub fn birth(&mut self) -> Result<Values> {
        self.highest_number += 1;
        if self.book.env.shared && (self.highest_number % 2 == 1) != self.book.env.is_page {
            self.highest_number += 1;
        }
        if self.highest_number > Task::HIGHEST_NUMBER {
            refuse!(
                "Task numbers have run out. Export as JSON and import that into a new database.",
                "タスクの番号を使い切りました。JSONで書き出し、新しいデータベースに取り込んでください。"
            );
        }
        let origin = Origin {
            actor: self.stamp.actor.clone(),
            source: self.source.clone(),
        };
        Ok(vec![
            (Field::Number, Some(self.highest_number.to_string())),
            (Field::Origin, origin.write()),
        ])
    }

    fn pending(&mut self, id: Id, kind: Kind) -> Result<&mut Pending> {
        if !self.places.contains_key(&id) {
            let stored = self.book.record(id, kind)?;
            self.places.insert(id, self.pending.len());
            self.pending.push(Pending {
                stored,
                opened: None,
                values: BTreeMap::new(),
                appends: false,
                keeps_rivals: false,
            });
        }
        Ok(&mut self.pending[self.places[&id]])
    }

    /// Says which version of an entity the author was looking at.
    pub fn open(&mut self, id: Id, opened: Option<&Version>) -> Result<()> {
        if let Some(Version(record)) = opened.filter(|version| version.0.id == id) {
            self.pending(id, record.kind)?.opened = Some(record.clone());
        }
        Ok(())
    }

    pub fn keep_rivals(&mut self, id: Id, kind: Kind) -> Result<()> {
        self.pending(id, kind)
            .map(|pending| pending.keeps_rivals = true)
    }

    pub fn set(&mut self, id: Id, kind: Kind, values: Values) -> Result<()> {
        if values.is_empty() {
            return Ok(());
        }
        self.pending(id, kind)?.values.extend(values);
        let pending = &self.pending[self.places[&id]];
        self.book.unsaved.insert(Entity::new(
            pending.applied_to(&pending.stored, &self.stamp),
        ));
        Ok(())
    }

    pub fn set_on(&mut self, task: &Task, values: Values) -> Result<()> {
        self.set(task.id, task.record.kind, values)
    }

    /// Replaces a long text, adds a line to it, or both.
    pub fn set_text(
        &mut self,
        id: Id,
        kind: Kind,
        content: Option<(&str, &str)>,
        append: Option<&str>,
    ) -> Result<()> {
        let addition = append.filter(|text| !text.trim().is_empty());
        let (argument, mut text) = match (content, addition) {
            (Some((argument, text)), _) => (argument, text.to_owned()),
            (None, Some(_)) => (
                "append",
                self.book
                    .record(id, kind)?
                    .get(&Field::Text)
                    .unwrap_or_default()
                    .to_owned(),
            ),
            (None, None) => return Ok(()),
        };
        if let Some(addition) = addition {
            text += if text.is_empty() || text.ends_with('\n') {
                ""
            } else {
                "\n"
            };
            text += addition;
        }
        self.pending(id, kind)?.appends = content.is_none();
        self.set(
            id,
            kind,
            vec![(Field::Text, checked_text(argument, &text)?)],
        )
    }

    /// A task as this draft has it.
    pub fn task(&self, id: Id) -> Result<Arc<Task>> {
        self.book
            .task(id)?
            .map_or_else(|| self.book.resolve(&id.to_string()), Ok)
    }

    pub fn has_changed(&self, id: Id) -> bool {
        self.places
            .get(&id)
            .is_some_and(|&place| self.pending[place].changes().next().is_some())
    }

    pub fn finish(self) -> Result<Outcome> {
        let version = self.pending.iter().find_map(|pending| {
            Some(Version(Arc::new(
                pending.applied_to(pending.opened.as_ref()?, &self.stamp),
            )))
        });
        let edits = self
            .pending
            .iter()
            .map(|pending| (pending.stored.kind, pending.stored.id, pending.edits()));
        let entities: Vec<_> = edits.filter(|(.., edits)| !edits.is_empty()).collect();
        let Self {
            book,
            stamp,
            reply,
            is_trial,
            ..
        } = self;
        let brief = reply.brief(book.lang);
        if entities.is_empty() || is_trial {
            return Ok(Outcome {
                reply: reply.text(None, book.lang),
                brief,
                version,
                ..Outcome::default()
            });
        }
        let commit = merge(book.store, [Change::write(&stamp, entities)?])?;
        Ok(Outcome {
            reply: reply.text(Some(stamp.id), book.lang),
            brief,
            commit,
            version,
        })
    }
}

impl Pending {
    fn seen(&self) -> &Record {
        self.opened.as_ref().unwrap_or(&self.stored)
    }

    /// The values that are news to the author, or that settle a conflict that the author saw.
    fn changes(&self) -> impl Iterator<Item = (&Field, &Option<String>)> {
        self.values.iter().filter(|(field, value)| {
            self.seen().get(field) != value.as_deref()
                || (!field.is_bookkeeping() && !self.seen().rivals(field).is_empty())
        })
    }

    fn replaced(&self, field: &Field) -> Vec<Id> {
        let most = if self.keeps_rivals || (self.appends && *field == Field::Text) {
            1
        } else {
            usize::MAX
        };
        self.seen()
            .tips(field)
            .iter()
            .take(most)
            .map(|tip| tip.change)
            .collect()
    }

    fn applied_to(&self, record: &Record, stamp: &Stamp) -> Record {
        let mut record = record.clone();
        self.changes().for_each(|(field, value)| {
            record.put(stamp, field, value.clone(), &self.replaced(field))
        });
        record
    }

    fn edits(&self) -> Vec<Edit> {
        let edit = |(field, to): (&Field, &Option<String>)| {
            let (was, replaces) = (self.seen().get(field), self.replaced(field));
            let value = match field {
                Field::Text => Value::Patch {
                    base: replaces.first().copied(),
                    splices: diff(was.unwrap_or_default(), to.as_deref().unwrap_or_default()),
                },
                _ => Value::Set {
                    to: to.clone(),
                    was: was.map(str::to_owned),
                },
            };
            Edit {
                field: field.clone(),
                value,
                replaces,
            }
        };
        self.changes().map(edit).collect()
    }
}
