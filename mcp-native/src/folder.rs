//! Sync through a folder. The core decides what to read and write; this does it.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use handler_domain::sync::{Folder, Round};
use handler_domain::text::{one_line, plural};
use handler_domain::{Lang, Result};
use handler_sqlite::{Log, Note};
use serde::{Deserialize, Serialize};

use crate::config::{Config, random};
use crate::files::{self, failed};
use crate::host::Host;

#[derive(Default, PartialEq, Serialize, Deserialize)]
struct Remembered {
    path: PathBuf,
    folder: Folder,
}

#[derive(Default)]
pub struct Report {
    arrivals: Vec<String>,
    sent: usize,
    /// They are tried again in the next round.
    pub unreadable: Vec<String>,
}

impl Report {
    pub fn text(&self, lang: Lang) -> String {
        let (sent, s) = (self.sent, plural(self.sent));
        let mut lines = self.arrivals.clone();
        lines.extend((sent > 0).then(|| {
            tr!(
                lang,
                "wrote {sent} change{s} to the folder",
                "{sent}件の変更をフォルダに書き出しました"
            )
        }));
        lines.extend(
            self.unreadable
                .iter()
                .map(|fault| tr!(lang, "not merged yet: {fault}", "未取り込み: {fault}")),
        );
        if lines.is_empty() {
            tr!(
                lang,
                "unchanged: in sync with the folder",
                "変更なし: フォルダと同期済みです"
            )
        } else {
            lines.join("\n")
        }
    }
}

fn state_path(config: &Config) -> PathBuf {
    config.local("folder.json")
}

/// The folder named now, or else the one that was synced with last.
pub fn chosen(config: &Config) -> Option<PathBuf> {
    config
        .sync_dir
        .clone()
        .or_else(|| files::recall(&state_path(config)).map(|known: Remembered| known.path))
}

pub fn forget(config: &Config) -> Result<()> {
    let path = state_path(config);
    if path.exists() {
        fs::remove_file(&path).map_err(failed(&path))
    } else {
        Ok(())
    }
}

/// A file-sync service would copy a live database half written.
pub fn check_apart(config: &Config, folder: &Path) -> Result<()> {
    let real = |path: &Path| {
        path.ancestors().find_map(|known| {
            Some(
                known
                    .canonicalize()
                    .ok()?
                    .join(path.strip_prefix(known).ok()?),
            )
        })
    };
    if real(&config.db)
        .zip(real(folder))
        .is_some_and(|(db, folder)| db.starts_with(folder))
    {
        refuse!(
            "The database {} is inside the sync folder, where a sync service could damage it. Keep --db outside --sync-dir.",
            "データベース {} が同期フォルダの中にあり、同期サービスに壊されるおそれがあります。--db は --sync-dir の外に置いてください。",
            config.db.display()
        );
    }
    Ok(())
}

/// Each file's name, size and time of modification.
pub fn listing(folder: &Path) -> Result<Vec<(String, u64, u64)>> {
    let describe = |entry: fs::DirEntry| {
        let file = entry.metadata().ok().filter(|file| file.is_file())?;
        let modified = file
            .modified()
            .ok()?
            .duration_since(UNIX_EPOCH)
            .unwrap_or_default()
            .as_micros() as u64;
        Some((entry.file_name().into_string().ok()?, file.len(), modified))
    };
    Ok(fs::read_dir(folder)
        .map_err(failed(folder))?
        .flatten()
        .filter_map(describe)
        .collect())
}

/// One round. `on_unread` is told before any merging begins.
pub fn round(host: &mut Host, path: &Path, on_unread: &dyn Fn()) -> Result<Report> {
    let config = host.config.clone();
    check_apart(&config, path)?;
    let known =
        || files::recall(&state_path(&config)).filter(|known: &Remembered| known.path == path);
    // A folder that is gone may be a drive that is not mounted: only a newly chosen one is made.
    if known().is_none() {
        fs::create_dir_all(path).map_err(failed(path))?;
    }
    host.note_shared()?;
    let _turn = files::lock(&config.local("folder.lock"))?;
    let (before, listing) = (known(), listing(path)?);
    let mut round = host.read(|store| {
        before
            .as_ref()
            .map(|known| known.folder.clone())
            .unwrap_or_default()
            .begin(store, listing)
    })?;

    let mut report = Report::default();
    for file in std::mem::take(&mut round.unread) {
        let read = Log::open(&path.join(&file.0))
            .and_then(|log| Ok((log.bodies(None)?, log.note(Note::WrittenByPage)?)));
        let merged = read.and_then(|(bodies, page_time)| {
            on_unread();
            Ok((Round::ids_of(&bodies), host.merge(bodies)?, page_time))
        });
        match merged {
            Ok((ids, commit, page_time)) => {
                report
                    .arrivals
                    .extend((!commit.entries.is_empty()).then(|| commit.arrival(host.lang())));
                page_time
                    .into_iter()
                    .for_each(|at| host.note_page_synced(at));
                round.merged(file, ids);
            }
            Err(error) => report
                .unreadable
                .push(one_line(error.about(&file.0).text(host.lang()))),
        }
    }

    let (lacking, end) = host.read(|store| round.lacking(store))?;
    report.sent = lacking.len();
    let written = (!lacking.is_empty())
        .then(|| write_file(path, &lacking))
        .transpose()?;
    let (folder, replaced) = round.finish(written, end);
    let after = Remembered {
        path: path.to_owned(),
        folder,
    };
    if before.as_ref() != Some(&after) {
        files::remember(&state_path(&config), &after)?;
    }
    for name in replaced {
        fs::remove_file(path.join(name)).ok();
    }
    Ok(report)
}

fn write_file(folder: &Path, bodies: &[String]) -> Result<(String, u64)> {
    let name = Round::file_name(random()?);
    let mut log = Log::in_memory()?;
    log.append(bodies)?;
    let image = log.image()?;
    files::replace(&folder.join(&name), &image)?;
    Ok((name, image.len() as u64))
}
