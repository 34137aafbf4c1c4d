//! What each command does, and how it ends.

use std::process::ExitCode;

use clap::error::ErrorKind;
use clap::{ArgMatches, CommandFactory, FromArgMatches};
use handler_domain::command::{Operation, SettingsEdit};
use handler_domain::read::Verdict;
use handler_domain::{Error, Lang, Result, Source, json, query};
use handler_sqlite::Log;

use super::args::{Cli, Digest, Globals, Open, Settings, Subcommand};
use super::tools;
use crate::background::{self, Background};
use crate::config::Config;
use crate::host::Host;
use crate::link::{Opening, Pairing};
use crate::recovery::{doctor, repair};
use crate::terminal::print;
use crate::{erase, export, folder, import, mcp, quick, reminders, remote, setup, system, verify};

const REJECTED: u8 = 1;
const BAD_TURN: u8 = 2;
const UNJUDGED: u8 = 3;

fn command() -> clap::Command {
    Cli::command()
        .subcommands(tools::subcommands())
        .subcommand_required(true)
        .arg_required_else_help(true)
}

pub fn main() -> ExitCode {
    let matches = command().get_matches();
    let globals = Globals::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    // A client shows nothing of a server that exits, so no setting stops one.
    let is_a_server = matches.subcommand_name() == Some("mcp");
    let chosen = match globals.lang() {
        Ok(chosen) => chosen,
        Err(fault) if is_a_server => {
            eprintln!("{fault}");
            None
        }
        Err(fault) => command().error(ErrorKind::InvalidValue, fault).exit(),
    };
    let lang = chosen.unwrap_or_else(system::lang);
    Log::on_wait(move || {
        let text = lang.pick(
            "Waiting for another program, which keeps the database locked…",
            "他のプログラムがデータベースをロックしているため、待っています…",
        );
        eprintln!("{text}");
    });
    let fail = |error: Error, lang: Lang| {
        eprintln!("{}", error.text(lang));
        match Subcommand::from_arg_matches(&matches) {
            Ok(Subcommand::Verify { .. }) => ExitCode::from(BAD_TURN),
            _ => ExitCode::FAILURE,
        }
    };
    let checked = |config: Config| {
        if let Some(path) = config.sync_dir.as_ref().filter(|_| !is_a_server) {
            folder::check_apart(&config, path)?;
        }
        Ok(config)
    };
    let mut host = match globals.config(chosen).and_then(checked) {
        Ok(config) => Host::new(config),
        Err(error) => return fail(error, lang),
    };
    let code = run(&mut host, &matches).unwrap_or_else(|error| fail(error, host.lang()));
    if reads_or_writes_tasks(&matches) {
        for line in remote::after_a_command(&mut host) {
            // Whoever reads only the reply must see it, unless that is a script's data.
            if code == ExitCode::SUCCESS && !asks_for_json(&matches) {
                print(&line);
            } else {
                eprintln!("{line}");
            }
        }
    }
    code
}

fn asks_for_json(matches: &ArgMatches) -> bool {
    let own = matches.subcommand().map(|(_, own)| own.try_get_one("json"));
    matches!(own, Some(Ok(Some(true))))
}

/// The rest sync by themselves, or have no need to.
fn reads_or_writes_tasks(matches: &ArgMatches) -> bool {
    match Subcommand::from_arg_matches(matches) {
        Ok(subcommand) => matches!(
            subcommand,
            Subcommand::Quick { .. }
                | Subcommand::Import(_)
                | Subcommand::Export(_)
                | Subcommand::Settings(_)
        ),
        // It is a tool.
        Err(_) => true,
    }
}

fn run(host: &mut Host, matches: &ArgMatches) -> Result<ExitCode> {
    let mut author = host.config.author(Source::CommandLine);
    if let Some(call) = tools::call(matches, &mut author)? {
        if call.opens_the_page() {
            return open(host, &Open::default()).map(|()| ExitCode::SUCCESS);
        }
        in_sync(host, |host| host.call(&call, author.into()))?;
        if call.is_in_json() {
            warn(host);
        }
        return Ok(ExitCode::SUCCESS);
    }
    match Subcommand::from_arg_matches(matches).unwrap_or_else(|error| error.exit()) {
        Subcommand::Mcp(options) => mcp::serve(Host::new(host.config.clone()), &options)?,
        Subcommand::Open(Open { unpair: true, .. }) => unpair(host)?,
        Subcommand::Open(args) => open(host, &args)?,
        Subcommand::Quick { text, dry_run } => {
            with_warning(host, |host| quick::run(host, &text.join(" "), dry_run))?;
        }
        Subcommand::Digest(args) => print(&digest(host, &args)?),
        Subcommand::Verify { judge } => return verify(host, judge.as_deref()),
        Subcommand::Import(args) => with_warning(host, |host| {
            import::run(host, &args.file, &args.choices()?, args.dry_run)
        })?,
        Subcommand::Export(options) => with_warning(host, |host| export::run(host, &options))?,
        Subcommand::Settings(args) => with_warning(host, |host| settings(host, &args))?,
        Subcommand::Sync { forget: true } => forget_folder(host)?,
        Subcommand::Sync { forget: false } => return sync(host),
        Subcommand::Remote(command) => remote::commands::run(host, &command)?,
        Subcommand::Setup(options) => print(&setup::run(&host.config, &options, host.lang())?),
        Subcommand::Doctor => {
            let diagnosis = doctor::run(&host.config, host.lang());
            print(&diagnosis.text);
            if !diagnosis.is_well {
                return Ok(ExitCode::FAILURE);
            }
        }
        Subcommand::Repair => print(&repair::run(&host.config, host.lang())?),
        Subcommand::Erase { id, yes } => {
            let erased = erase::run(host, &id, yes)?;
            print(&erased.text);
            warn(host);
            if !erased.is_complete {
                return Ok(ExitCode::FAILURE);
            }
        }
        Subcommand::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut command(), "handler", &mut script);
            print(&String::from_utf8_lossy(&script));
        }
    }
    Ok(ExitCode::SUCCESS)
}

/// A short command has no background, so it syncs with the folder before and after. A fault there doesn't undo its work.
fn in_sync(host: &mut Host, act: impl FnOnce(&mut Host) -> Result<String>) -> Result<()> {
    host.database()?;
    // A folder that fails now would only keep the person waiting a second time.
    let synced_before = folder::sync(host, &|| ());
    print(&act(host)?);
    match synced_before.and_then(|_| folder::sync(host, &|| ())) {
        Ok(Some(account)) if !account.faults(host.lang()).is_empty() => {
            eprintln!("{}", account.text(host.lang()))
        }
        Ok(_) => {}
        Err(error) => eprintln!("{}", error.text(host.lang())),
    }
    keep_copies(host);
    Ok(())
}

/// A tool's reply has the warning in it. Other commands add it.
fn with_warning(host: &mut Host, act: impl FnOnce(&mut Host) -> Result<String>) -> Result<()> {
    in_sync(host, act)?;
    warn(host);
    Ok(())
}

fn warn(host: &mut Host) {
    if let Some(warning) = host.warning() {
        eprintln!("{warning}");
    }
}

fn keep_copies(host: &mut Host) {
    if let Err(error) = background::keep_copies(host) {
        eprintln!("{}", error.text(host.lang()));
    }
}

/// One that fails doesn't keep the other from its turn.
fn sync(host: &mut Host) -> Result<ExitCode> {
    let with_folder = folder::sync(host, &|| ());
    let with_remote = remote::sync_now(host);
    let has_news_for_folder = matches!(&with_remote, Ok(Some(account)) if account.merged() > 0);
    let mut results = vec![with_folder, with_remote];
    if has_news_for_folder {
        results.push(folder::sync(host, &|| ()));
    }
    let results: Vec<_> = results.into_iter().filter_map(Result::transpose).collect();
    if results.is_empty() {
        refuse!(
            NotFound,
            "No sync folder is chosen, and no remote is set. Name a folder with --sync-dir, or run: handler remote set URL",
            "同期フォルダもリモートも未設定です。--sync-dir でフォルダを指定するか、handler remote set アドレス を実行してください。"
        );
    }
    let mut code = ExitCode::SUCCESS;
    for result in results {
        match result {
            Ok(account) => print(&account.text(host.lang())),
            Err(error) => {
                eprintln!("{}", error.text(host.lang()));
                code = ExitCode::FAILURE;
            }
        }
    }
    keep_copies(host);
    warn(host);
    Ok(code)
}

fn forget_folder(host: &Host) -> Result<()> {
    folder::forget(&host.config)?;
    print(host.lang().pick(
        "The sync folder is forgotten. Its files stay.",
        "同期フォルダの設定を解除しました。ファイルは残ります。",
    ));
    Ok(())
}

fn open(host: &mut Host, args: &Open) -> Result<()> {
    let lang = host.lang();
    let opening = Opening::pair(host, args.port, args.url.as_deref())?;
    print(&opening.url);
    if !args.no_browser && !opening.launch_browser() {
        let advice = lang.pick(
            "Open that address in a browser.",
            "このアドレスをブラウザで開いてください。",
        );
        eprintln!("{advice}");
    }
    if opening.has_the_port() {
        host.close();
        Background::start(&host.config);
        reminders::start(&host.config, Pairing::exists);
        let advice = lang.pick(
            "Serving the page and the link. Stop with Ctrl+C.",
            "ページとリンクを提供しています。Ctrl+C で終了します。",
        );
        eprintln!("{advice}");
    }
    opening.serve(&host.config)
}

fn unpair(host: &Host) -> Result<()> {
    Pairing::remove(&host.config)?;
    print(host.lang().pick(
        "unpaired: no page can reach this database until the next handler open",
        "接続を解除しました。次に handler open を実行するまで、ページからは接続できません",
    ));
    Ok(())
}

fn digest(host: &mut Host, args: &Digest) -> Result<String> {
    let topic = args.topic.as_deref();
    let project = args.project.as_deref();
    let author = host.config.author(Source::CommandLine);
    host.as_caller(author.into(), |host, caller| {
        host.with_book(|book| {
            let actor = book.actor(&caller.author);
            if args.json {
                let digest =
                    query::digest::digest(&book, &actor, &mut caller.marks, topic, project)?;
                return Ok(json::digest(&book, &digest)?.to_string());
            }
            book.digest(&actor, &mut caller.marks, topic, project)
        })
    })
}

fn verify(host: &mut Host, judge: Option<&str>) -> Result<ExitCode> {
    let (text, code) = match verify::run(host, judge)? {
        Verdict::Accept => ("ACCEPT".to_owned(), 0),
        Verdict::Reject(why) => (format!("REJECT: {why}"), REJECTED),
        Verdict::Unjudged(_) => ("UNJUDGED".to_owned(), UNJUDGED),
    };
    print(&text);
    Ok(ExitCode::from(code))
}

fn settings(host: &mut Host, args: &Settings) -> Result<String> {
    let config = host.config.clone();
    let input = host.with_book(|book| args.input(&config, &book))?;
    let mut reply = None;
    if input != SettingsEdit::default() {
        let author = host.config.author(Source::CommandLine);
        reply = Some(host.run(&author, &Operation::Settings(input))?);
    }
    match reply {
        _ if args.json => host.with_book(|book| Ok(json::settings(&book).to_string())),
        Some(reply) => Ok(reply),
        None => host.with_book(|book| Ok(book.settings_text())),
    }
}
