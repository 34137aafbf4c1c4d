//! The one action that can't be undone, and so the one that asks first.

use handler_domain::command::{Erasable, Operation};
use leptos::prelude::*;

use super::buttons::Button;
use crate::platform::dom::focus;
use crate::state::Tasks;

#[component]
pub fn Erase(tasks: Tasks, subject: Erasable) -> impl IntoView {
    let lang = tasks.lang();
    let is_asking = RwSignal::new(false);
    let (offer, effect) = match subject {
        Erasable::Task(_) => (
            lang.pick("Erase for good…", "完全に消去…"),
            lang.pick(
                "This task, its texts and its history are removed for good. Its subtasks stay.",
                "このタスクを、文章と履歴ごと完全に消去します。サブタスクは残ります。",
            ),
        ),
        Erasable::Scratchpad => (
            lang.pick("Erase earlier versions…", "以前の版を完全に消去…"),
            lang.pick(
                "Every earlier version is removed for good. The present text stays, so take the secret out of it first.",
                "以前の版をすべて完全に消去します。今の本文は残るので、消したい内容は先に本文から消してください。",
            ),
        ),
    };
    let reach = lang.pick(
        "It can't be undone. Your other devices, their backups, the sync folder and the remote follow when they next sync; an older Handler must be updated first. Exported files, your system's backups, a sync service's file history and chats are out of reach, and the browser may leave traces on disk. If it was a password, change it.",
        "元に戻せません。他の端末とそのバックアップ、同期フォルダ、リモートでも、次に同期したときに消去されます（古いHandlerは更新が必要です）。書き出したファイル、システムのバックアップ、同期サービスの履歴、会話の内容は消せません。ブラウザがディスクに痕跡を残すこともあります。パスワードであれば変更してください。",
    );
    let ask = move || {
        is_asking.set(true);
        focus(".erase .cancel");
    };
    let draw = move || {
        if !is_asking.get() {
            return view! { <Button label=offer class="quiet" on_click=ask /> }.into_any();
        }
        let subject = subject.clone();
        let erase = move || {
            tasks.dispatch(Operation::Erase(vec![subject.clone()]));
            is_asking.set(false);
        };
        view! {
            <div class="notice warning" role="alertdialog" aria-label=offer>
                <strong>{effect}</strong>
                <p>{reach}</p>
                <div class="tools">
                    <Button label=lang.pick("Erase for good", "完全に消去する") class="grave" on_click=erase />
                    <Button label=lang.pick("Cancel", "キャンセル") class="cancel" on_click=move || is_asking.set(false) />
                </div>
            </div>
        }
        .into_any()
    };
    view! { <div class="erase">{draw}</div> }
}
