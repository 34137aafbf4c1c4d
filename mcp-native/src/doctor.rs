//! `handler doctor`: what is wrong, and how to mend it. It changes nothing.

use std::path::Path;

use handler_domain::{Lang, Result};
use handler_sqlite::Log;

use crate::clients::{self, Client};
use crate::config::Config;
use crate::link::Pairing;
use crate::{backup, folder, loopback};

/// The findings, and whether all is well.
pub fn run(config: &Config, lang: Lang) -> (String, bool) {
    let mut findings = vec![(
        lang.pick("database", "データベース"),
        database(config, lang),
    )];
    findings.extend(Client::ALL.map(|client| (client.name(), connection(config, client, lang))));
    findings.push((lang.pick("link", "リンク"), link(config, lang)));
    findings.push((
        lang.pick("sync folder", "同期フォルダ"),
        sync_folder(config, lang),
    ));
    let line = |(name, finding): &(&str, Result<String>)| match finding {
        Ok(state) => format!("ok     {name}: {state}"),
        Err(fault) => format!("FAULT  {name}: {}", fault.text(lang)),
    };
    (
        findings.iter().map(line).collect::<Vec<_>>().join("\n"),
        findings.iter().all(|(_, finding)| finding.is_ok()),
    )
}

fn database(config: &Config, lang: Lang) -> Result<String> {
    let (path, shown) = (&config.db, config.db.display());
    let folder = path
        .ancestors()
        .skip(1)
        .find(|folder| folder.exists())
        .unwrap_or(Path::new("."));
    tempfile::tempfile_in(folder).map_err(crate::files::failed(folder))?;
    if std::fs::metadata(path).map_or(true, |file| file.len() == 0) {
        return Ok(tr!(
            lang,
            "{shown} will be made on first use",
            "{shown} は初めて使うときに作られます"
        ));
    }
    let backups = backup::folder(config);
    let latest = backup::list(config, "daily-").pop();
    let checked =
        Log::open(path).and_then(|log| log.check_integrity().and_then(|()| log.bodies(None)));
    let count = match (checked, &latest) {
        (Ok(bodies), _) => bodies.len(),
        (Err(fault), None) => return Err(fault.about(shown)),
        (Err(fault), Some(latest)) => refuse!(
            "{shown}: {} Move it aside, then run: handler import {}",
            "{shown}: {} 別の場所に移してから実行してください: handler import {}",
            fault.text(lang),
            backups.join(latest).display()
        ),
    };
    let latest = latest.unwrap_or_else(|| tr!(lang, "none yet", "まだありません"));
    Ok(tr!(
        lang,
        "{shown} is intact, with {count} changes; latest backup: {latest}",
        "{shown} は正常です（変更{count}件）。最新のバックアップ: {latest}"
    ))
}

fn connection(config: &Config, client: Client, lang: Lang) -> Result<String> {
    let (path, name) = (client.config_path()?, client.name());
    let file = clients::read(&path)?;
    let server = &file["mcpServers"]["handler"];
    let Some(command) = server["command"].as_str() else {
        return Ok(tr!(
            lang,
            "not connected here; to connect it, run: handler setup {name}",
            "未設定です。接続するには: handler setup {name}"
        ));
    };
    let on_path = || {
        std::env::split_paths(&std::env::var_os("PATH").unwrap_or_default())
            .any(|folder| folder.join(command).is_file())
    };
    if !Path::new(command).is_file() && !on_path() {
        refuse!(
            "it starts {command}, which is not there. Run: handler setup {name}",
            "起動する {command} がありません。実行してください: handler setup {name}"
        );
    }
    let args: Vec<&str> = server["args"]
        .as_array()
        .into_iter()
        .flatten()
        .filter_map(|arg| arg.as_str())
        .collect();
    if !args.contains(&"mcp") {
        refuse!(
            "its args lack \"mcp\". Run: handler setup {name}",
            "args に \"mcp\" がありません。実行してください: handler setup {name}"
        );
    }
    let named = args
        .windows(2)
        .find(|pair| pair[0] == "--db")
        .map(|pair| pair[1])
        .or(server["env"]["HANDLER_DB"].as_str());
    let db = named.map_or_else(Config::default_db, |db| {
        crate::config::absolute(Path::new(db))
    })?;
    if db != config.db {
        refuse!(
            "it uses another database, {}. Check that one with --db, or switch to this one with: handler setup {name}",
            "別のデータベース {} を使っています。--db でそちらを確認するか、handler setup {name} で切り替えてください。",
            db.display()
        );
    }
    Ok(tr!(
        lang,
        "connected in {}",
        "{} で設定済みです",
        path.display()
    ))
}

fn link(config: &Config, lang: Lang) -> Result<String> {
    let Some(pairing) = Pairing::load(config) else {
        return Ok(tr!(
            lang,
            "no page is paired; to pair one, run: handler open",
            "ページは未接続です。接続するには: handler open"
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
    let mut names: Vec<String> = folder::listing(&path)?
        .into_iter()
        .map(|file| file.0)
        .collect();
    names.retain(|name| handler_domain::sync::Folder::reads(name));
    tempfile::tempfile_in(&path).map_err(crate::files::failed(&path))?;
    for name in &names {
        Log::open(&path.join(name)).map_err(|fault| fault.about(path.join(name).display()))?;
    }
    Ok(tr!(
        lang,
        "{}; readable files: {}",
        "{}（読めるファイル {}件）",
        path.display(),
        names.len()
    ))
}
