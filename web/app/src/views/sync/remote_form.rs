//! The form that `handler remote set` is on the command line. Nothing typed into it is kept as a draft.

use handler_domain::text::normalize;
use handler_domain::{ErrorKind, Lang};
use leptos::ev::KeyboardEvent;
use leptos::prelude::*;

use crate::controls::{Attempt, Button};
use crate::platform::courier::{Form, Remote};
use crate::platform::dom::{self, target_value};
use crate::platform::keyboard::is_enter;
use crate::platform::spawn;
use crate::state::sync::remote;
use crate::state::{Syncing, Tasks};

#[component]
pub fn RemoteForm(tasks: Tasks, syncing: Syncing) -> impl IntoView {
    let lang = tasks.lang();
    let [address, endpoint, region, user, secret, key] =
        [(); 6].map(|()| RwSignal::new(String::new()));
    spawn(async move {
        let Some(present) = remote::joined() else {
            return;
        };
        let texts = present.as_typed().await.unwrap_or_default();
        for (typed, text) in [address, endpoint, region, user].into_iter().zip(texts) {
            typed.try_set(text);
        }
    });
    let is_bucket = Memo::new(move |_| normalize(address.read().trim()).starts_with("s3:"));
    let needs_key = RwSignal::new(false);
    let attempt = Attempt::new(tasks);
    let submit = Callback::new(move |()| {
        let of_bucket = |typed: RwSignal<String>| match is_bucket.get_untracked() {
            true => typed.get_untracked(),
            false => String::new(),
        };
        let form = Form {
            address: address.get_untracked(),
            endpoint: of_bucket(endpoint),
            region: of_bucket(region),
            user: user.get_untracked(),
            secret: secret.get_untracked(),
            key: key.get_untracked(),
        };
        attempt.start(async move {
            let result = Remote::set_up(form, remote::known_codes()).await;
            if result
                .as_ref()
                .is_err_and(|error| error.kind() == ErrorKind::Ambiguous)
            {
                needs_key.try_set(true);
            }
            let (chosen, has_new_key) = result?;
            let left = remote::joined().filter(|own| own.address != chosen.address);
            remote::adopt(syncing, &chosen).await?;
            dom::scroll_to_top();
            tasks.toasts.say(&outcome(lang, has_new_key, left));
            Ok(())
        });
    });
    let particulars = move || {
        let (user_label, secret_label) = match is_bucket.get() {
            true => lang.pick(
                ("Access key id", "Secret access key"),
                ("アクセスキーID", "シークレットアクセスキー"),
            ),
            false => lang.pick(("User", "Password"), ("ユーザー名", "パスワード")),
        };
        view! {
            <Show when=move || is_bucket.get()>
                <Entry label=lang.pick("Endpoint", "エンドポイント") example="https://s3.eu-west-1.amazonaws.com" typed=endpoint on_enter=submit />
                <Entry label=lang.pick("Region (usually not needed)", "リージョン（通常は不要）") typed=region on_enter=submit />
            </Show>
            <Entry label=user_label typed=user on_enter=submit />
            <Entry label=secret_label typed=secret is_secret=true on_enter=submit />
        }
    };
    view! {
        <div class="remote-form">
            <Entry
                label=lang.pick("Address", "アドレス")
                example=lang.pick("https://host/folder or s3://bucket/prefix", "https://ホスト/フォルダ か s3://バケット/…")
                typed=address
                on_enter=submit
            />
            {particulars}
            <Show when=move || needs_key.get()>
                <Entry label=lang.pick("Key", "鍵") typed=key on_enter=submit />
            </Show>
            <div class="tools">
                <Button label=lang.pick("Try it and start syncing", "確認して同期を始める") class="primary" on_click=submit />
            </div>
            {attempt.progress()}
        </div>
    }
}

fn outcome(lang: Lang, has_new_key: bool, left: Option<Remote>) -> String {
    let mut lines = vec![tr!(
        lang,
        "The storage works, and syncing has begun.",
        "保存先を確認し、同期を始めました。"
    )];
    if has_new_key {
        lines.push(tr!(
            lang,
            "It was empty, and has a new key. Keep a copy: see “Show the key”.",
            "空だったため、新しい鍵を作りました。「鍵を表示する」から控えてください。"
        ));
    }
    if let Some(Remote { address, .. }) = left {
        lines.push(tr!(
            lang,
            "Your other devices stay on {address} until you invite them again.",
            "他の端末は、招待し直すまで {address} を使い続けます。"
        ));
    }
    lines.join("\n")
}

/// A box whose text a phone must not correct.
#[component]
pub fn Entry(
    label: &'static str,
    #[prop(optional)] example: Option<&'static str>,
    #[prop(optional)] is_secret: bool,
    typed: RwSignal<String>,
    #[prop(into)] on_enter: Callback<()>,
) -> impl IntoView {
    let on_key = move |event: KeyboardEvent| {
        if is_enter(&event) {
            on_enter.run(());
        }
    };
    view! {
        <label>
            {label}
            <input
                type=if is_secret { "password" } else { "text" }
                inputmode="url"
                placeholder=example
                autocomplete="off"
                autocapitalize="off"
                spellcheck="false"
                prop:value=move || typed.get()
                on:input=move |event| typed.set(target_value(&event))
                on:keydown=on_key
            />
        </label>
    }
}
