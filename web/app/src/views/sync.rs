//! Which ways are on, when each last worked, and what is known of copies outside this browser.

use handler_domain::text::plural;
use handler_domain::time::Instant;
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

/// The view draws it anew after each change.
fn moment(tasks: Tasks, at: Instant) -> String {
    untrack(|| tasks.read(|book| Ok(book.moment(at)))).unwrap_or_default()
}

#[component]
fn Safety(tasks: Tasks, syncing: Syncing, ways: Ways) -> impl IntoView {
    let lang = tasks.lang();
    // A download is left out: the page never learns whether it was kept.
    let confirmed = [
        ways.link.last,
        ways.folder.last.filter(|_| ways.folder.fault.is_none()),
    ];
    let best = confirmed
        .into_iter()
        .flatten()
        .max_by_key(|last| (last.position, last.at));
    let waiting = best.map(|last| (waiting_since(tasks, last.position), moment(tasks, last.at)));
    let is_empty = tasks.replica().position() == 0;
    let is_safe = is_empty || matches!(waiting, Some((0, _)));
    let text = match waiting {
        _ if is_empty => tr!(
            lang,
            "This browser holds none of your tasks. If you have a copy, one of the ways below brings them in.",
            "このブラウザに、あなたのタスクはありません。コピーがあれば、下のいずれかの方法で取り込めます。"
        ),
        None if ways.file.last.is_some() => tr!(
            lang,
            "This page handed the browser a file to save, but can't tell whether it was kept. It knows of no other copy.",
            "ファイルをブラウザに渡しましたが、保存されたかどうかはこのページには分かりません。ほかのコピーは確認できていません。"
        ),
        None => tr!(
            lang,
            "This page can vouch for no copy outside this browser. Use one of the ways below.",
            "ブラウザの外のコピーは確認できていません。下のいずれかの方法を使ってください。"
        ),
        Some((0, at)) => tr!(
            lang,
            "Every change here had reached a copy outside this browser on {at}.",
            "{at}の時点で、すべての変更がブラウザ以外にも保存されています。"
        ),
        Some((count, at)) => {
            let s = plural(count as usize);
            tr!(
                lang,
                "A copy outside this browser was last reached on {at}. It lacked the latest {count} change{s}.",
                "ブラウザの外のコピーと最後に同期したのは{at}です。その後の{count}件の変更は、まだ届いていません。"
            )
        }
    };
    let about_sample = tasks.shows_sample().then(|| {
        let text = lang.pick(
            "This is about your own tasks. The sample data is never synced or exported as a SQLite file.",
            "これはあなた自身のタスクについての表示です。サンプルデータは同期されず、SQLiteファイルにも入りません。",
        );
        view! { <Hint text /> }
    });
    view! {
        <div class="notice" class:warning=!is_safe>
            <strong>{text}</strong>
            {about_sample}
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
        "The browser may clear what this page stores when space is short; Safari does after seven days unused.",
        "空き容量が少ないと、ブラウザがデータを消すことがあります（Safariは7日間使わないと消します）。",
    );
    view! {
        <Hint text />
        <Button
            label=lang.pick("Ask it to keep them", "消さないよう要求する")
            on_click=move || spawn(syncing.ask_to_keep_storage())
        />
    }
    .into_any()
}

/// When it last worked, what waits for it, and what is wrong.
#[component]
fn WayState(tasks: Tasks, way: Way, #[prop(optional)] is_a_download: bool) -> impl IntoView {
    let lang = tasks.lang();
    let mut text = match way.last.map(|last| moment(tasks, last.at)) {
        Some(at) if is_a_download => tr!(
            lang,
            "Last offered for download {at}.",
            "最後にダウンロードを始めたのは{at}です。"
        ),
        Some(at) => tr!(lang, "Last worked {at}.", "最後に同期できたのは{at}です。"),
        None => tr!(
            lang,
            "This browser has no record of using it.",
            "このブラウザで使った記録はありません。"
        ),
    };
    let waiting = waiting_since(tasks, way.last.map_or(0, |last| last.position));
    if waiting > 0 && (way.is_on || way.last.is_some()) {
        text += &tr!(
            lang,
            " Changes since: {waiting}.",
            "その後の変更は{waiting}件です。"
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
    let pairing = (!way.works()).then(|| {
        let text = lang.pick(
            "To pair this page, run this on the computer:",
            "このページを接続するには、パソコンで次を実行します。",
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
fn FolderWay(tasks: Tasks, ways: Ways) -> impl IntoView {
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
fn FileWay(tasks: Tasks, syncing: Syncing, importing: Importing, way: Way) -> impl IntoView {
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
