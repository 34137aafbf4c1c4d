//! The open tasks of every project, as the address narrows and sorts them.

use leptos::prelude::*;

use crate::controls::{Empty, FilteredHeading, OpenTasks};
use crate::state::{View, Workspace};

#[component]
pub fn AllTasks(workspace: Workspace) -> impl IntoView {
    let Workspace {
        tasks,
        router,
        saved_filters,
        ..
    } = workspace;
    let lang = tasks.lang();
    let title = move || {
        let own = Some(router.filter().name(lang)).filter(|name| !name.is_empty());
        let name = saved_filters.name_of(&router.here()).or(own);
        name.unwrap_or_else(|| View::Tasks.title(lang).to_owned())
    };
    view! {
        <FilteredHeading workspace title />
        <OpenTasks workspace>
            <Empty
                title=lang.pick("No open tasks", "未完了のタスクはありません")
                advice=lang.pick("What you add now goes here.", "ここで追加したタスクは、この一覧に入ります。")
            />
        </OpenTasks>
    }
}
