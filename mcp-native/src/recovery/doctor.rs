//! `handler doctor`: what is wrong, and how to mend it. It only rolls back a write that was cut short.

use std::path::Path;

use handler_domain::sync::Medium;
use handler_domain::text::plural;
use handler_domain::{Lang, Result};
use handler_sqlite::Log;

use super::examination::{DatabaseState, Examination, folder_files};
use crate::clients::{self, Client};
use crate::config::Config;
use crate::files::{self, failed};
use crate::health::backups_hold_more;
use crate::link::Pairing;
use crate::{backup, folder, loopback, remote};

const REPAIR: &str = "handler repair";

pub struct Diagnosis {
    pub text: String,
    pub is_well: bool,
}

pub fn run(config: &Config, lang: Lang) -> Diagnosis {
    let mut lines = Vec::new();
    let mut is_well = true;
    let mut note = |part: &str, finding: Result<String>| match finding {
        Ok(state) => lines.push(format!("ok     {part}: {state}")),
        Err(fault) => {
            lines.push(format!("FAULT  {part}: {}", fault.text(lang)));
            is_well = false;
        }
    };
    note(
        lang.pick("database", "データベース"),
        database(config, lang),
    );
    for client in Client::ALL {
        note(client.name(), clients::diagnosis::run(config, client, lang));
    }
    note(lang.pick("link", "リンク"), link(config, lang));
    note(
        lang.pick("sync folder", "同期フォルダ"),
        sync_folder(config, lang),
    );
    note(
        lang.pick("remote", "リモート"),
        remote::diagnosis::run(config, lang),
    );
    let text = lines.join("\n");
    Diagnosis { text, is_well }
}

fn database(config: &Config, lang: Lang) -> Result<String> {
    let path = &config.db;
    let shown = path.display();
    let folder = path
        .ancestors()
        .skip(1)
        .find(|folder| folder.exists())
        .unwrap_or(Path::new("."));
    tempfile::tempfile_in(folder).map_err(failed(folder))?;
    let examination = Examination::of(config)?;
    let state = match examination.database {
        DatabaseState::Broken(cause) => return Err(backup::explain(config, cause).about(shown)),
        DatabaseState::DamagedChanges(count) => {
            let s = plural(count);
            refuse!(
                Damaged,
                "{shown} has {count} damaged change{s}. Leave the file where it is, and run: {REPAIR}",
                "{shown} に壊れた変更が{count}件あります。ファイルは動かさずに {REPAIR} を実行してください。"
            )
        }
        DatabaseState::WrongCache => refuse!(
            Damaged,
            "{shown} has every change whole, but its cache is damaged, so lists may be wrong. Run: {REPAIR}",
            "{shown} の変更はすべて無事ですが、キャッシュが壊れているため、一覧が誤っている可能性があります。{REPAIR} を実行してください。"
        ),
        DatabaseState::Blank => tr!(
            lang,
            "{shown} will be made on first use",
            "{shown} は初めて使うときに作られます"
        ),
        DatabaseState::Intact { changes } => {
            let latest = examination.fullest_backup;
            let latest = latest.unwrap_or_else(|| tr!(lang, "none yet", "まだありません"));
            let s = plural(changes);
            tr!(
                lang,
                "{shown} is intact, with {changes} change{s}; latest backup: {latest}",
                "{shown} は正常です（変更{changes}件）。最新のバックアップ: {latest}"
            )
        }
    };
    if examination.only_in_backups > 0 {
        let [en, ja] =
            [Lang::En, Lang::Ja].map(|lang| backups_hold_more(examination.only_in_backups, lang));
        refuse!(Damaged, "{shown}: {en}", "{shown}: {ja}");
    }
    if let Some(backup) = examination.damaged_backups.first() {
        let name = files::name_of(backup);
        refuse!(
            Damaged,
            "The database is sound, but its backup {name} is damaged. Run: {REPAIR}",
            "データベースは正常ですが、バックアップ {name} が壊れています。{REPAIR} を実行してください。"
        );
    }
    Ok(state)
}

fn link(config: &Config, lang: Lang) -> Result<String> {
    let Some(pairing) = Pairing::load(config) else {
        return Ok(tr!(
            lang,
            "no page is paired; to pair one, ask the assistant to open the page, or run: handler open",
            "ページは未接続です。接続するには、アシスタントに「ページを開いて」と頼むか、handler open を実行します"
        ));
    };
    let port = pairing.port;
    if pairing.is_served() {
        return Ok(tr!(
            lang,
            "served on port {port}",
            "ポート {port} で動作中です"
        ));
    }
    loopback::listen(port)?;
    Ok(tr!(
        lang,
        "paired on port {port}; it opens while handler mcp or handler open runs",
        "ポート {port} で接続済みです。handler mcp か handler open の実行中に開きます"
    ))
}

fn sync_folder(config: &Config, lang: Lang) -> Result<String> {
    let Some(path) = folder::chosen(config) else {
        return Ok(tr!(
            lang,
            "none; to choose one, run: handler sync --sync-dir FOLDER",
            "未設定です。設定するには: handler sync --sync-dir フォルダ"
        ));
    };
    folder::check_apart(config, &path)?;
    let names = folder_files(&path)?;
    tempfile::tempfile_in(&path).map_err(failed(&path))?;
    for file in &names {
        let damage = Log::open(file).and_then(|log| log.scan(&mut |_, _| Ok(())));
        let name = files::name_of(file);
        match damage {
            Ok(damage) if damage.count() == 0 => {}
            Err(fault) if !Medium::is_damage(&fault, &name) => {
                return Err(fault.about(file.display()));
            }
            _ => return Err(Medium::Folder.damage(&name)),
        }
    }
    Ok(tr!(
        lang,
        "{}; readable files: {}",
        "{}（読めるファイル {}件）",
        path.display(),
        names.len()
    ))
}
