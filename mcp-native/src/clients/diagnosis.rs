//! `handler doctor`'s line on a client: whether it starts Handler, once, on this database.

use std::path::{Path, PathBuf};

use handler_domain::{Lang, Result};
use serde_json::Value;

use super::bundle::Bundle;
use super::client::{self, Client};
use super::places::Surroundings;
use crate::config::Config;
use crate::system;

/// One place that starts Handler.
struct Entry {
    /// Its file, and in Claude Code's the folder that it is for.
    place: String,
    server: Value,
    /// The command that puts it right.
    mend: String,
}

pub fn run(config: &Config, client: Client, lang: Lang) -> Result<String> {
    let surroundings = Surroundings::here()?;
    let name = client.name();
    let entries = entries(&surroundings.config(client), client)?;
    let bundle = Bundle::installed(&surroundings).filter(|_| client == Client::Desktop);
    match (bundle, entries.first()) {
        (Some(bundle), Some(entry)) if bundle.is_enabled => refuse!(
            Invalid,
            "it starts Handler twice, from the bundle and from {}, so every tool is listed twice. Quit it and take \"handler\" out of that file, or remove the bundle in its Settings, under Extensions.",
            "バンドルと {} の両方からHandlerを起動しているため、ツールが二重になります。Claude Desktopを終了してこのファイルから \"handler\" を削除するか、設定の「拡張機能」でバンドルを削除してください。",
            entry.place
        ),
        (Some(bundle), None) => of_bundle(config, &bundle, lang),
        (None, None) => Ok(tr!(
            lang,
            "not connected here; to connect it, run: handler setup {name}",
            "未設定です。接続するには: handler setup {name}"
        )),
        (_, Some(_)) => of_entries(config, &entries, lang),
    }
}

/// `claude mcp add` writes under the folder that it is run in, unless it is given a scope.
fn entries(path: &Path, client: Client) -> Result<Vec<Entry>> {
    let file = client::read(path)?;
    let shown = path.display();
    let mut entries = Vec::new();
    let mut take = |holder: &Value, place: String, mend: String| {
        let server = holder["mcpServers"]["handler"].clone();
        if server["command"].is_string() {
            entries.push(Entry {
                place,
                server,
                mend,
            });
        }
    };
    take(
        &file,
        shown.to_string(),
        format!("handler setup {}", client.name()),
    );
    if client == Client::Code {
        // Each hides the entry that `setup` writes.
        let removal = |scope: &str| format!("claude mcp remove handler --scope {scope}");
        for (folder, project) in file["projects"].as_object().into_iter().flatten() {
            if Path::new(folder).is_dir() {
                take(project, format!("{shown} ({folder})"), removal("local"));
            }
        }
        let shared = system::absolute(Path::new(".mcp.json"))?;
        take(
            &client::read(&shared)?,
            shared.display().to_string(),
            removal("project"),
        );
    }
    Ok(entries)
}

fn of_bundle(config: &Config, bundle: &Bundle, lang: Lang) -> Result<String> {
    if !bundle.is_enabled {
        refuse!(
            Unavailable,
            "the bundle is installed, but switched off. Switch it on in Claude Desktop's Settings, under Extensions.",
            "バンドルはインストール済みですが、無効になっています。Claude Desktopの設定の「拡張機能」で有効にしてください。"
        );
    }
    let db = Config::default_db()?;
    if db != config.db {
        refuse!(
            Invalid,
            "the bundle uses another database, {}. Check that one with --db.",
            "バンドルは別のデータベース {} を使っています。--db でそちらを確認してください。",
            db.display()
        );
    }
    let folder = bundle.folder.display();
    Ok(tr!(
        lang,
        "connected by the bundle in {folder}",
        "バンドル（{folder}）で設定済みです"
    ))
}

/// Some folders may have a database of their own.
fn of_entries(config: &Config, entries: &[Entry], lang: Lang) -> Result<String> {
    let (mut places, mut other) = (Vec::new(), None);
    for Entry {
        place,
        server,
        mend,
    } in entries
    {
        let db = database(server, mend).map_err(|fault| fault.about(place))?;
        if db == config.db {
            places.push(place.as_str());
        } else {
            other = Some((db, mend));
        }
    }
    if let Some((db, mend)) = other.filter(|_| places.is_empty()) {
        refuse!(
            Invalid,
            "it uses another database, {}. Check that one with --db, or to change that, run: {mend}",
            "別のデータベース {} を使っています。--db でそちらを確認するか、変更するには次を実行してください: {mend}",
            db.display()
        );
    }
    Ok(tr!(
        lang,
        "connected in {}",
        "{} で設定済みです",
        places.join(", ")
    ))
}

/// The one that an entry serves, if it can start at all.
fn database(server: &Value, mend: &str) -> Result<PathBuf> {
    let command = server["command"].as_str().unwrap_or_default();
    // Claude Code fills in variables itself.
    if !command.contains("${") && !is_there(command) {
        refuse!(
            NotFound,
            "it starts {command}, which is not there. Run: {mend}",
            "起動する {command} がありません。実行してください: {mend}"
        );
    }
    let args = server["args"].as_array().into_iter().flatten();
    let args: Vec<&str> = args.filter_map(Value::as_str).collect();
    if !args.contains(&"mcp") {
        refuse!(
            Invalid,
            "its args lack \"mcp\". Run: {mend}",
            "args に \"mcp\" がありません。実行してください: {mend}"
        );
    }
    let apart = args
        .windows(2)
        .find(|pair| pair[0] == "--db")
        .map(|pair| pair[1]);
    let joined = args.iter().find_map(|arg| arg.strip_prefix("--db="));
    match apart.or(joined).or(server["env"]["HANDLER_DB"].as_str()) {
        Some(db) => system::absolute(Path::new(db)),
        None => Config::default_db(),
    }
}

/// On Windows a command leaves out its `.exe`.
fn is_there(command: &str) -> bool {
    let names = [
        command.to_owned(),
        command.to_owned() + std::env::consts::EXE_SUFFIX,
    ];
    let path = std::env::var_os("PATH").unwrap_or_default();
    let mut folders = std::env::split_paths(&path).chain([PathBuf::new()]);
    folders.any(|folder| names.iter().any(|name| folder.join(name).is_file()))
}
