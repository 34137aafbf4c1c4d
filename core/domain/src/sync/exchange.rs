//! Rounds with a folder or a remote: merge every file not yet seen, write what the files lack, delete what that replaces.

use futures_util::stream::{self, StreamExt};

use super::Cursor;
use super::ledger::{Holding, Ledger, Reading, Survey};
use super::medium::Medium;
use super::own_log::OwnLog;
use super::positions::Positions;
use super::storage::{Condition, Found, Listed, Storage};
use crate::error::{Error, ErrorKind, Result};
use crate::log::is_a_join;
use crate::store::Store;

/// A round starts over where an erasure comes, or where another device has just replaced files.
const MOST_ROUNDS: usize = 3;
/// As many as a browser opens connections to one host.
const READS_AT_ONCE: usize = 6;
/// So many changes are taken from our log at a time.
const STEP: usize = 1_000;

/// What went, and what is wrong. What came is for [`OwnLog::merge`] to tell.
#[derive(Debug, Default)]
pub struct Traffic {
    pub sent: usize,
    /// The files now hold our log up to here.
    pub end: Cursor,
    /// The damaged files whose changes are now in sound ones.
    pub mended: Vec<String>,
    /// About single files. They are tried again: a damaged one when it changes, any other in the next round.
    pub faults: Vec<Error>,
    pub foreign: Vec<String>,
}

/// Brings the two sides to hold the same changes. The ledger is remembered however far it gets.
pub async fn exchange<S: Storage>(
    own: &mut impl OwnLog,
    storage: &S,
    ledger: &mut Ledger,
) -> Result<Traffic> {
    let before = ledger.clone();
    let mut exchange = Exchange {
        own,
        storage,
        ledger,
        traffic: Traffic::default(),
        unsound: Vec::new(),
    };
    let result = exchange.rounds().await;
    let traffic = exchange.traffic;
    if *ledger != before {
        own.remember(ledger).await?;
    }
    result.map(|()| traffic)
}

struct Exchange<'a, L, S> {
    own: &'a mut L,
    storage: &'a S,
    ledger: &'a mut Ledger,
    traffic: Traffic,
    /// The files that were read and found damaged.
    unsound: Vec<String>,
}

impl<L: OwnLog, S: Storage> Exchange<'_, L, S> {
    async fn rounds(&mut self) -> Result<()> {
        let mut rounds_left = MOST_ROUNDS;
        loop {
            rounds_left -= 1;
            match self.round(rounds_left > 0).await {
                Ok(true) => return Ok(()),
                Ok(false) => {}
                // The files may have good copies of what our log has just set aside.
                Err(error) if error.kind() == ErrorKind::Damaged && rounds_left > 0 => {}
                Err(error) => return Err(error),
            }
        }
    }

    /// Says whether it ran to its end.
    async fn round(&mut self, may_start_over: bool) -> Result<bool> {
        self.traffic.faults.clear();
        let listing = self.storage.list().await?;
        *self.ledger = self.own.read(|store| self.ledger.fitted_to(store)).await?;
        let mut survey = self.ledger.survey(S::MEDIUM, listing);

        let is_listing_true = self.take_in(&mut survey).await?;
        let ledger = &*self.ledger;
        let is_behind = self.own.read(|store| ledger.is_behind(store)).await?;
        if may_start_over && (is_behind || !is_listing_true) {
            return Ok(false);
        }

        self.traffic.end = self.ledger.end();
        let crowd = self.ledger.crowd(S::MEDIUM);
        self.send(&self.ledger.due(&survey, &crowd)).await?;
        for alert in self.ledger.alerts_due(&survey) {
            self.storage.write(&alert, &[]).await?;
        }
        let replaced = self.ledger.note_replaced(&mut survey, &crowd);
        self.delete(&mut survey, replaced).await?;
        let needless = survey.needless_alerts();
        self.delete(&mut survey, needless).await?;

        let damage = self.ledger.damaged().map(|name| S::MEDIUM.damage(name));
        self.traffic.faults.extend(damage);
        self.traffic.foreign = survey.foreign;
        Ok(true)
    }

    /// Reads our log, which must still be the one that the ledger is about.
    async fn read_own<T>(&mut self, read: impl Fn(&dyn Store) -> Result<T>) -> Result<T> {
        let ledger = &*self.ledger;
        let checked = |store: &dyn Store| Ok((ledger.check(store)?, read(store)?));
        let (end, value) = self.own.read(checked).await?;
        self.ledger.advance(end);
        Ok(value)
    }

    fn note_fault(&mut self, name: &str, error: Error) -> Result<()> {
        if S::MEDIUM.ends_the_round(&error) {
            return Err(error);
        }
        self.traffic.faults.push(error.about(name));
        Ok(())
    }

    /// Says whether every file was as it was listed.
    async fn take_in(&mut self, survey: &mut Survey) -> Result<bool> {
        let storage = self.storage;
        let fetch = |file: Listed| async move { (storage.read(&file.name, file.size).await, file) };
        let unread = stream::iter(std::mem::take(&mut survey.unread));
        let mut fetched = unread.map(fetch).buffered(READS_AT_ONCE);
        let mut is_listing_true = true;
        while let Some((found, file)) = fetched.next().await {
            match found {
                Ok(Found::Changes(bodies, condition)) => {
                    self.merge(survey, file, &bodies, condition).await?;
                }
                Ok(Found::Moved) => {
                    is_listing_true = false;
                    self.traffic.faults.push(moved().about(file.name));
                }
                Err(error) => self.note_fault(&file.name, error)?,
            }
        }
        Ok(is_listing_true)
    }

    async fn merge(
        &mut self,
        survey: &mut Survey,
        file: Listed,
        bodies: &[String],
        condition: Condition,
    ) -> Result<()> {
        if let Err(error) = self.own.merge(bodies).await {
            return self.note_fault(&file.name, error);
        }
        if condition != Condition::Sound {
            self.unsound.push(file.name.clone());
        }
        let read = |store: &dyn Store| Reading::of(store, bodies, condition);
        let reading = self.read_own(read).await?;
        self.ledger.note_read(survey, file, reading);
        Ok(())
    }

    async fn send(&mut self, due: &Positions) -> Result<()> {
        let due: Vec<u64> = due.iter().collect();
        let mut batch = Batch::default();
        for step in due.chunks(STEP) {
            let bodies = self.read_own(|store| bodies_at(store, step)).await?;
            for (&position, body) in step.iter().zip(bodies) {
                batch.push(position, body);
                if batch.bytes >= S::MEDIUM.file_bytes() {
                    self.write(std::mem::take(&mut batch)).await?;
                }
            }
        }
        if !batch.bodies.is_empty() {
            self.write(batch).await?;
        }
        Ok(())
    }

    async fn write(&mut self, batch: Batch) -> Result<()> {
        let name = self.own.new_name(S::MEDIUM)?;
        self.ledger.note_writing(&name);
        self.own.remember(self.ledger).await?;
        let size = self.storage.write(&name, &batch.bodies).await?;
        match self.storage.read(&name, size).await? {
            Found::Changes(bodies, Condition::Sound) if bodies == batch.bodies => {}
            _ => return Err(not_kept(&name)),
        }
        self.traffic.sent += batch.bodies.iter().filter(|own| !is_a_join(own)).count();
        let holding = Holding {
            positions: Positions::of(batch.positions),
            bytes: batch.bytes,
        };
        self.ledger.note_written(name, size, holding);
        Ok(())
    }

    async fn delete(&mut self, survey: &mut Survey, names: Vec<String>) -> Result<()> {
        for name in names {
            if let Err(error) = self.storage.delete(&name).await {
                self.note_fault(&name, error)?;
                match S::MEDIUM {
                    Medium::Folder => continue,
                    // It would refuse the rest too.
                    Medium::Remote => break,
                }
            }
            self.ledger.note_deleted(survey, &name);
            if self.unsound.contains(&name) {
                self.traffic.mended.push(name);
            }
        }
        Ok(())
    }
}

/// The changes of one new file.
#[derive(Default)]
struct Batch {
    positions: Vec<u64>,
    bodies: Vec<String>,
    bytes: usize,
}

impl Batch {
    fn push(&mut self, position: u64, body: String) {
        self.bytes += body.len();
        self.positions.push(position);
        self.bodies.push(body);
    }
}

/// All are asked for before any fails, for a store that loads on demand.
pub(super) fn bodies_at(store: &dyn Store, positions: &[u64]) -> Result<Vec<String>> {
    let asked: Vec<Result<String>> = positions.iter().map(|&at| store.body(at)).collect();
    asked.into_iter().collect()
}

fn moved() -> Error {
    error!(
        Unavailable,
        "It is listed, but can't be fetched whole. It may still be on its way there.",
        "一覧にはありますが、全体を取得できません。書き込みの途中かもしれません。"
    )
}

fn not_kept(name: &str) -> Error {
    error!(
        Unavailable,
        "{name} was written, but doesn't read back the same. Its changes are sent again.",
        "{name} を書き込みましたが、読み直すと内容が一致しません。変更は後で送り直します。"
    )
}
