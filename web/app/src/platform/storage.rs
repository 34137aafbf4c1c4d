//! IndexedDB. All use of rexie is here, with its traps. `docs/format.md` describes what is stored.

use handler_domain::{Entry, Error, Result};
use rexie::{KeyRange, ObjectStore, Rexie, Store, TransactionMode, TransactionResult};
use wasm_bindgen::JsValue;

use super::chunk::{Chunk, Damage};

const DATABASE: &str = "handler";
/// An upgrade deletes every store that it doesn't declare, so these two must stay in any later version.
const LOG: &str = "log";
const CACHE: &str = "cache";
const FORMAT: u32 = 1;
/// Single records are thirty times slower to write and read than chunks.
const CHUNK_CHARS: u32 = 64 * 1024;

/// What is stored beside the log. Any of it can be lost.
#[derive(Clone, Copy)]
pub enum CacheKey {
    Snapshot,
    Link,
    Folder,
    FolderHandle,
    FolderLedger,
    RemoteLedger,
    RemotePace,
    Export,
    Damage,
}

impl CacheKey {
    fn stored(self) -> JsValue {
        JsValue::from(match self {
            Self::Snapshot => "snapshot",
            Self::Link => "link",
            Self::Folder => "folder",
            Self::FolderHandle => "folder-handle",
            Self::FolderLedger => "folder-ledger",
            Self::RemoteLedger => "remote-ledger",
            Self::RemotePace => "remote-pace",
            Self::Export => "export",
            Self::Damage => "damage",
        })
    }
}

pub struct Storage(Rexie);

/// Dropping one does not roll it back, so only the methods that end it write.
pub struct Transaction {
    inner: rexie::Transaction,
    /// The first of those that it is on.
    store: Store,
}

impl Storage {
    pub async fn open() -> Result<Self> {
        let builder = Rexie::builder(DATABASE)
            .version(FORMAT)
            .add_object_store(ObjectStore::new(LOG))
            .add_object_store(ObjectStore::new(CACHE));
        builder.build().await.map(Self).map_err(not_opened)
    }

    fn begin(&self, names: &[&str], mode: TransactionMode) -> Result<Transaction> {
        // Only a connection that the browser has closed refuses a transaction, as when it clears the site's data.
        let inner = self.0.transaction(names, mode).map_err(|_| closed())?;
        let store = inner.store(names[0]).map_err(failed)?;
        Ok(Transaction { inner, store })
    }

    pub fn read_log(&self) -> Result<Transaction> {
        self.begin(&[LOG], TransactionMode::ReadOnly)
    }

    pub fn write_log(&self) -> Result<Transaction> {
        self.begin(&[LOG], TransactionMode::ReadWrite)
    }

    /// On the log and the cache together.
    pub fn write_both(&self) -> Result<Transaction> {
        self.begin(&[LOG, CACHE], TransactionMode::ReadWrite)
    }

    pub async fn damage(&self) -> Damage {
        read_damage(self.get(CacheKey::Damage).await)
    }

    pub async fn get(&self, key: CacheKey) -> Option<JsValue> {
        let cache = self.begin(&[CACHE], TransactionMode::ReadOnly).ok()?;
        let value = cache.store.get(key.stored()).await.ok()?;
        value.filter(|value| !value.is_null())
    }

    pub async fn put(&self, key: CacheKey, value: &JsValue) -> Result<()> {
        let cache = self.begin(&[CACHE], TransactionMode::ReadWrite)?;
        let written = cache.store.put(value, Some(&key.stored())).await;
        cache.end(written.map(drop)).await
    }
}

impl Transaction {
    /// The chunk that holds a position, and those after it.
    pub async fn chunks(&self, position: u64, most: Option<u32>) -> Result<Vec<Chunk>> {
        let range = KeyRange::lower_bound(&(position as f64).into(), None)
            .map_err(|cause| failed(cause.into()))?;
        let records = self.store.get_all(Some(range), most).await;
        Ok(records.map_err(failed)?.iter().map(Chunk::read).collect())
    }

    pub async fn damage(&self) -> Damage {
        let Ok(cache) = self.inner.store(CACHE) else {
            return Damage::default();
        };
        read_damage(cache.get(CacheKey::Damage.stored()).await.ok().flatten())
    }

    /// Adds changes after the last chunk. They are on disk when this succeeds, and none is when it fails.
    pub async fn append(self, last: Chunk, entries: &[Entry]) -> Result<()> {
        let bodies: Vec<&str> = entries.iter().map(|entry| entry.body.as_str()).collect();
        let written = self.write(last, &bodies).await;
        self.end(written).await
    }

    /// The snapshot goes with the log that it was made of.
    pub async fn replace_log(
        self,
        generation: u64,
        bodies: &[String],
        damage: &Damage,
    ) -> Result<()> {
        let bodies: Vec<&str> = bodies.iter().map(String::as_str).collect();
        let damage = serde_wasm_bindgen::to_value(damage).unwrap_or_default();
        let written = async {
            let cache = self.inner.store(CACHE)?;
            cache.delete(CacheKey::Snapshot.stored()).await?;
            cache.put(&damage, Some(&CacheKey::Damage.stored())).await?;
            self.store.clear().await?;
            self.write(Chunk::empty(1, generation), &bodies).await
        };
        let written = written.await;
        self.end(written).await
    }

    /// Unless another tab has written the log anew, and so may have erased what the snapshot holds.
    pub async fn keep_snapshot(self, generation: u64, snapshot: &JsValue) -> Result<()> {
        let first = self.chunks(0, Some(1)).await?.pop();
        if first.is_none_or(|chunk| chunk.generation != generation) {
            return Ok(());
        }
        let cache = self.inner.store(CACHE).map_err(failed)?;
        let written = cache
            .put(snapshot, Some(&CacheKey::Snapshot.stored()))
            .await;
        self.end(written.map(drop)).await
    }

    async fn write(&self, mut chunk: Chunk, bodies: &[&str]) -> rexie::Result<()> {
        let mut chars = chunk.chars();
        if chars < CHUNK_CHARS {
            self.store.delete((chunk.last() as f64).into()).await?;
        }
        let mut is_changed = false;
        for body in bodies {
            if chars >= CHUNK_CHARS {
                if is_changed {
                    self.put(&chunk).await?;
                }
                chunk = Chunk::empty(chunk.last() + 1, chunk.generation);
                chars = 0;
            }
            chars += chunk.push(body);
            is_changed = true;
        }
        if is_changed {
            self.put(&chunk).await?;
        }
        Ok(())
    }

    async fn put(&self, chunk: &Chunk) -> rexie::Result<()> {
        let key = (chunk.last() as f64).into();
        self.store.put(&chunk.record(), Some(&key)).await.map(drop)
    }

    async fn end(self, written: rexie::Result<()>) -> Result<()> {
        if let Err(cause) = written {
            self.inner.abort().await.ok();
            return Err(failed(cause));
        }
        // An aborted transaction is also `Ok`.
        match self.inner.done().await.map_err(failed)? {
            TransactionResult::Committed => Ok(()),
            TransactionResult::Aborted => Err(not_saved()),
        }
    }
}

fn read_damage(stored: Option<JsValue>) -> Damage {
    let damage = stored.and_then(|stored| serde_wasm_bindgen::from_value(stored).ok());
    damage.unwrap_or_default()
}

fn not_opened(cause: rexie::Error) -> Error {
    if cause.to_string().contains("VersionError") {
        return error!(
            NewerVersion,
            "The tasks in this browser were saved by a newer version of Handler, and were left untouched. Update the page.",
            "このブラウザのタスクは新しい版のHandlerで保存されています。変更していません。ページを更新してください。"
        );
    }
    error!(
        Unavailable,
        "This browser's storage can't be opened ({cause}). Allow site data for this page, and reload.",
        "ブラウザの保存領域を開けません（{cause}）。サイトのデータを許可して、再読み込みしてください。"
    )
}

fn closed() -> Error {
    error!(
        Unavailable,
        "Nothing can be saved: the browser has closed this page's storage, as it does when its data is cleared. Reload the page. If your tasks are gone, it shows how to bring them back.",
        "保存できません。ブラウザがこのページの保存領域を閉じました（データを消去したときなどに起こります）。再読み込みしてください。タスクが消えていれば、戻す方法を表示します。"
    )
}

fn failed(cause: rexie::Error) -> Error {
    if !cause.to_string().contains("Quota") {
        return not_saved();
    }
    error!(
        Unavailable,
        "Not saved: the browser's storage is full. Free some disk space, then try again.",
        "保存していません。ブラウザの保存領域がいっぱいです。空きを作って、やり直してください。"
    )
}

fn not_saved() -> Error {
    error!(
        Unavailable,
        "Not saved: the browser's storage failed, or is full. Try again, or reload the page.",
        "保存していません。ブラウザの保存領域が故障しているか、いっぱいです。やり直すか、再読み込みしてください。"
    )
}

pub fn damaged() -> Error {
    error!(
        Damaged,
        "The tasks stored in this browser were cleared or damaged. Reload the page; then sync, or import an export.",
        "このブラウザに保存されたタスクが消去されたか、壊れています。再読み込みしてから、同期するか書き出したファイルを取り込んでください。"
    )
}
