//! When to ask a remote next, and what to say of the last time. A device's tabs or processes share one of these.

use serde::{Deserialize, Serialize};

use super::Cursor;
use super::exchange::Traffic;
use super::ledger::Ledger;
use super::medium::Medium;
use crate::error::{Error, ErrorKind, PackedError, Result};
use crate::lang::Lang;
use crate::strings::{clip, one_line};
use crate::time::{DAY, Instant, MINUTE};

const SECOND: Instant = 1_000;
const HOUR: Instant = 60 * MINUTE;

// The least time since the last round, for each reason to start another.
const AFTER_FOCUS: Instant = SECOND / 2;
const AFTER_A_WRITE: Instant = SECOND;
const AFTER_A_CALL: Instant = 5 * SECOND;
const WHEN_IDLE: Instant = MINUTE;

const LONGEST_BACKOFF: Instant = 15 * MINUTE;
/// No server can stop a device for longer.
const LONGEST_PAUSE: Instant = HOUR;
const STALE_AFTER: Instant = 3 * MINUTE;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Pace {
    began: Instant,
    ended: Instant,
    /// Of one kind, in a row.
    failures: u32,
    /// When that round ended.
    pub synced: Option<Instant>,
    /// Our log's end in that round.
    sent: Cursor,
    /// How many of our changes the remote holds.
    pub held: u64,
    /// Why the last round failed.
    failure: Option<PackedError>,
    /// What is wrong with an object, of which the rest of the remote is none the worse.
    flaw: Option<PackedError>,
    foreign: Option<PackedError>,
}

/// What speaks for a round, beside the passing of time.
#[derive(Clone, Copy, Debug, Default)]
pub struct Demand {
    /// When the host last started, came into view or came online.
    pub focused: Instant,
    /// When an assistant last called a tool.
    pub called: Instant,
    pub log_end: Cursor,
}

impl Pace {
    pub fn is_due(&self, now: Instant, demand: Demand) -> bool {
        let rest = now - self.ended;
        // The clock was put back.
        if rest < 0 {
            return true;
        }
        let failure = self.failure();
        let is_busy = failure.as_ref().is_some_and(|own| own.pause().is_some());
        let is_since_last = |at: Instant| self.began < at && at <= now;
        let least = if is_since_last(demand.focused) && !is_busy {
            AFTER_FOCUS
        } else if let Some(failure) = &failure {
            self.backoff(failure)
        } else if self.can_send(demand.log_end) {
            AFTER_A_WRITE
        } else if is_since_last(demand.called) {
            AFTER_A_CALL
        } else {
            WHEN_IDLE
        };
        rest >= least
    }

    /// Whether changes wait for a remote that is not failing.
    pub fn can_send(&self, log_end: Cursor) -> bool {
        self.sent != log_end && self.failure.is_none()
    }

    /// For a process that is about to end, and so has no later round to leave its changes to.
    pub fn wants_a_last_try(&self, log_end: Cursor) -> bool {
        let is_offline = |own: Error| own.kind() == ErrorKind::Unavailable && own.pause().is_none();
        self.sent != log_end && self.failure().is_none_or(is_offline)
    }

    /// It doubles with each failure. A network that is back should be noticed within the minute.
    fn backoff(&self, failure: &Error) -> Instant {
        let doubled = |first: Instant| first << self.failures.saturating_sub(1).min(10);
        match (failure.pause(), failure.kind()) {
            (Some(pause), _) => {
                let own = doubled(SECOND).min(LONGEST_BACKOFF);
                own.max(pause.min(LONGEST_PAUSE))
            }
            (None, ErrorKind::Unavailable) => doubled(SECOND).min(WHEN_IDLE),
            (None, _) => doubled(WHEN_IDLE).min(LONGEST_BACKOFF),
        }
    }

    pub fn note(
        &mut self,
        began: Instant,
        now: Instant,
        ledger: &Ledger,
        result: &Result<Traffic>,
    ) {
        self.began = began;
        self.ended = now;
        self.held = ledger.held();
        // An hour offline is no reason to wait longer for a server's first hiccup.
        let kind = |error: &Error| (error.kind(), error.pause().is_some());
        if self.failure().as_ref().map(kind) != result.as_ref().err().map(kind) {
            self.failures = 0;
        }
        self.failure = result.as_ref().err().map(PackedError::from);
        let Ok(traffic) = result else {
            self.failures = self.failures.saturating_add(1);
            return;
        };
        self.synced = Some(now);
        self.sent = traffic.end;
        self.flaw = traffic.troubles().next().map(PackedError::from);
        let foreign = Medium::foreign(&traffic.foreign);
        self.foreign = foreign.as_ref().map(PackedError::from);
    }

    /// A few failures are usual where a connection comes and goes.
    pub fn keeps_failing(&self) -> bool {
        self.failures >= 4
    }

    pub fn failure(&self) -> Option<Error> {
        self.failure.clone().map(Error::from)
    }

    pub fn flaw(&self) -> Option<Error> {
        self.flaw.clone().map(Error::from)
    }

    pub fn foreign(&self) -> Option<Error> {
        self.foreign.clone().map(Error::from)
    }

    /// What a reply must say while it may not have all that the other devices wrote.
    pub fn caveat(&self, now: Instant, lang: Lang) -> Option<String> {
        let age = self.synced.map(|at| (now - at).abs());
        let cause = |error: Error| clip(&one_line(error.text(lang)), 300);
        if self.failure.is_none() && age.is_some_and(|age| age < STALE_AFTER) {
            let flaw = match self.flaw()? {
                flaw if flaw.kind() == ErrorKind::Damaged => tr!(
                    lang,
                    "an object can't be decrypted, so edits may be missing. See: handler sync",
                    "復号できないファイルがあり、編集が欠けている可能性があります。詳細: handler sync"
                ),
                flaw => cause(flaw),
            };
            return Some(tr!(
                lang,
                "warning: remote: {flaw}",
                "注意: リモート: {flaw}"
            ));
        }
        let when = match age {
            Some(..MINUTE) => tr!(lang, "the last try failed", "直前の同期に失敗"),
            Some(age) => tr!(
                lang,
                "last synced {} ago",
                "最終同期は{}前",
                span(age, lang)
            ),
            None => tr!(lang, "not synced yet", "まだ同期していません"),
        };
        let mut text = tr!(
            lang,
            "The remote is stale ({when}): edits made on other devices may be missing here.",
            "リモートとの同期が遅れています（{when}）。他の端末での編集が反映されていない可能性があります。"
        );
        if let Some(failure) = self.failure() {
            let cause = cause(failure);
            text += &tr!(
                lang,
                " Edits made here are saved, and are sent later. {cause}",
                "ここでの編集は保存済みで、後で送ります。{cause}"
            );
        }
        Some(text)
    }
}

fn span(length: Instant, lang: Lang) -> String {
    match length {
        _ if length < HOUR => tr!(lang, "{} min", "{}分", length / MINUTE),
        _ if length < 2 * DAY => tr!(lang, "{} h", "{}時間", length / HOUR),
        _ => tr!(lang, "{} days", "{}日", length / DAY),
    }
}
