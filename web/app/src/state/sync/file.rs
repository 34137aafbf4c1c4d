//! The SQLite file: everything out, or another copy's changes in.

use handler_domain::Result;
use wasm_bindgen::JsValue;

use super::ways::{Success, Syncing};
use crate::platform::storage::CacheKey;
use crate::platform::{Preference, imports, worker};
use crate::state::tasks::Tasks;

pub(super) async fn recall_last(syncing: Syncing) {
    let last = syncing.recall(CacheKey::Export).await;
    syncing.update(|ways| ways.file.last = last);
}

pub async fn export(syncing: Syncing) -> Result<()> {
    if syncing.tasks.shows_sample() {
        refuse!(
            NotAllowed,
            "This is sample data, which is not exported this way. Go back to your own tasks first.",
            "サンプルデータは、この形式では書き出せません。先に自分のタスクに戻ってください。"
        );
    }
    let bodies = syncing.tasks.replica().bodies().await?;
    let image = worker::write_log(syncing.tasks.lang(), &bodies, true).await?;
    Preference::Shared.turn_on();
    imports::download("handler.sqlite", &image);
    let success = Success::now(bodies.len() as u64);
    syncing.remember(CacheKey::Export, success).await;
    syncing.update(|ways| ways.file.last = Some(success));
    Ok(())
}

/// Says what arrived.
pub async fn import(tasks: Tasks, file: &JsValue) -> Result<String> {
    let lang = tasks.lang();
    let contents = worker::read_log(lang, file, None).await?;
    let mut arrival = tasks
        .merge(&contents.bodies, |_, commit| commit.arrival(lang))
        .await?;
    Preference::Shared.turn_on();
    if let Some(note) = contents.note {
        arrival += &format!("\n{note}");
    }
    Ok(arrival)
}
