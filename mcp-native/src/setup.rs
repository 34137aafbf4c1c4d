//! `handler setup`: adds Handler to a client's configuration, and keeps the rest as it was.

use std::fs;
use std::path::PathBuf;

use handler_domain::{Lang, Result};
use serde_json::{Value, json};

use crate::clients::{self, Bundle, Client, Surroundings};
use crate::config::Config;
use crate::files::{self, failed};
use crate::system;

#[derive(Debug, clap::Args)]
pub struct Options {
    /// claude-desktop (quit it first) or claude-code. For any other, the configuration is printed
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
    let program = system::program()?;
    let mut args = vec!["mcp".to_owned()];
    if options.single_tool {
        args.push("--single-tool".to_owned());
    }
    args.extend(shared_flags(config));
    let server = json!({"command": program, "args": args});

    let is_named = |client: &Client| options.client.as_deref() == Some(client.name());
    let Some(client) = Client::ALL.into_iter().find(is_named) else {
        let advice = lang.pick(
            "Add this to your MCP client's configuration (claude-desktop and claude-code are set up by name):",
            "MCPクライアントの設定に次を追加してください（claude-desktop と claude-code は名前を指定すると自動で設定します）:",
        );
        eprintln!("{advice}");
        return Ok(format!("{:#}", json!({"mcpServers": {"handler": server}})));
    };
    let surroundings = Surroundings::here()?;
    if client == Client::Desktop && options.config.is_none() {
        check_no_bundle(&surroundings)?;
    }
    let path = options
        .config
        .clone()
        .unwrap_or_else(|| surroundings.config(client));
    let mut rewrites = vec![Rewrite::new(path, |file| add_server(file, &server))?];
    if client == Client::Code && options.hook {
        let hook = hook(config, &program);
        let path = surroundings.code_settings();
        rewrites.push(Rewrite::new(path, |file| add_hook(file, &hook))?);
    }

    let mut lines = Vec::new();
    for rewrite in rewrites {
        lines.push(rewrite.apply(options.dry_run, lang)?);
    }
    if !options.dry_run {
        // An entry for one folder hides the one just written.
        if options.config.is_none()
            && let Err(fault) = clients::diagnosis::run(config, client, lang)
        {
            lines.push(tr!(lang, "warning: {}", "注意: {}", fault.text(lang)));
        }
        lines.push(next_step(client, lang).to_owned());
    }
    if client == Client::Code && !options.hook {
        lines.push(tr!(
            lang,
            "To attach `handler digest` to each message as a prompt hook, run this again with --hook.",
            "メッセージごとに `handler digest` を添えるフックを入れるには、--hook を付けてもう一度実行してください。"
        ));
    }
    Ok(lines.join("\n"))
}

fn check_no_bundle(surroundings: &Surroundings) -> Result<()> {
    if Bundle::installed(surroundings).is_some_and(|bundle| bundle.is_enabled) {
        refuse!(
            NotAllowed,
            "Nothing was changed: Claude Desktop has Handler's bundle, and this would add a second server. To use this program instead, first remove the bundle in its Settings, under Extensions.",
            "変更していません。Claude DesktopにはHandlerのバンドルが入っており、設定するとサーバーが二重になります。こちらを使う場合は、先に設定の「拡張機能」でバンドルを削除してください。"
        );
    }
    Ok(())
}

fn next_step(client: Client, lang: Lang) -> &'static str {
    match client {
        Client::Desktop if clients::is_desktop_running() => lang.pick(
            "warning: Claude Desktop is running, and may undo this. Quit it first, from its menu or its tray icon (closing the window is not enough), then run this again.",
            "注意: Claude Desktopが起動中のため、この設定が消される可能性があります。先にメニューかトレイのアイコンから終了し（ウィンドウを閉じるだけでは終了しません）、もう一度実行してください。",
        ),
        Client::Desktop => lang.pick(
            "Start Claude Desktop, then ask it what is on today.",
            "Claude Desktopを起動して、今日の予定を聞いてみてください。",
        ),
        Client::Code => lang.pick(
            "Restart the client, then ask it what is on today.",
            "クライアントを再起動して、今日の予定を聞いてみてください。",
        ),
    }
}

/// Clients start the program with few environment variables, so what was said here is spelled out.
fn shared_flags(config: &Config) -> Vec<String> {
    let mut words = Vec::new();
    let mut add = |flag: &str, value: &str| words.extend([flag.to_owned(), value.to_owned()]);
    if !Config::default_db().is_ok_and(|default| default == config.db) {
        add("--db", &config.db.to_string_lossy());
    }
    if let Some(actor) = &config.actor {
        add("--actor", actor);
    }
    if let Some(lang) = config.lang {
        add("--lang", lang.tag());
    }
    if let Some(holidays) = config.holidays {
        add("--holidays", holidays.name());
    }
    if let Some(folder) = &config.sync_dir {
        add("--sync-dir", &folder.to_string_lossy());
    }
    words
}

/// With `args` no shell reads it, so it needs no quotes: PowerShell's and bash's differ.
fn hook(config: &Config, program: &str) -> Value {
    let mut args = vec!["digest".to_owned()];
    if config.actor.is_none() {
        args.extend(["--actor".to_owned(), "code".to_owned()]);
    }
    args.extend(shared_flags(config));
    json!({"type": "command", "command": program, "args": args})
}

/// A member of an object, made if it is missing. `None` where either has another type than expected.
fn member<'a>(object: &'a mut Value, name: &str, empty: Value) -> Option<&'a mut Value> {
    let kind = std::mem::discriminant(&empty);
    let value = object.as_object_mut()?.entry(name).or_insert(empty);
    (std::mem::discriminant(value) == kind).then_some(value)
}

fn add_server(file: &mut Value, server: &Value) -> Option<Value> {
    let servers = member(file, "mcpServers", json!({}))?;
    let entry = member(servers, "handler", json!({}))?;
    start_as(entry, server);
    Some(entry.clone())
}

/// The rest of the entry is the person's.
fn start_as(entry: &mut Value, ours: &Value) {
    entry["command"] = ours["command"].clone();
    entry["args"] = ours["args"].clone();
}

fn add_hook(file: &mut Value, hook: &Value) -> Option<Value> {
    let hooks = member(file, "hooks", json!({}))?;
    let groups = member(hooks, "UserPromptSubmit", json!([]))?.as_array_mut()?;
    // The first release wrote one line for a shell.
    let is_ours = |earlier: &&mut Value| {
        let command = earlier["command"].as_str().unwrap_or_default();
        command.contains("handler")
            && (earlier["args"][0] == "digest" || command.contains(" digest"))
    };
    match groups
        .iter_mut()
        .filter_map(|group| group.get_mut("hooks")?.as_array_mut())
        .flatten()
        .find(is_ours)
    {
        Some(earlier) => start_as(earlier, hook),
        None => groups.push(json!({"hooks": [hook]})),
    }
    Some(hook.clone())
}

/// What is to become of one file. All are worked out before any is made.
struct Rewrite {
    path: PathBuf,
    before: Value,
    after: Value,
    added: Value,
}

impl Rewrite {
    fn new(path: PathBuf, change: impl FnOnce(&mut Value) -> Option<Value>) -> Result<Self> {
        // Writing through a symbolic link keeps it one.
        let path = path.canonicalize().unwrap_or(path);
        let before = clients::read(&path)?;
        let mut after = before.clone();
        let added = change(&mut after).ok_or_else(|| {
            error!(
                Damaged,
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
        let Self { path, added, .. } = self;
        let shown = path.display();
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
            let mut names = (1..).map(|count| path.with_added_extension(format!("{count}.bak")));
            let backup = names.find(|name| !name.exists()).unwrap_or_default();
            fs::copy(path, &backup).map_err(failed(&backup))?;
            line += &tr!(
                lang,
                " (backup: {})",
                "（バックアップ: {}）",
                backup.display()
            );
        }
        files::replace(path, format!("{:#}\n", self.after).as_bytes())?;
        if let Ok(permissions) = permissions {
            fs::set_permissions(path, permissions).ok();
        }
        Ok(line)
    }
}
