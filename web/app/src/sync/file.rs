//! The SQLite file: everything out, or another copy's changes in.

use handler_domain::Result;
use wasm_bindgen::JsValue;

use super::{Success, note_shared, recall, remember, update};
use crate::app::{app, lang};
use crate::storage::Slot;
use crate::{platform, worker};

pub(super) async fn recall_last() {
    let last = recall(Slot::Export).await;
    update(&|ways| ways.file.last = last);
}

pub async fn export() -> Result<()> {
    let bodies = app().replica.bodies().await?;
    let image = worker::write_log(&bodies, true).await?;
    note_shared();
    platform::download("handler.sqlite", &image);
    let success = Success {
        at: platform::now(),
        position: bodies.len() as u64,
    };
    remember(Slot::Export, &success).await;
    update(&|ways| ways.file.last = Some(success));
    Ok(())
}

/// Says what arrived.
pub async fn import(file: &JsValue) -> Result<String> {
    let (bodies, mut arrival) = (worker::read_log(file).await?, String::new());
    app()
        .merge(&bodies, &mut |_, commit| arrival = commit.arrival(lang()))
        .await?;
    note_shared();
    Ok(arrival)
}
