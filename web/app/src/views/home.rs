//! What matters today, with the rest below.

use handler_layout::home;
use leptos::prelude::*;

use super::news::News;
use super::welcome::Welcome;
use crate::controls::{Empty, FilteredHeading, NothingMatches, Rows};
use crate::state::{Importing, View, Workspace};

#[component]
pub fn Home(workspace: Workspace, importing: Importing) -> impl IntoView {
    let Workspace { tasks, router, .. } = workspace;
    let lang = tasks.lang();
    let home = tasks.watch_list(move |book| home::home(book, &router.filter()));
    let lines = Memo::new(move |_| home.read().lines.clone());
    let today = tasks.watch(|book| {
        let date = book.date(book.today);
        Ok(book
            .holiday(book.today)
            .iter()
            .fold(date, |date, name| format!("{date} · {name}")))
    });
    let subtitle = move || {
        home.read()
            .load
            .iter()
            .fold(today.get(), |today, load| format!("{today} · {load}"))
    };
    let is_new = tasks.watch(|book| Ok(book.position() == 0));
    view! {
        <FilteredHeading workspace title=View::Home.title(lang) />
        <p class="subtitle">{subtitle}</p>
        <News workspace />
        <Rows workspace lines>
            <Show when=move || !is_new.get() fallback=move || view! { <Welcome workspace importing /> }>
                <NothingMatches tasks router>
                    <Empty
                        title=lang.pick("All clear", "すべて片づきました")
                        advice=lang.pick("Nothing is open here.", "未完了のタスクはありません。")
                    />
                </NothingMatches>
            </Show>
        </Rows>
    }
}
