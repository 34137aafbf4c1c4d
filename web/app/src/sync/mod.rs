//! The three ways in which this browser's tasks come to exist elsewhere.

pub mod file;
pub mod folder;
pub mod link;

use handler_domain::time::Instant;
use handler_domain::{Error, Result};
use leptos::prelude::*;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::app::app;
use crate::platform::{self, Preference, spawn};
use crate::storage::Slot;

/// When a way last worked, and how many of this browser's changes it then held.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Success {
    pub at: Instant,
    pub position: u64,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Way {
    pub is_on: bool,
    /// Whether its last try succeeded.
    pub works: bool,
    pub fault: Option<Error>,
    pub last: Option<Success>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Ways {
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

thread_local! {
    static WAYS: ArcRwSignal<Ways> = ArcRwSignal::default();
}

pub fn ways() -> Ways {
    WAYS.with(Get::get)
}

fn update(change: &dyn Fn(&mut Ways)) {
    let before = untrack(ways);
    let mut after = before.clone();
    change(&mut after);
    if after != before {
        WAYS.with(|ways| ways.set(after));
    }
}

impl Way {
    fn tried(&mut self, result: &Result<Success>) {
        (self.is_on, self.works, self.fault) = (true, result.is_ok(), result.clone().err());
        self.last = result.clone().ok().or(self.last);
    }
}

pub fn start() {
    spawn(link::run());
    spawn(folder::run());
    spawn(file::recall_last());
    spawn(keep_storage(false));
    spawn(async {
        // The worker's files are cached for use offline, but not while the page is starting.
        platform::sleep(300).await;
        let has_new_version = platform::next_version().await.is_ok();
        update(&|ways| ways.has_new_version = has_new_version);
    });
}

/// Finds out whether storage is persistent, having asked for that if told to.
pub async fn keep_storage(ask: bool) {
    let is_persistent = platform::keep_storage(ask)
        .await
        .is_ok_and(|granted| granted.is_truthy());
    update(&|ways| ways.is_persistent = is_persistent);
}

/// From now on this page gives odd numbers, and programs even ones.
fn note_shared() {
    Preference::Shared.set("yes");
}

async fn recall<T: DeserializeOwned>(slot: Slot) -> Option<T> {
    serde_wasm_bindgen::from_value(app().replica.storage.get(slot).await?).ok()
}

/// Where this fails, the next round only repeats some work.
async fn remember(slot: Slot, state: &impl Serialize) {
    if let Ok(value) = state.serialize(
        &serde_wasm_bindgen::Serializer::new().serialize_large_number_types_as_bigints(true),
    ) {
        app().replica.storage.put(slot, &value).await.ok();
    }
}
