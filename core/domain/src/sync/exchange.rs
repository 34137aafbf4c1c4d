//! Rounds with a folder or a remote: merge every file not yet seen, write what the files lack, delete what that replaces.

use futures_util::stream::{self, StreamExt};

use super::Cursor;
use super::known::{Holding, Reading};
use super::ledger::{Ledger, Survey};
use super::medium::Medium;
use super::own_log::OwnLog;
use super::positions::Positions;
use super::storage::{Condition, Found, Listed, Storage};
use crate::error::{Error, ErrorKind, Result};
use crate::log::is_a_join;
use crate::store::{Erasures, Store};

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
    /// About the files that are replaced, but still there.
    pub undeleted: Vec<Error>,
    pub foreign: Vec<String>,
}

impl Traffic {
    pub fn troubles(&self) -> impl Iterator<Item = &Error> {
        self.faults.iter().chain(&self.undeleted)
    }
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
        self.traffic.undeleted.clear();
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

    /// Gives back an error that is only about one file. A server that fails on the same one each time must not stop the rest.
    fn confined_to(&mut self, name: &str, error: Error) -> Result<Error> {
        let is_the_servers_fault = error.pause() == Some(0);
        let gives_up = is_the_servers_fault && self.ledger.note_failure(name);
        if S::MEDIUM.ends_the_round(&error) && !gives_up {
            return Err(error);
        }
        Ok(error.about(name))
    }

    fn note_fault(&mut self, name: &str, error: Error) -> Result<()> {
        let fault = self.confined_to(name, error)?;
        self.traffic.faults.push(fault);
        Ok(())
    }

    /// Says whether every file was as it was listed.
    async fn take_in(&mut self, survey: &mut Survey) -> Result<bool> {
        let storage = self.storage;
        let fetch = |file: Listed| async move { (storage.read(&file.name, file.size).await, file) };
        let unread = stream::iter(survey.unread.clone());
        let mut fetched = unread.map(fetch).buffered(READS_AT_ONCE);
        let mut is_listing_true = true;
        while let Some((found, file)) = fetched.next().await {
            match found {
                Ok(Found::Changes(bodies, condition)) => {
                    self.merge(survey, file, &bodies, condition).await?;
                }
                Ok(Found::Moved) => {
                    is_listing_true &= self.ledger.note_failure(&file.name);
                    self.traffic.faults.push(Medium::out_of_reach(&file.name));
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
                let is_the_last = S::MEDIUM.ends_the_deleting(&error);
                let fault = self.confined_to(&name, error)?;
                self.traffic.undeleted.push(fault);
                if is_the_last {
                    break;
                }
                continue;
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

/// Without erased text, which a store may not have taken out yet.
pub(super) fn bodies_at(store: &dyn Store, positions: &[u64]) -> Result<Vec<String>> {
    // All are asked for before any fails, for a store that loads on demand.
    let asked: Vec<Result<String>> = positions.iter().map(|&at| store.body(at)).collect();
    let erasures = Erasures::of(store)?;
    let redacted = |body: String| erasures.redact(&body).unwrap_or(body);
    asked.into_iter().map(|body| body.map(redacted)).collect()
}

fn not_kept(name: &str) -> Error {
    error!(
        Unavailable,
        "The file {name} was written, but doesn't read back the same. Its changes are sent again.",
        "ファイル {name} を書き込みましたが、読み直すと内容が一致しません。変更は後で送り直します。"
    )
}
