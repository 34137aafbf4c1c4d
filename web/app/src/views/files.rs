//! Moving in from other apps, with a preview first, and out again.

use handler_domain::query::export;
use handler_domain::{Bilingual, Result};
use leptos::prelude::*;

use super::import_preview::ImportPreview;
use crate::controls::{Button, FilePicker, Heading, Hint, Section, trying};
use crate::state::{Importing, Syncing, Tasks, View, save_file, sync};

struct Download {
    format: &'static str,
    file: &'static str,
    label: Bilingual,
}

const DOWNLOADS: &[Download] = &[
    Download {
        format: "csv",
        file: "tasks.csv",
        label: Bilingual::new("CSV for Excel", "CSV（Excel向け）"),
    },
    Download {
        format: "markdown",
        file: "tasks.md",
        label: Bilingual::new("Markdown", "Markdown"),
    },
    Download {
        format: "todotxt",
        file: "todo.txt",
        label: Bilingual::new("todo.txt", "todo.txt"),
    },
    Download {
        format: "json",
        file: "tasks.json",
        label: Bilingual::new("JSON", "JSON"),
    },
    Download {
        format: "ical",
        file: "tasks.ics",
        label: Bilingual::new("iCalendar tasks", "iCalendar（タスク）"),
    },
    Download {
        format: "events",
        file: "due-dates.ics",
        label: Bilingual::new("Due dates as events", "iCalendar（期限を予定に）"),
    },
];

#[component]
pub fn Files(tasks: Tasks, syncing: Syncing, importing: Importing) -> impl IntoView {
    let lang = tasks.lang();
    let about_import = lang.pick(
        "Drop a file anywhere on the page: Notion's zip or CSV, Todoist's CSV, any table with a title column, Taskwarrior's JSON, todo.txt, a Markdown checklist, iCalendar, or Handler's own SQLite file.",
        "ファイルをページのどこかにドロップしてください。NotionのzipやCSV、TodoistのCSV、タイトル列のある表、TaskwarriorのJSON、todo.txt、Markdownのチェックリスト、iCalendar、HandlerのSQLiteファイルに対応しています。",
    );
    let about_export = lang.pick(
        "The SQLite file holds everything, history too.",
        "SQLiteファイルには、履歴を含むすべてが入ります。",
    );
    let button = move |download: &'static Download| {
        let on_click = move || trying(tasks, export(tasks, download));
        view! { <Button label=download.label.text(lang) on_click /> }
    };
    view! {
        <Heading title=View::Files.title(lang) />
        <Section title=lang.pick("Import", "取り込み")>
            <Hint text=about_import />
            <FilePicker importing label=lang.pick("Choose a file", "ファイルを選ぶ") />
            {move || view! { <ImportPreview tasks importing import=importing.current() /> }}
        </Section>
        <Section title=lang.pick("Export", "書き出し")>
            <Hint text=about_export />
            <div class="tools">
                <Button
                    label=lang.pick("Export SQLite file", "SQLiteファイルを書き出す")
                    class="primary"
                    on_click=move || trying(tasks, sync::file::export(syncing))
                />
                {DOWNLOADS.iter().map(button).collect_view()}
            </div>
        </Section>
    }
}

async fn export(tasks: Tasks, download: &Download) -> Result<()> {
    let summary = save_file(tasks, download.format, download.file, &export::parcel).await?;
    tasks.toasts.say(&summary);
    Ok(())
}
