//! `handler export`.

use std::path::{Path, PathBuf};

use handler_domain::query::{Scope, export};
use handler_domain::text::{normalize, plural};
use handler_domain::{Lang, Result, Store};
use handler_formats::{Context, Format, whole};
use handler_sqlite::{Database, Log, Note};
use handler_view::status::{self, Extra};

use crate::host::Host;
use crate::import::is_sqlite;
use crate::{files, system};

#[derive(clap::Args)]
pub struct Options {
    /// .sqlite, .csv, .json, .md, .txt or .ics; or .html for a status
    file: PathBuf,
    /// sqlite, csv, json, markdown, todotxt, ical, html, or events for appointments, plans and due dates in a calendar app
    #[arg(long)]
    format: Option<String>,
    /// Only this task. As .ics it is then an event
    #[arg(long, conflicts_with = "project")]
    id: Option<String>,
    /// Only this project
    #[arg(long)]
    project: Option<String>,
    /// What a status otherwise leaves out: notes, waits, history
    #[arg(long, value_name = "PARTS", value_delimiter = ',', value_parser = extra)]
    with: Vec<Extra>,
}

fn extra(word: &str) -> Result<Extra, &'static str> {
    let word = normalize(word);
    let is_named = |extra: &&Extra| {
        [Lang::En, Lang::Ja]
            .iter()
            .any(|&lang| extra.entry().text(lang) == word)
    };
    let named = Extra::ALL.iter().find(is_named).copied();
    named.ok_or("it takes notes, waits and history")
}

pub fn run(host: &mut Host, options: &Options) -> Result<String> {
    let (path, format) = (&options.file, options.format.as_deref());
    if let Ok(target) = path.canonicalize()
        && let Ok(own) = host.config.db.canonicalize()
        && target == own
    {
        refuse!(
            NotAllowed,
            "{} is the database itself. Name another file.",
            "{} はデータベースそのものです。別のファイル名を指定してください。",
            path.display()
        );
    }
    if ["html", "htm"].contains(&&*files::kind_of(path, format)) {
        return export_status(host, options);
    }
    if !options.with.is_empty() {
        refuse!(
            Invalid,
            "--with: only a status leaves those out. Name an .html file.",
            "--with: 状況（.html）の書き出しでだけ使えます。"
        );
    }
    if is_sqlite(path, format) {
        export_everything(host, options)
    } else {
        export_tasks(host, options)
    }
}

fn export_status(host: &mut Host, options: &Options) -> Result<String> {
    if options.id.is_some() {
        refuse!(
            Invalid,
            "--id: a status is of a project. Name one with --project.",
            "--id: 状況はプロジェクト単位です。--project で指定してください。"
        );
    }
    let document = host.with_book(|book| {
        let scope = Scope::named(&book, options.project.as_deref())?;
        status::document(
            &book.for_a_person(system::conventions()),
            scope,
            &options.with,
        )
    })?;
    files::replace(&options.file, document.as_bytes())?;
    let file = options.file.display().to_string();
    Ok(status::exported(&file, &options.with, host.lang()))
}

fn export_tasks(host: &mut Host, options: &Options) -> Result<String> {
    let Options {
        file,
        format,
        id,
        project,
        ..
    } = options;
    let name = files::name_of(file);
    let format = match Format::choose(format.as_deref(), &name)? {
        // Calendar apps pass over tasks.
        Format::Ical if id.is_some() && format.is_none() => Format::Events,
        format => format,
    };
    let context = host.with_book(|book| Ok(Context::from(&book)))?;
    let parcel = host.with_book(|book| match id {
        Some(id) => export::parcel_of(&book, &[book.resolve(id)?]),
        None => export::parcel_in(&book, Scope::named(&book, project.as_deref())?),
    })?;
    files::replace(file, &whole::write(format, &name, &parcel, &context)?)?;
    let shown = file.display().to_string();
    Ok(format.exported_with(&parcel.data, &parcel.supplements, &shown, context.lang))
}

fn export_everything(host: &mut Host, options: &Options) -> Result<String> {
    if options.id.is_some() || options.project.is_some() {
        let flag = if options.id.is_some() {
            "--id"
        } else {
            "--project"
        };
        refuse!(
            Invalid,
            "{flag}: a .sqlite file holds everything. Name an .ics file, or another format.",
            "{flag}: .sqlite にはすべてが入ります。.ics など別の形式を指定してください。"
        );
    }
    let shown = options.file.display();
    let count = export_log(host, &options.file).map_err(|error| error.about(&shown))?;
    let s = plural(count);
    Ok(tr!(
        host.lang(),
        "exported {count} change{s} to {shown}",
        "{count}件の変更を {shown} に書き出しました"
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
