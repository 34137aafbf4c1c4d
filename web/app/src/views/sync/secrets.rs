//! The invitation and the key. Neither is in the document until the person asks for it.

use handler_domain::Result;
use leptos::prelude::*;

use super::remote_form::Entry;
use crate::controls::{Attempt, CopyButton, Hint};
use crate::platform::courier::Invitation;
use crate::platform::{dom, spawn};
use crate::state::Tasks;
use crate::state::sync::remote;

#[component]
pub fn Inviting(tasks: Tasks) -> impl IntoView {
    let lang = tasks.lang();
    let page = RwSignal::new(dom::page_address());
    let made = RwSignal::new(None);
    Effect::new(move || {
        let page = page.get();
        spawn(async move {
            if let Some(remote) = remote::joined() {
                made.try_set(Some(remote.invite(&page).await));
            }
        });
    });
    let draw = move |made: Result<Invitation>| match made {
        Ok(Invitation { link, qr_svg }) => {
            let name = lang.pick("The invitation as a QR code", "招待のQRコード");
            let code = qr_svg.map(
                |svg| view! { <div class="qr-code" role="img" aria-label=name inner_html=svg /> },
            );
            view! {
                {code}
                <div class="tools">
                    <CopyButton tasks label=lang.pick("Copy the invitation", "招待をコピー") text=link />
                </div>
            }
            .into_any()
        }
        Err(error) => view! { <p class="late">{tasks.explain(&error)}</p> }.into_any(),
    };
    let is_local = move || page.read().starts_with("http://");
    let about_local = lang.pick(
        "Only this computer can open that address. For a phone, enter that of a hosted copy of the page.",
        "このアドレスは、このコンピュータでしか開けません。スマートフォン用には、公開しているページのアドレスを入力してください。",
    );
    let advice = lang.pick(
        "Scan it with the phone's camera, or paste it in the other device's Sync view. It holds the key and the password: whoever has it can read and change your tasks.",
        "スマートフォンのカメラで読み取るか、他の端末の「同期」に貼り付けます。招待には鍵とパスワードが入っていて、手にした人はタスクを読むことも変えることもできます。",
    );
    view! {
        <div class="remote-form">
            <Entry label=lang.pick("The page that it opens", "招待で開くページ") typed=page on_enter=|| () />
            <Show when=is_local><Hint text=about_local /></Show>
            {move || made.get().map(draw)}
            <Hint text=advice />
        </div>
    }
}

#[component]
pub fn KeyToKeep(tasks: Tasks) -> impl IntoView {
    let lang = tasks.lang();
    let key = RwSignal::new(None);
    let attempt = Attempt::new(tasks);
    attempt.start(async move {
        if let Some(remote) = remote::joined() {
            key.try_set(Some(remote.key().await?));
        }
        Ok(())
    });
    let draw = move |key: String| {
        view! {
            <pre class="secret">{key.clone()}</pre>
            <div class="tools"><CopyButton tasks label=lang.pick("Copy the key", "鍵をコピー") text=key /></div>
        }
    };
    let advice = lang.pick(
        "Keep it in a password manager. If every device is lost, it and the storage bring everything back. Nobody can make it again.",
        "パスワード管理ツールに保管してください。すべての端末をなくしても、この鍵と保存先があれば元に戻せます。再発行はできません。",
    );
    view! {
        <div class="remote-form">
            {attempt.progress()}
            {move || key.get().map(draw)}
            <Hint text=advice />
        </div>
    }
}
