//! The ways that stay on this computer: the link, a folder and a file.

use leptos::prelude::*;

use super::standing::{WayState, title};
use crate::controls::{Button, FilePicker, Hint, Section, trying};
use crate::platform::imports;
use crate::state::sync::{Way, Ways, file, folder};
use crate::state::{Importing, Pairing, Route, Syncing, Tasks, View};

#[component]
pub fn LinkWay(tasks: Tasks, way: Way) -> impl IntoView {
    let lang = tasks.lang();
    let title = title(lang.pick("Link", "リンク"), &way, lang);
    let about = lang.pick(
        "Live, both ways, with the handler program on this computer.",
        "このコンピュータの handler プログラムと、双方向ですぐに同期します。",
    );
    let pairing = (!way.works()).then(|| {
        let text = lang.pick(
            "To pair this page, run this on the computer:",
            "このページを接続するには、コンピュータで次を実行します。",
        );
        view! { <Hint text /> <pre>{Pairing::command()}</pre> }
    });
    let action = if way.is_on {
        let label = lang.pick("Unpair this page", "接続を解除");
        view! { <Button label on_click=Pairing::remove /> }.into_any()
    } else {
        let label = lang.pick("How to connect", "接続のしかた");
        view! { <a class="button" href=Route::to(View::Settings).href()>{label}</a> }.into_any()
    };
    view! {
        <Section title>
            <Hint text=about />
            <WayState tasks way />
            {pairing}
            {action}
        </Section>
    }
}

#[component]
pub fn FolderWay(tasks: Tasks, ways: Ways) -> impl IntoView {
    let lang = tasks.lang();
    let way = ways.folder;
    let title = title(lang.pick("Folder", "フォルダ"), &way, lang);
    let about = lang.pick(
        "Through a folder, also between computers if a service syncs it. Give the Handler program the same folder.",
        "フォルダを通して同期します。クラウドのフォルダなら、別のコンピュータとも同期できます。Handlerのプログラムにも、同じフォルダを指定します。",
    );
    let action = if !imports::can_pick_folder() {
        let text = lang.pick(
            "This browser can't use folders. Chrome and Edge can.",
            "このブラウザでは使えません。ChromeかEdgeで使えます。",
        );
        view! { <Hint text /> }.into_any()
    } else if way.is_on {
        let name = ways.folder_name;
        let label = tr!(lang, "Stop using “{name}”", "「{name}」との同期をやめる");
        let again = way.fault.is_some().then(|| {
            let label = lang.pick("Choose the folder again", "フォルダを選び直す");
            view! { <Button label on_click=move || trying(tasks, folder::choose(tasks)) /> }
        });
        view! { {again} <Button label on_click=move || trying(tasks, folder::forget(tasks)) /> }
            .into_any()
    } else {
        let label = lang.pick("Choose a folder", "フォルダを選ぶ");
        view! { <Button label on_click=move || trying(tasks, folder::choose(tasks)) /> }.into_any()
    };
    let allow = ways.folder_needs_permission.then(|| {
        let label = lang.pick("Allow the folder", "フォルダを許可");
        let on_click = move || trying(tasks, folder::allow(tasks));
        view! { <Button label class="primary" on_click /> }
    });
    view! {
        <Section title>
            <Hint text=about />
            <WayState tasks way />
            <div class="tools">{allow} {action}</div>
        </Section>
    }
}

#[component]
pub fn FileWay(tasks: Tasks, syncing: Syncing, importing: Importing, way: Way) -> impl IntoView {
    let lang = tasks.lang();
    let about = lang.pick(
        "One SQLite file with everything, which the Handler program can use as it is. Importing one merges it.",
        "すべてを1つのSQLiteファイルにします。Handlerのプログラムでそのまま使えます。取り込むと統合されます。",
    );
    view! {
        <Section title=lang.pick("File", "ファイル")>
            <Hint text=about />
            <WayState tasks way is_a_download=true />
            <div class="tools">
                <Button
                    label=lang.pick("Export SQLite file", "SQLiteファイルを書き出す")
                    on_click=move || trying(tasks, file::export(syncing))
                />
                <FilePicker importing label=lang.pick("Import a file", "ファイルを取り込む") />
            </div>
        </Section>
    }
}
