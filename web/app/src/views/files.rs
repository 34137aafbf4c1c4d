//! Moving in from other apps, with a preview first, and out again.

use std::cell::{Cell, RefCell};

use handler_domain::time::DateOrder;
use handler_domain::{Command, Result, Source};
use handler_formats::{Column, Format, Options, Preview};
use leptos::ev::Event;
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{File, FileList};

use super::sync::trying;
use crate::app::{Toast, app, lang, t};
use crate::platform::{self, property, set_property, sleep, spawn, target};
use crate::route::Route;
use crate::ui::controls::{
    Choice, button, choice, group, heading, hint, labelled, live, nothing, section, select,
};
use crate::ui::prose::prose;
use crate::{sync, worker};

#[derive(Clone, Default, PartialEq)]
struct Import {
    /// Empty where no file is being looked at.
    name: String,
    options: Options,
    preview: Option<Preview>,
    /// Progress, a dry run's counts, the result, or what is wrong.
    message: String,
    has_failed: bool,
}

thread_local! {
    static IMPORT: ArcRwSignal<Import> = ArcRwSignal::default();
    static FILE: RefCell<Option<File>> = const { RefCell::new(None) };
    /// A newer reading makes older ones moot.
    static READINGS: Cell<u32> = const { Cell::new(0) };
}

fn import() -> Import {
    IMPORT.with(Get::get)
}

fn update(change: impl FnOnce(&mut Import)) {
    let mut import = untrack(import);
    change(&mut import);
    IMPORT.with(|signal| signal.set(import));
}

/// Takes a file that was picked or dropped. Handler's own is merged at once; any other is previewed.
pub fn receive(file: File) {
    app().show_sample(None);
    let name = file.name();
    if [".sqlite", ".sqlite3", ".db", ".changes"]
        .iter()
        .any(|extension| name.to_lowercase().ends_with(extension))
    {
        app().say(t("Merging…", "取り込み中…").to_owned());
        return spawn(async move {
            sync::file::import(&file).await.map_or_else(
                |error| app().complain(&error.about(name)),
                |arrival| app().say(arrival),
            )
        });
    }
    FILE.set(Some(file));
    update(|import| {
        *import = Import {
            name,
            ..Import::default()
        }
    });
    Route::to("files").go();
    spawn(read(true));
}

async fn read(dry_run: bool) {
    let Some(file) = FILE.with_borrow(Clone::clone) else {
        return;
    };
    READINGS.set(READINGS.get() + 1);
    let reading = READINGS.get();
    let say =
        |message: String| update(|import| (import.message, import.has_failed) = (message, false));
    say(t("Reading…", "読み込み中…").to_owned());
    let result = async {
        let progress =
            move |count: u32| say(tr!(lang(), "Read {count} tasks…", "{count}件を読み込み…"));
        let (data, preview) = worker::read_file(&file, &untrack(import).options, progress).await?;
        if !dry_run {
            say(tr!(
                lang(),
                "Saving {} tasks…",
                "{}件を保存中…",
                data.tasks.len()
            ));
        }
        // The page is busy for the next step, so let it draw first.
        sleep(30).await;
        Ok((
            app()
                .try_run(
                    Source::Import { file: file.name() },
                    &Command::Import { data, dry_run },
                )
                .await?,
            preview,
        ))
    };
    let result: Result<_> = result.await;
    match result {
        _ if READINGS.get() != reading => {}
        Err(error) => update(|import| {
            (import.message, import.has_failed, import.name) =
                (error.text(lang()).to_owned(), true, file.name())
        }),
        Ok(((outcome, ..), preview)) if dry_run => {
            update(|import| (import.message, import.preview) = (outcome.reply, Some(preview)))
        }
        Ok(((outcome, receipt, _), _)) => {
            app().receipts.borrow_mut().extend(receipt.clone());
            app().toast.set(Some(Toast {
                text: outcome.brief.lines().next().unwrap_or_default().to_owned(),
                is_error: false,
                receipt,
            }));
            update(|import| {
                *import = Import {
                    message: outcome.reply,
                    ..Import::default()
                }
            });
            spawn(sync::keep_storage(true));
        }
    }
}

pub fn picker(label: &'static str) -> AnyView {
    let on_change = |event: Event| {
        let field = target(&event).into();
        property(&field, "files")
            .dyn_into::<FileList>()
            .ok()
            .and_then(|files| files.get(0))
            .into_iter()
            .for_each(receive);
        set_property(&field, "value", "");
    };
    view! { <label class="button picker">{label}<input type="file" on:change=on_change /></label> }
        .into_any()
}

pub fn draw() -> AnyView {
    let about = hint(t(
        "Drop a file anywhere on the page: Notion's zip or CSV, Todoist's CSV, any table with a title column, Taskwarrior's JSON, todo.txt, a Markdown checklist, iCalendar, or Handler's own SQLite file.",
        "ファイルをページのどこかにドロップしてください。NotionのzipやCSV、TodoistのCSV、タイトル列のある表、TaskwarriorのJSON、todo.txt、Markdownのチェックリスト、iCalendar、HandlerのSQLiteファイルに対応しています。",
    ));
    let exports = [
        ("csv", "tasks.csv", t("CSV for Excel", "CSV（Excel向け）")),
        ("markdown", "tasks.md", "Markdown"),
        ("todotxt", "todo.txt", "todo.txt"),
        ("json", "tasks.json", "JSON"),
        (
            "ical",
            "tasks.ics",
            t("iCalendar tasks", "iCalendar（タスク）"),
        ),
        (
            "events",
            "due-dates.ics",
            t("Due dates as events", "iCalendar（期限を予定に）"),
        ),
    ];
    let others =
        exports.map(|(format, name, label)| trying(label, "", move || export(format, name)));
    let exports = [trying(
        t("Export SQLite file", "SQLiteファイルを書き出す"),
        "primary",
        sync::file::export,
    )]
    .into_iter()
    .chain(others)
    .collect();
    vec![
        heading(t("Import and export", "取り込みと書き出し"), Vec::new()),
        section(
            t("Import", "取り込み"),
            vec![
                about,
                picker(t("Choose a file", "ファイルを選ぶ")),
                live(|| pending(&import())),
            ],
        ),
        section(
            t("Export", "書き出し"),
            vec![
                hint(t(
                    "The SQLite file holds everything, history too.",
                    "SQLiteファイルには、履歴を含むすべてが入ります。",
                )),
                group("tools", exports),
            ],
        ),
    ]
    .into_any()
}

async fn export(format: &str, name: &str) -> Result<()> {
    let data = app()
        .try_read(|book| book.export())
        .transpose()?
        .unwrap_or_default();
    platform::download(name, &worker::write_file(format, name, &data).await?);
    app().say(Format::choose(Some(format), name)?.exported(&data, name, lang()));
    Ok(())
}

/// A choice about how to read the file, which reads it again.
fn option(
    id: &str,
    label: &str,
    choices: Vec<Choice>,
    present: Option<String>,
    set: impl Fn(&mut Options, Option<String>) + 'static,
) -> AnyView {
    let pick = move |value: String| {
        update(|import| {
            set(
                &mut import.options,
                Some(value).filter(|value| !value.is_empty()),
            )
        });
        spawn(read(true));
    };
    labelled(
        label,
        id,
        select(
            id,
            label,
            move || (choices.clone(), present.clone().unwrap_or_default()),
            pick,
        ),
    )
}

fn pending(import: &Import) -> AnyView {
    let message =
        view! { <div role="status" class=if import.has_failed { "late" } else { "" }>{prose(&import.message)}</div> }
            .into_any();
    if import.name.is_empty() {
        return message;
    }
    let named = |usual: &str, names: &[&str]| {
        [choice("", usual)]
            .into_iter()
            .chain(names.iter().map(|name| choice(name, name)))
            .collect::<Vec<_>>()
    };
    let Options {
        format,
        encoding,
        date_order,
        ..
    } = import.options.clone();
    let orders = vec![
        choice("", t("As the file shows", "ファイルから判断")),
        choice("dmy", t("dmy: day first", "dmy: 日が先")),
        choice("mdy", t("mdy: month first", "mdy: 月が先")),
    ];
    let order = date_order.map(|order| {
        if order == DateOrder::DayFirst {
            "dmy"
        } else {
            "mdy"
        }
        .to_owned()
    });
    let formats = named(
        t("By its extension", "拡張子から判断"),
        &[
            "csv", "notion", "json", "todotxt", "markdown", "ical", "days-off",
        ],
    );
    let options = vec![
        option(
            "format",
            t("Format", "形式"),
            formats,
            format,
            |options, format| options.format = format,
        ),
        option(
            "encoding",
            t("Encoding", "文字コード"),
            named(
                "utf-8",
                &["shift_jis", "euc-jp", "windows-1252", "utf-16le"],
            ),
            encoding,
            |options, name| options.encoding = name,
        ),
        option(
            "order",
            t("Date order", "日付の順序"),
            orders,
            order,
            |options, order| {
                options.date_order = order.map(|order| {
                    if order == "dmy" {
                        DateOrder::DayFirst
                    } else {
                        DateOrder::MonthFirst
                    }
                });
            },
        ),
    ];
    let confirm = || {
        update(|import| import.name.clear());
        spawn(read(false));
    };
    let actions = vec![
        if import.preview.is_some() && !import.has_failed {
            button(t("Import", "取り込む"), "primary", confirm)
        } else {
            nothing()
        },
        button(t("Cancel", "やめる"), "", || {
            update(|import| *import = Import::default())
        }),
    ];
    let name = view! { <h3>{import.name.clone()}</h3> }.into_any();
    group(
        "tile",
        vec![
            name,
            group("options", options),
            import.preview.as_ref().map_or_else(nothing, preview),
            message,
            group("tools", actions),
        ],
    )
}

fn preview(Preview { columns, rows }: &Preview) -> AnyView {
    let mapping = |(place, (header, name)): (usize, &(String, String))| {
        let (own, fields) = (
            header.clone(),
            Column::all()
                .map(|column| (column.name().to_owned(), column.label(lang())))
                .collect(),
        );
        option(
            &format!("column-{place}"),
            header,
            fields,
            Some(name.clone()),
            move |options, field| {
                options.map.retain(|(header, other)| {
                    *header != own
                        && (Some(other) != field.as_ref()
                            || matches!(other.as_str(), "other" | "ignore"))
                });
                options.map.extend(field.map(|field| (own.clone(), field)));
            },
        )
    };
    let row = |tag: &'static str, cells: &Vec<String>| view! { <tr>{cells.iter().map(|cell| leptos::html::custom(tag).child(cell.clone())).collect::<Vec<_>>()}</tr> };
    let table = rows
        .iter()
        .enumerate()
        .map(|(place, cells)| row(if place == 0 { "th" } else { "td" }, cells))
        .collect::<Vec<_>>();
    let mappings = group("options", columns.iter().enumerate().map(mapping).collect());
    (mappings, view! { <div class="table" tabindex="0" role="group" aria-label=t("Preview", "プレビュー")><table>{table}</table></div> }).into_any()
}
