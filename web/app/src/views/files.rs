//! Moving in from other apps, with a preview first, and out again.

use handler_domain::query::{Scope, export};
use handler_domain::{Bilingual, Book, Result};
use handler_view::status::Extra;
use leptos::prelude::*;

use super::import_preview::ImportPreview;
use crate::controls::{Button, FilePicker, Heading, Hint, ProjectFilter, Section, trying};
use crate::state::{Importing, Router, Syncing, Tasks, View, save_file, save_status, sync};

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
pub fn Files(
    tasks: Tasks,
    router: Router,
    syncing: Syncing,
    importing: Importing,
) -> impl IntoView {
    let lang = tasks.lang();
    let about_import = lang.pick(
        "Drop a file anywhere on the page: an export from Todoist, TickTick, Trello, Notion, Google Tasks or Taskwarrior, an Excel or CSV table, todo.txt, a Markdown checklist, iCalendar, or Handler's own SQLite file.",
        "ファイルをページのどこかにドロップしてください。Todoist、TickTick、Trello、Notion、Google ToDo リスト、Taskwarriorの書き出し、ExcelやCSVの表、todo.txt、Markdownのチェックリスト、iCalendar、HandlerのSQLiteファイルに対応しています。",
    );
    let about_export = lang.pick(
        "The SQLite file holds every project, with notes and history.",
        "SQLiteファイルには、全プロジェクトが説明や履歴ごと入ります。",
    );
    let about_project = lang.pick(
        "These files, and the status below, keep to the project chosen here.",
        "ここで選んだプロジェクトだけを書き出します。下の状況報告も同じです。",
    );
    let button = move |download: &'static Download| {
        let on_click = move || trying(tasks, export(tasks, router.project(), download));
        view! { <Button label=download.label.text(lang) on_click /> }
    };
    view! {
        <Heading title=View::Files.title(lang) />
        <Section title=lang.pick("Import", "取り込み")>
            <Hint text=about_import />
            <FilePicker importing label=lang.pick("Choose a file", "ファイルを選ぶ") />
            {move || view! { <ImportPreview tasks importing import=importing.current() /> }}
        </Section>
        <Section title=lang.pick("Export tasks", "タスクを書き出す")>
            <Hint text=about_project />
            <div class="tools">
                <ProjectFilter tasks router />
                {DOWNLOADS.iter().map(button).collect_view()}
            </div>
        </Section>
        <StatusExport tasks router />
        <Section title=lang.pick("Export everything", "すべて書き出す")>
            <Hint text=about_export />
            <div class="tools">
                <Button
                    label=lang.pick("Export SQLite file", "SQLiteファイルを書き出す")
                    class="primary"
                    on_click=move || trying(tasks, sync::file::export(syncing))
                />
            </div>
        </Section>
    }
}

#[component]
fn StatusExport(tasks: Tasks, router: Router) -> impl IntoView {
    let lang = tasks.lang();
    let extras = RwSignal::new(Vec::new());
    let about = move || {
        let subject = router.filter().name(lang);
        let subject = match &*subject {
            "" => tr!(lang, "each project", "各プロジェクト"),
            name => tr!(lang, "“{name}”", "「{name}」"),
        };
        let text = tr!(
            lang,
            "One printable file on {subject}: the goal, milestones, the Gantt chart, and what is done and next.",
            "{subject}の目標、マイルストーン、ガントチャート、完了したこととこれからのことを、印刷できる1つのファイルにまとめます。"
        );
        view! { <p class="hint">{text}</p> }
    };
    let choice = move |&extra: &Extra| {
        let toggle = move |_| {
            let mut extras = extras.write();
            if extras.contains(&extra) {
                extras.retain(|&own| own != extra);
            } else {
                extras.push(extra);
            }
        };
        let name = extra.entry().text(lang);
        view! {
            <label class="tools">
                <input type="checkbox" on:change=toggle />
                {tr!(lang, "With {name}", "{name}を含める")}
            </label>
        }
    };
    let save = move || {
        let (project, extras) = (router.project(), extras.get());
        trying(tasks, async move {
            tasks
                .toasts
                .say(&save_status(tasks, project.as_deref(), &extras).await?);
            Ok(())
        })
    };
    view! {
        <Section title=lang.pick("A status to hand to someone", "人に渡す状況報告")>
            {about}
            <div class="tools">
                <Button label=lang.pick("Export status", "状況を書き出す") on_click=save />
                {Extra::ALL.iter().map(choice).collect_view()}
            </div>
        </Section>
    }
}

async fn export(tasks: Tasks, project: Option<String>, download: &Download) -> Result<()> {
    let select = |book: &Book| export::parcel_in(book, Scope::named(book, project.as_deref())?);
    let summary = save_file(tasks, download.format, download.file, &select).await?;
    tasks.toasts.say(&summary);
    Ok(())
}
