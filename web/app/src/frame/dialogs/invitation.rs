//! An invitation that was opened, shared or pasted. Joining sends this browser's tasks to the storage that it names.

use handler_domain::text::INVITATION_MARK;
use leptos::ev;
use leptos::prelude::*;
use wasm_bindgen::closure::Closure;

use crate::controls::{Attempt, Button, CopyButton, Hint};
use crate::platform::courier::Remote;
use crate::platform::{dom, imports};
use crate::state::sync::remote;
use crate::state::{Route, Syncing, View, Workspace};

/// Whichever version's it is.
const IN_AN_ADDRESS: &str = "#join=";

pub fn offer_invitations(workspace: Workspace) {
    // Its secrets leave the address at once, so that they stay out of bookmarks.
    let take_from_address = move || {
        let hash = window().location().hash().unwrap_or_default();
        if hash.starts_with(IN_AN_ADDRESS) {
            imports::replace_hash(&Route::to(View::Home).href());
            workspace.offer_invitation(hash);
        }
    };
    take_from_address();
    window_event_listener(ev::hashchange, move |_| take_from_address());

    let shared = ["title", "text", "url"].map(imports::shared).join(" ");
    if shared.contains(INVITATION_MARK) {
        imports::forget_shared();
        workspace.offer_invitation(shared);
    }
    let on_paste = Closure::<dyn Fn(String)>::new(move |text| workspace.offer_invitation(text));
    imports::on_paste_of(INVITATION_MARK, on_paste.into_js_value());
}

#[component]
pub fn Invitation(workspace: Workspace, syncing: Syncing, offered: Remote) -> impl IntoView {
    let Workspace { tasks, dialogs, .. } = workspace;
    let lang = tasks.lang();
    let effect = lang.pick(
        "Its tasks come to this device, and every task here is sent there. That can't be undone, so go on only if the storage is yours and you made this invitation.",
        "保存先のタスクをこの端末に取り込み、この端末のタスクはすべて保存先に送ります。元には戻せません。自分の保存先で、自分で作った招待の場合にだけ進めてください。",
    );
    let present = remote::joined().map(|Remote { address, code }| {
        let text = if code == offered.code {
            tr!(
                lang,
                "This device syncs with it already.",
                "この端末は、すでにこの保存先と同期しています。"
            )
        } else if address == offered.address {
            tr!(
                lang,
                "It replaces the credentials that this device has for that storage.",
                "この端末が持っている、この保存先の認証情報を新しいものに置き換えます。"
            )
        } else {
            tr!(
                lang,
                "It takes the place of {address}",
                "{address} との同期はやめます。"
            )
        };
        view! { <p class="late lines">{text}</p> }
    });
    let for_the_app = imports::is_beside_its_app().then(|| {
        let text = lang.pick(
            "An app on the home screen keeps its own tasks. If you use one, copy the invitation and paste it in the app.",
            "ホーム画面のアプリは、ブラウザとは別にタスクを保存します。アプリを使う場合は、招待をコピーしてアプリに貼り付けてください。",
        );
        let link = format!("{}#{}", dom::page_address(), offered.code);
        view! {
            <Hint text />
            <div class="tools">
                <CopyButton tasks label=lang.pick("Copy the invitation", "招待をコピー") text=link />
            </div>
        }
    });
    let address = offered.address.clone();
    let attempt = Attempt::new(tasks);
    let join = move || {
        let offered = offered.clone();
        attempt.start(async move {
            offered.check().await?;
            if attempt.is_abandoned() {
                tasks.toasts.say(lang.pick(
                    "The invitation was not taken, since its dialog was closed.",
                    "確認の画面が閉じられたため、招待は使っていません。",
                ));
                return Ok(());
            }
            remote::adopt(syncing, &offered).await?;
            dialogs.close();
            if tasks.shows_sample() {
                workspace.leave_sample();
            }
            Ok(())
        });
    };
    view! {
        <div class="invitation">
            <pre>{address}</pre>
            <p>{effect}</p>
            {present}
            {for_the_app}
            {attempt.progress()}
        </div>
        <div class="tools end">
            <Button label=lang.pick("Cancel", "キャンセル") on_click=move || dialogs.close() />
            <Button label=lang.pick("Sync with it", "同期する") class="primary" on_click=join />
        </div>
    }
}
