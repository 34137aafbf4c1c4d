//! This browser's copy of the log: state in memory, behind IndexedDB, shared with other tabs.

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;

use futures::lock::Mutex;
use handler_domain::{Commit, Id, MemoryStore, Result, Store, merge};
use js_sys::Uint8Array;
use wasm_bindgen::JsCast;

use crate::platform::storage::{CacheKey, Chunk, Storage, Transaction, damaged};

/// Start-up replays at most about this many edited entities after the snapshot.
const LONGEST_TAIL: usize = 100;

pub struct Replica {
    pub storage: Storage,
    store: RefCell<MemoryStore>,
    /// Memory follows the log in one order.
    turn: Mutex<()>,
    tail: Cell<usize>,
    /// What other tabs have changed, until the page asks.
    changed_elsewhere: RefCell<Vec<Id>>,
}

/// A read that needs change bodies fails, and says which.
pub enum Attempt<T> {
    Done(T),
    Needs(BTreeSet<u64>),
}

impl Replica {
    pub async fn open() -> Result<Self> {
        let storage = Storage::open().await?;
        let snapshot = restore(&storage).await;
        let has_snapshot = snapshot.is_some();
        let replica = Self {
            storage,
            store: RefCell::new(snapshot.unwrap_or_default()),
            turn: Mutex::new(()),
            tail: Cell::new(0),
            changed_elsewhere: RefCell::default(),
        };
        let mut refreshed = replica.refresh().await;
        if refreshed.is_err() && has_snapshot {
            // Only the log is permanent.
            replica.store.take();
            refreshed = replica.refresh().await;
        }
        refreshed?;
        replica.changed_elsewhere.take();
        Ok(replica)
    }

    pub fn attempt<T>(&self, read: impl FnOnce(&dyn Store) -> Result<T>) -> Result<Attempt<T>> {
        let store = self.store.borrow();
        let result = read(&*store);
        let missing = store.take_missing();
        if result.is_err() && !missing.is_empty() {
            return Ok(Attempt::Needs(missing));
        }
        result.map(Attempt::Done)
    }

    pub fn position(&self) -> u64 {
        self.store.borrow().head().map_or(0, |head| head.position)
    }

    pub async fn load(&self, mut missing: BTreeSet<u64>) -> Result<()> {
        let log = self.storage.read_log()?;
        while let Some(&position) = missing.first() {
            let holds_it = |chunk: &Chunk| (chunk.first..=chunk.last()).contains(&position);
            let chunk = log.chunks(position, Some(1)).await?.pop();
            let chunk = chunk.filter(holds_it).ok_or_else(damaged)?;
            let bodies = chunk.bodies_after(0);
            self.store.borrow_mut().supply(chunk.first, bodies);
            missing = missing.split_off(&(chunk.last() + 1));
        }
        Ok(())
    }

    pub async fn read<T>(&self, read: impl Fn(&dyn Store) -> Result<T>) -> Result<T> {
        loop {
            match self.attempt(&read)? {
                Attempt::Done(value) => return Ok(value),
                Attempt::Needs(missing) => self.load(missing).await?,
            }
        }
    }

    /// Every body, straight from storage.
    pub async fn bodies(&self) -> Result<Vec<String>> {
        let chunks = self.storage.read_log()?.chunks(0, None).await?;
        Ok(bodies_after(&chunks, 0))
    }

    /// Takes in what other tabs have written. Their messages are only hints; the log's end is the truth.
    pub async fn refresh(&self) -> Result<()> {
        let _turn = self.turn.lock().await;
        while let Attempt::Needs(missing) = self.catch_up(&self.storage.read_log()?).await? {
            self.load(missing).await?;
        }
        Ok(())
    }

    /// One transaction reads the log past the known position, has `decide` work out a commit, and appends it.
    /// `decide` may be called again, once the bodies that it lacked are loaded.
    pub async fn write<T>(&self, decide: impl Fn(&dyn Store) -> Result<(Commit, T)>) -> Result<T> {
        let _turn = self.turn.lock().await;
        loop {
            let log = self.storage.write_log()?;
            let missing = match self.catch_up(&log).await? {
                Attempt::Needs(missing) => missing,
                Attempt::Done(last) => match self.attempt(&decide)? {
                    Attempt::Needs(missing) => missing,
                    Attempt::Done((commit, value)) => {
                        self.append(log, last, commit).await?;
                        return Ok(value);
                    }
                },
            };
            self.load(missing).await?;
        }
    }

    async fn append(&self, log: Transaction, last: Option<Chunk>, commit: Commit) -> Result<()> {
        if !commit.entries.is_empty() {
            log.append(last, &commit.entries).await?;
            self.apply(commit);
        }
        Ok(())
    }

    /// Gives the log's last chunk.
    async fn catch_up(&self, log: &Transaction) -> Result<Attempt<Option<Chunk>>> {
        let known = self.position();
        let mut chunks = log.chunks(known, None).await?;
        let commit = match self.attempt(|store| merge(store, bodies_after(&chunks, known)))? {
            Attempt::Done(commit) => commit,
            Attempt::Needs(missing) => return Ok(Attempt::Needs(missing)),
        };
        if commit.head.position != chunks.last().map_or(0, Chunk::last) {
            return Err(damaged());
        }
        self.changed_elsewhere.borrow_mut().extend(touched(&commit));
        self.apply(commit);
        Ok(Attempt::Done(chunks.pop()))
    }

    fn apply(&self, commit: Commit) {
        let edited = commit.entries.len().max(commit.entities.len());
        self.tail.update(|tail| tail + edited);
        self.store.borrow_mut().apply(commit);
    }

    pub fn take_changed_elsewhere(&self) -> Vec<Id> {
        self.changed_elsewhere.take()
    }

    /// Saves a snapshot where the tail has grown long. Failing only makes the next start slower.
    pub async fn keep_snapshot(&self) {
        if self.tail.get() <= LONGEST_TAIL {
            return;
        }
        self.tail.set(0);
        let snapshot = self.store.borrow().snapshot();
        if let Ok(bytes) = snapshot {
            let bytes = Uint8Array::from(bytes.as_slice());
            self.storage.put(CacheKey::Snapshot, &bytes).await.ok();
        }
    }
}

async fn restore(storage: &Storage) -> Option<MemoryStore> {
    let bytes: Uint8Array = storage.get(CacheKey::Snapshot).await?.dyn_into().ok()?;
    MemoryStore::restore(bytes.to_vec())
}

fn bodies_after(chunks: &[Chunk], position: u64) -> Vec<String> {
    let bodies = chunks.iter().flat_map(|chunk| chunk.bodies_after(position));
    bodies.collect()
}

pub(super) fn touched(commit: &Commit) -> Vec<Id> {
    let entities = commit.entities.iter();
    entities.map(|(_, after)| after.id()).collect()
}
