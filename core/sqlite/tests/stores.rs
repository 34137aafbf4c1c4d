//! One suite for every [`Store`]: the page's, fresh and from a snapshot, and the SQLite file.
#![allow(clippy::unwrap_used)]

use std::collections::BTreeSet;

use handler_domain::time::{DAY, Instant};
use handler_domain::{
    Author, Book, Command, Commit, Entity, Env, Id, Key, MemoryStore, Result, Source, Span, Store,
    TaskInput, merge,
};
use handler_sqlite::{Database, Log};

const START: Instant = 1_798_189_200_000;

trait Backend: Default {
    fn read<T>(&mut self, read: impl FnOnce(&dyn Store) -> T) -> T;
    fn write(&mut self, decide: impl FnOnce(&dyn Store) -> Result<Commit>) -> Result<()>;

    /// Each write is a day after the one before, and the first is at `START`.
    fn run(&mut self, command: Command) {
        let written = self.write(|store| {
            let position = store.head()?.position;
            let now = START + position as i64 * DAY;
            let env = Env::new(now, |_| 0, [position as u8 + 1; 16]);
            let author = Author::person(Source::CommandLine);
            Ok(Book::open(store, &env)?.run(&author, &command)?.commit)
        });
        written.unwrap();
    }
}

#[derive(Default)]
struct Memory(MemoryStore);

impl Backend for Memory {
    fn read<T>(&mut self, read: impl FnOnce(&dyn Store) -> T) -> T {
        read(&self.0)
    }

    fn write(&mut self, decide: impl FnOnce(&dyn Store) -> Result<Commit>) -> Result<()> {
        let commit = decide(&self.0)?;
        self.0.apply(commit);
        Ok(())
    }
}

/// Restored before every write, so that its state is partly saved and partly changed since.
#[derive(Default)]
struct Restored(Memory);

impl Backend for Restored {
    fn read<T>(&mut self, read: impl FnOnce(&dyn Store) -> T) -> T {
        self.0.read(read)
    }

    fn write(&mut self, decide: impl FnOnce(&dyn Store) -> Result<Commit>) -> Result<()> {
        let store = &mut self.0.0;
        let bodies = bodies(store);
        *store = MemoryStore::restore(store.snapshot()?).unwrap();
        store.supply(1, bodies);
        self.0.write(decide)
    }
}

struct Sqlite(Database);

impl Default for Sqlite {
    fn default() -> Self {
        Self(Database::new(Log::in_memory().unwrap()))
    }
}

impl Backend for Sqlite {
    fn read<T>(&mut self, read: impl FnOnce(&dyn Store) -> T) -> T {
        self.0.read(|store| Ok(read(store))).unwrap()
    }

    fn write(&mut self, decide: impl FnOnce(&dyn Store) -> Result<Commit>) -> Result<()> {
        self.0.write(|store| Ok((decide(store)?, ()))).map(drop)
    }
}

fn bodies(store: &dyn Store) -> Vec<String> {
    let positions = 1..=store.head().unwrap().position;
    positions.map(|at| store.body(at).unwrap()).collect()
}

fn titled(title: &str) -> TaskInput {
    TaskInput {
        title: Some(title.into()),
        ..TaskInput::default()
    }
}

fn titles(entities: Result<Vec<Entity>>) -> Vec<String> {
    let entities = entities.unwrap();
    let tasks = entities.iter().filter_map(Entity::task);
    let mut titles: Vec<String> = tasks.map(|task| task.title.clone()).collect();
    titles.sort();
    titles
}

/// Four changes: two adds, a rename of the first task, and the completion of the second.
fn filled<B: Backend>() -> B {
    let mut backend = B::default();
    backend.run(Command::Add(vec![titled("Old name"), titled("パン")]));
    backend.run(Command::Add(vec![titled("100% sure_ly")]));
    backend.run(Command::Update(vec![("1".into(), titled("Buy milk"))]));
    backend.run(Command::Complete(vec!["2".into()]));
    backend
}

fn an_empty_store_has_nothing<B: Backend>() {
    B::default().read(|store| {
        assert_eq!(store.head().unwrap().position, 0);
        assert!(store.entity(Id::from_bits(9)).unwrap().is_none());
        assert!(store.find(Key::OPEN).unwrap().is_empty());
        assert!(store.events(Span::Positions(0..=9)).unwrap().is_empty());
        assert_eq!(store.digest(1).unwrap(), None);
    });
}

fn an_entity_is_filed_under_its_present_keys_alone<B: Backend>() {
    filled::<B>().read(|store| {
        assert_eq!(titles(store.find(Key::OPEN)), ["100% sure_ly", "Buy milk"]);
        let done = store.search(&["ぱん"]).unwrap().remove(0);
        for key in done.keys() {
            assert_eq!(titles(store.find(key)), ["パン"]);
        }
        let by_id = store.entity(done.id()).unwrap().unwrap();
        assert_eq!(by_id.task(), done.task());
    });
}

fn a_search_needs_every_word_and_has_no_wildcards<B: Backend>() {
    filled::<B>().read(|store| {
        assert_eq!(titles(store.search(&["milk", "buy"])), ["Buy milk"]);
        assert_eq!(titles(store.search(&["%"])), ["100% sure_ly"]);
        for words in [&["milk", "sure"][..], &["old"], &["b_y"]] {
            assert!(store.search(words).unwrap().is_empty(), "{words:?}");
        }
    });
}

fn events_are_found_by_entity_time_and_position<B: Backend>() {
    filled::<B>().read(|store| {
        let days = |span: Span| {
            let events = store.events(span).unwrap();
            let mut days: Vec<i64> = events.iter().map(|one| (one.at() - START) / DAY).collect();
            days.sort();
            days
        };
        let milk = store.search(&["milk"]).unwrap()[0].id();
        assert_eq!(days(Span::Entity(milk)), [0, 2]);
        assert_eq!(days(Span::Time(START + DAY..START + 3 * DAY)), [1, 2]);
        assert_eq!(days(Span::Positions(0..=2)), [0, 0, 1]);
        assert_eq!(days(Span::Positions(4..=99)), [3]);
    });
}

fn a_change_keeps_its_id_position_digest_and_body<B: Backend>() {
    let source = filled::<Memory>().read(bodies);
    let entries = merge(&MemoryStore::default(), source).unwrap().entries;
    let digests: BTreeSet<u64> = entries.iter().map(|entry| entry.digest).collect();
    assert_eq!(digests.len(), 4);
    filled::<B>().read(|store| {
        for entry in &entries {
            let found = store.positions(entry.id..=entry.id).unwrap();
            assert_eq!(found, [entry.position]);
            assert_eq!(store.digest(entry.position).unwrap(), Some(entry.digest));
            assert_eq!(store.body(entry.position).unwrap(), entry.body);
        }
        assert_eq!(store.digest(5).unwrap(), None);
    });
}

fn changes_in_any_order_and_twice_give_the_same_state<B: Backend>() {
    let source = filled::<Memory>().read(bodies);
    let mut backend = B::default();
    for body in source.iter().rev().chain(&source) {
        backend.write(|store| merge(store, [body.clone()])).unwrap();
    }
    backend.read(|store| {
        assert_eq!(store.head().unwrap().position, 4);
        assert_eq!(titles(store.find(Key::OPEN)), ["100% sure_ly", "Buy milk"]);
    });
}

fn one_damaged_change_refuses_the_whole_merge<B: Backend>() {
    let mut source = filled::<Memory>().read(bodies);
    source.push("{".into());
    let mut backend = B::default();
    assert!(backend.write(|store| merge(store, source)).is_err());
    assert_eq!(backend.read(bodies), [""; 0]);
}

macro_rules! on_every_store {
    ($($test:ident),+ $(,)?) => {$(
        mod $test {
            #[test]
            fn memory() {
                super::$test::<super::Memory>();
            }

            #[test]
            fn restored() {
                super::$test::<super::Restored>();
            }

            #[test]
            fn sqlite() {
                super::$test::<super::Sqlite>();
            }
        }
    )+};
}

on_every_store!(
    an_empty_store_has_nothing,
    an_entity_is_filed_under_its_present_keys_alone,
    a_search_needs_every_word_and_has_no_wildcards,
    events_are_found_by_entity_time_and_position,
    a_change_keeps_its_id_position_digest_and_body,
    changes_in_any_order_and_twice_give_the_same_state,
    one_damaged_change_refuses_the_whole_merge,
);
