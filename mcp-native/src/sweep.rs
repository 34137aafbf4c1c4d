//! Following an erasure into the database's free pages and every copy that is kept beside it.

use std::path::{Path, PathBuf};

use handler_domain::care::{Erasures, ids_of};
use handler_domain::{Id, Result};
use handler_sqlite::Database;

use crate::config::Config;
use crate::copy::{self, Copy};
use crate::host::Host;
use crate::{backup, files};

/// Gives how many copies were rewritten. Where it fails, it is still due, and the next start tries again.
pub fn if_due(host: &mut Host) -> Result<usize> {
    let config = host.config.clone();
    let mut rewritten = 0;
    while let Some(mark) = host.database()?.log().unswept()? {
        let _turn = backup::take_turn(&config)?;
        let erasures = host.read(|store| Erasures::of(store))?;
        let own = host.read(|store| erasures.bodies(store))?;
        // One copy that resists must not shield the others.
        let results: Vec<Result<bool>> = copies(&config)
            .iter()
            .map(|path| sweep(path, &erasures, &own))
            .collect();
        for result in results {
            rewritten += usize::from(result?);
        }
        files::remember(&swept_path(&config), &ids_of(&own)).ok();
        host.database()?.log().finish_sweep(mark)?;
    }
    Ok(rewritten)
}

/// For a database that was built anew. Sweeping for an old erasure would rewrite what a repair has just set aside.
pub fn pass_over_known(config: &Config, database: &mut Database) -> Result<()> {
    let swept: Vec<Id> = files::recall(&swept_path(config)).unwrap_or_default();
    let erasures = ids_of(&database.read(|store| Erasures::of(store)?.bodies(store))?);
    match database.log().unswept()? {
        Some(mark) if erasures.iter().all(|id| swept.contains(id)) => {
            database.log().finish_sweep(mark)
        }
        _ => Ok(()),
    }
}

fn swept_path(config: &Config) -> PathBuf {
    config.local("swept.json")
}

fn copies(config: &Config) -> Vec<PathBuf> {
    let mut paths = files::list(&backup::folder(config));
    for folder in files::list(&config.set_aside()) {
        paths.extend(files::list(&folder));
    }
    paths.extend(Some(config.own_changes()).filter(|path| path.exists()));
    paths
}

/// Nobody can tell what a damaged part holds, so only what is sound stays. Says whether the copy changed.
fn sweep(path: &Path, erasures: &Erasures, own: &[String]) -> Result<bool> {
    if files::is_journal(path) {
        return files::remove(path).map(|()| false);
    }
    let mut copy = Copy::read(path)?;
    let mut is_changed = !copy.is_sound();
    for body in &mut copy.bodies {
        if let Some(redacted) = erasures.redact(body) {
            *body = redacted;
            is_changed = true;
        }
    }
    if !is_changed || copy.bodies.is_empty() && !is_handlers(path) {
        return Ok(false);
    }
    // With the erasures in it, a database restored from this copy keeps the text out too.
    copy.bodies.extend_from_slice(own);
    copy::write(path, &copy.bodies)?;
    Ok(true)
}

/// A person may keep a note among the backups.
fn is_handlers(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending == "sqlite")
}
