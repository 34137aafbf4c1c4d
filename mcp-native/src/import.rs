//! `handler import`.

use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

use handler_domain::command::{self, Operation};
use handler_domain::{Error, Result, Source, merge};
use handler_formats::Context;
use handler_formats::whole::{self, Choices, Reading};
use handler_sqlite::{Log, Note};

use crate::files::{self, failed};
use crate::host::Host;
use crate::{backup, system};

/// Saving this many tasks takes long enough to say so.
const MANY_TASKS: usize = 5_000;

pub fn is_sqlite(path: &Path, format: Option<&str>) -> bool {
    ["sqlite", "sqlite3", "db", "changes"].contains(&&*files::kind_of(path, format))
}

fn begins_as_sqlite(path: &Path) -> Result<bool> {
    let mut start = Vec::new();
    File::open(path)
        .and_then(|file| file.take(16).read_to_end(&mut start))
        .map_err(failed(path))?;
    Ok(Log::is_image(&start))
}

pub fn run(host: &mut Host, path: &Path, choices: &Choices, dry_run: bool) -> Result<String> {
    let named = |error: Error| error.about(path.display());
    if begins_as_sqlite(path)? || is_sqlite(path, choices.options.format.as_deref()) {
        // Handler's own backups are as large as its database, whatever that is.
        let is_own = path
            .canonicalize()
            .ok()
            .zip(backup::folder(&host.config).canonicalize().ok());
        let log = match is_own {
            Some((path, backups)) if path.starts_with(&backups) => Log::open_own(&path),
            _ => Log::open(path),
        };
        let log = log.map_err(named)?;
        let (bodies, damage) = log.contents().map_err(named)?;
        let mut lines = vec![merge_log(host, &log, &bodies, dry_run)?];
        lines.extend(damage.note(host.lang()));
        return Ok(lines.join("\n"));
    }
    let context = host.with_book(|book| Ok(Context::from(&book)))?;
    let lang = context.lang;
    let reading = read(path, choices, &context)?;
    let preview = reading.preview(lang).text(lang);
    let data = reading.parcel.map_err(named)?;

    let author = host.config.author(Source::Import {
        file: files::name_of(path),
    });
    if dry_run {
        let reply = host
            .run(&author, &Operation::Import { data, dry_run })
            .map_err(named)?;
        return Ok(if preview.is_empty() {
            reply
        } else {
            format!("{preview}\n{reply}")
        });
    }
    let count = data.data.tasks.len();
    if count >= MANY_TASKS {
        let text = tr!(lang, "saving {count} tasks…", "{count}件を保存中…");
        eprintln!("{text}");
    }
    // The tasks are let go before they are stored, to save memory. So a write that is run again reads them again.
    let mut unused = Some(data);
    let reply = host.write_book(|book| {
        let data = unused
            .take()
            .map_or_else(|| read(path, choices, &context)?.parcel, Ok)?;
        command::import_body(book, system::seed()?, &author, &data)
    });
    Ok(reply.map_err(named)?.text())
}

fn read(path: &Path, choices: &Choices, context: &Context) -> Result<Reading> {
    let size = fs::metadata(path).map_err(failed(path))?.len();
    handler_formats::check_size(size).map_err(|error| error.about(path.display()))?;
    let bytes = fs::read(path).map_err(failed(path))?;
    let mut progress = |count: usize| {
        let text = tr!(context.lang, "read {count} tasks…", "{count}件を読み込み…");
        eprintln!("{text}");
    };
    Ok(whole::read(
        &files::name_of(path),
        &bytes,
        choices,
        context,
        &mut progress,
    ))
}

fn merge_log(host: &mut Host, log: &Log, bodies: &[String], dry_run: bool) -> Result<String> {
    if dry_run {
        let arrival = host
            .read(|store| merge(store, bodies.iter().cloned()))?
            .arrival(host.lang());
        return Ok(tr!(
            host.lang(),
            "dry run, nothing saved: {arrival}",
            "試行のみ（保存していません）: {arrival}"
        ));
    }
    let commit = host.merge(bodies)?;
    host.note_shared()?;
    if let Some(at) = log.note(Note::WrittenByPage)? {
        host.note_page_synced(at);
    }
    Ok(commit.arrival(host.lang()))
}
