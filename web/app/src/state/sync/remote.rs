//! Sync through a remote. The tabs share one pace, so that together they ask no more often than one would.

use std::cell::Cell;
use std::rc::Rc;

use handler_domain::sync::{Cursor, Demand, Pace, exchange};
use handler_domain::{ErrorKind, Result};
use js_sys::Function;
use leptos::prelude::{document, window};
use wasm_bindgen::JsValue;

use super::rounds::Rounds;
use super::ways::{RemoteWay, Success, Syncing, Way};
use crate::platform::courier::Remote;
use crate::platform::imports::{self, nap};
use crate::platform::storage::CacheKey;
use crate::platform::values::forever;
use crate::platform::{self, Preference, sleep};

/// This only reads the pace, which says whether a request is due.
const CHECK_EVERY_MS: u32 = 500;
const WITHOUT_A_REMOTE_MS: u32 = 3_000;
const MOST_KNOWN: usize = 5;
const UNPACED_MS: u32 = 60_000;
const WAIT_FOR_TURN_MS: u32 = 20_000;

/// No other tab exchanges with the remote, or changes it, until this is dropped.
struct Turn(Function);

impl Turn {
    async fn take() -> Self {
        Self(
            imports::take_turn("handler remote", WAIT_FOR_TURN_MS)
                .await
                .into(),
        )
    }
}

impl Drop for Turn {
    fn drop(&mut self) {
        self.0.call0(&JsValue::NULL).ok();
    }
}

pub fn joined() -> Option<Remote> {
    let stored = Preference::Remote.get()?;
    let (code, address) = stored.split_once(' ')?;
    Some(Remote {
        code: code.to_owned(),
        address: address.to_owned(),
    })
}

/// The present one's first.
pub fn known_codes() -> String {
    Preference::KnownRemotes.get().unwrap_or_default()
}

/// For one on which each operation has just worked.
pub async fn adopt(syncing: Syncing, remote: &Remote) -> Result<()> {
    if joined().as_ref() == Some(remote) {
        round(syncing, &|_| true).await;
        return Ok(());
    }
    syncing.tasks.join().await?;
    let known = format!("{} {}", remote.code, known_codes());
    let known: Vec<&str> = known.split_whitespace().take(MOST_KNOWN).collect();
    Preference::KnownRemotes.set(&known.join(" "));
    replace(syncing, &format!("{} {}", remote.code, remote.address)).await;
    if joined().is_none() {
        refuse!(
            Unavailable,
            "The browser doesn't let this page keep the remote's key. Allow this site to store data.",
            "ブラウザの設定により、リモートの鍵を保存できません。このサイトのデータ保存を許可してください。"
        );
    }
    Ok(())
}

pub async fn forget(syncing: Syncing) {
    replace(syncing, "").await;
    Preference::KnownRemotes.set("");
}

async fn replace(syncing: Syncing, stored: &str) {
    let _turn = Turn::take().await;
    for key in [CacheKey::RemotePace, CacheKey::RemoteLedger] {
        syncing.remember(key, ()).await;
    }
    Preference::Remote.set(stored);
    show(syncing, &Pace::default());
    imports::wake();
}

/// A round's failure shows in the ways. Where no answer came, each operation is tried, and an error is the exact cause.
pub async fn sync_now(syncing: Syncing) -> Result<()> {
    let failure = round(syncing, &|_| true).await.failure();
    let Some((failure, remote)) = failure.zip(joined()) else {
        return Ok(());
    };
    if failure.kind() != ErrorKind::Unavailable || failure.pause().is_some() {
        return Ok(());
    }
    match remote.check().await {
        Err(cause) if cause != failure => Err(cause),
        _ => Ok(()),
    }
}

pub(super) async fn run(syncing: Syncing) {
    let focused = Rc::new(Cell::new(platform::now()));
    let noted = focused.clone();
    imports::on_attention(forever(move || {
        noted.set(platform::now());
        imports::wake();
    }));
    loop {
        if joined().is_none() {
            show(syncing, &Pace::default());
            nap(WITHOUT_A_REMOTE_MS).await;
            continue;
        }
        let replica = syncing.tasks.replica();
        let demand = Demand {
            focused: focused.get(),
            log_end: replica.read(Cursor::end).await.unwrap_or_default(),
            ..Demand::default()
        };
        // A phone stops a page soon after it is put away, so what was just written can't wait.
        let is_last_chance = |pace: &Pace| document().hidden() && pace.can_send(demand.log_end);
        let is_due = |pace: &Pace| pace.is_due(platform::now(), demand) || is_last_chance(pace);
        let pace = pace(syncing).await;
        show(syncing, &pace);
        if is_due(&pace) {
            let after = round(syncing, &is_due).await;
            // The pace can't be stored, so it would have us ask again at once.
            if after != pace && self::pace(syncing).await == pace {
                sleep(UNPACED_MS).await;
            }
        }
        nap(CHECK_EVERY_MS).await;
    }
}

async fn pace(syncing: Syncing) -> Pace {
    let pace = syncing.recall(CacheKey::RemotePace).await;
    pace.unwrap_or_default()
}

/// `is_wanted` is asked once it is our turn, since another tab may just have had one.
async fn round(syncing: Syncing, is_wanted: &dyn Fn(&Pace) -> bool) -> Pace {
    let _turn = Turn::take().await;
    let mut pace = pace(syncing).await;
    let Some(remote) = joined().filter(|_| is_wanted(&pace)) else {
        return pace;
    };
    let mut rounds = Rounds {
        syncing,
        ledger_key: CacheKey::RemoteLedger,
    };
    let mut ledger = rounds.ledger().await;
    // The ledger may be about changes that another tab has stored and this one has yet to see.
    syncing.tasks.refresh().await;
    let began = platform::now();
    let result = exchange(&mut rounds, &remote, &mut ledger).await;
    pace.note(began, platform::now(), &ledger, &result);
    // A round that hangs loses its turn, and the remote may be another by now.
    if joined() == Some(remote) {
        syncing.remember(CacheKey::RemotePace, &pace).await;
        show(syncing, &pace);
    }
    pace
}

fn show(syncing: Syncing, pace: &Pace) {
    let standing = joined().map(|remote| {
        let fault = pace.failure();
        let is_passing = |kind: ErrorKind| {
            let is_online = window().navigator().on_line();
            kind == ErrorKind::Unavailable && !(is_online && pace.keeps_failing())
        };
        let position = pace.held;
        RemoteWay {
            needs_attention: fault.as_ref().is_some_and(|own| !is_passing(own.kind())),
            way: Way {
                is_on: true,
                fault,
                last: pace.synced.map(|at| Success { at, position }),
            },
            address: remote.address,
            flaw: pace.flaw(),
            foreign: pace.foreign(),
        }
    });
    syncing.update(|ways| ways.remote = standing.unwrap_or_default());
}
