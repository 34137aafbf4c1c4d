//! What is known of copies outside this browser.

use handler_domain::Lang;
use handler_domain::text::plural;
use leptos::prelude::*;

use super::standing::{moment, waiting_since};
use crate::controls::{Button, Hint};
use crate::platform::spawn;
use crate::state::sync::Ways;
use crate::state::{Syncing, Tasks};

#[component]
pub fn Safety(tasks: Tasks, syncing: Syncing, ways: Ways) -> impl IntoView {
    let lang = tasks.lang();
    // A download is left out: the page never learns whether it was kept.
    let confirmed = [
        ways.link.last,
        ways.folder.last.filter(|_| ways.folder.fault.is_none()),
        ways.remote.way.last.filter(|_| !ways.remote.is_gone()),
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
        None if ways.remote.is_gone() => tr!(
            lang,
            "The remote's storage is no longer there, and this page knows of no other copy.",
            "リモートの保存先が見つかりません。ほかのコピーは確認できていません。"
        ),
        None if ways.remote.way.is_on => tr!(
            lang,
            "The remote has yet to confirm that it holds these tasks.",
            "リモートにタスクが保存されていることは、まだ確認できていません。"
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
                "A copy outside this browser was last reached on {at}. It lacked {count} change{s} made here.",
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
