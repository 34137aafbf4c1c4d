//! Sync through a folder that the person has picked. The core decides what to read and write.

use handler_domain::Result;
use handler_domain::sync::{Folder, Round};
use wasm_bindgen::JsValue;

use super::{Success, Way, note_shared, recall, remember, update};
use crate::app::app;
use crate::platform::{self, failure, sleep};
use crate::storage::Slot;
use crate::worker;

const ROUND_EVERY_MS: u32 = 1_500;

pub async fn choose() -> Result<()> {
    let handle = platform::pick_folder().await.map_err(failure)?;
    if handle.is_truthy() {
        app()
            .replica
            .storage
            .put(Slot::FolderHandle, &handle)
            .await?;
    }
    Ok(())
}

pub async fn forget() -> Result<()> {
    app()
        .replica
        .storage
        .put(Slot::FolderHandle, &JsValue::NULL)
        .await
}

/// After a restart, the browser gives the folder back only on a click.
pub async fn allow() -> Result<()> {
    let handle = app()
        .replica
        .storage
        .get(Slot::FolderHandle)
        .await
        .unwrap_or_default();
    platform::may_use_folder(&handle, true)
        .await
        .map(drop)
        .map_err(failure)
}

pub(super) async fn run() {
    let (mut folder, last): (Folder, Option<Success>) =
        recall(Slot::Folder).await.unwrap_or_default();
    update(&|ways| ways.folder.last = last);
    loop {
        match app().replica.storage.get(Slot::FolderHandle).await {
            Some(handle) => {
                let is_allowed = platform::may_use_folder(&handle, false)
                    .await
                    .is_ok_and(|granted| granted.is_truthy());
                let result = match is_allowed {
                    true => round(&handle, &mut folder).await,
                    false => Err(error!(
                        "The browser needs your leave to use the folder again.",
                        "フォルダを再び使うには、ブラウザの許可が必要です。"
                    )),
                };
                update(&|ways| {
                    ways.folder.tried(&result);
                    ways.folder_name = platform::property(&handle, "name")
                        .as_string()
                        .unwrap_or_default();
                    ways.folder_needs_permission = !is_allowed;
                });
            }
            None => update(&|ways| {
                (ways.folder, ways.folder_needs_permission) = (
                    Way {
                        last: ways.folder.last,
                        ..Way::default()
                    },
                    false,
                )
            }),
        }
        sleep(ROUND_EVERY_MS).await;
    }
}

async fn round(handle: &JsValue, folder: &mut Folder) -> Result<Success> {
    note_shared();
    let listing = platform::list_folder(handle).await.map_err(failure)?;
    let listing: Vec<(String, u64, u64)> =
        serde_wasm_bindgen::from_value(listing).map_err(|cause| failure(cause.into()))?;
    let known = folder.clone();
    let mut round = app()
        .replica
        .read(|store| known.clone().begin(store, listing.clone()))
        .await?;
    let mut fault = None;
    for file in std::mem::take(&mut round.unread) {
        match merge(handle, &file.0).await {
            Ok(ids) => round.merged(file, ids),
            Err(error) => fault = Some(error.about(&file.0)),
        }
    }

    let (lacking, end) = app().replica.read(|store| round.lacking(store)).await?;
    let mut written = None;
    if !lacking.is_empty() {
        let (name, image) = (
            Round::file_name(platform::seed()),
            worker::write_log(&lacking, false).await?,
        );
        platform::write_to(handle, &name, &image)
            .await
            .map_err(failure)?;
        written = Some((
            name,
            platform::property(&image, "length")
                .as_f64()
                .unwrap_or_default() as u64,
        ));
    }
    let replaced;
    (*folder, replaced) = round.finish(written, end);
    let success = Success {
        at: platform::now(),
        position: folder.position(),
    };
    if *folder != known {
        remember(Slot::Folder, &(&*folder, Some(success))).await;
        update(&|ways| ways.folder.last = Some(success));
    }
    for name in replaced {
        platform::remove_from(handle, &name).await.ok();
    }
    fault.map_or(Ok(success), Err)
}

async fn merge(handle: &JsValue, name: &str) -> Result<Vec<handler_domain::Id>> {
    let bodies = worker::read_log(&platform::file_in(handle, name).await.map_err(failure)?).await?;
    app().merge(&bodies, &mut |_, _| ()).await?;
    Ok(Round::ids_of(&bodies))
}
