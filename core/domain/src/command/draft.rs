//! A change being put together. Reads through its book see what it has set so far.

use std::collections::HashMap;
use std::sync::Arc;

use super::pending::{Intent, Pending};
use super::values::Values;
use super::written::Written;
use crate::argument::Argument;
use crate::env::{Author, Source};
use crate::error::Result;
use crate::field::TaskField;
use crate::id::Id;
use crate::log::stored::Origin;
use crate::log::{
    Change, EntityKind, EntityTexts, Field, Op, Property, Record, Splice, Stamp, Version, Via,
    append_line,
};
use crate::model::{Entity, Task};
use crate::query::Book;
use crate::query::ownership::Reader;
use crate::seed::Seed;
use crate::store::{Commit, Lane, merge};
use crate::strings::checked_text;
use crate::texts::reply::Reply;

pub(super) struct Draft<'a> {
    pub book: Book<'a>,
    pub stamp: Stamp,
    pub reply: Reply,
    /// The tasks that `$1`, `$2` and so on name.
    pub subjects: Vec<Id>,
    source: Source,
    seed: Seed,
    highest_number: u32,
    /// In the order in which they were first touched.
    pending: Vec<Pending>,
    places: HashMap<Id, usize>,
    /// The tasks that were added unseen.
    unseen: EntityTexts,
}

/// A new long text, a line to add to it, or both.
pub(super) struct TextEdit<'a> {
    /// What an error calls `content`.
    pub argument: Argument,
    pub content: Option<&'a str>,
    pub append_argument: Argument,
    pub append: Option<&'a str>,
}

impl<'a> Draft<'a> {
    pub fn new(book: Book<'a>, mut seed: Seed, author: &Author, op: Op) -> Self {
        let stamp = Stamp {
            id: seed.next_id(),
            at: book.clock.now,
            actor: book.actor(author),
            conversation: book.conversation,
            device: None,
            via: Via::from(&author.source),
            op: op.stored_name().to_owned(),
        };
        Self {
            stamp,
            reply: Reply::new(&book),
            subjects: Vec::new(),
            source: author.source.clone(),
            seed,
            highest_number: book.head.highest_number,
            pending: Vec::new(),
            places: HashMap::new(),
            unseen: EntityTexts::default(),
            book,
        }
    }

    pub fn writer(&self) -> Reader {
        let author = Author {
            actor: Some(self.stamp.actor.clone()),
            source: self.source.clone(),
        };
        Reader::new(&self.book, &author)
    }

    pub fn new_id(&mut self) -> Id {
        self.seed.next_id()
    }

    /// The number and origin that make an entity a task or a milestone.
    pub fn birth(&mut self) -> Result<Values> {
        self.stamp.device = self.book.device.filter(|_| self.book.env.shared);
        self.highest_number = self.lane().next_above(self.highest_number);
        if self.highest_number > Task::HIGHEST_NUMBER {
            refuse!(
                TooLarge,
                "Task numbers have run out. Export as JSON and import that into a new database.",
                "タスクの番号を使い切りました。JSONで書き出し、新しいデータベースに取り込んでください。"
            );
        }
        let origin = Origin {
            actor: self.stamp.actor.clone(),
            source: self.source.clone(),
        };
        let mut values = Values::of(Property::Number, self.highest_number);
        values.set(Property::Origin, origin);
        Ok(values)
    }

    fn lane(&self) -> Lane {
        let Book { env, head, .. } = &self.book;
        match self.stamp.device {
            Some(device) => head.roster.lane(device, self.stamp.at),
            None if env.shared => Lane::new(env.is_page, 0, 1),
            None => Lane::EVERY_NUMBER,
        }
    }

    fn place_of(&mut self, id: Id, kind: EntityKind) -> Result<usize> {
        if let Some(&place) = self.places.get(&id) {
            return Ok(place);
        }
        let place = self.pending.len();
        self.pending.push(Pending::on(self.book.record(id, kind)?));
        self.places.insert(id, place);
        Ok(place)
    }

    fn pending(&mut self, id: Id, kind: EntityKind) -> Result<&mut Pending> {
        let place = self.place_of(id, kind)?;
        Ok(&mut self.pending[place])
    }

    /// Says which version of an entity the author was looking at.
    pub fn open(&mut self, id: Id, opened: Option<&Version>) -> Result<()> {
        if let Some(Version(record)) = opened
            && record.id == id
        {
            self.pending(id, record.kind)?.opened = Some(record.clone());
        }
        Ok(())
    }

    pub fn intent(&mut self, id: Id, kind: EntityKind) -> Result<&mut Intent> {
        Ok(&mut self.pending(id, kind)?.intent)
    }

    pub fn set(&mut self, id: Id, kind: EntityKind, values: Values) -> Result<()> {
        if values.is_empty() {
            return Ok(());
        }
        let is_link =
            |field: &Field| matches!(field, Field::After(_) | Field::Task(TaskField::Parent));
        if values.iter().any(|(field, _)| is_link(field)) {
            self.book.cycles.forget();
        }
        let place = self.place_of(id, kind)?;
        let pending = &mut self.pending[place];
        pending.values.extend(values);
        let record = pending.applied_to(&pending.stored, &self.stamp);
        self.book.unsaved.insert(Entity::new(record));
        Ok(())
    }

    /// Makes a task that reads through this draft don't see. It takes little memory, for an import's sake.
    pub fn add_unseen(&mut self, id: Id, values: Values) -> Result<()> {
        let mut pending = Pending::on(Arc::new(Record::new(id, EntityKind::Task)));
        pending.values = values;
        self.unseen.push(pending.edits())
    }

    pub fn set_on(&mut self, task: &Task, values: Values) -> Result<()> {
        self.set(task.id, task.record.kind, values)
    }

    pub fn set_text(&mut self, id: Id, kind: EntityKind, edit: &TextEdit) -> Result<()> {
        let addition = edit.append.filter(|text| !text.trim().is_empty());
        let only_appends = edit.content.is_none();
        let mut text: String = match (edit.content, addition) {
            (Some(content), _) => content.to_owned(),
            (None, Some(_)) => self
                .book
                .record(id, kind)?
                .value(Field::TEXT)
                .unwrap_or_default(),
            (None, None) => return Ok(()),
        };
        if let Some(addition) = addition {
            append_line(&mut text, addition);
        }
        let argument = if only_appends {
            edit.append_argument
        } else {
            edit.argument
        };
        let pending = self.pending(id, kind)?;
        let writes_on = only_appends || pending.opened.is_some();
        pending.intent = if writes_on {
            Intent::WriteOn
        } else {
            Intent::Set
        };
        self.set(
            id,
            kind,
            Values::of(Field::TEXT, checked_text(argument, &text)?),
        )
    }

    /// A task as this draft has it.
    pub fn task(&self, id: Id) -> Result<Arc<Task>> {
        self.book.existing(id)
    }

    pub fn has_changed(&self, id: Id) -> bool {
        let pending = self.places.get(&id).map(|&place| &self.pending[place]);
        pending.is_some_and(|pending| pending.changes().next().is_some())
    }

    /// What this draft has typed into an entity's long text.
    pub fn typed_into(&self, id: Id) -> Vec<Splice> {
        let pending = self.places.get(&id).map(|&place| &self.pending[place]);
        pending.map(Pending::typed).unwrap_or_default()
    }

    /// Answers without writing.
    pub fn abandon(self) -> Written {
        let version = self.pending.iter().find_map(|pending| {
            let record = pending.applied_to(pending.opened.as_ref()?, &self.stamp);
            Some(Version(Arc::new(record)))
        });
        Written {
            reply: self.reply,
            commit: Commit::default(),
            added: Vec::new(),
            version,
        }
    }

    /// The change's body, unless it changes nothing. The reply then has its receipt.
    pub fn write(&mut self) -> Result<Option<String>> {
        let mut entities = std::mem::take(&mut self.unseen);
        for entity in self.pending.iter().map(Pending::edits) {
            if !entity.edits.is_empty() {
                entities.push(entity)?;
            }
        }
        if entities.is_empty() {
            return Ok(None);
        }
        let id = self.stamp.id;
        // A merge passes over an id that the log has.
        if !self.book.store.positions(id..=id)?.is_empty() {
            refuse!(
                NotAllowed,
                "Nothing was written: a write needs fresh random bytes as its seed, and these were used before.",
                "書き込んでいません。書き込みには新しい乱数が必要ですが、使用済みのものが渡されました。"
            );
        }
        self.reply.sign(id);
        Change::write(&self.stamp, entities).map(Some)
    }

    /// Writes the change's body and merges it, as if it had come from elsewhere.
    pub fn finish(mut self) -> Result<Written> {
        let Some(body) = self.write()? else {
            return Ok(self.abandon());
        };
        let commit = merge(self.book.store, [body])?;
        let born = commit
            .entities
            .iter()
            .filter(|(before, _)| before.is_none());
        let added = born
            .filter_map(|(_, after)| Some(after.task()?.id))
            .collect();
        Ok(Written {
            commit,
            added,
            ..self.abandon()
        })
    }
}
