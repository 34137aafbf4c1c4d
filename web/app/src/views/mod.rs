//! The views, each with its own address.

mod board;
mod calendar;
pub mod files;
mod gantt;
mod history;
mod home;
mod projects;
mod report;
mod scratchpad;
mod search;
mod settings;
mod sync;

use std::sync::Arc;

use chrono::NaiveDate;
use handler_domain::read::Shelf;
use handler_domain::time::When;
use handler_domain::{Book, Id, Result, Task};
use leptos::prelude::*;

use crate::app::t;
use crate::route::{here_with, param};
use crate::ui::controls::{button, sign_button};
use crate::ui::windowed::Line;

pub struct View {
    pub name: &'static str,
    titles: (&'static str, &'static str),
    /// It is reached by `g`, then this.
    pub key: &'static str,
    /// A path on a grid of 24.
    pub icon: &'static str,
    pub draw: fn() -> AnyView,
}

pub static ALL: [View; 13] = [
    View {
        name: "home",
        titles: ("Home", "ホーム"),
        key: "h",
        icon: "M4 11l8-7 8 7v9h-5v-6H9v6H4z",
        draw: home::draw,
    },
    View {
        name: "projects",
        titles: ("Projects", "プロジェクト"),
        key: "p",
        icon: "M3 6h6l2 2h10v11H3z",
        draw: projects::draw,
    },
    View {
        name: "board",
        titles: ("Board", "ボード"),
        key: "b",
        icon: "M4 4h4v16H4zM10 4h4v10h-4zM16 4h4v13h-4z",
        draw: board::draw,
    },
    View {
        name: "gantt",
        titles: ("Gantt", "ガント"),
        key: "t",
        icon: "M4 6h9M8 12h9M12 18h8",
        draw: gantt::draw,
    },
    View {
        name: "calendar",
        titles: ("Calendar", "カレンダー"),
        key: "c",
        icon: "M4 6h16v14H4zM4 11h16M8 3v5M16 3v5",
        draw: calendar::draw,
    },
    View {
        name: "search",
        titles: ("Search", "検索"),
        key: "f",
        icon: "M11 4a7 7 0 100 14 7 7 0 000-14zM16 16l5 5",
        draw: search::draw,
    },
    View {
        name: "report",
        titles: ("Report", "状況報告"),
        key: "r",
        icon: "M6 3h12v18H6zM9 8h6M9 12h6M9 16h3",
        draw: report::draw,
    },
    View {
        name: "history",
        titles: ("History", "履歴"),
        key: "y",
        icon: "M12 3a9 9 0 100 18 9 9 0 000-18zM12 7v5l3 3",
        draw: history::draw,
    },
    View {
        name: "trends",
        titles: ("Trends", "傾向"),
        key: "e",
        icon: "M4 4v16h16M8 15l4-5 3 3 5-6",
        draw: report::draw_trends,
    },
    View {
        name: "scratchpad",
        titles: ("Scratchpad", "メモ"),
        key: "n",
        icon: "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4",
        draw: scratchpad::draw,
    },
    View {
        name: "sync",
        titles: ("Sync", "同期"),
        key: "s",
        icon: "M5 10a7 7 0 0113-2M19 4v5h-5M19 14a7 7 0 01-13 2M5 20v-5h5",
        draw: sync::draw,
    },
    View {
        name: "files",
        titles: ("Import and export", "取り込みと書き出し"),
        key: "i",
        icon: "M8 4v12M4 12l4 4 4-4M16 20V8M12 12l4-4 4 4",
        draw: files::draw,
    },
    View {
        name: "settings",
        titles: ("Settings", "設定"),
        key: "o",
        icon: "M4 7h16M4 17h16M9 4v6M15 14v6",
        draw: settings::draw,
    },
];

impl View {
    pub fn title(&self) -> &'static str {
        t(self.titles.0, self.titles.1)
    }
}

pub fn named(name: &str) -> &'static View {
    ALL.iter().find(|view| view.name == name).unwrap_or(&ALL[0])
}

/// Those in the project that the address names; without one, those in projects that are not archived.
fn in_view(book: &Book, mut tasks: Vec<Arc<Task>>) -> Result<Vec<Arc<Task>>> {
    // A project that is gone has no tasks.
    let only = param("project").map(|name| book.project_filter(&name).ok());
    tasks.retain(|task| {
        only.map_or_else(
            || !book.is_archived(task),
            |only| Some(book.project_id(task)) == only,
        )
    });
    Ok(tasks)
}

/// The open tasks, and those just ticked.
fn open_or_ticked(book: &Book) -> Result<Vec<Arc<Task>>> {
    let mut tasks = book.shelf(Shelf::Open)?;
    for &id in crate::app::app().ticked.borrow().iter() {
        tasks.extend(
            book.live(Some(id))?
                .filter(|task| !task.is_open() && !task.is_milestone()),
        );
    }
    in_view(book, tasks)
}

/// Tasks under their projects' names, with subtasks after their parents.
fn by_project(book: &Book, tasks: Vec<Arc<Task>>) -> Result<Vec<Line>> {
    let mut groups: std::collections::HashMap<Option<Id>, Vec<Arc<Task>>> =
        std::collections::HashMap::new();
    tasks
        .into_iter()
        .for_each(|task| groups.entry(book.project_id(&task)).or_default().push(task));
    let mut lines = Vec::new();
    for project in [None]
        .into_iter()
        .chain(book.projects().iter().map(|project| Some(project.id)))
    {
        if let Some(tasks) = groups.remove(&project) {
            let name = if project.is_some() {
                book.project_name(project)
            } else {
                t("No project", "プロジェクトなし")
            };
            lines.push(Line::Heading(name.to_owned(), tasks.len()));
            lines.extend(
                book.outline(tasks)?
                    .iter()
                    .map(|(task, depth)| Line::Task(task.id, *depth)),
            );
        }
    }
    Ok(lines)
}

fn flat(tasks: &[Arc<Task>]) -> Vec<Line> {
    tasks.iter().map(|task| Line::Task(task.id, 0)).collect()
}

fn date_param(name: &str) -> Option<NaiveDate> {
    param(name)
        .and_then(|date| When::from_iso(&date))
        .map(|when| when.date)
}

/// Earlier, today and later. `step` gives the date one screen back or on.
fn pager(step: impl Fn(i64) -> NaiveDate + Copy + 'static) -> Vec<AnyView> {
    let go = move |by: i64| move || here_with("at", &step(by).to_string()).go();
    vec![
        sign_button("‹", t("Earlier", "前へ"), go(-1)),
        button(t("Today", "今日"), "", || here_with("at", "").go()),
        sign_button("›", t("Later", "次へ"), go(1)),
    ]
}
