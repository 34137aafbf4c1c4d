//! `handler import` and `handler export`.

use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

use handler_domain::command::Operation;
use handler_domain::query::export;
use handler_domain::text::plural;
use handler_domain::{Error, Result, Source, Store, merge};
use handler_formats::{Context, Format, Options, whole};
use handler_sqlite::{Database, Log, Note};

use crate::backup;
use crate::files::{self, failed};
use crate::host::Host;

/// Saving this many tasks takes long enough to say so.
const MANY_TASKS: usize = 5_000;

fn is_sqlite(path: &Path, format: Option<&str>) -> bool {
    let extension = path.extension().unwrap_or_default().to_string_lossy();
    let format = format.unwrap_or(&extension).to_lowercase();
    ["sqlite", "sqlite3", "db", "changes"].contains(&format.as_str())
}

fn begins_as_sqlite(path: &Path) -> Result<bool> {
    let mut start = Vec::new();
    File::open(path)
        .and_then(|file| file.take(16).read_to_end(&mut start))
        .map_err(failed(path))?;
    Ok(Log::is_image(&start))
}

pub fn import(host: &mut Host, path: &Path, options: &Options, dry_run: bool) -> Result<String> {
    let named = |error: Error| error.about(path.display());
    if begins_as_sqlite(path)? || is_sqlite(path, options.format.as_deref()) {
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
    let size = fs::metadata(path).map_err(failed(path))?.len();
    handler_formats::check_size(size).map_err(named)?;
    let bytes = fs::read(path).map_err(failed(path))?;
    let context = host.with_book(|book| Ok(Context::from(&book)))?;
    let lang = context.lang;
    let mut progress = |count: usize| {
        let text = tr!(lang, "read {count} tasks…", "{count}件を読み込み…");
        eprintln!("{text}");
    };
    let file = files::name_of(path);
    let reading = whole::read(&file, &bytes, options, &context, &mut progress);
    let reading = reading.map_err(named)?;

    let mut preview = String::new();
    let count = reading.parcel.data.tasks.len();
    if dry_run {
        preview = reading.preview(lang).text(lang);
    } else if count >= MANY_TASKS {
        let text = tr!(lang, "saving {count} tasks…", "{count}件を保存中…");
        eprintln!("{text}");
    }
    let author = host.config.author(Source::Import { file });
    let data = reading.parcel;
    let import = Operation::Import { data, dry_run };
    let reply = host.run(&author, &import).map_err(named)?;
    if preview.is_empty() {
        Ok(reply)
    } else {
        Ok(format!("{preview}\n{reply}"))
    }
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

pub fn export(
    host: &mut Host,
    path: &Path,
    format: Option<&str>,
    id: Option<&str>,
) -> Result<String> {
    let shown = path.display();
    if let Ok(target) = path.canonicalize()
        && let Ok(own) = host.config.db.canonicalize()
        && target == own
    {
        refuse!(
            NotAllowed,
            "{shown} is the database itself. Name another file.",
            "{shown} はデータベースそのものです。別のファイル名を指定してください。"
        );
    }
    if is_sqlite(path, format) && id.is_some() {
        refuse!(
            Invalid,
            "--id: a .sqlite file holds everything. Name an .ics file, or another format.",
            "--id: .sqlite にはすべてが入ります。.ics など別の形式を指定してください。"
        );
    }
    if is_sqlite(path, format) {
        let count = export_log(host, path).map_err(|error| error.about(&shown))?;
        let s = plural(count);
        return Ok(tr!(
            host.lang(),
            "exported {count} change{s} to {shown}",
            "{count}件の変更を {shown} に書き出しました"
        ));
    }
    let format = match Format::choose(format, &files::name_of(path))? {
        // Calendar apps pass over tasks.
        Format::Ical if id.is_some() && format.is_none() => Format::Events,
        format => format,
    };
    let context = host.with_book(|book| Ok(Context::from(&book)))?;
    let parcel = host.with_book(|book| match id {
        Some(id) => export::parcel_of(&book, &[book.resolve(id)?]),
        None => export::parcel(&book),
    })?;
    let bytes = whole::write(format, &files::name_of(path), &parcel, &context)?;
    files::replace(path, &bytes)?;
    Ok(format.exported_with(
        &parcel.data,
        &parcel.supplements,
        &shown.to_string(),
        context.lang,
    ))
}

/// Onto a Handler file it merges; any other is left untouched.
fn export_log(host: &mut Host, path: &Path) -> Result<usize> {
    host.note_shared()?;
    let bodies: Vec<String> = host.read(|store| {
        let positions = 1..=store.head()?.position;
        positions.map(|position| store.body(position)).collect()
    })?;
    if path.exists() {
        return merge_into(path, bodies);
    }
    let count = bodies.len();
    files::replace_with(path, |aside| merge_into(aside, bodies).map(drop))?;
    Ok(count)
}

/// Gives how many of the changes the file lacked.
fn merge_into(path: &Path, bodies: Vec<String>) -> Result<usize> {
    let mut database = Database::new(Log::create(path)?);
    let commit = database.merge(bodies)?;
    database.log().set_note(Note::Shared, 1)?;
    if let Some(mark) = database.log().unswept()? {
        database.log().finish_sweep(mark)?;
    }
    Ok(commit.entries.len())
}
