//! The program's exchanges with the remote: when the person asks, after a short command, and while it runs.

use std::thread;
use std::time::Duration;

use handler_domain::sync::{Cursor, Demand, Medium, Pace};
use handler_domain::text::plural;
use handler_domain::time::Instant;
use handler_domain::{ErrorKind, Result};
use handler_remote::Remote;

use super::network::Http;
use crate::host::Host;
use crate::joined::{self, Joined};
use crate::rounds::{Account, Rounds};
use crate::system;

/// For another process's round, which may be a first upload.
pub const WAIT_FOR_TURN: Duration = Duration::from_secs(60);
/// For a whole exchange that the person didn't ask for, and must wait out.
pub const BRIEFLY: Duration = Duration::from_secs(3);
const TRIES_WHEN_ASKED: u32 = 4;
/// A person who asked is kept waiting for no try that would begin this long after the first.
const LATEST_TRY_MS: Instant = 20_000;
const FIRST_PAUSE_MS: Instant = 500;

/// How hard a round is tried.
struct Effort<F> {
    /// It is made once it is our turn, so that the wait for that takes none of its time.
    http: F,
    wait_for_turn: Duration,
    tries: u32,
}

/// `None` without a remote, or where `is_wanted` says no. It is asked once it is our turn.
fn sync(
    host: &mut Host,
    effort: Effort<impl FnOnce() -> Http>,
    is_wanted: impl Fn(&Pace) -> bool,
) -> Result<Option<Account>> {
    let config = host.config.clone();
    let wanted_pace = || joined::pace(&config).filter(&is_wanted);
    if wanted_pace().is_none() {
        return Ok(None);
    }
    let _turn = joined::take_turn(&config, effort.wait_for_turn)?;
    let Some(mut pace) = wanted_pace() else {
        return Ok(None);
    };
    let joined = Joined::required(&config);
    // A database that was put in another's place has yet to know it.
    host.note_shared()?;
    let mut rounds = Rounds::new(host, joined::ledger_path(&config), &|| ());
    let http = (effort.http)();
    let first_began = system::now();
    let mut tries = 0;
    loop {
        let began = system::now();
        let (ledger, result) = match &joined {
            Ok(joined) => rounds.exchange(&Remote::new(&http, &joined.invitation)),
            Err(error) => (Default::default(), Err(error.clone())),
        };
        pace.note(began, system::now(), &ledger, &result);
        joined::remember_pace(&config, &pace)?;
        let error = match result {
            Ok(traffic) => return Ok(Some(rounds.account(Medium::Remote, traffic))),
            Err(error) => error,
        };
        let pause = error.pause().unwrap_or(0).max(FIRST_PAUSE_MS << tries);
        tries += 1;
        let is_too_late = (system::now() - first_began).saturating_add(pause) > LATEST_TRY_MS;
        if tries == effort.tries || is_too_late || error.kind() != ErrorKind::Unavailable {
            return Err(error);
        }
        thread::sleep(Duration::from_millis(pause.unsigned_abs()));
    }
}

/// For a person who waits for it. `None` without a remote.
pub fn sync_now(host: &mut Host) -> Result<Option<Account>> {
    let effort = Effort {
        http: Http::patient,
        wait_for_turn: WAIT_FOR_TURN,
        tries: TRIES_WHEN_ASKED,
    };
    sync(host, effort, |_| true)
}

/// `is_wanted` is also given our log's end.
pub fn sync_briefly(
    host: &mut Host,
    is_wanted: impl Fn(&Pace, Cursor) -> bool,
) -> Result<Option<Account>> {
    if !Joined::exists(&host.config) {
        return Ok(None);
    }
    let log_end = host.read(|store| Cursor::end(store))?;
    let effort = Effort {
        http: || Http::waiting_at_most(BRIEFLY),
        wait_for_turn: BRIEFLY,
        tries: 1,
    };
    sync(host, effort, |pace| is_wanted(pace, log_end))
}

pub fn send_the_rest(host: &mut Host) {
    sync_briefly(host, Pace::wants_a_last_try).ok();
}

/// A short command answers first and syncs afterwards. Gives what must then be added to its answer.
pub fn after_a_command(host: &mut Host) -> Vec<String> {
    let account = sync_briefly(host, |pace, log_end| {
        let now = system::now();
        let demand = Demand {
            called: now,
            log_end,
            ..Demand::default()
        };
        pace.can_send(log_end) || pace.is_due(now, demand)
    });
    let lang = host.lang();
    let mut lines = Vec::new();
    let count = account.ok().flatten().map_or(0, |own| own.merged());
    if count > 0 {
        let s = plural(count);
        lines.push(tr!(
            lang,
            "The remote then brought {count} change{s} from other devices, which that reply doesn't show.",
            "この応答の後、他の端末の変更{count}件をリモートから取り込みました。上の内容には反映されていません。"
        ));
    }
    lines.extend(joined::caveat(&host.config, lang));
    lines
}

/// Keeps a long-running process up with the remote. A failure is in the pace, from which replies tell of it.
pub struct Keeper {
    host: Host,
    http: Option<Http>,
    started: Instant,
}

impl Keeper {
    pub fn new(host: Host) -> Self {
        Self {
            host,
            http: None,
            started: system::now(),
        }
    }

    pub fn sync_if_due(&mut self, called: Instant) {
        if !Joined::exists(&self.host.config) {
            return;
        }
        let Ok(log_end) = self.host.glance_at_end() else {
            return;
        };
        let demand = Demand {
            focused: self.started,
            called,
            log_end,
        };
        let effort = Effort {
            http: || self.http.get_or_insert_with(Http::patient).clone(),
            wait_for_turn: WAIT_FOR_TURN,
            tries: 1,
        };
        let is_due = |pace: &Pace| pace.is_due(system::now(), demand);
        let before = joined::pace(&self.host.config);
        let has_failed = sync(&mut self.host, effort, is_due).is_err();
        // The pace can't be stored, so it would have us ask again at once.
        if has_failed && joined::pace(&self.host.config) == before {
            self.rest(Duration::from_secs(60));
        }
    }

    pub fn rest(&mut self, pause: Duration) {
        self.host.rest(pause);
    }
}
