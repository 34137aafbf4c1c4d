//! The remote: how it stands, and how to join, share and leave it. What is typed here outlasts a redraw.

use handler_domain::text::INVITATION_MARK;
use handler_domain::{Book, Error};
use leptos::prelude::*;

use super::remote_form::{Entry, RemoteForm};
use super::secrets::{Inviting, KeyToKeep};
use super::standing::{WayState, title, waiting_since};
use crate::controls::{Attempt, Button, Fold, FromBook, Hint};
use crate::platform::courier::Remote;
use crate::platform::spawn;
use crate::state::sync::{RemoteWay, remote};
use crate::state::{Syncing, Tasks, Workspace};

#[component]
pub fn RemoteSection(workspace: Workspace, syncing: Syncing) -> impl IntoView {
    let tasks = workspace.tasks;
    let lang = tasks.lang();
    let about = lang.pick(
        "Between phones and computers, encrypted, through an S3 bucket or a WebDAV folder of your own.",
        "自分のS3バケットやWebDAVフォルダを通して、暗号化したまま、スマートフォンやコンピュータの間で同期します。",
    );
    let address = Memo::new(move |_| syncing.ways().remote.address);
    let content = move || match address.get() {
        address if address.is_empty() => view! { <Unjoined workspace syncing /> }.into_any(),
        address => view! { <Joined workspace syncing address /> }.into_any(),
    };
    view! {
        <section id="remote">
            <h2>{move || title(lang.pick("Remote", "リモート"), &syncing.ways().remote.way, lang)}</h2>
            <Hint text=about />
            {content}
        </section>
    }
}

#[component]
fn Unjoined(workspace: Workspace, syncing: Syncing) -> impl IntoView {
    let tasks = workspace.tasks;
    view! {
        <InvitationBox workspace />
        <Fold title=tasks.lang().pick("Or set up the storage", "または、保存先を設定する")>
            <RemoteForm tasks syncing />
        </Fold>
    }
}

#[component]
fn InvitationBox(workspace: Workspace) -> impl IntoView {
    let lang = workspace.tasks.lang();
    let typed = RwSignal::new(String::new());
    let offer = move || {
        workspace.offer_invitation(typed.get_untracked());
        typed.set(String::new());
    };
    // A phone's keyboard may put in its clipboard without a paste.
    Effect::new(move || {
        let text = typed.get();
        spawn(async move {
            if text.contains(INVITATION_MARK) && Remote::find(&text).await.is_ok() {
                typed.try_set(String::new());
                workspace.offer_invitation(text);
            }
        });
    });
    view! {
        <div class="remote-form">
            <Entry
                label=lang.pick("Paste an invitation from a device that syncs already", "同期済みの端末で作った招待を貼り付け")
                typed
                on_enter=offer
            />
            <Show when=move || !typed.read().is_empty()>
                <div class="tools"><Button label=lang.pick("Use the invitation", "招待を使う") on_click=offer /></div>
            </Show>
        </div>
    }
}

#[component]
fn Joined(workspace: Workspace, syncing: Syncing, address: String) -> impl IntoView {
    let tasks = workspace.tasks;
    let lang = tasks.lang();
    let standing = move |own: RemoteWay| {
        let explain = |error: Error| tasks.explain(&error);
        view! {
            <WayState tasks way=own.way />
            {own.flaw.map(|flaw| view! { <p class="late lines">{explain(flaw)}</p> })}
            {own.foreign.map(|note| view! { <Hint text=explain(note) /> })}
        }
    };
    let attempt = Attempt::new(tasks);
    let sync_now = move || {
        attempt.start(async move {
            remote::sync_now(syncing).await?;
            let standing = untrack(|| syncing.ways()).remote;
            if standing.way.works() && standing.flaw.is_none() {
                tasks
                    .toasts
                    .say(lang.pick("Synced just now.", "同期しました。"));
            }
            Ok(())
        });
    };
    let is_leaving = RwSignal::new(false);
    view! {
        <pre>{address}</pre>
        <FromBook tasks query=move |_: &Book| Ok(syncing.ways().remote) children=standing />
        <div class="tools">
            <Button label=lang.pick("Sync now", "今すぐ同期") on_click=sync_now />
            <Button label=lang.pick("Stop syncing…", "同期をやめる…") on_click=move || is_leaving.set(true) />
        </div>
        {attempt.progress()}
        <Show when=move || is_leaving.get()>
            <Leaving tasks syncing is_leaving />
        </Show>
        <Fold title=lang.pick("Invite another device", "他の端末を招待する")>
            <Inviting tasks />
        </Fold>
        <Fold title=lang.pick("Show the key", "鍵を表示する")>
            <KeyToKeep tasks />
        </Fold>
        <Fold title=lang.pick("Use a new invitation", "新しい招待を使う")>
            <InvitationBox workspace />
        </Fold>
        <Fold title=lang.pick("Change the storage or its password", "保存先やパスワードを変更する")>
            <RemoteForm tasks syncing />
        </Fold>
    }
}

#[component]
fn Leaving(tasks: Tasks, syncing: Syncing, is_leaving: RwSignal<bool>) -> impl IntoView {
    let lang = tasks.lang();
    let effect = lang.pick(
        "This browser forgets the key and the password. Its tasks stay, and nothing is deleted from the storage. To sync again, you need the key or an invitation.",
        "このブラウザから鍵とパスワードを削除します。ここのタスクは残り、保存先からも何も削除しません。再び同期するには、鍵か招待が必要です。",
    );
    let unsent = move || {
        let held = syncing
            .ways()
            .remote
            .way
            .last
            .map_or(0, |last| last.position);
        let count = waiting_since(tasks, held);
        let text = tr!(
            lang,
            "Changes made here that have not reached the storage: {count}.",
            "ここでの変更{count}件は、まだ保存先に届いていません。"
        );
        (count > 0).then(|| view! { <strong>{text}</strong> })
    };
    view! {
        <div class="notice warning" role="alertdialog" aria-label=lang.pick("Stop syncing", "同期をやめる")>
            {unsent}
            <p>{effect}</p>
            <div class="tools">
                <Button label=lang.pick("Stop syncing", "同期をやめる") class="grave" on_click=move || spawn(remote::forget(syncing)) />
                <Button label=lang.pick("Cancel", "キャンセル") on_click=move || is_leaving.set(false) />
            </div>
        </div>
    }
}
