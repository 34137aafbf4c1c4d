//! `handler setup`: adds Handler to a client's configuration, and keeps the rest as it was.

use std::fs;
use std::path::{Path, PathBuf};

use handler_domain::{Lang, Result};
use serde_json::{Value, json};

use crate::clients::{self, Client};
use crate::config::Config;
use crate::files::{self, failed};

#[derive(Debug, clap::Args)]
pub struct Options {
    /// claude-desktop or claude-code. For any other, the configuration is printed
    client: Option<String>,
    /// Show what would change, and change nothing
    #[arg(long)]
    dry_run: bool,
    /// For Claude Code: also attach the change notice to each message
    #[arg(long)]
    hook: bool,
    /// Offer one tool instead of all, for the fewest tokens
    #[arg(long)]
    single_tool: bool,
    /// The client's configuration file, if it is not in the usual place
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
}

pub fn run(config: &Config, options: &Options, lang: Lang) -> Result<String> {
    let program = std::env::current_exe()
        .map_err(failed(Path::new("handler")))?
        .display()
        .to_string();
    let shared = shared_flags(config);
    let args: Vec<String> = ["mcp"]
        .into_iter()
        .chain(options.single_tool.then_some("--single-tool"))
        .map(str::to_owned)
        .chain(shared.clone())
        .collect();
    let server = json!({"command": program, "args": args});
    let Some(client) = Client::ALL
        .into_iter()
        .find(|client| options.client.as_deref() == Some(client.name()))
    else {
        eprintln!(
            "{}",
            tr!(
                lang,
                "Add this to your MCP client's configuration (claude-desktop and claude-code are set up by name):",
                "MCPクライアントの設定に次を追加してください（claude-desktop と claude-code は名前を指定すると自動で設定します）:"
            )
        );
        return Ok(format!("{:#}", json!({"mcpServers": {"handler": server}})));
    };

    let path = options
        .config
        .clone()
        .map_or_else(|| client.config_path(), Ok)?;
    let mut edits = vec![Edit::new(path, |file| {
        let entry = member(member(file, "mcpServers", json!({}))?, "handler", json!({}))?;
        (entry["command"], entry["args"]) = (server["command"].clone(), server["args"].clone());
        Some(entry.clone())
    })?];
    if client == Client::Code && options.hook {
        let actor = ["--actor", "code"]
            .map(str::to_owned)
            .into_iter()
            .filter(|_| config.actor.is_none());
        let command: Vec<String> = [program, "digest".to_owned()]
            .into_iter()
            .chain(actor)
            .chain(shared)
            .map(|word| quoted(&word))
            .collect();
        edits.push(Edit::new(clients::code_settings()?, |file| {
            add_hook(file, &command.join(" "))
        })?);
    }
    let mut lines = edits
        .iter()
        .map(|edit| edit.apply(options.dry_run, lang))
        .collect::<Result<Vec<_>>>()?;
    lines.extend((!options.dry_run).then(|| {
        tr!(
            lang,
            "Restart the client, then ask it what is on today.",
            "クライアントを再起動して、今日の予定を聞いてみてください。"
        )
    }));
    lines.extend((client == Client::Code && !options.hook).then(|| {
        tr!(
            lang,
            "To attach `handler digest` to each message as a prompt hook, run this again with --hook.",
            "メッセージごとに `handler digest` を添えるフックを入れるには、--hook を付けてもう一度実行してください。"
        )
    }));
    Ok(lines.join("\n"))
}

/// Clients start the program with few environment variables, so what was said here is spelled out.
fn shared_flags(config: &Config) -> Vec<String> {
    let flags = [
        (
            "--db",
            Some(config.db.display().to_string())
                .filter(|_| Config::default_db().ok().as_ref() != Some(&config.db)),
        ),
        ("--actor", config.actor.clone()),
        ("--lang", config.lang.map(|lang| lang.tag().to_owned())),
        (
            "--holidays",
            config.holidays.map(|holidays| holidays.name().to_owned()),
        ),
        (
            "--sync-dir",
            config
                .sync_dir
                .as_ref()
                .map(|folder| folder.display().to_string()),
        ),
    ];
    flags
        .into_iter()
        .filter_map(|(flag, value)| Some([flag.to_owned(), value?]))
        .flatten()
        .collect()
}

/// A member of an object, made if it is missing. `None` where either has another type than expected.
fn member<'a>(object: &'a mut Value, name: &str, empty: Value) -> Option<&'a mut Value> {
    let kind = std::mem::discriminant(&empty);
    Some(object.as_object_mut()?.entry(name).or_insert(empty))
        .filter(|value| std::mem::discriminant(&**value) == kind)
}

fn add_hook(file: &mut Value, command: &str) -> Option<Value> {
    let groups = member(
        member(file, "hooks", json!({}))?,
        "UserPromptSubmit",
        json!([]),
    )?
    .as_array_mut()?;
    let is_ours = |hook: &&mut Value| {
        hook["command"]
            .as_str()
            .is_some_and(|command| command.contains("handler") && command.contains(" digest"))
    };
    let hook = json!({"type": "command", "command": command});
    match groups
        .iter_mut()
        .filter_map(|group| group.get_mut("hooks")?.as_array_mut())
        .flatten()
        .find(is_ours)
    {
        Some(earlier) => earlier["command"] = command.into(),
        None => groups.push(json!({"hooks": [hook]})),
    }
    Some(hook)
}

/// One word for a POSIX shell.
fn quoted(word: &str) -> String {
    if word
        .chars()
        .all(|c| c.is_ascii_alphanumeric() || "/._-".contains(c))
    {
        word.to_owned()
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}

/// A change to one file. All are worked out before any is made.
struct Edit {
    path: PathBuf,
    before: Value,
    after: Value,
    added: Value,
}

impl Edit {
    fn new(path: PathBuf, change: impl FnOnce(&mut Value) -> Option<Value>) -> Result<Self> {
        // Writing through a symbolic link keeps it one.
        let path = path.canonicalize().unwrap_or(path);
        let before = clients::read(&path)?;
        let mut after = before.clone();
        let added = change(&mut after).ok_or_else(|| {
            error!(
                "It doesn't have the expected shape, and was left untouched. Mend it first.",
                "想定した形式ではないため、変更していません。先に直してください。"
            )
            .about(path.display())
        })?;
        Ok(Self {
            path,
            before,
            after,
            added,
        })
    }

    fn apply(&self, dry_run: bool, lang: Lang) -> Result<String> {
        let (path, shown, added) = (&self.path, self.path.display(), &self.added);
        if self.before == self.after {
            return Ok(tr!(
                lang,
                "unchanged: {shown} is set up already",
                "変更なし: {shown} は設定済みです"
            ));
        }
        if dry_run {
            return Ok(tr!(
                lang,
                "would set handler in {shown}:\n{added:#}",
                "{shown} に設定する内容:\n{added:#}"
            ));
        }
        let mut line = tr!(lang, "updated {shown}", "{shown} を更新しました");
        let permissions = fs::metadata(path).map(|file| file.permissions());
        if path.exists() {
            let names = (1..).map(|count| path.with_added_extension(format!("{count}.bak")));
            let backup = names
                .into_iter()
                .find(|name| !name.exists())
                .unwrap_or_default();
            fs::copy(path, &backup).map_err(failed(&backup))?;
            line += &tr!(
                lang,
                " (backup: {})",
                "（バックアップ: {}）",
                backup.display()
            );
        }
        files::replace(path, format!("{:#}\n", self.after).as_bytes())?;
        permissions
            .and_then(|permissions| fs::set_permissions(path, permissions))
            .ok();
        Ok(line)
    }
}
