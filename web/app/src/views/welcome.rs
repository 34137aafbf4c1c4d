//! What an empty list says: to someone new, and to someone whose tasks were here before.

use leptos::prelude::*;

use crate::controls::{Button, Empty, FilePicker, Hint, Section};
use crate::state::{Importing, Route, View, Workspace};

#[component]
pub fn Welcome(workspace: Workspace, importing: Importing) -> impl IntoView {
    let lang = workspace.tasks.lang();
    let advice = lang.pick(
        "Type your first task in the box. Your tasks stay in this browser until you sync them.",
        "入力欄に最初のタスクを入力してください。タスクは、同期するまでこのブラウザの中だけに保存されます。",
    );
    let way_back = lang.pick(
        "Clearing a browser's data clears them too. They come back from any copy: a file that you exported, a sync folder, a remote, or the Handler program on your computer.",
        "ブラウザのデータを消去すると、タスクも消えます。書き出したファイル、同期フォルダ、リモート、パソコンのHandlerのいずれかにコピーがあれば、そこから戻せます。",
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
        <a class="button" href=Route::to(View::Sync).href()>
                {lang.pick("Join with an invitation", "招待を使って同期する")}
            </a>
        </Empty>
        <div class="way-back">
            <Section title=lang.pick("Had tasks here before?", "以前ここにタスクがありましたか？")>
                <Hint text=way_back />
                <div class="tools">
                    <FilePicker importing label=lang.pick("Restore from a file", "ファイルから戻す") />
                    <a class="button" href=Route::to(View::Sync).href()>
                        {lang.pick("Reconnect a folder or the program", "フォルダやプログラムに接続し直す")}
                    </a>
                </div>
            </Section>
        </div>
    }
}
