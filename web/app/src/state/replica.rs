//! This browser's copy of the log: state in memory, behind IndexedDB, shared with other tabs.

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;

use futures::lock::Mutex;
use handler_domain::care::Erasures;
use handler_domain::{Commit, Id, MemoryStore, Result, Store, merge};
use js_sys::Uint8Array;
use wasm_bindgen::{JsCast, JsValue};

use super::renewal::{note_end, renew};
use crate::platform::chunk::{Chunk, Damage};
use crate::platform::sleep;
use crate::platform::storage::{CacheKey, Storage, Transaction, damaged};

/// Start-up replays at most about this many edited entities after the snapshot.
const LONGEST_TAIL: usize = 100;
/// Checking this many takes less than a frame.
const CHUNKS_PER_CHECK: u32 = 8;
const CHECK_PAUSE_MS: u32 = 50;

pub struct Replica {
    pub storage: Storage,
    store: RefCell<MemoryStore>,
    /// Memory follows the log in one order.
    turn: Mutex<()>,
    tail: Cell<usize>,
    /// That of the log that memory follows, once known.
    generation: Cell<Option<u64>>,
    may_hold_erased: Cell<bool>,
    /// Counts the times that memory changed.
    revision: Cell<u64>,
    damage: RefCell<Damage>,
    /// What other tabs have changed, until the page asks.
    changed_elsewhere: RefCell<Vec<Id>>,
}

/// A read that needs change bodies fails, and says which.
pub enum Attempt<T> {
    Done(T),
    Needs(BTreeSet<u64>),
}

/// What must be put right before memory can follow the log.
enum Obstacle {
    Needs(BTreeSet<u64>),
    /// The log is damaged, lacks checksums, or was written anew by another tab.
    Mismatch,
}

impl Replica {
    pub async fn open() -> Result<Self> {
        let storage = Storage::open().await?;
        let snapshot = restore(&storage).await;
        let has_snapshot = snapshot.is_some();
        let replica = Self {
            damage: RefCell::new(storage.damage().await),
            storage,
            store: RefCell::new(snapshot.unwrap_or_default()),
            turn: Mutex::new(()),
            tail: Cell::new(0),
            generation: Cell::new(None),
            may_hold_erased: Cell::new(false),
            revision: Cell::new(0),
            changed_elsewhere: RefCell::default(),
        };
        // Only the log is permanent.
        if !has_snapshot || replica.refresh().await.is_err() {
            replica.renew().await?;
        }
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

    pub fn revision(&self) -> u64 {
        self.revision.get()
    }

    pub async fn load(&self, missing: BTreeSet<u64>) -> Result<()> {
        let _turn = self.turn.lock().await;
        self.supply(missing).await
    }

    async fn supply(&self, mut missing: BTreeSet<u64>) -> Result<()> {
        let log = self.storage.read_log()?;
        while let Some(&position) = missing.first() {
            let holds_it = |chunk: &Chunk| {
                self.follows(chunk) && (chunk.first..=chunk.last()).contains(&position)
            };
            let chunk = log.chunks(position, Some(1)).await?.pop().filter(holds_it);
            let Some((bodies, chunk)) =
                chunk.and_then(|chunk| Some((chunk.bodies_after(0)?, chunk)))
            else {
                return self.renew().await;
            };
            self.store.borrow_mut().supply(chunk.first, bodies);
            missing = missing.split_off(&(chunk.last() + 1));
        }
        Ok(())
    }

    fn follows(&self, chunk: &Chunk) -> bool {
        self.generation
            .get()
            .is_none_or(|own| own == chunk.generation)
    }

    pub async fn read<T>(&self, read: impl Fn(&dyn Store) -> Result<T>) -> Result<T> {
        loop {
            match self.attempt(&read)? {
                Attempt::Done(value) => return Ok(value),
                Attempt::Needs(missing) => self.load(missing).await?,
            }
        }
    }

    /// Every body, straight from storage where that is sound.
    pub async fn bodies(&self) -> Result<Vec<String>> {
        let _turn = self.turn.lock().await;
        let chunks = self.storage.read_log()?.chunks(0, None).await?;
        if let Some(bodies) = bodies_after(&chunks, 0) {
            return Ok(bodies);
        }
        self.renew().await?;
        let store = self.store.borrow();
        (1..=self.position())
            .map(|position| store.body(position))
            .collect()
    }

    /// Reads the whole log against its checksums, a little at a time. A start reads only its end.
    pub async fn check(&self) -> Result<()> {
        let mut next = 1;
        loop {
            sleep(CHECK_PAUSE_MS).await;
            let _turn = self.turn.lock().await;
            let log = self.storage.read_log()?;
            let chunks = log.chunks(next, Some(CHUNKS_PER_CHECK)).await?;
            let Some(last) = chunks.last() else {
                return Ok(());
            };
            if bodies_after(&chunks, next - 1).is_none() {
                return self.renew().await;
            }
            next = last.last() + 1;
        }
    }

    /// Takes in what other tabs have written. Their messages are only hints; the log's end is the truth.
    pub async fn refresh(&self) -> Result<()> {
        let _turn = self.turn.lock().await;
        let mut has_renewed = false;
        while let Err(obstacle) = self.catch_up(&self.storage.read_log()?).await? {
            self.overcome(obstacle, &mut has_renewed).await?;
        }
        self.follow_erasures().await
    }

    /// One transaction reads the log past the known position, has `decide` work out a commit, and appends it.
    /// `decide` may be called again, once the bodies that it lacked are loaded.
    pub async fn write<T>(&self, decide: impl Fn(&dyn Store) -> Result<(Commit, T)>) -> Result<T> {
        let _turn = self.turn.lock().await;
        let mut has_renewed = false;
        loop {
            let log = self.storage.write_log()?;
            let obstacle = match self.catch_up(&log).await? {
                Err(obstacle) => obstacle,
                Ok(last) => match self.attempt(&decide)? {
                    Attempt::Needs(missing) => Obstacle::Needs(missing),
                    Attempt::Done((commit, value)) => {
                        self.append(log, last, commit).await?;
                        return Ok(value);
                    }
                },
            };
            self.overcome(obstacle, &mut has_renewed).await?;
        }
    }

    async fn overcome(&self, obstacle: Obstacle, has_renewed: &mut bool) -> Result<()> {
        match obstacle {
            Obstacle::Needs(missing) => self.supply(missing).await,
            Obstacle::Mismatch if std::mem::replace(has_renewed, true) => Err(damaged()),
            Obstacle::Mismatch => self.renew().await,
        }
    }

    async fn append(&self, log: Transaction, last: Chunk, commit: Commit) -> Result<()> {
        if !commit.entries.is_empty() {
            let generation = last.generation;
            log.append(last, &commit.entries).await?;
            note_end(generation, commit.head.position);
            self.apply(commit);
        }
        self.follow_erasures().await
    }

    /// Gives the log's last chunk.
    async fn catch_up(&self, log: &Transaction) -> Result<Result<Chunk, Obstacle>> {
        let known = self.position();
        let mut chunks = log.chunks(known, None).await?;
        let news = bodies_after(&chunks, known);
        let last = chunks.pop();
        let last = last.unwrap_or_else(|| Chunk::empty(1, self.generation.get().unwrap_or(0)));
        let Some(news) = news.filter(|_| self.follows(&last)) else {
            return Ok(Err(Obstacle::Mismatch));
        };
        let commit = match self.attempt(|store| merge(store, news))? {
            Attempt::Done(commit) => commit,
            Attempt::Needs(missing) => return Ok(Err(Obstacle::Needs(missing))),
        };
        if commit.head.position != last.last() {
            return Ok(Err(Obstacle::Mismatch));
        }
        self.generation.set(Some(last.generation));
        self.changed_elsewhere.borrow_mut().extend(touched(&commit));
        self.apply(commit);
        Ok(Ok(last))
    }

    fn apply(&self, commit: Commit) {
        if commit.entries.is_empty() {
            return;
        }
        let edited = commit.entries.len().max(commit.entities.len());
        self.tail.update(|tail| tail + edited);
        self.revision.update(|count| count + 1);
        self.may_hold_erased
            .update(|may| may || Erasures::concern(&commit));
        self.store.borrow_mut().apply(commit);
    }

    /// Where this fails it is tried again at each refresh, and no snapshot lets a start pass over it.
    async fn follow_erasures(&self) -> Result<()> {
        while self.may_hold_erased.get() {
            match self.attempt(|store| Erasures::of(store)?.pending(store))? {
                Attempt::Needs(missing) => self.supply(missing).await?,
                Attempt::Done(pending) if pending.is_empty() => self.may_hold_erased.set(false),
                Attempt::Done(_) => self.renew().await?,
            }
        }
        Ok(())
    }

    async fn renew(&self) -> Result<()> {
        let renewed = renew(&self.storage).await?;
        self.store.replace(renewed.store);
        self.generation.set(Some(renewed.generation));
        self.damage.replace(renewed.damage);
        self.may_hold_erased.set(false);
        self.tail.set(self.position() as usize);
        self.revision.update(|count| count + 1);
        Ok(())
    }

    /// As far as no good copy has made up for it since.
    pub fn damage(&self) -> Damage {
        let store = self.store.borrow();
        let is_back = |id: Id| {
            store
                .positions(id..=id)
                .is_ok_and(|found| !found.is_empty())
        };
        let mut damage = self.damage.borrow().clone();
        damage.lost.retain(|lost| !lost.id.is_some_and(is_back));
        damage
    }

    pub async fn dismiss_damage(&self) -> Result<()> {
        self.damage.take();
        self.storage.put(CacheKey::Damage, &JsValue::NULL).await
    }

    pub fn take_changed_elsewhere(&self) -> Vec<Id> {
        self.changed_elsewhere.take()
    }

    /// Saves a snapshot where the tail has grown long. Failing only makes the next start slower.
    pub async fn keep_snapshot(&self) {
        if self.tail.get() <= LONGEST_TAIL || self.may_hold_erased.get() {
            return;
        }
        self.tail.set(0);
        let snapshot = self.store.borrow().snapshot();
        if let Ok(bytes) = snapshot
            && let Some(generation) = self.generation.get()
            && let Ok(both) = self.storage.write_both()
        {
            let bytes = Uint8Array::from(bytes.as_slice());
            both.keep_snapshot(generation, &bytes).await.ok();
        }
    }
}

async fn restore(storage: &Storage) -> Option<MemoryStore> {
    let bytes: Uint8Array = storage.get(CacheKey::Snapshot).await?.dyn_into().ok()?;
    MemoryStore::restore(bytes.to_vec())
}

/// `None` where one is damaged or missing.
fn bodies_after(chunks: &[Chunk], position: u64) -> Option<Vec<String>> {
    let mut bodies = Vec::new();
    for chunk in chunks {
        bodies.extend(chunk.bodies_after(position)?);
        if position + bodies.len() as u64 != chunk.last() {
            return None;
        }
    }
    Some(bodies)
}

pub(super) fn touched(commit: &Commit) -> Vec<Id> {
    let entities = commit.entities.iter();
    entities.map(|(_, after)| after.id()).collect()
}
