//! `handler import` and `handler export`.

use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

use handler_domain::text::plural;
use handler_domain::{Author, Command, Result, Source, Store, merge};
use handler_formats::{Context, Format, Options};
use handler_sqlite::{Database, Log, Note};

use crate::files::{self, failed};
use crate::host::Host;

fn is_sqlite(path: &Path, format: Option<&str>) -> bool {
    let extension = path.extension().unwrap_or_default().to_string_lossy();
    ["sqlite", "sqlite3", "db", "changes"]
        .contains(&format.unwrap_or(&extension).to_lowercase().as_str())
}

fn file_name(path: &Path) -> String {
    path.file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned()
}

pub fn import(host: &mut Host, path: &Path, options: &Options, dry_run: bool) -> Result<String> {
    let size = fs::metadata(path).map_err(failed(path))?.len();
    let mut start = Vec::new();
    File::open(path)
        .and_then(|file| file.take(16).read_to_end(&mut start))
        .map_err(failed(path))?;
    let named = |error: handler_domain::Error| error.about(path.display());
    if Log::is_image(&start) || is_sqlite(path, options.format.as_deref()) {
        let log = Log::open(path).map_err(named)?;
        return merge_log(host, &log, log.bodies(None).map_err(named)?, dry_run);
    }
    handler_formats::check_size(size).map_err(named)?;
    let bytes = fs::read(path).map_err(failed(path))?;
    let context = host.with_book(|book| Ok(Context::from(&book)))?;
    let lang = context.lang;
    let mut progress = |count: usize| {
        eprintln!(
            "{}",
            tr!(lang, "read {count} tasks…", "{count}件を読み込み…")
        )
    };
    let reading = handler_formats::read(&file_name(path), &bytes, options, &context, &mut progress)
        .map_err(named)?;
    let preview =
        Some(reading.preview(lang).text(lang)).filter(|preview| dry_run && !preview.is_empty());
    if reading.data.tasks.len() >= 5_000 && !dry_run {
        eprintln!(
            "{}",
            tr!(
                lang,
                "saving {} tasks…",
                "{}件を保存中…",
                reading.data.tasks.len()
            )
        );
    }
    let author = Author {
        actor: host.config.actor.clone(),
        source: Source::Import {
            file: file_name(path),
        },
    };
    let reply = host
        .run(
            &author,
            &Command::Import {
                data: reading.data,
                dry_run,
            },
        )
        .map_err(named)?;
    Ok(preview
        .into_iter()
        .chain([reply])
        .collect::<Vec<_>>()
        .join("\n"))
}

fn merge_log(host: &mut Host, log: &Log, bodies: Vec<String>, dry_run: bool) -> Result<String> {
    if dry_run {
        let arrival = host
            .read(|store| merge(store, bodies))?
            .arrival(host.lang());
        return Ok(tr!(
            host.lang(),
            "dry run, nothing saved: {arrival}",
            "試行のみ（保存していません）: {arrival}"
        ));
    }
    let commit = host.merge(bodies)?;
    host.note_shared()?;
    log.note(Note::WrittenByPage)?
        .into_iter()
        .for_each(|at| host.note_page_synced(at));
    Ok(commit.arrival(host.lang()))
}

pub fn export(host: &mut Host, path: &Path, format: Option<&str>) -> Result<String> {
    let (shown, own) = (path.display(), host.config.db.clone());
    if path
        .canonicalize()
        .is_ok_and(|path| own.canonicalize().is_ok_and(|own| own == path))
    {
        refuse!(
            "{shown} is the database itself. Name another file.",
            "{shown} はデータベースそのものです。別のファイル名を指定してください。"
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
    let format = Format::choose(format, &file_name(path))?;
    let (data, context) = host.with_book(|book| Ok((book.export()?, Context::from(&book))))?;
    files::replace(
        path,
        &handler_formats::write(format, &file_name(path), &data, &context)?,
    )?;
    Ok(format.exported(&data, &shown.to_string(), context.lang))
}

/// Onto a Handler file it merges; any other is left untouched.
fn export_log(host: &mut Host, path: &Path) -> Result<usize> {
    host.note_shared()?;
    let mut bodies = host.read(|store| {
        (1..=store.head()?.position)
            .map(|position| store.body(position))
            .collect::<Result<Vec<_>>>()
    })?;
    let mut count = 0;
    let mut write = |path: &Path| {
        let mut database = Database::new(Log::create(path)?);
        count = database.merge(std::mem::take(&mut bodies))?.entries.len();
        database.log().set_note(Note::Shared, 1)
    };
    if path.exists() {
        write(path)
    } else {
        files::replace_with(path, write)
    }?;
    Ok(count)
}
