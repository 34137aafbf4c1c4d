//! How each way of syncing stands.

use handler_domain::time::Instant;
use handler_domain::{Error, ErrorKind, Result};
use leptos::prelude::*;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_wasm_bindgen::Serializer;

use crate::platform::storage::CacheKey;
use crate::platform::{self, imports, sleep};
use crate::state::tasks::Tasks;

/// The worker's files are cached for use offline, but not while the page is starting.
const START_MS: u32 = 300;

/// When a way last worked, and how many of this browser's changes it then held.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Success {
    pub at: Instant,
    pub position: u64,
}

impl Success {
    pub(super) fn now(position: u64) -> Self {
        let at = platform::now();
        Self { at, position }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Way {
    pub is_on: bool,
    /// Why its last try failed.
    pub fault: Option<Error>,
    pub last: Option<Success>,
}

impl Way {
    pub fn works(&self) -> bool {
        self.is_on && self.fault.is_none()
    }

    pub(super) fn note_try(&mut self, result: &Result<Success>) {
        self.is_on = true;
        self.fault = result.clone().err();
        if let Ok(success) = result {
            self.last = Some(*success);
        }
    }

    pub(super) fn turn_off(&mut self) {
        self.is_on = false;
        self.fault = None;
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct RemoteWay {
    pub way: Way,
    pub address: String,
    /// Whether the fault is more than a connection that comes and goes.
    pub needs_attention: bool,
    /// What is wrong with an object, and what lies there that is not Handler's.
    pub flaw: Option<Error>,
    pub foreign: Option<Error>,
}

impl RemoteWay {
    /// Whether it has yet to bring this browser the tasks.
    pub fn is_starting(&self) -> bool {
        self.way.is_on && self.way.last.is_none() && !self.needs_attention
    }

    /// Whether its bucket or folder is no longer there.
    pub fn is_gone(&self) -> bool {
        (self.way.fault.as_ref()).is_some_and(|fault| fault.kind() == ErrorKind::NotFound)
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Ways {
    pub remote: RemoteWay,
    pub link: Way,
    pub folder: Way,
    pub file: Way,
    /// Whether the link has more to fetch than one message held, as in a first sync.
    pub is_catching_up: bool,
    pub folder_name: String,
    pub folder_needs_permission: bool,
    /// Whether the browser has promised not to clear the tasks by itself.
    pub is_persistent: bool,
    pub has_new_version: bool,
}

#[derive(Clone, Copy)]
pub struct Syncing {
    pub(super) tasks: Tasks,
    ways: RwSignal<Ways>,
}

impl Syncing {
    pub fn new(tasks: Tasks) -> Self {
        let ways = RwSignal::default();
        Self { tasks, ways }
    }

    pub fn ways(self) -> Ways {
        self.ways.get()
    }

    /// Rounds come every second, so one that changes nothing must draw nothing.
    pub(super) fn update(self, change: impl FnOnce(&mut Ways)) {
        let mut after = self.ways.get_untracked();
        change(&mut after);
        if after != *self.ways.read_untracked() {
            self.ways.set(after);
        }
    }

    pub(super) async fn check_storage(self) {
        self.note_persistence(false).await;
    }

    pub async fn ask_to_keep_storage(self) {
        self.note_persistence(true).await;
    }

    async fn note_persistence(self, ask: bool) {
        let granted = imports::keep_storage(ask).await;
        let is_persistent = granted.is_ok_and(|granted| granted.is_truthy());
        self.update(|ways| ways.is_persistent = is_persistent);
    }

    pub(super) async fn await_new_version(self) {
        sleep(START_MS).await;
        if imports::next_version().await.is_ok() {
            self.update(|ways| ways.has_new_version = true);
        }
    }

    pub(super) async fn recall<T: DeserializeOwned>(self, key: CacheKey) -> Option<T> {
        let stored = self.tasks.replica().storage.get(key).await?;
        serde_wasm_bindgen::from_value(stored).ok()
    }

    /// Where this fails, the next round only repeats some work.
    pub(super) async fn remember(self, key: CacheKey, state: impl Serialize) {
        let serializer = Serializer::new().serialize_large_number_types_as_bigints(true);
        if let Ok(value) = state.serialize(&serializer) {
            self.tasks.replica().storage.put(key, &value).await.ok();
        }
    }
}
