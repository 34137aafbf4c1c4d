use leptos::prelude::*;

use crate::controls::Button;
use crate::platform::{dom, imports, spawn};
use crate::state::{Syncing, Workspace};

#[component]
pub fn Banners(workspace: Workspace, syncing: Syncing) -> impl IntoView {
    let tasks = workspace.tasks;
    let lang = tasks.lang();
    let about_sample = lang.pick(
        "This is sample data. Nothing here is saved.",
        "サンプルデータを表示しています。ここでの変更は保存されません。",
    );
    let reload = move || {
        dom::save_edits();
        spawn(async move {
            // Writes take turns, so this waits for those under way.
            tasks.refresh().await;
            imports::take_next_version();
        });
    };
    view! {
        <Show when=move || tasks.shows_sample()>
            <p class="banner">
                {about_sample}
                <Button
                    label=lang.pick("Back to my tasks", "自分のタスクに戻る")
                    on_click=move || workspace.leave_sample()
                />
            </p>
        </Show>
        <Show when=move || syncing.ways().has_new_version>
            <p class="banner">
                {lang.pick("A new version is ready.", "新しい版があります。")}
                <Button label=lang.pick("Reload", "再読み込み") on_click=reload />
            </p>
        </Show>
    }
}
