//! Sync through a folder that the person has picked. The core decides what to read and write.

use handler_domain::Result;
use handler_domain::care::Erasures;
use handler_domain::sync::{Condition, Folder, Round};
use js_sys::Uint8Array;
use wasm_bindgen::JsValue;

use super::ways::{Success, Syncing};
use crate::platform::storage::CacheKey;
use crate::platform::values::{count_property, failure, text_property};
use crate::platform::worker::Contents;
use crate::platform::{self, Preference, imports, sleep, worker};
use crate::state::tasks::Tasks;

const ROUND_EVERY_MS: u32 = 1_500;

async fn chosen(tasks: Tasks) -> Option<JsValue> {
    tasks.replica().storage.get(CacheKey::FolderHandle).await
}

async fn set_chosen(tasks: Tasks, handle: &JsValue) -> Result<()> {
    let replica = tasks.replica();
    replica.storage.put(CacheKey::FolderHandle, handle).await
}

pub async fn choose(tasks: Tasks) -> Result<()> {
    let handle = imports::pick_folder().await.map_err(failure)?;
    if handle.is_truthy() {
        set_chosen(tasks, &handle).await?;
    }
    Ok(())
}

pub async fn forget(tasks: Tasks) -> Result<()> {
    set_chosen(tasks, &JsValue::NULL).await
}

/// After a restart, the browser gives the folder back only on a click.
pub async fn allow(tasks: Tasks) -> Result<()> {
    let handle = chosen(tasks).await.unwrap_or_default();
    let answer = imports::may_use_folder(&handle, true).await;
    answer.map(drop).map_err(failure)
}

pub(super) async fn run(syncing: Syncing) {
    let remembered: Option<(Folder, Option<Success>)> = syncing.recall(CacheKey::Folder).await;
    let (mut folder, last) = remembered.unwrap_or_default();
    syncing.update(|ways| ways.folder.last = last);
    loop {
        match chosen(syncing.tasks).await {
            Some(handle) => try_round(syncing, &handle, &mut folder).await,
            None => syncing.update(|ways| {
                ways.folder.turn_off();
                ways.folder_needs_permission = false;
            }),
        }
        sleep(ROUND_EVERY_MS).await;
    }
}

async fn try_round(syncing: Syncing, handle: &JsValue, folder: &mut Folder) {
    let granted = imports::may_use_folder(handle, false).await;
    let is_allowed = granted.is_ok_and(|granted| granted.is_truthy());
    let result = if is_allowed {
        round(syncing, handle, folder).await
    } else {
        Err(error!(
            Unavailable,
            "The browser needs your leave to use the folder again.",
            "フォルダを再び使うには、ブラウザの許可が必要です。"
        ))
    };
    syncing.update(|ways| {
        ways.folder.note_try(&result);
        ways.folder_name = text_property(handle, "name");
        ways.folder_needs_permission = !is_allowed;
    });
}

async fn round(syncing: Syncing, handle: &JsValue, folder: &mut Folder) -> Result<Success> {
    let tasks = syncing.tasks;
    let replica = tasks.replica();
    Preference::Shared.turn_on();
    let listing = listing(handle).await?;
    let mut round = replica
        .read(|store| folder.clone().begin(store, listing.clone()))
        .await?;
    let mut fault = None;
    for file in std::mem::take(&mut round.unread) {
        match merge_file(tasks, handle, &file.0).await {
            Ok(contents) => {
                let erasures = replica.read(|store| Erasures::of(store)).await?;
                round.read(&erasures, file, &contents.bodies, contents.condition);
            }
            Err(error) => fault = Some(error.about(file.0)),
        }
    }

    let (lacking, end) = replica.read(|store| round.lacking(store)).await?;
    let mut written = None;
    if !lacking.is_empty() {
        written = Some(write_file(tasks, handle, &lacking).await?);
    }
    for alert in round.alerts_due() {
        imports::write_to(handle, &alert, &Uint8Array::default())
            .await
            .map_err(failure)?;
    }
    let (after, replaced) = round.finish(written, end);
    let success = Success::now(after.position());
    if after != *folder {
        *folder = after;
        let state = (&*folder, Some(success));
        syncing.remember(CacheKey::Folder, state).await;
        syncing.update(|ways| ways.folder.last = Some(success));
    }
    for name in replaced {
        imports::remove_from(handle, &name).await.ok();
    }
    match fault.or_else(|| folder.damaged().next().map(Folder::damage)) {
        Some(fault) => Err(fault),
        None => Ok(success),
    }
}

/// As [`Folder::begin`] takes it.
async fn listing(handle: &JsValue) -> Result<Vec<(String, u64, u64)>> {
    let files = imports::list_folder(handle).await.map_err(failure)?;
    serde_wasm_bindgen::from_value(files).map_err(|cause| failure(cause.into()))
}

async fn read_file(tasks: Tasks, handle: &JsValue, name: &str) -> Result<Contents> {
    let file = imports::file_in(handle, name).await.map_err(failure)?;
    worker::read_log(tasks.lang(), &file, Some(name)).await
}

async fn merge_file(tasks: Tasks, handle: &JsValue, name: &str) -> Result<Contents> {
    let contents = read_file(tasks, handle, name).await?;
    tasks.merge(&contents.bodies, |_, _| ()).await?;
    Ok(contents)
}

/// Gives its name and size, once it has been read back: older files may then go.
async fn write_file(tasks: Tasks, handle: &JsValue, bodies: &[String]) -> Result<(String, u64)> {
    let name = Round::file_name(platform::random());
    let image = worker::write_log(tasks.lang(), bodies, false).await?;
    let written = imports::write_to(handle, &name, &image).await;
    written.map_err(failure)?;
    let found = read_file(tasks, handle, &name).await?;
    if found.condition != Condition::Sound || found.bodies != bodies {
        imports::remove_from(handle, &name).await.ok();
        return Err(Folder::damage(&name));
    }
    Ok((name, count_property(&image, "length")))
}
