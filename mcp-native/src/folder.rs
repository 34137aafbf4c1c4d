//! Sync through a folder. The core decides what to read and write; this does it.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, UNIX_EPOCH};

use handler_domain::care::Erasures;
use handler_domain::sync::{Condition, Folder, Round};
use handler_domain::text::{one_line, plural};
use handler_domain::{ErrorKind, Lang, Result, limits};
use handler_sqlite::{Log, Note};
use serde::{Deserialize, Serialize};

use crate::config::Config;
use crate::files::{self, failed};
use crate::host::Host;
use crate::{copy, system};

/// What a file needs for each change beside its body, at most.
const ROW_BYTES: u64 = 200;
/// Another computer's half-written file is left alone for this long.
const LONGEST_WRITE: Duration = Duration::from_secs(3_600);

#[derive(PartialEq, Serialize, Deserialize)]
struct Remembered {
    path: PathBuf,
    folder: Folder,
}

/// What came and went in one round.
#[derive(Default)]
pub struct Traffic {
    arrivals: Vec<String>,
    sent: usize,
    /// The damaged files whose changes are now in sound ones.
    replaced: Vec<String>,
    /// They are tried again: a damaged one when it changes, any other in the next round.
    pub unreadable: Vec<String>,
}

impl Traffic {
    pub fn text(&self, lang: Lang) -> String {
        let mut lines = self.arrivals.clone();
        if self.sent > 0 {
            let sent = self.sent;
            let s = plural(sent);
            lines.push(tr!(
                lang,
                "wrote {sent} change{s} to the folder",
                "{sent}件の変更をフォルダに書き出しました"
            ));
        }
        for name in &self.replaced {
            lines.push(tr!(
                lang,
                "{name} was damaged, and is mended: its changes are in a new file",
                "{name} は壊れていたため、内容を新しいファイルに書き直しました"
            ));
        }
        for fault in &self.unreadable {
            lines.push(tr!(lang, "not merged yet: {fault}", "未取り込み: {fault}"));
        }
        if lines.is_empty() {
            return tr!(
                lang,
                "unchanged: in sync with the folder",
                "変更なし: フォルダと同期済みです"
            );
        }
        lines.join("\n")
    }
}

fn state_path(config: &Config) -> PathBuf {
    config.local("folder.json")
}

fn remembered(config: &Config) -> Option<Remembered> {
    files::recall(&state_path(config))
}

/// The folder named now, or else the one that was synced with last.
pub fn chosen(config: &Config) -> Option<PathBuf> {
    let named = config.sync_dir.clone();
    named.or_else(|| Some(remembered(config)?.path))
}

pub fn forget(config: &Config) -> Result<()> {
    files::remove(&state_path(config))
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

/// Each file's name, size and time of modification, as [`Folder::begin`] takes them.
pub fn listing(folder: &Path) -> Result<Vec<(String, u64, u64)>> {
    let describe = |entry: fs::DirEntry| {
        let file = entry.metadata().ok().filter(|file| file.is_file())?;
        let age = file.modified().ok()?.duration_since(UNIX_EPOCH);
        let modified = age.unwrap_or_default().as_micros() as u64;
        Some((entry.file_name().into_string().ok()?, file.len(), modified))
    };
    let entries = fs::read_dir(folder).map_err(failed(folder))?;
    Ok(entries.flatten().filter_map(describe).collect())
}

/// One round with the chosen folder, if there is one. `on_unread` is told before any merging begins.
pub fn sync(host: &mut Host, on_unread: &dyn Fn()) -> Result<Option<Traffic>> {
    let Some(path) = chosen(&host.config) else {
        return Ok(None);
    };
    let mut traffic = Traffic::default();
    let starts_over = match round(host, &path, on_unread, &mut traffic) {
        // An erasure that came in that round has files to clear that were read before it.
        Ok(folder) => host.read(|store| folder.is_behind(store))?,
        // The folder may have good copies of what the database has just set aside.
        Err(error) if error.kind() == ErrorKind::Damaged => true,
        Err(error) => return Err(error),
    };
    if starts_over {
        traffic.unreadable.clear();
        round(host, &path, on_unread, &mut traffic)?;
    }
    Ok(Some(traffic))
}

fn round(
    host: &mut Host,
    path: &Path,
    on_unread: &dyn Fn(),
    traffic: &mut Traffic,
) -> Result<Folder> {
    let config = host.config.clone();
    check_apart(&config, path)?;
    let known = || remembered(&config).filter(|known| known.path == path);
    // A folder that is gone may be a drive that is not mounted: only a newly chosen one is made.
    if known().is_none() {
        fs::create_dir_all(path).map_err(failed(path))?;
    }
    host.note_shared()?;
    let _turn = files::lock(&config.local("folder.lock"))?;
    let before = known();
    let folder = before.as_ref().map(|known| known.folder.clone());
    let folder = folder.unwrap_or_default();
    let listing = listing(path)?;
    let mut round = host.read(|store| folder.clone().begin(store, listing.clone()))?;
    let has_left_files = !round.unread.is_empty() || host.read(|store| folder.is_behind(store))?;

    let mut damaged = Vec::new();
    for file in std::mem::take(&mut round.unread) {
        let name = file.0.clone();
        match merge_file(host, &path.join(&name), on_unread, traffic) {
            Ok((bodies, condition)) => {
                let erasures = host.read(|store| Erasures::of(store))?;
                round.read(&erasures, file, &bodies, condition);
                damaged.extend((condition != Condition::Sound).then_some(name));
            }
            Err(error) => {
                let fault = one_line(error.about(name).text(host.lang()));
                traffic.unreadable.push(fault);
            }
        }
    }

    let (lacking, end) = host.read(|store| round.lacking(store))?;
    traffic.sent += lacking.len();
    let mut written = None;
    if !lacking.is_empty() {
        // Older files must not give way to one that no device would read.
        limits::check_database_size(
            lacking
                .iter()
                .map(|body| body.len() as u64 + ROW_BYTES)
                .sum(),
        )?;
        let name = Round::file_name(system::random()?);
        let size = copy::write(&path.join(&name), &lacking)?;
        written = Some((name, size));
    }
    if has_left_files || written.is_some() {
        files::clear_leftovers(path, Some(LONGEST_WRITE));
    }
    for alert in round.alerts_due() {
        files::touch(&path.join(alert))?;
    }
    let (folder, spent) = round.finish(written, end);
    // A file that can't be deleted is read again in the next round.
    let after = Remembered {
        path: path.to_owned(),
        folder,
    };
    if before.as_ref() != Some(&after) {
        files::remember(&state_path(&config), &after)?;
    }
    for name in spent {
        match files::remove(&path.join(&name)) {
            Ok(()) => traffic
                .replaced
                .extend(damaged.contains(&name).then_some(name)),
            Err(error) => traffic.unreadable.push(error.text(host.lang()).to_owned()),
        }
    }
    for name in after.folder.damaged() {
        let fault = Folder::damage(name);
        traffic.unreadable.push(one_line(fault.text(host.lang())));
    }
    Ok(after.folder)
}

/// Gives the changes that could be read in the file, which are then in the database.
fn merge_file(
    host: &mut Host,
    path: &Path,
    on_unread: &dyn Fn(),
    traffic: &mut Traffic,
) -> Result<(Vec<String>, Condition)> {
    let read =
        Log::open(path).and_then(|log| Ok((log.contents()?, log.note(Note::WrittenByPage)?)));
    let ((bodies, damage), written_by_page) = match read {
        Err(error) if Condition::follows_from(&error, &files::name_of(path)) => {
            return Ok((Vec::new(), Condition::Damaged));
        }
        read => read?,
    };
    on_unread();
    let commit = host.merge(&bodies)?;
    if !commit.entries.is_empty() {
        traffic.arrivals.push(commit.arrival(host.lang()));
    }
    if let Some(at) = written_by_page {
        host.note_page_synced(at);
    }
    Ok((bodies, damage.condition()))
}
