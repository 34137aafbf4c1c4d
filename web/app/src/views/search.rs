//! Search, and the tasks that are done, dropped or deleted.

use handler_domain::read::Shelf;
use handler_domain::text::clip;
use handler_domain::{Bilingual, Book, Lang, Status};
use handler_layout::lines;
use leptos::ev::Event;
use leptos::prelude::*;

use crate::controls::{Empty, FromBook, Heading, Rows};
use crate::platform::dom::target_value;
use crate::state::{Parameter, Route, Router, View, Workspace};

const QUERY_CHARS: usize = 200;
const MOST_NOTES: usize = 5;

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
        name: "deleted",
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
    let lines = tasks.watch(move |book| lines::of_search(book, &query(router), shelf(router)));
    let notes = move |book: &Book| match query(router).as_str() {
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
        router.replace(&router.here().with(Parameter::Query, &target_value(&event)));
    };
    view! {
        <Heading title=View::Search.title(lang)>{TABS.iter().map(tab).collect_view()}</Heading>
        <input
            id="query"
            type="search"
            aria-label=View::Search.title(lang)
            placeholder=lang.pick("Words, or a number", "語句または番号")
            value=untrack(|| router.get(Parameter::Query))
            on:input=on_input
        />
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
                "語を減らすか、短くしてみてください。",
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
