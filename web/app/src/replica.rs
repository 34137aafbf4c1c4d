//! This browser's copy of the log: state in memory, behind IndexedDB, shared with other tabs.

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;

use futures::lock::Mutex;
use handler_domain::{Commit, Id, MemoryStore, Result, Store, merge};
use js_sys::Uint8Array;
use wasm_bindgen::JsCast;

use crate::storage::{Chunk, Log, Slot, Storage, damaged};

/// Start-up replays at most about this many edited entities after the snapshot.
const LONGEST_TAIL: usize = 100;

type Decide<'a> = &'a mut dyn FnMut(&dyn Store) -> Result<Commit>;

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
    Done(Result<T>),
    Needs(BTreeSet<u64>),
}

impl Replica {
    pub async fn open() -> Result<Self> {
        let storage = Storage::open().await?;
        let snapshot = storage
            .get(Slot::Snapshot)
            .await
            .and_then(|bytes| MemoryStore::restore(bytes.dyn_into::<Uint8Array>().ok()?.to_vec()));
        let has_snapshot = snapshot.is_some();
        let store = RefCell::new(snapshot.unwrap_or_default());
        let replica = Self {
            storage,
            store,
            turn: Mutex::new(()),
            tail: Cell::new(0),
            changed_elsewhere: RefCell::default(),
        };
        if let Err(error) = replica.refresh().await {
            // Only the log is permanent.
            has_snapshot.then(|| replica.store.take()).ok_or(error)?;
            replica.refresh().await?;
        }
        replica.changed_elsewhere.take();
        Ok(replica)
    }

    pub fn attempt<T>(&self, read: impl FnOnce(&dyn Store) -> Result<T>) -> Attempt<T> {
        let store = self.store.borrow();
        let (result, missing) = (read(&*store), store.take_missing());
        if result.is_err() && !missing.is_empty() {
            Attempt::Needs(missing)
        } else {
            Attempt::Done(result)
        }
    }

    pub fn position(&self) -> u64 {
        self.store.borrow().head().map_or(0, |head| head.position)
    }

    pub async fn load(&self, mut missing: BTreeSet<u64>) -> Result<()> {
        let log = self.storage.log(false)?;
        while let Some(&position) = missing.first() {
            let chunk = log
                .chunks(position, Some(1))
                .await?
                .pop()
                .filter(|chunk| chunk.first <= position && position <= chunk.last());
            let chunk = chunk.ok_or_else(damaged)?;
            self.store
                .borrow_mut()
                .supply(chunk.first, chunk.bodies_after(0));
            missing = missing.split_off(&(chunk.last() + 1));
        }
        Ok(())
    }

    pub async fn read<T>(&self, read: impl Fn(&dyn Store) -> Result<T>) -> Result<T> {
        loop {
            match self.attempt(&read) {
                Attempt::Done(result) => return result,
                Attempt::Needs(missing) => self.load(missing).await?,
            }
        }
    }

    /// Every body, straight from storage.
    pub async fn bodies(&self) -> Result<Vec<String>> {
        Ok(self
            .storage
            .log(false)?
            .chunks(0, None)
            .await?
            .iter()
            .flat_map(|chunk| chunk.bodies_after(0))
            .collect())
    }

    /// Takes in what other tabs have written. Their messages are only hints; the log's end is the truth.
    pub async fn refresh(&self) -> Result<()> {
        self.transact(None).await
    }

    /// One transaction reads the log past the known position, has `decide` work out a commit, and appends it.
    /// `decide` may be called again, once the bodies that it lacked are loaded.
    pub async fn write(&self, decide: Decide<'_>) -> Result<()> {
        self.transact(Some(decide)).await
    }

    async fn transact(&self, mut decide: Option<Decide<'_>>) -> Result<()> {
        let _turn = self.turn.lock().await;
        loop {
            let log = self.storage.log(decide.is_some())?;
            let (last, caught_up) = self.catch_up(&log).await?;
            let attempt = match (caught_up, &mut decide) {
                (Attempt::Needs(missing), _) => Attempt::Needs(missing),
                (Attempt::Done(result), None) => return result,
                (Attempt::Done(result), Some(decide)) => result.map(|()| self.attempt(decide))?,
            };
            match attempt {
                Attempt::Needs(missing) => self.load(missing).await?,
                Attempt::Done(commit) => {
                    let commit = commit?;
                    if !commit.entries.is_empty() {
                        log.append(
                            last,
                            &mut commit.entries.iter().map(|entry| entry.body.as_str()),
                        )
                        .await?;
                        self.apply(commit);
                    }
                    return Ok(());
                }
            }
        }
    }

    async fn catch_up(&self, log: &Log) -> Result<(Option<Chunk>, Attempt<()>)> {
        let known = self.position();
        let mut chunks = log.chunks(known, None).await?;
        let bodies: Vec<String> = chunks
            .iter()
            .flat_map(|chunk| chunk.bodies_after(known))
            .collect();
        let end = chunks.last().map_or(0, Chunk::last);
        let attempt = match self.attempt(|store| merge(store, bodies)) {
            Attempt::Needs(missing) => Attempt::Needs(missing),
            Attempt::Done(commit) => {
                let commit = commit.and_then(|commit| {
                    if commit.head.position == end {
                        Ok(commit)
                    } else {
                        Err(damaged())
                    }
                })?;
                self.changed_elsewhere
                    .borrow_mut()
                    .extend(commit.entities.iter().map(|(_, entity)| entity.id()));
                self.apply(commit);
                Attempt::Done(Ok(()))
            }
        };
        Ok((chunks.pop(), attempt))
    }

    fn apply(&self, commit: Commit) {
        self.tail
            .update(|tail| tail + commit.entries.len().max(commit.entities.len()));
        self.store.borrow_mut().apply(commit);
    }

    pub fn take_changed_elsewhere(&self) -> Vec<Id> {
        self.changed_elsewhere.take()
    }

    /// Saves a snapshot where the tail has grown long. Failing only makes the next start slower.
    pub async fn keep_snapshot(&self) {
        if self.tail.get() > LONGEST_TAIL {
            self.tail.set(0);
            let snapshot = self.store.borrow().snapshot();
            if let Ok(bytes) = snapshot {
                self.storage
                    .put(Slot::Snapshot, &Uint8Array::from(bytes.as_slice()))
                    .await
                    .ok();
            }
        }
    }
}
