//! A file as one transaction sees it.

use std::cell::RefCell;
use std::collections::HashMap;
use std::ops::RangeInclusive;

use handler_domain::sync::Cursor;
use handler_domain::{Entity, Error, ErrorKind, Event, Head, Id, Key, Result, Span, Store};
use rusqlite::{Connection, Params, Row};

use crate::Note;
use crate::cache::first_place;
use crate::failure::{Explain, damaged};
use crate::sql::{self, blob};
use crate::verify::{bytes, right_body};

/// After more changes than this, reading the open tasks afresh is quicker than catching up.
const MOST_TO_CATCH_UP: u64 = 500;

/// The open tasks, which nearly every read needs, kept from one transaction to the next.
#[derive(Default)]
pub(crate) struct OpenTasks(RefCell<Option<Kept>>);

struct Kept {
    as_of: Cursor,
    tasks: HashMap<Id, Entity>,
}

pub struct Snapshot<'a> {
    connection: &'a Connection,
    head: Head,
    open: &'a OpenTasks,
    others: RefCell<HashMap<Id, Option<Entity>>>,
    /// The first that a read met.
    damage: RefCell<Option<Error>>,
}

impl<'a> Snapshot<'a> {
    pub(crate) fn new(connection: &'a Connection, head: Head, open: &'a OpenTasks) -> Self {
        let snapshot = Self {
            connection,
            head,
            open,
            others: RefCell::default(),
            damage: RefCell::default(),
        };
        if let Some(kept) = open.0.take() {
            // Where this fails, they are read afresh.
            open.0.replace(snapshot.catch_up(kept).ok().flatten());
        }
        snapshot
    }

    pub(crate) fn take_damage(&self) -> Option<Error> {
        self.damage.take()
    }

    fn watched<T>(&self, read: impl FnOnce() -> Result<T>) -> Result<T> {
        read().inspect_err(|error| {
            if error.kind() == ErrorKind::Damaged {
                self.damage.borrow_mut().get_or_insert(error.clone());
            }
        })
    }

    fn catch_up(&self, mut kept: Kept) -> Result<Option<Kept>> {
        let now = Cursor::of(&self.head);
        if kept.as_of == now {
            return Ok(Some(kept));
        }
        let from = kept.as_of.position;
        if !kept.as_of.fits(self)? || now.position.abs_diff(from) > MOST_TO_CATCH_UP {
            return Ok(None);
        }
        let sql = "SELECT state FROM cache_state
                   WHERE id IN (SELECT entity FROM cache_events WHERE place >= ?)";
        for entity in self.decoded(sql, [first_place(from + 1)], Entity::decode)? {
            if entity.keys().contains(&Key::OPEN) {
                kept.tasks.insert(entity.id(), entity);
            } else {
                kept.tasks.remove(&entity.id());
            }
        }
        kept.as_of = now;
        Ok(Some(kept))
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
        self.watched(|| {
            let mut select = self.connection.prepare_cached(sql).explained()?;
            let mut rows = select.query(values).explained()?;
            let mut all = Vec::new();
            while let Some(row) = rows.next().explained()? {
                all.push(decode(bytes(row.get_ref(0).explained()?))?);
            }
            Ok(all)
        })
    }

    /// An entity that an index names.
    fn indexed(&self, id: [u8; 16]) -> Result<Entity> {
        let entity = self.entity(sql::id_in(id))?;
        entity.ok_or_else(|| damaged("cache"))
    }

    fn filed_under(&self, key: Key) -> Result<Vec<Entity>> {
        let Some(count) = self.head.count_under(key) else {
            // A repeating task is filed under many of these keys, and must be decoded only once.
            let ids = sql::column(
                self.connection,
                "SELECT id FROM cache_keys WHERE key = ?",
                [key.0],
            )?;
            return ids.into_iter().map(|id| self.indexed(id)).collect();
        };
        let sql = "SELECT state FROM cache_keys JOIN cache_state USING (id) WHERE key = ?";
        let entities = self.decoded(sql, [key.0], Entity::decode)?;
        if entities.len() as u64 != count {
            return Err(damaged("cache"));
        }
        Ok(entities)
    }

    fn matching(&self, words: &[&str]) -> Result<Vec<Entity>> {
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
        let mut found = Vec::new();
        for (id, text) in rows {
            if words.iter().all(|word| text.contains(word)) {
                found.push(self.indexed(id)?);
            }
        }
        Ok(found)
    }

    fn verified_body(&self, position: i64) -> Result<String> {
        let sql =
            "SELECT body, sum FROM changes JOIN checksums USING (position) WHERE position = ?";
        let mut select = self.connection.prepare_cached(sql).explained()?;
        let verify = |row: &Row| {
            let sum: i64 = row.get(1)?;
            Ok(right_body(
                self.connection,
                position,
                bytes(row.get_ref(0)?),
                sum.cast_unsigned(),
            ))
        };
        let body = select.query_row([position], verify).explained()?;
        body.ok_or_else(|| damaged("checksum"))
    }
}

impl Store for Snapshot<'_> {
    fn head(&self) -> Result<Head> {
        Ok(self.head.clone())
    }

    fn entity(&self, id: Id) -> Result<Option<Entity>> {
        if let Some(kept) = &*self.open.0.borrow()
            && let Some(task) = kept.tasks.get(&id)
        {
            return Ok(Some(task.clone()));
        }
        if let Some(known) = self.others.borrow().get(&id) {
            return Ok(known.clone());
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
            return self.watched(|| self.filed_under(key));
        }
        if let Some(kept) = &*self.open.0.borrow() {
            return Ok(kept.tasks.values().cloned().collect());
        }
        let tasks = self.watched(|| self.filed_under(key))?;
        self.open.0.replace(Some(Kept {
            as_of: Cursor::of(&self.head),
            tasks: tasks.iter().map(|task| (task.id(), task.clone())).collect(),
        }));
        Ok(tasks)
    }

    fn search(&self, words: &[&str]) -> Result<Vec<Entity>> {
        self.watched(|| self.matching(words))
    }

    fn removals(&self, words: &[&str]) -> Result<Vec<Event>> {
        if words.is_empty() {
            return Ok(Vec::new());
        }
        let has_any = vec!["instr(text, ?)"; words.len()].join(" OR ");
        let sql = format!(
            "SELECT event FROM cache_removed CROSS JOIN cache_events USING (place) WHERE {has_any}"
        );
        self.decoded(&sql, rusqlite::params_from_iter(words), Event::decode)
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
        let sql = "SELECT position FROM changes WHERE id BETWEEN ? AND ?";
        let ends = [ids.start().to_string(), ids.end().to_string()];
        let positions: Vec<i64> = sql::column(self.connection, sql, ends)?;
        Ok(positions.into_iter().map(i64::cast_unsigned).collect())
    }

    fn digest(&self, position: u64) -> Result<Option<u64>> {
        let sql = "SELECT digest FROM cache_digests WHERE position = ?";
        let digest: Option<i64> =
            self.watched(|| sql::optional(self.connection, sql, [position as i64]))?;
        Ok(digest.map(i64::cast_unsigned))
    }

    fn body(&self, position: u64) -> Result<String> {
        // To ask for one that the log doesn't have says nothing about the file.
        if !(1..=self.head.position).contains(&position) {
            return self.verified_body(position.cast_signed());
        }
        self.watched(|| self.verified_body(position.cast_signed()))
    }
}
