//! IndexedDB. All use of rexie is here, with its traps. `docs/format.md` describes what is stored.

use handler_domain::{Error, Result};
use js_sys::{Array, JsString, Object};
use rexie::{KeyRange, ObjectStore, Rexie, Store, Transaction, TransactionMode, TransactionResult};
use wasm_bindgen::{JsCast, JsValue};

use crate::platform::{property, set_property};

const DATABASE: &str = "handler";
/// An upgrade deletes every store that it doesn't declare, so these two must stay in any later version.
const LOG: &str = "log";
const CACHE: &str = "cache";
const FORMAT: u32 = 1;
/// Single records are thirty times slower to write and read than chunks.
const CHUNK_CHARS: u32 = 64 * 1024;

/// What is stored beside the log. Any of it can be lost.
#[derive(Clone, Copy)]
pub enum Slot {
    Snapshot,
    Link,
    Folder,
    FolderHandle,
    Export,
}

impl Slot {
    fn key(self) -> JsValue {
        ["snapshot", "link", "folder", "folder-handle", "export"][self as usize].into()
    }
}

/// Successive changes, stored under the position of the last.
pub struct Chunk {
    pub first: u64,
    bodies: Array,
}

impl Chunk {
    fn read(stored: &JsValue) -> Result<Self> {
        let chunk = property(stored, "first")
            .as_f64()
            .zip(property(stored, "bodies").dyn_into().ok());
        chunk
            .map(|(first, bodies)| Self {
                first: first as u64,
                bodies,
            })
            .ok_or_else(damaged)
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

/// One transaction on the log. Dropping it does not roll it back, so it ends in [`Self::append`] or does no writing.
pub struct Log {
    transaction: Transaction,
    store: Store,
}

impl Storage {
    pub async fn open() -> Result<Self> {
        let builder = Rexie::builder(DATABASE)
            .version(FORMAT)
            .add_object_store(ObjectStore::new(LOG))
            .add_object_store(ObjectStore::new(CACHE));
        builder.build().await.map(Self).map_err(|cause| match cause.to_string() {
            cause if cause.contains("VersionError") => error!(
                "The tasks in this browser were saved by a newer version of Handler, and were left untouched. Update the page.",
                "このブラウザのタスクは新しい版のHandlerで保存されています。変更していません。ページを更新してください。"
            ),
            cause => error!(
                "This browser's storage can't be opened ({cause}). Allow site data for this page, and reload.",
                "ブラウザの保存領域を開けません（{cause}）。サイトのデータを許可して、再読み込みしてください。"
            ),
        })
    }

    fn begin(&self, name: &str, writes: bool) -> Result<Log> {
        let mode = if writes {
            TransactionMode::ReadWrite
        } else {
            TransactionMode::ReadOnly
        };
        let transaction = self.0.transaction(&[name], mode).map_err(failed)?;
        Ok(Log {
            store: transaction.store(name).map_err(failed)?,
            transaction,
        })
    }

    pub fn log(&self, writes: bool) -> Result<Log> {
        self.begin(LOG, writes)
    }

    pub async fn get(&self, slot: Slot) -> Option<JsValue> {
        self.begin(CACHE, false)
            .ok()?
            .store
            .get(slot.key())
            .await
            .ok()?
            .filter(|value| !value.is_null())
    }

    pub async fn put(&self, slot: Slot, value: &JsValue) -> Result<()> {
        let cache = self.begin(CACHE, true)?;
        let written = cache.store.put(value, Some(&slot.key())).await.map(drop);
        cache.end(written).await
    }
}

impl Log {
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
    pub async fn append(
        self,
        last: Option<Chunk>,
        bodies: &mut dyn Iterator<Item = &str>,
    ) -> Result<()> {
        let written = self.write(last, bodies).await;
        self.end(written).await
    }

    async fn write(
        &self,
        last: Option<Chunk>,
        bodies: &mut dyn Iterator<Item = &str>,
    ) -> rexie::Result<()> {
        let mut chunk = last.unwrap_or_else(|| Chunk {
            first: 1,
            bodies: Array::new(),
        });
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
                (chunk, chars) = (
                    Chunk {
                        first: chunk.last() + 1,
                        bodies: Array::new(),
                    },
                    0,
                );
            }
            let body = JsString::from(body);
            (chars, is_changed) = (chars + body.length(), true);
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
            self.transaction.abort().await.ok();
            return Err(failed(cause));
        }
        // An aborted transaction is also `Ok`.
        match self.transaction.done().await.map_err(failed)? {
            TransactionResult::Committed => Ok(()),
            TransactionResult::Aborted => Err(not_saved("aborted")),
        }
    }
}

fn failed(cause: rexie::Error) -> Error {
    not_saved(&handler_domain::text::clip(&cause.to_string(), 100))
}

fn not_saved(cause: &str) -> Error {
    error!(
        "Not saved: the browser's storage is full or failed ({cause}). Free some disk space or reload, then try again.",
        "保存していません。ブラウザの保存領域がいっぱいか、故障しています（{cause}）。空きを作るか再読み込みして、やり直してください。"
    )
}

pub fn damaged() -> Error {
    error!(
        "The tasks stored in this browser were cleared or damaged. Reload the page; then sync, or import an export.",
        "このブラウザに保存されたタスクが消去されたか、壊れています。再読み込みしてから、同期するか書き出したファイルを取り込んでください。"
    )
}
