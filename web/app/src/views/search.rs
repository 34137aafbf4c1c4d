//! Search, and the tasks that are done, dropped or deleted.

use handler_domain::command::moves::Direction;
use handler_domain::read::Shelf;
use handler_domain::text::clip;
use handler_domain::{Bilingual, Book, Lang, Status};
use handler_layout::lines::Line;
use handler_layout::search;
use leptos::ev::{Event, KeyboardEvent};
use leptos::prelude::*;

use crate::controls::{Empty, FilteredHeading, FromBook, Rows};
use crate::platform::dom::{focus, target_value};
use crate::platform::keyboard::{is_composing, is_enter};
use crate::state::{Parameter, Route, Router, View, Workspace};

const QUERY_CHARS: usize = 200;
const MOST_NOTES: usize = 5;
const DELETED: &str = "deleted";

struct Tab {
    /// In the address.
    name: &'static str,
    label: Bilingual,
    shelf: Shelf,
}

const TABS: &[Tab] = &[
    Tab {
        name: "",
        label: Bilingual::new("All", "すべて"),
        shelf: Shelf::All,
    },
    Tab {
        name: "done",
        label: Bilingual::new("Done", "完了"),
        shelf: Shelf::Only(Status::Done),
    },
    Tab {
        name: "dropped",
        label: Bilingual::new("Dropped", "中止"),
        shelf: Shelf::Only(Status::Dropped),
    },
    Tab {
        name: DELETED,
        label: Bilingual::new("Deleted", "削除済み"),
        shelf: Shelf::Deleted,
    },
];

fn query(router: Router) -> String {
    let typed = router.get(Parameter::Query).unwrap_or_default();
    clip(&typed, QUERY_CHARS)
}

fn shelf(router: Router) -> Shelf {
    let name = router.get(Parameter::Shelf).unwrap_or_default();
    let tab = TABS.iter().find(|tab| tab.name == name);
    tab.map_or(Shelf::All, |tab| tab.shelf)
}

#[component]
pub fn Search(workspace: Workspace) -> impl IntoView {
    let Workspace { tasks, router, .. } = workspace;
    let lang = tasks.lang();
    let asked = Memo::new(move |_| (query(router), shelf(router)));
    let lines = tasks.watch_list(move |book| {
        let (query, shelf) = asked.get();
        search::lines(book, &query, shelf, &router.filter())
    });
    let deleted = tasks.watch(move |book| match asked.get() {
        (_, Shelf::Deleted) => Ok(0),
        (query, _) => search::count_deleted(book, &query),
    });
    let to_deleted = move || {
        let count = Some(deleted.get()).filter(|&count| count > 0)?;
        let text = tr!(
            lang,
            "Among the deleted tasks: {count}",
            "削除済みのタスクに{count}件あります"
        );
        Some(
            view! { <div class="notes"><a class="reference" href=move || router.href_with(Parameter::Shelf, DELETED)>{text}</a></div> },
        )
    };
    if untrack(|| router.get(Parameter::Task).is_none() && shelf(router) == Shelf::All) {
        focus("#query");
    }
    let on_key = move |event: KeyboardEvent| {
        if (is_enter(&event) || event.key() == "ArrowDown") && !is_composing(&event) {
            event.prevent_default();
            workspace.step(Direction::Forward);
            // With one result, there is nothing left to choose.
            if let [Line::Task { held, .. }] = lines.get()[..]
                && is_enter(&event)
                && let Some(route) = workspace.route_to(held)
            {
                router.go(&route);
            }
        }
    };
    let notes = move |book: &Book| match query(router).trim() {
        "" => Ok(Vec::new()),
        query => book.search_scratchpad(query),
    };
    let tab = move |tab: &'static Tab| {
        view! {
            <a
                class="button"
                class:primary=move || shelf(router) == tab.shelf
                href=move || router.href_with(Parameter::Shelf, tab.name)
            >
                {tab.label.text(lang)}
            </a>
        }
    };
    let on_input = move |event: Event| {
        let route = router.here().with(Parameter::Task, "");
        router.replace(&route.with(Parameter::Query, &target_value(&event)));
    };
    view! {
        <FilteredHeading workspace title=View::Search.title(lang) />
        <input
            id="query"
            type="search"
            aria-label=View::Search.title(lang)
            placeholder=lang.pick("Words, or a number", "語句または番号")
            autocomplete="off"
            prop:value=move || router.get(Parameter::Query).unwrap_or_default()
            on:input=on_input
            on:keydown=on_key
        />
        <div class="tools shelves">{TABS.iter().map(tab).collect_view()}</div>
        {to_deleted}
        <FromBook tasks query=notes let:notes>
            <Notes lang notes />
        </FromBook>
        <Rows workspace lines>
            {move || {
                let has_query = !query(router).is_empty();
                view! { <NothingFound lang has_query shelf=shelf(router) /> }
            }}
        </Rows>
    }
}

/// The scratchpad's lines that match.
#[component]
fn Notes(lang: Lang, notes: Vec<String>) -> impl IntoView {
    let link = |note: &String| {
        let text = format!("{}: {note}", View::Scratchpad.title(lang));
        view! { <a href=Route::to(View::Scratchpad).href()>{text}</a> }
    };
    view! { <div class="notes">{notes.iter().take(MOST_NOTES).map(link).collect_view()}</div> }
}

#[component]
fn NothingFound(lang: Lang, has_query: bool, shelf: Shelf) -> impl IntoView {
    let (title, advice) = if has_query {
        (
            lang.pick("No task matches", "該当するタスクはありません"),
            lang.pick(
                "Try fewer or shorter words.",
                "キーワードを減らすか、短くしてみてください。",
            ),
        )
    } else if shelf == Shelf::All {
        (
            lang.pick("Search everything", "すべてを検索"),
            lang.pick(
                "Titles, notes, tags and the scratchpad, in done tasks too.",
                "タイトル、説明、タグ、メモを、完了したタスクも含めて探します。",
            ),
        )
    } else {
        (
            lang.pick("Nothing here", "ありません"),
            lang.pick(
                "Tasks that you close or delete are kept here, and can be brought back.",
                "完了や削除をしたタスクはここに残り、元に戻せます。",
            ),
        )
    };
    view! { <Empty title advice /> }
}
