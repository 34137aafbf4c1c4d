//! A second copy of what the program writes into a page's export, which the next export may overwrite.

use handler_domain::{Commit, Id, Result, Store};
use handler_sqlite::Log;

use crate::config::Config;
use crate::files;

pub fn keep(config: &Config, commit: &Commit) -> Result<()> {
    let path = config.own_changes();
    files::touch(&path)?;
    let entries = commit.entries.iter();
    let bodies: Vec<String> = entries.map(|entry| entry.body.clone()).collect();
    Log::create(&path)?.append(&bodies)
}

pub fn lacking_in(config: &Config, store: &dyn Store) -> Result<Vec<String>> {
    let path = config.own_changes();
    if !path.exists() {
        return Ok(Vec::new());
    }
    let mut lacking = Vec::new();
    let mut keep_if_lacking = |id: Id, body: String| {
        if store.positions(id..=id)?.is_empty() {
            lacking.push(body);
        }
        Ok(())
    };
    Log::create(&path)
        .and_then(|log| log.scan(&mut keep_if_lacking))
        .map_err(|error| error.about(path.display()))?;
    Ok(lacking)
}
