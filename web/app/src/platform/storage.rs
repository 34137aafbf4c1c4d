//! IndexedDB. All use of rexie is here, with its traps. `docs/format.md` describes what is stored.

use handler_domain::text::clip;
use handler_domain::{Entry, Error, Result};
use js_sys::{Array, JsString, Object};
use rexie::{KeyRange, ObjectStore, Rexie, Store, TransactionMode, TransactionResult};
use wasm_bindgen::{JsCast, JsValue};

use super::values::{property, set_property};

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
    Export,
}

impl CacheKey {
    fn stored(self) -> JsValue {
        JsValue::from(match self {
            Self::Snapshot => "snapshot",
            Self::Link => "link",
            Self::Folder => "folder",
            Self::FolderHandle => "folder-handle",
            Self::Export => "export",
        })
    }
}

/// Successive changes, stored under the position of the last.
pub struct Chunk {
    pub first: u64,
    bodies: Array,
}

impl Chunk {
    fn empty(first: u64) -> Self {
        let bodies = Array::new();
        Self { first, bodies }
    }

    fn read(stored: &JsValue) -> Result<Self> {
        let first = property(stored, "first").as_f64().ok_or_else(damaged)?;
        let bodies = property(stored, "bodies").dyn_into();
        Ok(Self {
            first: first as u64,
            bodies: bodies.map_err(|_| damaged())?,
        })
    }

    pub fn last(&self) -> u64 {
        (self.first + u64::from(self.bodies.length())).saturating_sub(1)
    }

    pub fn bodies_after(&self, position: u64) -> Vec<String> {
        let known = (position + 1)
            .saturating_sub(self.first)
            .min(u32::MAX.into()) as u32;
        (known..self.bodies.length())
            .map(|place| self.bodies.get(place).as_string().unwrap_or_default())
            .collect()
    }

    fn chars(&self) -> u32 {
        self.bodies
            .iter()
            .map(|body| body.unchecked_into::<JsString>().length())
            .sum()
    }
}

pub struct Storage(Rexie);

/// A transaction on one store. Dropping it does not roll it back, so it ends in [`Self::append`] or does no writing.
pub struct Transaction {
    inner: rexie::Transaction,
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

    fn begin(&self, name: &str, mode: TransactionMode) -> Result<Transaction> {
        let inner = self.0.transaction(&[name], mode).map_err(failed)?;
        let store = inner.store(name).map_err(failed)?;
        Ok(Transaction { inner, store })
    }

    pub fn read_log(&self) -> Result<Transaction> {
        self.begin(LOG, TransactionMode::ReadOnly)
    }

    pub fn write_log(&self) -> Result<Transaction> {
        self.begin(LOG, TransactionMode::ReadWrite)
    }

    pub async fn get(&self, key: CacheKey) -> Option<JsValue> {
        let cache = self.begin(CACHE, TransactionMode::ReadOnly).ok()?;
        let value = cache.store.get(key.stored()).await.ok()?;
        value.filter(|value| !value.is_null())
    }

    pub async fn put(&self, key: CacheKey, value: &JsValue) -> Result<()> {
        let cache = self.begin(CACHE, TransactionMode::ReadWrite)?;
        let written = cache.store.put(value, Some(&key.stored())).await;
        cache.end(written.map(drop)).await
    }
}

impl Transaction {
    /// The chunk that holds a position, and those after it.
    pub async fn chunks(&self, position: u64, most: Option<u32>) -> Result<Vec<Chunk>> {
        let range = KeyRange::lower_bound(&(position as f64).into(), None)
            .map_err(|cause| failed(cause.into()))?;
        self.store
            .get_all(Some(range), most)
            .await
            .map_err(failed)?
            .iter()
            .map(Chunk::read)
            .collect()
    }

    /// Adds changes after the last chunk. They are on disk when this succeeds, and none is when it fails.
    pub async fn append(self, last: Option<Chunk>, entries: &[Entry]) -> Result<()> {
        let written = self.write(last, entries).await;
        self.end(written).await
    }

    async fn write(&self, last: Option<Chunk>, entries: &[Entry]) -> rexie::Result<()> {
        let mut chunk = last.unwrap_or_else(|| Chunk::empty(1));
        let mut chars = chunk.chars();
        if chars < CHUNK_CHARS {
            self.store.delete((chunk.last() as f64).into()).await?;
        }
        let mut is_changed = false;
        for entry in entries {
            if chars >= CHUNK_CHARS {
                if is_changed {
                    self.put(&chunk).await?;
                }
                chunk = Chunk::empty(chunk.last() + 1);
                chars = 0;
            }
            let body = JsString::from(entry.body.as_str());
            chars += body.length();
            is_changed = true;
            chunk.bodies.push(&body);
        }
        self.put(&chunk).await
    }

    async fn put(&self, chunk: &Chunk) -> rexie::Result<()> {
        let record = Object::new();
        set_property(&record, "first", chunk.first as f64);
        set_property(&record, "bodies", &chunk.bodies);
        self.store
            .put(&record, Some(&(chunk.last() as f64).into()))
            .await
            .map(drop)
    }

    async fn end(self, written: rexie::Result<()>) -> Result<()> {
        if let Err(cause) = written {
            self.inner.abort().await.ok();
            return Err(failed(cause));
        }
        // An aborted transaction is also `Ok`.
        match self.inner.done().await.map_err(failed)? {
            TransactionResult::Committed => Ok(()),
            TransactionResult::Aborted => Err(not_saved("aborted")),
        }
    }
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

fn failed(cause: rexie::Error) -> Error {
    not_saved(&clip(&cause.to_string(), 100))
}

fn not_saved(cause: &str) -> Error {
    error!(
        Unavailable,
        "Not saved: the browser's storage is full or failed ({cause}). Free some disk space or reload, then try again.",
        "保存していません。ブラウザの保存領域がいっぱいか、故障しています（{cause}）。空きを作るか再読み込みして、やり直してください。"
    )
}

pub fn damaged() -> Error {
    error!(
        Damaged,
        "The tasks stored in this browser were cleared or damaged. Reload the page; then sync, or import an export.",
        "このブラウザに保存されたタスクが消去されたか、壊れています。再読み込みしてから、同期するか書き出したファイルを取り込んでください。"
    )
}
