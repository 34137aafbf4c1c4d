//! What a long-running process does beside its replies: syncing, backups and erasing.

use std::sync::atomic::{AtomicI64, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use handler_domain::text::clip;
use handler_domain::{Lang, Result};

use crate::config::Config;
use crate::host::Host;
use crate::remote::{self, Keeper};
use crate::{folder, sweep, system};

const ROUND_EVERY: Duration = Duration::from_secs(1);
/// This only reads the pace, which says whether a request is due.
const REMOTE_CHECK_EVERY: Duration = Duration::from_millis(400);
/// Backups wait until start-up is well over.
const FIRST_BACKUP_ROUND: u64 = 3;
const ROUNDS_PER_BACKUP: u64 = 600;

#[derive(Clone)]
pub struct Background {
    config: Config,
    /// What replies should say while the folder holds something that is not merged.
    pending: Arc<Mutex<Option<String>>>,
    /// When an assistant last called a tool.
    called: Arc<AtomicI64>,
}

impl Background {
    pub fn start(config: &Config) -> Self {
        let background = Self {
            config: config.clone(),
            pending: Arc::default(),
            called: Arc::default(),
        };
        let mut host = Host::new(config.clone());
        if folder::chosen(config).is_some() {
            background.say_merging(host.lang());
        }
        let worker = background.clone();
        thread::spawn(move || {
            let mut can_sweep = true;
            for round in 0_u64.. {
                worker.sync(&mut host);
                if round == FIRST_BACKUP_ROUND {
                    host.check_health().ok();
                }
                if round % ROUNDS_PER_BACKUP == FIRST_BACKUP_ROUND {
                    look_after(&mut host);
                    can_sweep = true;
                }
                // One that fails waits for the next backup, since it reads every copy.
                can_sweep = can_sweep && (round == 0 || sweep::if_due(&mut host).is_ok());
                host.rest(ROUND_EVERY);
            }
        });
        // A remote that hangs must hold up neither the folder nor the backups.
        let mut keeper = Keeper::new(Host::new(config.clone()));
        let called = background.called.clone();
        thread::spawn(move || {
            loop {
                keeper.sync_if_due(called.load(Ordering::Relaxed));
                keeper.rest(REMOTE_CHECK_EVERY);
            }
        });
        let last = background.clone();
        // Claude Code stops a server with SIGINT, and a system with SIGTERM.
        ctrlc::set_handler(move || {
            last.finish();
            std::process::exit(0);
        })
        .ok();
        background
    }

    /// A call is to the program what focus is to the page: a reason to ask the remote soon.
    pub fn note_call(&self) {
        self.called.store(system::now(), Ordering::Relaxed);
    }

    pub fn pending(&self) -> Option<String> {
        self.pending
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .clone()
    }

    /// The last round, so that nothing waits for the next start.
    pub fn finish(&self) {
        let mut host = Host::new(self.config.clone());
        self.sync(&mut host);
        remote::send_the_rest(&mut host);
        look_after(&mut host);
    }

    fn say(&self, pending: Option<String>) {
        *self.pending.lock().unwrap_or_else(PoisonError::into_inner) = pending;
    }

    fn say_merging(&self, lang: Lang) {
        self.say(Some(tr!(
            lang,
            "A merge from the sync folder is pending; this may be out of date.",
            "同期フォルダからの取り込み中です。内容が最新でない可能性があります。"
        )));
    }

    fn sync(&self, host: &mut Host) {
        let lang = host.lang();
        let fault = match folder::sync(host, &|| self.say_merging(lang)) {
            Ok(account) => account.and_then(|own| own.faults(lang).into_iter().next()),
            Err(error) => Some(error.text(lang).to_owned()),
        };
        self.say(fault.map(|fault| {
            tr!(
                lang,
                "A merge from the sync folder is pending: {}",
                "同期フォルダに未取り込みがあります: {}",
                clip(&fault, 200)
            )
        }));
    }
}

/// Takes the day's backup, and follows an erasure into the older ones.
pub fn keep_copies(host: &mut Host) -> Result<()> {
    let swept = sweep::if_due(host);
    host.back_up().and(swept.map(drop))
}

fn look_after(host: &mut Host) {
    if host.database().is_ok()
        && let Err(error) = keep_copies(host)
    {
        eprintln!("{}", error.text(host.lang()));
    }
}
