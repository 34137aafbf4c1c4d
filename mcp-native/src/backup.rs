//! Copies of the log, beside the database: one a day, and one before anything rewrites the file.

use std::fs;
use std::path::PathBuf;

use chrono::Local;
use handler_domain::{Result, Store};
use handler_sqlite::Log;

use crate::config::Config;
use crate::files;
use crate::host::Host;

const KEPT_OF_EACH_KIND: usize = 14;

pub fn daily(host: &mut Host) -> Result<()> {
    let config = host.config.clone();
    let name = format!("daily-{}.sqlite", Local::now().date_naive());
    if folder(&config).join(&name).exists() || host.read(|store| store.head())?.position == 0 {
        return Ok(());
    }
    take(&config, host.database()?.log(), "daily-", &name)
}

pub fn before_rebuild(config: &Config, log: &Log) -> Result<()> {
    take(
        config,
        log,
        "before-upgrade-",
        &format!(
            "before-upgrade-{}.sqlite",
            Local::now().format("%Y-%m-%d-%H%M%S")
        ),
    )
}

pub fn folder(config: &Config) -> PathBuf {
    config.local("backups")
}

/// The backups of one kind, oldest first.
pub fn list(config: &Config, kind: &str) -> Vec<String> {
    let names = fs::read_dir(folder(config))
        .into_iter()
        .flatten()
        .flatten()
        .filter_map(|entry| entry.file_name().into_string().ok());
    let mut names: Vec<String> = names.filter(|name| name.starts_with(kind)).collect();
    names.sort();
    names
}

fn take(config: &Config, log: &Log, kind: &str, name: &str) -> Result<()> {
    files::replace_with(&folder(config).join(name), |path| log.copy_to(path))?;
    for old in list(config, kind)
        .iter()
        .rev()
        .filter(|old| *old != name)
        .skip(KEPT_OF_EACH_KIND - 1)
    {
        fs::remove_file(folder(config).join(old)).ok();
    }
    Ok(())
}
