//! Search, and the tasks that are done, dropped or deleted.

use handler_domain::read::Shelf;
use handler_domain::text::fold_for_search;
use handler_domain::{Book, Result, Status};
use leptos::ev::Event;
use leptos::prelude::*;

use super::flat;
use crate::app::t;
use crate::platform::{target, value_of};
use crate::route::{Route, here_with, param};
use crate::ui::controls::{empty, from_book, group, heading, link, live, memo};
use crate::ui::row::rows;
use crate::ui::windowed::Line;

const SHELVES: [(&str, &str, &str, Shelf); 4] = [
    ("", "All", "すべて", Shelf::All),
    ("done", "Done", "完了", Shelf::Only(Status::Done)),
    ("dropped", "Dropped", "中止", Shelf::Only(Status::Dropped)),
    ("deleted", "Deleted", "削除済み", Shelf::Deleted),
];

fn query() -> String {
    handler_domain::text::clip(&param("q").unwrap_or_default(), 200)
}

fn lines(book: &Book) -> Result<Vec<Line>> {
    let (query, name) = (query(), param("shelf").unwrap_or_default());
    let mut tasks = match SHELVES
        .iter()
        .find(|shelf| shelf.0 == name)
        .map_or(Shelf::All, |shelf| shelf.3)
    {
        Shelf::All if query.is_empty() => Vec::new(),
        Shelf::All => return Ok(flat(&book.search(&query)?)),
        shelf => book.shelf(shelf)?,
    };
    let wanted = fold_for_search(&query);
    tasks.retain(|task| {
        wanted
            .split_whitespace()
            .all(|word| task.search_text().contains(word))
    });
    Ok(flat(&tasks))
}

pub fn draw() -> AnyView {
    let tabs = live(|| {
        let tab = |&(name, en, ja, _): &(&str, &'static str, &'static str, Shelf)| {
            link(
                t(en, ja),
                if param("shelf").unwrap_or_default() == name {
                    "button primary"
                } else {
                    "button"
                },
                here_with("shelf", name).href(),
            )
        };
        SHELVES.iter().map(tab).collect::<Vec<_>>().into_any()
    });
    let on_input = |event: Event| here_with("q", &value_of(&target(&event).into())).replace();
    let field = view! { <input id="query" type="search" aria-label=t("Search", "検索") placeholder=t("Words, or a number", "語句または番号") value=param("q") on:input=on_input /> };
    let notes = from_book(|book| {
        let found = if query().is_empty() {
            Vec::new()
        } else {
            book.search_scratchpad(&query())?
        };
        Ok(group(
            "notes",
            found
                .iter()
                .take(5)
                .map(|line| {
                    link(
                        &format!("{}: {line}", t("Scratchpad", "メモ")),
                        "",
                        Route::to("scratchpad").href(),
                    )
                })
                .collect(),
        ))
    });
    let when_empty = || match (query().is_empty(), param("shelf")) {
        (true, None) => empty(
            t("Search everything", "すべてを検索"),
            t(
                "Titles, notes, tags and the scratchpad, in done tasks too.",
                "タイトル、説明、タグ、メモを、完了したタスクも含めて探します。",
            ),
            Vec::new(),
        ),
        (true, Some(_)) => empty(
            t("Nothing here", "ありません"),
            t(
                "Tasks that you close or delete are kept here, and can be brought back.",
                "完了や削除をしたタスクはここに残り、元に戻せます。",
            ),
            Vec::new(),
        ),
        (false, _) => empty(
            t("No task matches", "該当するタスクはありません"),
            t(
                "Try fewer or shorter words.",
                "語を減らすか、短くしてみてください。",
            ),
            Vec::new(),
        ),
    };
    vec![
        heading(t("Search", "検索"), vec![tabs]),
        field.into_any(),
        notes,
        rows(memo(lines), "row", when_empty),
    ]
    .into_any()
}
