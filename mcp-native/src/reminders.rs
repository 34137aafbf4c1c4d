//! Gives each reminder once, however many processes and linked pages are running.
//!
//! They share a list of those that were given. Whoever adds one to it, under its lock, gives it.

use std::collections::BTreeSet;
use std::fs::File;
use std::thread;
use std::time::Duration;

use handler_domain::query::alarms::{self, Alarm};
use handler_domain::texts::reminders::notification;
use handler_domain::time::MINUTE;
use handler_domain::{Book, Result};

use crate::config::Config;
use crate::host::Host;
use crate::{desktop, files, system};

const LOOK_EVERY: Duration = Duration::from_secs(1);
/// What was done on another device should arrive first, and start-up should be over.
const FIRST_PAUSE: Duration = Duration::from_secs(2);
/// A page has Done and Snooze, so it gets this long to take a reminder.
const PAGE_FIRST: Duration = Duration::from_secs(4);

/// `has_page` says whether a page may be linked.
pub fn start(config: &Config, has_page: fn(&Config) -> bool) {
    let mut host = Host::new(config.clone());
    thread::spawn(move || {
        thread::sleep(FIRST_PAUSE);
        let mut looked_at = None;
        let mut has_complained = false;
        loop {
            // Only a new minute or a new change can make one ring.
            let position = host.glance_at_end().ok().map(|end| end.position);
            let state = position.map(|position| (system::now() / MINUTE, position));
            if state.is_some() && state != looked_at {
                looked_at = state;
                let pause = if has_page(&host.config) {
                    PAGE_FIRST
                } else {
                    Duration::ZERO
                };
                match ring(&mut host, pause) {
                    Err(error) if !has_complained => {
                        eprintln!("{}", error.text(host.lang()));
                        has_complained = true;
                    }
                    _ => {}
                }
            }
            host.rest(LOOK_EVERY);
        }
    });
}

fn ring(host: &mut Host, pause: Duration) -> Result<()> {
    let config = host.config.clone();
    let unheard = |book: &Book, given: &BTreeSet<String>| -> Result<Vec<Alarm>> {
        let mut alarms = alarms::ringing(book)?;
        alarms.retain(|alarm| !given.contains(&alarm.key()));
        Ok(alarms)
    };
    if host
        .with_book(|book| unheard(&book, &Given::keys(&config)))?
        .is_empty()
    {
        return Ok(());
    }
    host.rest(pause);
    let mut given = Given::lock(&config)?;
    let (alarms, text) = host.with_book(|book| {
        given.keys.retain(|key| !Alarm::is_forgotten(&book, key));
        let alarms = unheard(&book, &given.keys)?;
        let text = notification(&book, &alarms)?;
        Ok((alarms, text))
    })?;
    if alarms.is_empty() {
        return Ok(());
    }
    // One that couldn't be shown stays for a page, or for the next try.
    desktop::notify(&text)?;
    given.keys.extend(alarms.iter().map(Alarm::key));
    given.save(&config)
}

/// Of the reminders that a page could give, those that nobody has. They are now the page's.
pub fn claim(config: &Config, mut keys: Vec<String>) -> Result<Vec<String>> {
    let mut given = Given::lock(config)?;
    keys.retain(|key| given.keys.insert(key.clone()));
    given.save(config)?;
    Ok(keys)
}

struct Given {
    keys: BTreeSet<String>,
    _lock: File,
}

impl Given {
    const FILE: &str = "reminders.json";

    fn keys(config: &Config) -> BTreeSet<String> {
        files::recall(&config.local(Self::FILE)).unwrap_or_default()
    }

    fn lock(config: &Config) -> Result<Self> {
        let lock = files::lock(&config.local("reminders.lock"))?;
        Ok(Self {
            keys: Self::keys(config),
            _lock: lock,
        })
    }

    fn save(&self, config: &Config) -> Result<()> {
        files::remember(&config.local(Self::FILE), &self.keys)
    }
}
