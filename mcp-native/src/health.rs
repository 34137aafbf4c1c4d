//! Whether the database is damaged, or has less than its backups. Every reply says so until that is mended.

use std::collections::HashSet;

use handler_domain::sync::Cursor;
use handler_domain::text::plural;
use handler_domain::{Id, Lang, Result};
use handler_sqlite::Database;
use serde::{Deserialize, Serialize};

use crate::backup::{self, Backup};
use crate::config::Config;
use crate::copy::Copy;
use crate::files;

/// Each start checks so many of the latest changes, which takes a few milliseconds. All are checked daily.
const CHANGES_AT_A_GLANCE: u32 = 2_000;

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Health {
    /// The log's end when it was checked.
    pub as_of: Cursor,
    damaged: usize,
    only_in_backups: usize,
}

impl Health {
    pub fn recall(config: &Config) -> Option<Self> {
        files::recall(&config.local("health.json"))
    }

    pub fn is_well(&self) -> bool {
        self.damaged + self.only_in_backups == 0
    }

    /// The last check stands, unless the log is another by now or its latest changes are damaged.
    pub fn glance(config: &Config, database: &mut Database) -> Result<Self> {
        if let Some(known) = Self::recall(config).filter(Self::is_well)
            && database.mending(|database| database.read(|store| known.as_of.fits(store)))?
            && database.log().check_latest(CHANGES_AT_A_GLANCE)?.count() == 0
        {
            return Ok(known);
        }
        Self::check(config, database)
    }

    pub fn check(config: &Config, database: &mut Database) -> Result<Self> {
        // Listed first, so that none is later than the log that it is compared with.
        let backups = backup::list(config);
        let as_of = database.mending(|database| database.read(|store| Cursor::end(store)))?;
        let (mut held, damage) = database.log().ids()?;
        held.extend(damage.lost.iter().filter_map(|lost| lost.id));
        let health = Self {
            as_of,
            damaged: damage.count(),
            only_in_backups: lacking(&backups, &held),
        };
        // An empty log fits every other, so it is no mark to know this one by.
        if as_of.position > 0 || !health.is_well() {
            files::remember(&config.local("health.json"), &health).ok();
        }
        Ok(health)
    }

    pub fn warning(&self, lang: Lang) -> Option<String> {
        if self.only_in_backups > 0 {
            let text = backups_hold_more(self.only_in_backups, lang);
            return Some(tr!(lang, "warning: {text}", "注意: {text}"));
        }
        let count = self.damaged;
        let s = plural(count);
        (count > 0).then(|| {
            tr!(
                lang,
                "warning: the database has {count} damaged change{s}, so something may be missing here. The backups are kept. Run: handler repair",
                "注意: データベースに壊れた変更が{count}件あり、内容が欠けている可能性があります。バックアップは残してあります。handler repair を実行してください。"
            )
        })
    }
}

/// A log only grows, so a backup whose last change is held needs no closer look.
fn lacking(backups: &[Backup], held: &HashSet<Id>) -> usize {
    let is_ahead = |backup: &&Backup| backup.last_change.is_some_and(|id| !held.contains(&id));
    let copies = backups
        .iter()
        .filter(is_ahead)
        .map(|backup| Copy::read(&backup.path));
    let mut counts = copies
        .flatten()
        .map(|copy| copy.ids().filter(|id| !held.contains(id)).count());
    counts.find(|&count| count > 0).unwrap_or(0)
}

pub fn backups_hold_more(count: usize, lang: Lang) -> String {
    let s = plural(count);
    tr!(
        lang,
        "the backups hold more than the database: at least {count} change{s} that it lacks. It was emptied, replaced or lost. They are kept; to bring everything back, run: handler repair",
        "データベースにない変更が、バックアップに{count}件以上あります。データベースが空になったか、置き換えられています。バックアップは残してあります。戻すには handler repair を実行してください。"
    )
}
