//! A full look at the database, its backups and the sync folder. It changes nothing.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use handler_domain::sync::{Medium, Role};
use handler_domain::{Error, Id, Result};
use handler_sqlite::Log;

use crate::backup;
use crate::config::Config;
use crate::copy::{Copy, is_damage};
use crate::folder;

pub enum DatabaseState {
    /// It is missing or empty.
    Blank,
    Intact {
        changes: usize,
    },
    DamagedChanges(usize),
    WrongCache,
    Broken(Error),
}

pub struct Examination {
    pub database: DatabaseState,
    /// How many changes the backups have and the database lacks.
    pub only_in_backups: usize,
    pub damaged_backups: Vec<PathBuf>,
    /// The name of the sound one that holds most.
    pub fullest_backup: Option<String>,
}

impl Examination {
    /// It fails where the database can't be looked at: a lock or a permission says nothing about damage.
    pub fn of(config: &Config) -> Result<Self> {
        let backups = backup::list(config);
        let mut held = HashSet::new();
        let database = match examine_database(&config.db, &mut held) {
            Err(error) if is_damage(&error) => DatabaseState::Broken(error),
            state => state.map_err(|error| error.about(config.db.display()))?,
        };
        let mut examination = Self {
            database,
            only_in_backups: 0,
            damaged_backups: Vec::new(),
            fullest_backup: None,
        };
        for backup in backups {
            // Another process may have rotated it away.
            let Ok(copy) = Copy::read(&backup.path) else {
                continue;
            };
            examination.only_in_backups += copy.ids().filter(|&id| held.insert(id)).count();
            if !copy.is_sound() {
                examination.damaged_backups.push(backup.path);
            } else if !copy.bodies.is_empty() {
                examination.fullest_backup.get_or_insert(backup.name);
            }
        }
        Ok(examination)
    }

    pub fn is_database_sound(&self) -> bool {
        matches!(
            self.database,
            DatabaseState::Blank | DatabaseState::Intact { .. }
        )
    }
}

fn examine_database(path: &Path, held: &mut HashSet<Id>) -> Result<DatabaseState> {
    let is_blank = || fs::metadata(path).map_or(true, |file| file.len() == 0);
    if is_blank() {
        return Ok(DatabaseState::Blank);
    }
    let log = match Log::open_own(path) {
        // Its very first write was cut short, and has just been rolled back.
        Err(_) if is_blank() => return Ok(DatabaseState::Blank),
        log => log?,
    };
    let audit = log.audit()?;
    *held = audit.ids;
    Ok(match audit.damage.count() {
        0 if audit.is_cache_wrong => DatabaseState::WrongCache,
        0 => DatabaseState::Intact {
            changes: held.len(),
        },
        count => DatabaseState::DamagedChanges(count),
    })
}

/// The files of the sync folder that a round would read.
pub fn folder_files(path: &Path) -> Result<Vec<PathBuf>> {
    let mut listing = folder::listing(path)?;
    listing.retain(|file| Medium::Folder.role(&file.name, file.size) == Role::Changes);
    let mut paths: Vec<PathBuf> = listing.iter().map(|file| path.join(&file.name)).collect();
    paths.sort();
    Ok(paths)
}
