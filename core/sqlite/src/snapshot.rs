//! A file as one transaction sees it.

use std::cell::RefCell;
use std::collections::HashMap;
use std::ops::RangeInclusive;

use handler_domain::sync::Cursor;
use handler_domain::{Entity, Event, Head, Id, Key, Result, Span, Store};
use rusqlite::{Connection, OptionalExtension, Params};

use crate::Note;
use crate::cache::{blob, first_place};
use crate::failure::{Explain, damaged};

/// After more changes than this, reading the open tasks afresh is quicker than catching up.
const MOST_TO_CATCH_UP: u64 = 500;

/// The open tasks, which nearly every read needs, kept from one transaction to the next.
#[derive(Default)]
pub(crate) struct OpenTasks(RefCell<Option<(Cursor, HashMap<Id, Entity>)>>);

pub struct Snapshot<'a> {
    connection: &'a Connection,
    head: Head,
    open: &'a OpenTasks,
    others: RefCell<HashMap<Id, Option<Entity>>>,
}

impl<'a> Snapshot<'a> {
    pub(crate) fn new(connection: &'a Connection, head: Head, open: &'a OpenTasks) -> Result<Self> {
        let snapshot = Self {
            connection,
            head,
            open,
            others: RefCell::default(),
        };
        let kept = open
            .0
            .take()
            .map(|(cursor, tasks)| snapshot.catch_up(cursor, tasks))
            .transpose()?
            .flatten();
        open.0
            .replace(kept.map(|tasks| (Cursor::of(&snapshot.head), tasks)));
        Ok(snapshot)
    }

    fn catch_up(
        &self,
        from: Cursor,
        mut tasks: HashMap<Id, Entity>,
    ) -> Result<Option<HashMap<Id, Entity>>> {
        if from == Cursor::of(&self.head) {
            return Ok(Some(tasks));
        }
        if !from.fits(self)? || self.head.position.abs_diff(from.position) > MOST_TO_CATCH_UP {
            return Ok(None);
        }
        let sql = "SELECT state FROM cache_state WHERE id IN (SELECT entity FROM cache_events WHERE place >= ?)";
        for entity in self.decoded(sql, [first_place(from.position + 1)], Entity::decode)? {
            match entity.keys().contains(&Key::OPEN) {
                true => tasks.insert(entity.id(), entity),
                false => tasks.remove(&entity.id()),
            };
        }
        Ok(Some(tasks))
    }

    pub fn note(&self, note: Note) -> Result<Option<i64>> {
        note.get(self.connection)
    }

    fn decoded<T>(
        &self,
        sql: &str,
        values: impl Params,
        decode: fn(&[u8]) -> Result<T>,
    ) -> Result<Vec<T>> {
        let mut select = self.connection.prepare_cached(sql).explained()?;
        let mut rows = select.query(values).explained()?;
        let mut all = Vec::new();
        while let Some(row) = rows.next().explained()? {
            all.push(decode(
                row.get_ref(0)
                    .explained()?
                    .as_blob()
                    .map_err(|cause| damaged(&cause.to_string()))?,
            )?);
        }
        Ok(all)
    }

    fn filed_under(&self, key: Key) -> Result<Vec<Entity>> {
        self.decoded(
            "SELECT state FROM cache_keys JOIN cache_state USING (id) WHERE key = ?",
            [key.0],
            Entity::decode,
        )
    }
}

impl Store for Snapshot<'_> {
    fn head(&self) -> Result<Head> {
        Ok(self.head.clone())
    }

    fn entity(&self, id: Id) -> Result<Option<Entity>> {
        let open = self
            .open
            .0
            .borrow()
            .as_ref()
            .and_then(|(_, tasks)| tasks.get(&id).cloned());
        if let Some(known) = open
            .map(Some)
            .or_else(|| self.others.borrow().get(&id).cloned())
        {
            return Ok(known);
        }
        let entity = self
            .decoded(
                "SELECT state FROM cache_state WHERE id = ?",
                [blob(id)],
                Entity::decode,
            )?
            .pop();
        self.others.borrow_mut().insert(id, entity.clone());
        Ok(entity)
    }

    fn find(&self, key: Key) -> Result<Vec<Entity>> {
        if key != Key::OPEN {
            return self.filed_under(key);
        }
        if let Some((_, tasks)) = &*self.open.0.borrow() {
            return Ok(tasks.values().cloned().collect());
        }
        let tasks = self.filed_under(key)?;
        self.open.0.replace(Some((
            Cursor::of(&self.head),
            tasks.iter().map(|task| (task.id(), task.clone())).collect(),
        )));
        Ok(tasks)
    }

    fn search(&self, words: &[&str]) -> Result<Vec<Entity>> {
        let longest = words
            .iter()
            .max_by_key(|word| word.len())
            .copied()
            .unwrap_or_default();
        let mut select = self
            .connection
            .prepare_cached("SELECT id, text FROM cache_search WHERE instr(text, ?)")
            .explained()?;
        let rows: Vec<([u8; 16], String)> = select
            .query_map([longest], |row| row.try_into())
            .and_then(Iterator::collect)
            .explained()?;
        let found = rows
            .into_iter()
            .filter(|(_, text)| words.iter().all(|word| text.contains(word)));
        found
            .filter_map(|(id, _)| {
                self.entity(Id::from_bits(u128::from_be_bytes(id)))
                    .transpose()
            })
            .collect()
    }

    fn events(&self, span: Span) -> Result<Vec<Event>> {
        match span {
            Span::Entity(id) => self.decoded(
                "SELECT event FROM cache_events WHERE entity = ?",
                [blob(id)],
                Event::decode,
            ),
            Span::Time(time) => self.decoded(
                "SELECT event FROM cache_events WHERE at >= ? AND at < ?",
                [time.start, time.end],
                Event::decode,
            ),
            Span::Positions(range) => {
                let ends = [first_place(*range.start()), first_place(range.end() + 1)];
                self.decoded(
                    "SELECT event FROM cache_events WHERE place >= ? AND place < ?",
                    ends,
                    Event::decode,
                )
            }
        }
    }

    fn positions(&self, ids: RangeInclusive<Id>) -> Result<Vec<u64>> {
        let mut select = self
            .connection
            .prepare_cached("SELECT position FROM changes WHERE id BETWEEN ? AND ?")
            .explained()?;
        let positions = select.query_map([ids.start().to_string(), ids.end().to_string()], |row| {
            row.get(0).map(|position: i64| position as u64)
        });
        positions.and_then(Iterator::collect).explained()
    }

    fn digest(&self, position: u64) -> Result<Option<u64>> {
        let mut select = self
            .connection
            .prepare_cached("SELECT digest FROM cache_digests WHERE position = ?")
            .explained()?;
        select
            .query_row([position as i64], |row| {
                row.get(0).map(|digest: i64| digest as u64)
            })
            .optional()
            .explained()
    }

    fn body(&self, position: u64) -> Result<String> {
        let mut select = self
            .connection
            .prepare_cached("SELECT body FROM changes WHERE position = ?")
            .explained()?;
        select
            .query_row([position as i64], |row| row.get(0))
            .explained()
    }
}
