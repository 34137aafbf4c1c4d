//! What matters today, with the rest below.

use handler_domain::read::Style;
use handler_layout::home::{self, Places};
use leptos::prelude::*;

use crate::controls::{Button, Empty, Heading, Rows};
use crate::state::{Route, View, Workspace};

#[component]
pub fn Home(workspace: Workspace) -> impl IntoView {
    let Workspace { tasks, router, .. } = workspace;
    let lang = tasks.lang();
    let places = StoredValue::new(Places::default());
    let lines = tasks.watch(move |book| {
        let project = router.project();
        let ticked = workspace.selection.ticked();
        home::lines(book, project.as_deref(), &ticked, &mut places.write_value())
    });
    let today = tasks.watch(|book| Ok(book.when(book.today.into(), Style::Full)));
    let is_new = tasks.watch(|book| Ok(book.position() == 0));
    view! {
        <Heading title=View::Home.title(lang)>
            <span class="muted">{move || today.get()}</span>
        </Heading>
        <Rows workspace lines>
            <Show when=move || !is_new.get() fallback=move || view! { <Welcome workspace /> }>
                <Empty
                    title=lang.pick("All clear", "すべて片づきました")
                    advice=lang.pick(
                        "Nothing is open. Add the next thing above.",
                        "未完了のタスクはありません。次のタスクは上の欄から追加できます。",
                    )
                />
            </Show>
        </Rows>
    }
}

#[component]
fn Welcome(workspace: Workspace) -> impl IntoView {
    let lang = workspace.tasks.lang();
    let advice = lang.pick(
        "Type a task above and press Enter. Your tasks stay in this browser until you sync them.",
        "上の欄にタスクを入力してEnterを押してください。タスクは、同期するまでこのブラウザの中だけに保存されます。",
    );
    view! {
        <Empty title=lang.pick("Welcome to Handler", "Handlerへようこそ") advice>
            <Button
                label=lang.pick("Look around with sample data", "サンプルデータで試す")
                class="primary"
                on_click=move || workspace.show_sample()
            />
            <a class="button" href=Route::to(View::Files).href()>
                {lang.pick("Move in from another app", "他のアプリから取り込む")}
            </a>
            <a class="button" href=Route::to(View::Settings).href()>
                {lang.pick("Connect Claude", "Claudeと接続する")}
            </a>
        </Empty>
    }
}
