//! The frame around every view, and the parts that views share.

pub mod controls;
mod detail;
pub mod editor;
mod navigation;
pub mod palette;
pub mod prose;
pub mod quick_add;
pub mod row;
mod selection;
mod toast;
pub mod windowed;

use controls::button;
use leptos::ev;
use leptos::prelude::*;

use crate::app::{app, t};
use crate::platform::{self, Preference, spawn};
use crate::route::{self, param};
use crate::{drag, keys, sync, views};

pub fn shell() -> AnyView {
    listen();
    apply_theme();
    let lang = Memo::new(|_| app().read(|book| Ok(book.lang)));
    let drawn_anew = move || {
        document()
            .document_element()
            .and_then(|root| root.set_attribute("lang", lang.get().tag()).ok());
        untrack(frame)
    };
    drawn_anew.into_any()
}

fn listen() {
    window_event_listener(ev::keydown, |event| keys::on_key(&event));
    window_event_listener(ev::hashchange, |_| route::follow_address());
    window_event_listener(ev::dragover, |event| event.prevent_default());
    window_event_listener(ev::drop, |event| {
        if let Some(file) = event.data_transfer().and_then(|data| data.files()?.get(0)) {
            event.prevent_default();
            views::files::receive(file);
        }
    });
    let on_visibility = platform::forever(|| {
        platform::save_edits();
        platform::wake();
        spawn(app().refresh());
    });
    document()
        .add_event_listener_with_callback("visibilitychange", &on_visibility)
        .ok();
    drag::listen();
}

pub fn apply_theme() {
    document().document_element().and_then(|root| {
        root.set_attribute("data-theme", &Preference::Theme.get().unwrap_or_default())
            .ok()
    });
}

fn frame() -> AnyView {
    let name = Memo::new(|_| app().route.with(|route| route.view.clone()));
    let task = Memo::new(|_| param("task"));
    let content = move || {
        let view = views::named(&name.get());
        document().set_title(&format!("{} · Handler", view.title()));
        platform::find("main").inspect(|main| main.set_scroll_top(0));
        app().listed.take();
        app().cursor.set(None);
        untrack(view.draw)
    };
    view! {
        <div class="shell">
            {navigation::sidebar()}
            <div class="centre">
                <header>{quick_add::quick_add()} {navigation::link_state()} {banners}</header>
                <main tabindex="0" data-view=move || name.get()>{content}</main>
                {selection::bar()}
            </div>
            {move || task.get().map(detail::panel)}
        </div>
        {toast::toast()}
        {palette::dialogs()}
        {drag::ghost}
    }
    .into_any()
}

fn banners() -> AnyView {
    let banner =
        |text: &'static str, action: AnyView| view! { <p class="banner">{text} {action}</p> };
    let (shows_sample, has_new_version) = (
        Memo::new(|_| app().shows_sample()),
        Memo::new(|_| sync::ways().has_new_version),
    );
    let sample = move || {
        let leave = button(
            t("Back to my tasks", "自分のタスクに戻る"),
            "",
            || app().show_sample(None),
        );
        shows_sample.get().then(|| {
            banner(
                t(
                    "This is sample data. Nothing here is saved.",
                    "サンプルデータを表示しています。ここでの変更は保存されません。",
                ),
                leave,
            )
        })
    };
    let reload = || {
        platform::save_edits();
        spawn(async {
            // Writes take turns, so this waits for those under way.
            app().refresh().await;
            platform::take_next_version();
        });
    };
    let update = move || {
        has_new_version.get().then(|| {
            banner(
                t("A new version is ready.", "新しい版があります。"),
                button(t("Reload", "再読み込み"), "", reload),
            )
        })
    };
    (sample, update).into_any()
}
