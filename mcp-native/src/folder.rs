//! Sync through a folder. The core decides what to read and write; this does it.

use std::cell::Cell;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, UNIX_EPOCH};

use handler_domain::sync::{Cursor, Found, Listed, Medium, Storage};
use handler_domain::time::Instant;
use handler_domain::{Result, limits};
use handler_sqlite::{Log, Note};
use serde::Deserialize;
use serde_json::json;

use crate::config::Config;
use crate::copy;
use crate::files::{self, failed};
use crate::host::Host;
use crate::rounds::{Account, Rounds};

/// What a file needs for each change beside its body, at most.
const ROW_BYTES: u64 = 200;
/// Another computer's half-written file is left alone for this long.
const LONGEST_WRITE: Duration = Duration::from_secs(3_600);

#[derive(Deserialize)]
struct Choice {
    path: PathBuf,
}

fn choice_path(config: &Config) -> PathBuf {
    config.local("folder.json")
}

fn ledger_path(config: &Config) -> PathBuf {
    config.local("folder-ledger.json")
}

fn remembered(config: &Config) -> Option<PathBuf> {
    files::recall(&choice_path(config)).map(|choice: Choice| choice.path)
}

/// An earlier release on the same database keeps its own progress in `folder`, and can't do without it.
fn remember(config: &Config, path: &Path) -> Result<()> {
    let progress = json!({"merged": [], "held": Cursor::default()});
    let choice = json!({"path": path.to_string_lossy(), "folder": progress});
    files::remember(&choice_path(config), &choice)
}

/// The folder named now, or else the one that was synced with last.
pub fn chosen(config: &Config) -> Option<PathBuf> {
    let named = config.sync_dir.clone();
    named.or_else(|| remembered(config))
}

pub fn forget(config: &Config) -> Result<()> {
    files::remove(&choice_path(config))?;
    files::remove(&ledger_path(config))
}

/// A file-sync service would copy a live database half written.
pub fn check_apart(config: &Config, folder: &Path) -> Result<()> {
    if let Some(db) = real_path(&config.db)
        && let Some(folder) = real_path(folder)
        && db.starts_with(folder)
    {
        refuse!(
            NotAllowed,
            "The database {} is inside the sync folder, where a sync service could damage it. Keep --db outside --sync-dir.",
            "データベース {} が同期フォルダの中にあり、同期サービスに壊されるおそれがあります。--db は --sync-dir の外に置いてください。",
            config.db.display()
        );
    }
    Ok(())
}

/// With links followed, as far as the path exists.
fn real_path(path: &Path) -> Option<PathBuf> {
    path.ancestors().find_map(|existing| {
        let rest = path.strip_prefix(existing).ok()?;
        Some(existing.canonicalize().ok()?.join(rest))
    })
}

pub fn listing(folder: &Path) -> Result<Vec<Listed>> {
    let describe = |entry: fs::DirEntry| {
        let file = entry.metadata().ok().filter(|file| file.is_file())?;
        let age = file.modified().ok()?.duration_since(UNIX_EPOCH);
        Some(Listed {
            name: entry.file_name().into_string().ok()?,
            size: file.len(),
            version: age.unwrap_or_default().as_micros() as u64,
        })
    };
    let entries = fs::read_dir(folder).map_err(failed(folder))?;
    Ok(entries.flatten().filter_map(describe).collect())
}

/// One exchange with the chosen folder, if there is one. `on_unread` is told before any merging begins.
pub fn sync(host: &mut Host, on_unread: &dyn Fn()) -> Result<Option<Account>> {
    let config = host.config.clone();
    let Some(path) = chosen(&config) else {
        return Ok(None);
    };
    check_apart(&config, &path)?;
    // A folder that is gone may be a drive that is not mounted: only a newly chosen one is made.
    let is_new = remembered(&config).as_ref() != Some(&path);
    if is_new {
        fs::create_dir_all(&path).map_err(failed(&path))?;
    }
    host.note_shared()?;
    let _turn = files::lock(&config.local("folder.lock"))?;
    let folder = Folder {
        path: &path,
        was_read: Cell::default(),
        written_by_page: Cell::default(),
    };
    let mut rounds = Rounds::new(host, ledger_path(&config), on_unread);
    let (_, result) = rounds.exchange(&folder);
    let account = rounds.account(Medium::Folder, result?);
    if is_new {
        remember(&config, &path)?;
    }
    if folder.was_read.get() {
        files::clear_leftovers(&path, Some(LONGEST_WRITE));
    }
    if let Some(at) = folder.written_by_page.get() {
        host.note_page_synced(at);
    }
    Ok(Some(account))
}

struct Folder<'a> {
    path: &'a Path,
    was_read: Cell<bool>,
    /// The latest of the files read.
    written_by_page: Cell<Option<Instant>>,
}

impl Storage for Folder<'_> {
    const MEDIUM: Medium = Medium::Folder;

    async fn list(&self) -> Result<Vec<Listed>> {
        listing(self.path)
    }

    async fn read(&self, name: &str, _size: u64) -> Result<Found> {
        self.was_read.set(true);
        let path = self.path.join(name);
        let read = |log: Log| Ok((log.contents()?, log.note(Note::WrittenByPage)?));
        match Log::open(&path).and_then(read) {
            Ok(((bodies, damage), by_page)) => {
                self.written_by_page.update(|latest| latest.max(by_page));
                Ok(Found::Changes(bodies, damage.condition()))
            }
            Err(_) if !path.exists() => Ok(Found::Moved),
            Err(error) if Medium::is_damage(&error, name) => Ok(Found::UNREADABLE),
            Err(error) => Err(error),
        }
    }

    async fn write(&self, name: &str, bodies: &[String]) -> Result<u64> {
        let path = self.path.join(name);
        if bodies.is_empty() {
            return files::touch(&path).map(|()| 0);
        }
        // Older files must not give way to one that no device would read.
        let sizes = bodies.iter().map(|body| body.len() as u64 + ROW_BYTES);
        limits::check_database_size(sizes.sum())?;
        copy::write(&path, bodies)
    }

    async fn delete(&self, name: &str) -> Result<()> {
        files::remove(&self.path.join(name))
    }
}
