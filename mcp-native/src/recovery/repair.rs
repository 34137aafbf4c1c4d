//! `handler repair`: a new database of all that is sound in the old one, the backups and the sync folder.
//!
//! It deletes nothing. What is damaged is set aside.

use std::fs::File;
use std::path::{Path, PathBuf};

use handler_domain::sync::Medium;
use handler_domain::text::{clip, plural};
use handler_domain::{Lang, Result};
use handler_sqlite::{Database, Log, Lost, Note};
use serde_json::Value;

use super::examination::{DatabaseState, Examination, folder_files};
use super::union::Union;
use crate::config::Config;
use crate::copy::{Copy, is_damage};
use crate::files::{self, failed};
use crate::host::Host;
use crate::{backup, folder, remote, sweep, system};

/// Merging in steps of this many changes bounds the memory that it takes.
const STEP: usize = 20_000;
const MOST_LISTED: usize = 20;

struct Repair<'a> {
    config: &'a Config,
    lang: Lang,
    /// Where this repair puts what is damaged.
    aside: PathBuf,
    union: Union,
    lines: Vec<String>,
    damaged_in_folder: Vec<PathBuf>,
    /// Whether one of those may have held changes that no trace is left of.
    is_folder_partial: bool,
}

pub fn run(config: &Config, lang: Lang) -> Result<String> {
    let examination = Examination::of(config)?;
    let time = system::local_now().format("%Y-%m-%d-%H%M%S%.3f");
    let mut repair = Repair {
        config,
        lang,
        aside: config.set_aside().join(time.to_string()),
        union: Union::default(),
        lines: Vec::new(),
        damaged_in_folder: Vec::new(),
        is_folder_partial: false,
    };
    let turn = backup::take_turn(config)?;
    let mut host = Host::new(config.clone());
    if examination.is_database_sound() && examination.only_in_backups == 0 {
        repair.gather_folder()?;
        drop(turn);
        repair.mend_folder(&mut host)?;
    } else {
        repair.replace_database(&examination.database)?;
        drop(turn);
    }
    for path in [
        examination.damaged_backups,
        std::mem::take(&mut repair.damaged_in_folder),
    ]
    .concat()
    {
        repair.set_aside(&path)?;
        files::remove(&path)?;
    }
    if repair.lines.is_empty() {
        return Ok(tr!(
            lang,
            "unchanged: nothing needs repair",
            "変更なし: 修復が必要なものはありません"
        ));
    }
    if let Err(error) = settle_in(&mut host) {
        repair.lines.push(error.text(lang).to_owned());
    }
    match remote::sync_now(&mut host) {
        Ok(account) => repair.lines.extend(account.map(|own| {
            let text = own.text(lang);
            tr!(
                lang,
                "then, with the remote: {text}",
                "続けてリモートと同期: {text}"
            )
        })),
        Err(error) => repair.lines.push(error.text(lang).to_owned()),
    }
    Ok(repair.lines.join("\n"))
}

/// Gives the folder and the backups what they now lack.
fn settle_in(host: &mut Host) -> Result<()> {
    host.check_health()?;
    host.back_up()?;
    sweep::if_due(host)?;
    folder::sync(host, &|| ()).map(drop)
}

impl Repair<'_> {
    fn replace_database(&mut self, state: &DatabaseState) -> Result<()> {
        let lang = self.lang;
        let path = &self
            .config
            .db
            .canonicalize()
            .unwrap_or(self.config.db.clone());
        files::touch(path)?;
        let file = File::open(path).map_err(failed(path))?;
        // No other process may write from here on, since that write would stay in the old file.
        let old = Log::open_own(path).and_then(|log| log.hold().map(|()| log));
        let own = Copy::of(path, &file, old.as_ref())?;
        let is_unreadable = own.is_broken || own.bodies.is_empty();
        let known_losses = own.damage.lost.len();
        let mended = own.damage.mended;
        let kept = self.union.add(own);
        let from_backups = self.gather_backups();
        let from_folder = self.gather_folder()?;
        if let DatabaseState::Broken(cause) = state
            && self.union.bodies.is_empty()
        {
            refuse!(
                Damaged,
                "Nothing was repaired or moved: no change can be read in {}, and there is no backup or sync folder to take any from. Import an export into a new --db, or open the page that was linked. ({})",
                "修復も移動もしていません。{} から読める変更がなく、バックアップも同期フォルダもありません。新しい --db に書き出しファイルを取り込むか、接続していたページを開いてください。（{}）",
                path.display(),
                cause.text(lang)
            );
        }

        let total = self.union.bodies.len();
        let s = plural(total);
        self.lines.push(tr!(
            lang,
            "repaired {}: it holds {total} change{s}, all verified",
            "{} を修復しました。変更{total}件を確認済みです",
            self.config.db.display()
        ));
        self.lines.push(tr!(
            lang,
            "kept from the old file: {kept} (damaged and mended: {mended}); came back from backups: {from_backups}, from the sync folder: {from_folder}",
            "元のファイルから {kept}件（うち破損を修復 {mended}件）、バックアップから復元 {from_backups}件、同期フォルダから復元 {from_folder}件"
        ));
        // A file that lacked changes without knowing it was replaced, and may lack others.
        self.tell_losses(is_unreadable || from_backups > known_losses);
        let bodies = std::mem::take(&mut self.union.bodies);
        let new = files::build_aside(path, |new| {
            build(self.config, new, &bodies, old.as_ref().ok())
        })?;
        // Windows renames no file that is open.
        let held = (!cfg!(windows)).then_some((old, file));
        self.set_aside(path)?;
        files::put_in_place(new, path)?;
        drop(held);
        Ok(())
    }

    /// One that can't be opened just now stays where it is, for the next repair.
    fn gather_backups(&mut self) -> usize {
        let mut paths: Vec<PathBuf> = backup::list(self.config)
            .into_iter()
            .map(|one| one.path)
            .collect();
        paths.push(self.config.own_changes());
        let copies = paths.iter().filter_map(|path| Copy::read(path).ok());
        copies.map(|copy| self.union.add(copy)).sum()
    }

    fn gather_folder(&mut self) -> Result<usize> {
        let paths = match folder::chosen(self.config).map(|path| folder_files(&path)) {
            Some(Ok(paths)) => paths,
            Some(Err(error)) => {
                self.lines.push(error.text(self.lang).to_owned());
                Vec::new()
            }
            None => Vec::new(),
        };
        let mut brought = 0;
        for path in paths {
            let copy = match Copy::read(&path) {
                Err(error) if !is_damage(&error) => continue,
                copy => copy?,
            };
            // A person's file that was never Handler's is none of its business.
            let is_handlers =
                Medium::Folder.is_generated(&files::name_of(&path)) || !copy.bodies.is_empty();
            if !copy.is_sound() && is_handlers {
                self.is_folder_partial |= copy.is_broken;
                self.damaged_in_folder.push(path);
            }
            brought += self.union.add(copy);
        }
        Ok(brought)
    }

    /// For a database that is sound, and takes in what a round can't read.
    fn mend_folder(&mut self, host: &mut Host) -> Result<()> {
        if self.damaged_in_folder.is_empty() {
            return Ok(());
        }
        let count = host.merge(&self.union.bodies)?.entries.len();
        self.lines.push(tr!(
            self.lang,
            "repaired the sync folder; came back from it: {count}",
            "同期フォルダを修復しました。復元 {count}件"
        ));
        let (bodies, _) = host.database()?.log().contents()?;
        self.union.add(Copy {
            bodies,
            ..Copy::default()
        });
        self.tell_losses(false);
        Ok(())
    }

    fn tell_losses(&mut self, is_partial: bool) {
        let lang = self.lang;
        let lost = self.union.lost();
        let count = lost.len();
        if count > 0 {
            self.lines.push(tr!(
                lang,
                "did not come back: {count}. A page or another device that has them brings them when it syncs:",
                "戻らなかった変更 {count}件。持っているページや他の端末があれば、同期のときに戻ります:"
            ));
            self.lines
                .extend(lost.iter().take(MOST_LISTED).map(|lost| describe(lost)));
        } else if !is_partial && !self.is_folder_partial {
            self.lines
                .push(tr!(lang, "nothing was lost", "失われた変更はありません"));
        }
        if is_partial {
            self.lines.push(tr!(
                lang,
                "The old file was emptied, replaced or partly unreadable. A change made since the latest backup, and never synced, may not have come back. A page or another device that has it brings it when it syncs.",
                "元のファイルは、空になったか、置き換えられたか、一部が読めない状態でした。最新のバックアップより後の、同期していない変更は戻っていない可能性があります。持っているページや他の端末があれば、同期のときに戻ります。"
            ));
        }
        if self.is_folder_partial {
            self.lines.push(tr!(
                lang,
                "A file in the sync folder was partly unreadable. The device that wrote it sends its changes again when it next syncs.",
                "同期フォルダに、一部が読めないファイルがありました。書き込んだ端末が、次の同期のときに送り直します。"
            ));
        }
        for id in self.union.doubts.keys().take(MOST_LISTED) {
            self.lines.push(tr!(
                lang,
                "check [r:{}] in history: it has no checksum, the old cache read it otherwise, and no copy settles which is right",
                "履歴の [r:{}] を確かめてください。チェックサムがなく、以前のキャッシュと内容が違いますが、どちらが正しいか分かりません",
                id.receipt()
            ));
        }
    }

    /// The file keeps its name too, so that a kill leaves no gap. Its journals must not meet its successor.
    fn set_aside(&mut self, path: &Path) -> Result<()> {
        let target = self.aside.join(files::name_of(path));
        let has_content = path.metadata().is_ok_and(|file| file.len() > 0);
        if has_content {
            files::keep_as(path, &target)?;
            let shown = target.display();
            self.lines.push(tr!(
                self.lang,
                "set aside: {shown}",
                "退避したファイル: {shown}"
            ));
        }
        for ending in files::JOURNALS {
            let journal = files::with_ending(path, ending);
            if journal.exists() {
                files::keep_as(&journal, &files::with_ending(&target, ending))?;
                files::remove(&journal)?;
            }
        }
        Ok(())
    }
}

fn build(config: &Config, path: &Path, bodies: &[String], old: Option<&Log>) -> Result<()> {
    let mut database = Database::new(Log::create(path)?);
    for step in bodies.chunks(STEP) {
        database.merge(step.to_vec())?;
    }
    for note in [Note::Shared, Note::WrittenByPage] {
        if let Some(value) = old.and_then(|old| old.note(note).ok().flatten()) {
            database.log().set_note(note, value)?;
        }
    }
    sweep::pass_over_known(config, &mut database)?;
    Log::read_back(path, bodies.len() as u64)
}

/// What its remains still say of who made it, and when.
fn describe(lost: &Lost) -> String {
    let receipt = lost.id.map_or_else(|| "?".to_owned(), |id| id.receipt());
    let remains: Value = serde_json::from_slice(&lost.remains).unwrap_or_default();
    let mut parts = vec![format!("  [r:{receipt}]")];
    let time = remains["at"].as_i64().and_then(system::local_time);
    parts.extend(time.map(|time| time.format("%Y-%m-%d %H:%M").to_string()));
    let words = [&remains["actor"], &remains["op"]];
    parts.extend(
        words
            .iter()
            .filter_map(|word| Some(clip(word.as_str()?, 60))),
    );
    parts.join(" ")
}
