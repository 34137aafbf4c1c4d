//! The page's side of the link. It touches 127.0.0.1 only once the person has paired it.

use handler_domain::sync::{Cursor, Peer, Response, proof};
use handler_domain::text::hex;
use handler_domain::{Commit, Error, Result, Store};
use leptos::prelude::document;

use super::ways::{Success, Syncing};
use crate::platform::imports::{self, nap};
use crate::platform::storage::CacheKey;
use crate::platform::values::failure;
use crate::platform::{self, sleep, spawn};
use crate::state::pairing::Pairing;
use crate::state::tasks::Tasks;

const RETRY_MS: u32 = 1_000;
/// A browser allows a host only six connections, so a hidden tab doesn't hold one.
const HIDDEN_MS: u32 = 3_000;

#[derive(Clone, Copy, PartialEq)]
enum Endpoint {
    Hello,
    Sync,
    Wait,
    Reminders,
}

pub(super) async fn run(syncing: Syncing) {
    let remembered: Option<(Peer, Option<Success>)> = syncing.recall(CacheKey::Link).await;
    let (mut peer, last) = remembered.unwrap_or_default();
    syncing.update(|ways| ways.link.last = last);
    loop {
        let Some(pairing) = Pairing::load() else {
            syncing.update(|ways| ways.link.turn_off());
            nap(RETRY_MS).await;
            continue;
        };
        let known = peer;
        let result = exchange(syncing.tasks, &pairing, &mut peer).await;
        syncing.update(|ways| {
            ways.link.note_try(&result);
            ways.is_catching_up = result.is_ok() && !peer.has_all();
        });
        let Ok(success) = result else {
            sleep(RETRY_MS).await;
            continue;
        };
        if peer != known {
            spawn(syncing.remember(CacheKey::Link, (peer, Some(success))));
        }
        if peer.is_settled(syncing.tasks.replica().position()) {
            wait_for_news(&pairing, peer).await;
        }
    }
}

/// A write on either side ends it.
async fn wait_for_news(pairing: &Pairing, peer: Peer) {
    if document().hidden() {
        nap(HIDDEN_MS).await;
    } else {
        let known = serde_json::to_string(&peer.received).unwrap_or_default();
        post(pairing, Endpoint::Wait, &known).await.ok();
    }
}

async fn exchange(tasks: Tasks, pairing: &Pairing, peer: &mut Peer) -> Result<Success> {
    let request = tasks.replica().read(|store| peer.request(store)).await?;
    let request = serde_json::to_string(&request).map_err(garbled)?;
    check(pairing).await?;
    let answer = post(pairing, Endpoint::Sync, &request).await?;
    let response: Response = serde_json::from_str(&answer).map_err(garbled)?;

    *peer = if response.changes.is_empty() {
        response.peer(Cursor::default(), Cursor::default())
    } else {
        let next_peer = |store: &dyn Store, commit: &Commit| {
            let end_before = Cursor::end(store).unwrap_or_default();
            response.peer(end_before, Cursor::of(&commit.head))
        };
        tasks.merge(&response.changes, next_peer).await?
    };
    Ok(Success::now(peer.sent.position))
}

/// Of some reminders, those that the program leaves to this page. `None` where it can't be asked.
pub async fn claim_reminders(keys: &[String]) -> Option<Vec<String>> {
    let pairing = Pairing::load()?;
    check(&pairing).await.ok()?;
    let answer = post(
        &pairing,
        Endpoint::Reminders,
        &serde_json::to_string(keys).ok()?,
    )
    .await;
    serde_json::from_str(&answer.ok()?).ok()
}

/// A merge with the wrong database can't be taken back, so the other side proves itself before each message.
async fn check(pairing: &Pairing) -> Result<()> {
    let challenge = hex(&platform::random());
    if post(pairing, Endpoint::Hello, &challenge).await? != proof(&pairing.secret, &challenge) {
        refuse!(
            Unavailable,
            "Another database, or another program, holds port {}. Nothing was sent to it. To use that one, pair this page again.",
            "ポート {} を別のデータベースかプログラムが使っています。何も送っていません。そちらを使うには、このページを接続し直してください。",
            pairing.port
        );
    }
    Ok(())
}

async fn post(pairing: &Pairing, endpoint: Endpoint, body: &str) -> Result<String> {
    let (path, secret) = match endpoint {
        // Whoever holds the port has yet to prove itself.
        Endpoint::Hello => ("hello", ""),
        Endpoint::Sync => ("sync", pairing.secret.as_str()),
        Endpoint::Wait => ("wait", pairing.secret.as_str()),
        Endpoint::Reminders => ("reminders", pairing.secret.as_str()),
    };
    let url = format!("http://127.0.0.1:{}/link/{path}", pairing.port);
    match imports::post(&url, secret, body, endpoint == Endpoint::Wait).await {
        Ok(text) => Ok(text.as_string().unwrap_or_default()),
        Err(refusal) if refusal.is_truthy() => Err(failure(refusal)),
        Err(_)
            if imports::is_loopback_denied()
                .await
                .is_ok_and(|denied| denied.is_truthy()) =>
        {
            refuse!(
                NotAllowed,
                "The browser doesn't let this page reach programs on this computer. In its settings for this site, allow access to the local network.",
                "このページからこのコンピュータのプログラムへの接続を、ブラウザが禁止しています。サイトの設定で、ローカルネットワークへのアクセスを許可してください。"
            )
        }
        Err(_) => refuse!(
            Unavailable,
            "The program doesn't answer. It may not be running, or may not know this page. Start Claude Desktop, or pair this page again.",
            "プログラムから応答がありません。起動していないか、このページと未接続の可能性があります。Claude Desktopを起動するか、接続し直してください。"
        ),
    }
}

fn garbled(cause: serde_json::Error) -> Error {
    error!(Damaged, "{cause}", "{cause}")
}
