//! Copies of the log, beside the database: one a day, and one before anything rewrites the file.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::fs::File;
use std::path::PathBuf;

use chrono::{Datelike, NaiveDate};
use handler_domain::care::id_of;
use handler_domain::{Error, ErrorKind, Id, Result};
use handler_sqlite::Log;

use crate::config::Config;
use crate::copy::Copy;
use crate::{files, system};

const KEPT_OF_EACH_KIND: usize = 14;
const WEEKS_KEPT: usize = 8;
const MONTHS_KEPT: usize = 12;
const DAILY: &str = "daily-";
const BEFORE_UPGRADE: &str = "before-upgrade-";

pub struct Backup {
    pub path: PathBuf,
    pub name: String,
    /// How many it says that it holds. An unreadable one has none.
    pub changes: u64,
    pub last_change: Option<Id>,
}

impl Backup {
    fn look_at(path: PathBuf) -> Self {
        let extent = Log::open_own(&path).and_then(|log| Ok((log.count()?, log.last_id()?)));
        let (changes, last_change) = extent.unwrap_or_default();
        Self {
            name: files::name_of(&path),
            path,
            changes,
            last_change,
        }
    }

    /// That of a daily one.
    fn day(&self) -> Option<NaiveDate> {
        let date = self.name.strip_prefix(DAILY)?.strip_suffix(".sqlite")?;
        date.parse().ok()
    }

    /// Whether deleting it would lose nothing.
    fn is_within(&self, held: &HashSet<Id>) -> bool {
        Copy::read(&self.path).is_ok_and(|copy| {
            let mut ids: Vec<Option<Id>> = copy.bodies.iter().map(|body| id_of(body)).collect();
            ids.extend(copy.damage.lost.iter().map(|lost| lost.id));
            !copy.is_broken && ids.iter().all(|id| id.is_some_and(|id| held.contains(&id)))
        })
    }
}

pub fn folder(config: &Config) -> PathBuf {
    config.local("backups")
}

/// Keeps other processes from taking or rewriting backups.
pub fn take_turn(config: &Config) -> Result<File> {
    let turn = files::lock(&config.local("backups.lock"))?;
    files::clear_leftovers(&folder(config), None);
    Ok(turn)
}

/// The one that holds most comes first, since a name has only the word of a clock.
pub fn list(config: &Config) -> Vec<Backup> {
    let paths = files::list(&folder(config)).into_iter();
    let databases = paths.filter(|path| path.extension().is_some_and(|ending| ending == "sqlite"));
    let mut backups: Vec<Backup> = databases.map(Backup::look_at).collect();
    let today = system::local_now().date();
    backups.sort_by_cached_key(|backup| {
        let believable_day = backup.day().filter(|&day| day <= today);
        Reverse((backup.changes, believable_day, backup.name.clone()))
    });
    backups
}

/// A database that has backups was Handler's once, whatever its first bytes say now.
pub fn explain(config: &Config, cause: Error) -> Error {
    if cause.kind() != ErrorKind::Invalid || list(config).is_empty() {
        return cause;
    }
    error!(
        Damaged,
        "It is damaged or was overwritten: it is not a Handler database now, but has backups. It was left untouched. Run: handler repair",
        "壊れたか、上書きされています。今はHandlerのデータベースとして読めませんが、バックアップがあります。ファイルは変更していません。handler repair を実行してください。"
    )
}

fn todays(config: &Config) -> PathBuf {
    folder(config).join(format!("{DAILY}{}.sqlite", system::local_now().date()))
}

pub fn has_todays(config: &Config) -> bool {
    todays(config).exists()
}

pub fn take_daily(config: &Config, log: &Log) -> Result<()> {
    take(config, log, todays(config))
}

pub fn take_before_rebuild(config: &Config, log: &Log) -> Result<()> {
    let time = system::local_now().format("%Y-%m-%d-%H%M%S");
    let name = format!("{BEFORE_UPGRADE}{time}.sqlite");
    take(config, log, folder(config).join(name))
}

fn take(config: &Config, log: &Log, path: PathBuf) -> Result<()> {
    let _turn = take_turn(config)?;
    if path.exists() {
        return Ok(());
    }
    files::replace_with(&path, |aside| log.copy_to(aside))?;
    let backups = list(config);
    let mut surplus = surplus(&backups);
    surplus.retain(|backup| backup.path != path);
    if surplus.is_empty() {
        return Ok(());
    }
    let (held, damage) = log.ids()?;
    // While the database is damaged, any of them may be the good copy.
    if damage.count() > 0 {
        return Ok(());
    }
    for backup in surplus {
        if backup.is_within(&held) {
            files::remove(&backup.path).ok();
        }
    }
    Ok(())
}

/// Those beyond the fullest of each kind, of each recent week and of each recent month.
fn surplus(backups: &[Backup]) -> Vec<&Backup> {
    let (mut days, mut upgrades) = (0, 0);
    let (mut weeks, mut months) = (HashSet::new(), HashSet::new());
    let mut surplus = Vec::new();
    for backup in backups {
        let is_kept = if let Some(day) = backup.day() {
            days += 1;
            let month = (day.year(), day.month());
            let stands_for_week = weeks.len() < WEEKS_KEPT && weeks.insert(day.iso_week());
            let stands_for_month = months.len() < MONTHS_KEPT && months.insert(month);
            days <= KEPT_OF_EACH_KIND
                || (backup.changes > 0 && (stands_for_week || stands_for_month))
        } else if backup.name.starts_with(BEFORE_UPGRADE) {
            upgrades += 1;
            upgrades <= KEPT_OF_EACH_KIND
        } else {
            true
        };
        if !is_kept {
            surplus.push(backup);
        }
    }
    surplus
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_years_of_days_leave_a_fortnight_some_weeks_and_a_year_of_months() {
        let first = NaiveDate::from_ymd_opt(2025, 1, 1).unwrap();
        let mut backups: Vec<Backup> = Vec::new();
        for (day, changes) in first.iter_days().zip(1..=725) {
            let name = format!("{DAILY}{day}.sqlite");
            let backup = Backup {
                path: name.clone().into(),
                name,
                changes,
                last_change: None,
            };
            backups.insert(0, backup);
            let gone: Vec<u64> = surplus(&backups).iter().map(|old| old.changes).collect();
            backups.retain(|backup| !gone.contains(&backup.changes));
        }
        let days: Vec<String> = backups
            .iter()
            .map(|backup| backup.day().unwrap().format("%m-%d").to_string())
            .collect();
        assert_eq!((&*days[0], &*days[13]), ("12-26", "12-13"));
        assert_eq!(
            days[14..].join(" "),
            "12-06 11-30 11-29 11-22 11-15 11-08 10-31 09-30 08-31 07-31 06-30 05-31 04-30 03-31 02-28 01-31"
        );
    }
}
