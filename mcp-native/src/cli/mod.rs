//! The command line: what each command does, and how it ends.

mod args;
mod tools;

use std::io::Write;
use std::process::ExitCode;

use args::{Cli, Task};
use clap::{ArgMatches, CommandFactory, FromArgMatches};
use handler_domain::{Author, Command, Result, Source};

use crate::host::Host;
use crate::link::{self, Pairing};
use crate::mcp::{self, Background};
use crate::{backup, config, doctor, folder, setup, transfer, verify};

fn command() -> clap::Command {
    Cli::command()
        .subcommands(tools::subcommands())
        .subcommand_required(true)
        .arg_required_else_help(true)
}

pub fn main() -> ExitCode {
    let matches = command().get_matches();
    let globals = args::Globals::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let mut lang = globals.lang.unwrap_or_else(config::system_lang);
    let result = globals.config().and_then(|config| {
        config
            .sync_dir
            .iter()
            .try_for_each(|path| folder::check_apart(&config, path))?;
        let mut host = Host::new(config);
        let result = run(&mut host, &matches);
        lang = host.lang();
        result
    });
    result.unwrap_or_else(|error| {
        eprintln!("{}", error.text(lang));
        // For verify, 1 means "rejected".
        ExitCode::from(if matches.subcommand_name() == Some("verify") {
            2
        } else {
            1
        })
    })
}

/// A closed pipe, as after `| head`, is no failure.
fn print(text: &str) {
    if !text.is_empty() {
        writeln!(std::io::stdout(), "{text}").ok();
    }
}

fn run(host: &mut Host, matches: &ArgMatches) -> Result<ExitCode> {
    let author = Author {
        actor: host.config.actor.clone(),
        source: Source::CommandLine,
    };
    if let Some((call, author)) = tools::call(matches, author.clone())? {
        return in_sync(host, |host| host.call(&call, author));
    }
    let lang = host.lang();
    match Task::from_arg_matches(matches).unwrap_or_else(|error| error.exit()) {
        Task::Mcp(options) => mcp::serve(Host::new(host.config.clone()), &options)?,
        Task::Open { unpair: true, .. } => {
            Pairing::remove(&host.config)?;
            print(&tr!(
                lang,
                "unpaired: no page can reach this database until the next handler open",
                "接続を解除しました。次に handler open を実行するまで、ページからは接続できません"
            ));
        }
        Task::Open {
            port,
            url,
            no_browser,
            ..
        } => open(host, port, url.as_deref(), no_browser)?,
        Task::Digest { topic, project } => {
            let digest = |host: &mut Host, caller: &mut handler_domain::tools::Caller| {
                host.with_book(|book| {
                    book.digest(
                        &book.actor(&caller.author),
                        &mut caller.marks,
                        topic.as_deref(),
                        project.as_deref(),
                    )
                })
            };
            print(&host.as_caller(author, digest)?);
        }
        Task::Verify { judge } => {
            let (verdict, code) = verify::run(host, judge.as_deref())?;
            print(&verdict);
            return Ok(code);
        }
        Task::Import(import) => {
            return in_sync(host, |host| {
                transfer::import(host, &import.file, &import.options()?, import.dry_run)
            });
        }
        Task::Export { file, format } => {
            return in_sync(host, |host| {
                transfer::export(host, &file, format.as_deref())
            });
        }
        Task::Settings(settings) => {
            return in_sync(host, |host| change_settings(host, &author, &settings));
        }
        Task::Sync { forget: true } => {
            folder::forget(&host.config)?;
            print(&tr!(
                lang,
                "The sync folder is forgotten. Its files stay.",
                "同期フォルダの設定を解除しました。ファイルは残ります。"
            ));
        }
        Task::Sync { .. } => {
            let Some(path) = folder::chosen(&host.config) else {
                refuse!(
                    "No sync folder is chosen. Name one with --sync-dir; it is remembered.",
                    "同期フォルダが未設定です。--sync-dir で指定すると、以後は記憶されます。"
                );
            };
            print(&folder::round(host, &path, &|| ())?.text(host.lang()));
        }
        Task::Setup(options) => print(&setup::run(&host.config, &options, lang)?),
        Task::Doctor => {
            let (findings, is_well) = doctor::run(&host.config, lang);
            print(&findings);
            return Ok(ExitCode::from(u8::from(!is_well)));
        }
        Task::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut command(), "handler", &mut script);
            print(&String::from_utf8_lossy(&script));
        }
    }
    Ok(ExitCode::SUCCESS)
}

/// A short command has no background, so it syncs before and after. A fault there doesn't undo its work.
fn in_sync(host: &mut Host, act: impl FnOnce(&mut Host) -> Result<String>) -> Result<ExitCode> {
    let sync = |host: &mut Host| {
        folder::chosen(&host.config)
            .map(|path| folder::round(host, &path, &|| ()))
            .transpose()
    };
    sync(host).ok();
    print(&act(host)?);
    match sync(host).and_then(|report| backup::daily(host).map(|()| report)) {
        Ok(Some(report)) if !report.unreadable.is_empty() => {
            eprintln!("{}", report.text(host.lang()))
        }
        Ok(_) => {}
        Err(error) => eprintln!("{}", error.text(host.lang())),
    }
    Ok(ExitCode::SUCCESS)
}

fn open(host: &mut Host, port: Option<u16>, hosted: Option<&str>, no_browser: bool) -> Result<()> {
    let (config, lang) = (host.config.clone(), host.lang());
    link::open(host, port, hosted, |url, serves| {
        print(url);
        if !no_browser && open::that_detached(url).is_err() {
            eprintln!(
                "{}",
                tr!(
                    lang,
                    "Open that address in a browser.",
                    "このアドレスをブラウザで開いてください。"
                )
            );
        }
        if serves {
            Background::start(&config, false);
            eprintln!(
                "{}",
                tr!(
                    lang,
                    "Serving the page and the link. Stop with Ctrl+C.",
                    "ページとリンクを提供しています。Ctrl+C で終了します。"
                )
            );
        }
    })
}

fn change_settings(host: &mut Host, author: &Author, settings: &args::Settings) -> Result<String> {
    let input = settings.input(&host.config)?;
    let changed = (input != handler_domain::SettingsInput::default())
        .then(|| host.run(author, &Command::Settings(input)))
        .transpose()?;
    changed.map_or_else(|| host.with_book(|book| Ok(book.settings_text())), Ok)
}
