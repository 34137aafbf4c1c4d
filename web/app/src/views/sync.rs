//! Which ways are on, when each last worked, and whether any copy exists outside this browser.

use handler_domain::text::plural;
use handler_domain::{Book, Lang};
use leptos::prelude::*;

use crate::controls::{Button, FilePicker, FromBook, Heading, Hint, Section, trying};
use crate::platform::{imports, spawn};
use crate::state::sync::{Way, Ways, file, folder};
use crate::state::{Importing, Pairing, Route, Syncing, Tasks, View};

#[component]
pub fn SyncStatus(tasks: Tasks, syncing: Syncing, importing: Importing) -> impl IntoView {
    let draw = move |ways: Ways| {
        view! {
            <Safety tasks syncing ways=ways.clone() />
            <LinkWay tasks way=ways.link.clone() />
            <FolderWay tasks ways=ways.clone() />
            <FileWay tasks syncing importing way=ways.file />
        }
    };
    view! {
        <div class="narrow">
            <Heading title=View::Sync.title(tasks.lang()) />
            <FromBook tasks query=move |_: &Book| Ok(syncing.ways()) children=draw />
        </div>
    }
}

/// How many changes a copy lacks that held this many.
fn waiting_since(tasks: Tasks, position: u64) -> u64 {
    tasks.replica().position().saturating_sub(position)
}

#[component]
fn Safety(tasks: Tasks, syncing: Syncing, ways: Ways) -> impl IntoView {
    let lang = tasks.lang();
    let successes = [ways.link.last, ways.folder.last, ways.file.last];
    let copied = successes.iter().flatten().map(|last| last.position).max();
    let waiting = copied.map(|position| waiting_since(tasks, position));
    let text = match waiting {
        None => tr!(
            lang,
            "No copy exists outside this browser. Turn on one of the ways below.",
            "このブラウザの外にコピーがありません。下のいずれかの方法を使ってください。"
        ),
        Some(0) => tr!(
            lang,
            "Everything here also exists outside this browser.",
            "すべての変更が、ブラウザの外にも保存されています。"
        ),
        Some(count) => {
            let s = plural(count as usize);
            tr!(
                lang,
                "A copy exists outside this browser, but it lacks {count} change{s}.",
                "ブラウザの外にコピーがありますが、{count}件の変更がまだ入っていません。"
            )
        }
    };
    view! {
        <div class="notice" class:warning=waiting != Some(0)>
            <strong>{text}</strong>
            <Persistence lang syncing is_persistent=ways.is_persistent />
        </div>
    }
}

#[component]
fn Persistence(lang: Lang, syncing: Syncing, is_persistent: bool) -> impl IntoView {
    if is_persistent {
        let text = lang.pick(
            "The browser has promised not to clear these tasks by itself.",
            "ブラウザがこのデータを自動で消すことはありません。",
        );
        return view! { <Hint text /> }.into_any();
    }
    let text = lang.pick(
        "The browser may clear these tasks when space is short; Safari does after seven days unused.",
        "空き容量が少ないと、ブラウザがデータを消すことがあります（Safariは7日間使わないと消します）。",
    );
    view! {
        <Hint text />
        <Button
            label=lang.pick("Ask it to keep them", "保持を要求する")
            on_click=move || spawn(syncing.ask_to_keep_storage())
        />
    }
    .into_any()
}

/// When it last worked, what waits for it, and what is wrong.
#[component]
fn WayState(tasks: Tasks, way: Way) -> impl IntoView {
    let lang = tasks.lang();
    // The view draws this anew after each change.
    let moment_of = |at| untrack(|| tasks.read(|book| Ok(book.moment(at))));
    let worked = way.last.and_then(|last| moment_of(last.at));
    let mut text = match worked {
        Some(moment) => tr!(lang, "Last worked {moment}.", "最終成功 {moment}。"),
        None => tr!(lang, "Never used.", "まだ使っていません。"),
    };
    let waiting = waiting_since(tasks, way.last.map_or(0, |last| last.position));
    if waiting > 0 && (way.is_on || way.last.is_some()) {
        text += &tr!(
            lang,
            " Changes waiting: {waiting}.",
            "未反映の変更 {waiting}件。"
        );
    }
    let fault = way.fault.map(|fault| tasks.explain(&fault));
    view! {
        <Hint text />
        {fault.map(|fault| view! { <p class="late">{fault}</p> })}
    }
}

fn title(name: &str, way: &Way, lang: Lang) -> String {
    let state = if way.works() {
        lang.pick("on", "オン")
    } else if way.is_on {
        lang.pick("on, but not working now", "オン（現在は停止中）")
    } else {
        lang.pick("off", "オフ")
    };
    format!("{name}: {state}")
}

#[component]
fn LinkWay(tasks: Tasks, way: Way) -> impl IntoView {
    let lang = tasks.lang();
    let title = title(lang.pick("Link", "リンク"), &way, lang);
    let about = lang.pick(
        "Live, both ways, with the handler program on this computer.",
        "このコンピュータの handler プログラムと、双方向ですぐに同期します。",
    );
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
            {action}
        </Section>
    }
}

#[component]
fn FolderWay(tasks: Tasks, ways: Ways) -> impl IntoView {
    let lang = tasks.lang();
    let way = ways.folder;
    let title = title(lang.pick("Folder", "フォルダ"), &way, lang);
    let about = lang.pick(
        "Through a folder, also between computers if a service syncs it. Give the program the same one with --sync-dir.",
        "フォルダを通して同期します。クラウドのフォルダなら、別のコンピュータとも同期できます。プログラムには --sync-dir で同じフォルダを指定します。",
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
        view! { <Button label on_click=move || trying(tasks, folder::forget(tasks)) /> }.into_any()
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
fn FileWay(tasks: Tasks, syncing: Syncing, importing: Importing, way: Way) -> impl IntoView {
    let lang = tasks.lang();
    let about = lang.pick(
        "One SQLite file with everything. handler mcp --db FILE serves it as it is. Importing one merges it.",
        "すべてを1つのSQLiteファイルにします。handler mcp --db ファイル でそのまま使えます。取り込むと統合されます。",
    );
    view! {
        <Section title=lang.pick("File", "ファイル")>
            <Hint text=about />
            <WayState tasks way />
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
