//! Sync through a folder that the person has picked. The core decides what to read and write.

use handler_domain::sync::{Found, Ledger, Listed, Medium, Storage, exchange};
use handler_domain::{ErrorKind, Lang, Result};
use js_sys::Uint8Array;
use wasm_bindgen::JsValue;

use super::rounds::Rounds;
use super::ways::{Success, Syncing};
use crate::platform::storage::CacheKey;
use crate::platform::values::{count_property, failure, text_property};
use crate::platform::{Preference, imports, sleep, worker};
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
    let mut rounds = Rounds {
        syncing,
        ledger_key: CacheKey::FolderLedger,
    };
    let mut ledger = rounds.ledger().await;
    let last = syncing.recall(CacheKey::Folder).await;
    syncing.update(|ways| ways.folder.last = last);
    loop {
        match chosen(syncing.tasks).await {
            Some(handle) => try_round(&mut rounds, &handle, &mut ledger).await,
            None => syncing.update(|ways| {
                ways.folder.turn_off();
                ways.folder_needs_permission = false;
            }),
        }
        sleep(ROUND_EVERY_MS).await;
    }
}

async fn try_round(rounds: &mut Rounds, handle: &JsValue, ledger: &mut Ledger) {
    let granted = imports::may_use_folder(handle, false).await;
    let is_allowed = granted.is_ok_and(|granted| granted.is_truthy());
    let result = if is_allowed {
        round(rounds, handle, ledger).await
    } else {
        Err(error!(
            Unavailable,
            "The browser needs your leave to use the folder again.",
            "フォルダを再び使うには、ブラウザの許可が必要です。"
        ))
    };
    rounds.syncing.update(|ways| {
        ways.folder.note_try(&result);
        ways.folder_name = text_property(handle, "name");
        ways.folder_needs_permission = !is_allowed;
    });
}

async fn round(rounds: &mut Rounds, handle: &JsValue, ledger: &mut Ledger) -> Result<Success> {
    let syncing = rounds.syncing;
    let lang = syncing.tasks.lang();
    Preference::Shared.turn_on();
    let before = ledger.clone();
    let traffic = exchange(rounds, &Folder { handle, lang }, ledger).await?;
    let success = Success::now(ledger.held());
    if *ledger != before {
        syncing.remember(CacheKey::Folder, success).await;
        syncing.update(|ways| ways.folder.last = Some(success));
    }
    let trouble = traffic.troubles().next().cloned();
    trouble.map_or(Ok(success), Err)
}

struct Folder<'a> {
    handle: &'a JsValue,
    lang: Lang,
}

impl Storage for Folder<'_> {
    const MEDIUM: Medium = Medium::Folder;

    async fn list(&self) -> Result<Vec<Listed>> {
        let files = imports::list_folder(self.handle).await.map_err(failure)?;
        serde_wasm_bindgen::from_value(files).map_err(|cause| failure(cause.into()))
    }

    async fn read(&self, name: &str, _size: u64) -> Result<Found> {
        let file = match imports::file_in(self.handle, name).await.map_err(failure) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Found::Moved),
            file => file?,
        };
        let contents = worker::read_log(self.lang, &file, Some(name)).await?;
        Ok(Found::Changes(contents.bodies, contents.condition))
    }

    async fn write(&self, name: &str, bodies: &[String]) -> Result<u64> {
        let image = match bodies {
            [] => Uint8Array::default().into(),
            _ => worker::write_log(self.lang, bodies, false).await?,
        };
        let written = imports::write_to(self.handle, name, &image).await;
        written.map_err(failure)?;
        Ok(count_property(&image, "length"))
    }

    async fn delete(&self, name: &str) -> Result<()> {
        match imports::remove_from(self.handle, name)
            .await
            .map_err(failure)
        {
            Err(error) if error.kind() != ErrorKind::NotFound => Err(error),
            _ => Ok(()),
        }
    }
}
