//! The page's side of the link. It touches 127.0.0.1 only once the person has paired it.

use handler_domain::sync::{Cursor, Peer, Response, proof};
use handler_domain::text::hex;
use handler_domain::{Error, Result};
use leptos::prelude::{document, window};

use super::{Success, Way, note_shared, recall, remember, update};
use crate::app::app;
use crate::platform::{self, Preference, nap, sleep};
use crate::route::Route;
use crate::storage::Slot;

const RETRY_MS: u32 = 1_000;
/// A browser allows a host only six connections, so a hidden tab doesn't hold one.
const HIDDEN_MS: u32 = 3_000;

struct Pairing {
    port: u16,
    secret: String,
}

impl Pairing {
    fn load() -> Option<Self> {
        let stored = Preference::Pairing.get()?;
        let (port, secret) = stored.split_once(' ')?;
        Some(Self {
            port: port.parse().ok()?,
            secret: secret.to_owned(),
        })
    }

    async fn post(&self, path: &str, body: &str) -> Result<String> {
        let secret = if path == "hello" { "" } else { &self.secret };
        match platform::post(
            &format!("http://127.0.0.1:{}/link/{path}", self.port),
            secret,
            body,
            path == "wait",
        )
        .await
        {
            Ok(text) => Ok(text.as_string().unwrap_or_default()),
            Err(refusal) if refusal.is_truthy() => Err(platform::failure(refusal)),
            Err(_) => refuse!(
                "The program is not running, or doesn't know this page. Start Claude Desktop, or run: handler open",
                "プログラムが起動していないか、このページと未接続です。Claude Desktopを起動するか、handler open を実行してください。"
            ),
        }
    }

    /// A merge with the wrong database can't be taken back, so the other side proves itself before each message.
    async fn check(&self) -> Result<()> {
        let challenge = hex(&platform::seed());
        if self.post("hello", &challenge).await? != proof(&self.secret, &challenge) {
            refuse!(
                "Another database, or another program, holds port {}. Nothing was sent to it. To pair with it, run: handler open",
                "ポート {} を別のデータベースかプログラムが使っています。何も送っていません。接続し直すには handler open を実行してください。",
                self.port
            );
        }
        Ok(())
    }
}

/// Moves a secret out of `#pair=…`, so that it stays out of bookmarks and history.
pub fn take_pairing_from_address() {
    let route = Route::current();
    if let Some(secret) = route.get("pair") {
        let port = route
            .get("port")
            .or_else(|| window().location().port().ok())
            .unwrap_or_default();
        Preference::Pairing.set(&format!("{port} {secret}"));
        note_shared();
        platform::replace_hash("#/home");
        platform::wake();
    }
}

pub fn unpair() {
    Preference::Pairing.set("");
    platform::wake();
}

pub(super) async fn run() {
    let (mut peer, last): (Peer, Option<Success>) = recall(Slot::Link).await.unwrap_or_default();
    update(&|ways| ways.link.last = last);
    loop {
        let Some(pairing) = Pairing::load() else {
            update(&|ways| {
                ways.link = Way {
                    last: ways.link.last,
                    ..Way::default()
                }
            });
            nap(RETRY_MS).await;
            continue;
        };
        let known = peer;
        let result = exchange(&pairing, &mut peer).await;
        update(&|ways| {
            ways.link.tried(&result);
            ways.is_catching_up = result.is_ok() && !peer.has_all();
        });
        if peer != known {
            platform::spawn(async move {
                remember(
                    Slot::Link,
                    &(peer, leptos::prelude::untrack(super::ways).link.last),
                )
                .await
            });
        }
        match result {
            Err(_) => sleep(RETRY_MS).await,
            Ok(_) if !peer.is_settled(app().replica.position()) => {}
            Ok(_) if document().hidden() => nap(HIDDEN_MS).await,
            Ok(_) => drop(
                pairing
                    .post(
                        "wait",
                        &serde_json::to_string(&peer.received).unwrap_or_default(),
                    )
                    .await,
            ),
        }
    }
}

async fn exchange(pairing: &Pairing, peer: &mut Peer) -> Result<Success> {
    let garbled = |cause: serde_json::Error| Error::new(cause.to_string(), cause.to_string());
    let known = *peer;
    let request = app().replica.read(|store| known.request(store)).await?;
    pairing.check().await?;
    let answer = pairing
        .post("sync", &serde_json::to_string(&request).map_err(garbled)?)
        .await?;
    let response: Response = serde_json::from_str(&answer).map_err(garbled)?;
    let mut ends = (Cursor::default(), Cursor::default());
    if !response.changes.is_empty() {
        let mut see = |store: &dyn handler_domain::Store, commit: &handler_domain::Commit| {
            ends = (
                Cursor::end(store).unwrap_or_default(),
                Cursor::of(&commit.head),
            );
        };
        app().merge(&response.changes, &mut see).await?;
    }
    *peer = response.peer(ends.0, ends.1);
    Ok(Success {
        at: platform::now(),
        position: peer.sent.position,
    })
}
