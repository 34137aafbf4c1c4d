//! Copies of the log, beside the database: one a day, and one before anything rewrites the file.

use std::fs;
use std::path::PathBuf;

use chrono::Local;
use handler_domain::Result;
use handler_sqlite::Log;

use crate::config::Config;
use crate::files;

const KEPT_OF_EACH_KIND: usize = 14;
const DAILY: &str = "daily-";
const BEFORE_UPGRADE: &str = "before-upgrade-";

pub fn folder(config: &Config) -> PathBuf {
    config.local("backups")
}

fn todays_name() -> String {
    format!("{DAILY}{}.sqlite", Local::now().date_naive())
}

pub fn has_todays(config: &Config) -> bool {
    folder(config).join(todays_name()).exists()
}

pub fn latest_daily(config: &Config) -> Option<String> {
    list(config, DAILY).pop()
}

pub fn take_daily(config: &Config, log: &Log) -> Result<()> {
    take(config, log, DAILY, &todays_name())
}

pub fn take_before_rebuild(config: &Config, log: &Log) -> Result<()> {
    let time = Local::now().format("%Y-%m-%d-%H%M%S");
    let name = format!("{BEFORE_UPGRADE}{time}.sqlite");
    take(config, log, BEFORE_UPGRADE, &name)
}

/// The backups of one kind, oldest first.
fn list(config: &Config, kind: &str) -> Vec<String> {
    let Ok(entries) = fs::read_dir(folder(config)) else {
        return Vec::new();
    };
    let mut names: Vec<String> = entries
        .filter_map(|entry| entry.ok()?.file_name().into_string().ok())
        .filter(|name| name.starts_with(kind))
        .collect();
    names.sort();
    names
}

fn take(config: &Config, log: &Log, kind: &str, name: &str) -> Result<()> {
    files::replace_with(&folder(config).join(name), |path| log.copy_to(path))?;
    let mut others = list(config, kind);
    others.retain(|other| other != name);
    for old in others.iter().rev().skip(KEPT_OF_EACH_KIND - 1) {
        fs::remove_file(folder(config).join(old)).ok();
    }
    Ok(())
}
