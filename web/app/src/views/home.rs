//! What matters today, with the rest below.

use std::collections::HashMap;
use std::sync::Mutex;

use handler_domain::read::{Style, sort_by_due};
use handler_domain::time::{Period, add_days};
use handler_domain::{Book, Id, Result, Status, Task};
use leptos::prelude::*;

use super::{by_project, flat, open_or_ticked};
use crate::app::{app, lang, t};
use crate::route::Route;
use crate::sample;
use crate::ui::controls::{button, empty, from_book, heading, link, memo, span};
use crate::ui::row::rows;
use crate::ui::windowed::Line;

const SECTIONS: [(&str, &str); 5] = [
    ("Overdue", "期限切れ"),
    ("Today", "今日"),
    ("Doing", "作業中"),
    ("Stalled", "止まっている"),
    ("Upcoming", "7日以内"),
];

/// The first section that a task belongs in; past the last for the rest.
fn section(book: &Book, task: &Task) -> usize {
    let falls = |period: Period| {
        [task.due, task.start]
            .iter()
            .flatten()
            .any(|when| period.contains(when.date))
    };
    let is_stalled = book.is_stalled(task);
    let belongs = [
        task.is_overdue(book.today),
        falls(Period::ending(book.today, 1)),
        task.status == Status::Doing && !is_stalled,
        is_stalled,
        falls(Period {
            first: book.today,
            last: add_days(book.today, 7),
        }),
    ];
    belongs
        .iter()
        .position(|&belongs| belongs)
        .unwrap_or(SECTIONS.len())
}

/// `placed` has where each task last was, so that a ticked one stays there.
fn lines(book: &Book, placed: &mut HashMap<Id, usize>) -> Result<Vec<Line>> {
    let mut tasks = open_or_ticked(book)?;
    sort_by_due(&mut tasks);
    let mut sections = vec![Vec::new(); SECTIONS.len() + 1];
    for task in tasks {
        if task.is_open() {
            placed.insert(task.id, section(book, &task));
        }
        placed
            .get(&task.id)
            .into_iter()
            .for_each(|&place| sections[place].push(task.clone()));
    }
    let rest = sections.pop().unwrap_or_default();
    let is_listed = |task: &Task| {
        task.is_open()
            || (placed.contains_key(&task.id) && app().ticked.borrow().contains(&task.id))
    };
    let done = book
        .completions(Period::ending(book.today, 1))?
        .into_iter()
        .filter(|(task, done)| done.occurrence.is_none() && !is_listed(task));
    let done: Vec<_> = done.map(|(task, _)| task).collect();
    let titled = |title: &str, tasks: &[_]| {
        (!tasks.is_empty()).then(|| {
            [
                vec![Line::Heading(title.to_owned(), tasks.len())],
                flat(tasks),
            ]
            .concat()
        })
    };
    let urgent = SECTIONS
        .iter()
        .zip(&sections)
        .filter_map(|(&(en, ja), tasks)| titled(t(en, ja), tasks));
    Ok(urgent
        .chain([by_project(book, rest)?])
        .chain(titled(t("Done today", "今日の完了"), &done))
        .flatten()
        .collect())
}

pub fn draw() -> AnyView {
    let placed = Mutex::new(HashMap::new());
    let lines = memo(move |book| {
        placed
            .lock()
            .map_or(Ok(Vec::new()), |mut placed| lines(book, &mut placed))
    });
    let today = from_book(|book| Ok(span("muted", &book.when(book.today.into(), Style::Full))));
    (
        heading(t("Home", "ホーム"), vec![today]),
        rows(lines, "row", when_empty),
    )
        .into_any()
}

fn when_empty() -> AnyView {
    if app().read(|book| Ok(book.position())) > 0 {
        return empty(
            t("All clear", "すべて片づきました"),
            t(
                "Nothing is open. Add the next thing above.",
                "未完了のタスクはありません。次のタスクは上の欄から追加できます。",
            ),
            Vec::new(),
        );
    }
    let show_sample = || {
        sample::build(lang()).map_or_else(
            |error| app().complain(&error),
            |sample| app().show_sample(Some(sample)),
        )
    };
    empty(
        t("Welcome to Handler", "Handlerへようこそ"),
        t(
            "Type a task above and press Enter. Your tasks stay in this browser until you sync them.",
            "上の欄にタスクを入力してEnterを押してください。タスクは、同期するまでこのブラウザの中だけに保存されます。",
        ),
        vec![
            button(
                t("Look around with sample data", "サンプルデータで試す"),
                "primary",
                show_sample,
            ),
            link(
                t("Move in from another app", "他のアプリから取り込む"),
                "button",
                Route::to("files").href(),
            ),
            link(
                t("Connect Claude", "Claudeと接続する"),
                "button",
                Route::to("settings").href(),
            ),
        ],
    )
}
