//! What the last action came to. A change offers undo here instead of asking first.

use leptos::prelude::*;

use super::controls::{button, group, live, nothing, sign_button, span};
use crate::actions;
use crate::app::{Toast, app, t};
use crate::platform::{sleep, spawn};

const SHOWN_MS: u32 = 8_000;

pub fn toast() -> AnyView {
    Effect::new(|| {
        // An error stays until it is closed or replaced.
        if let Some(shown) = app().toast.get().filter(|toast| !toast.is_error) {
            spawn(async move {
                sleep(SHOWN_MS).await;
                app()
                    .toast
                    .maybe_update(|toast| toast.take_if(|toast| *toast == shown).is_some());
            });
        }
    });
    let of_kind = |is_error: bool| {
        live(move || {
            app()
                .toast
                .get()
                .filter(|toast| toast.is_error == is_error)
                .map_or_else(nothing, draw)
        })
    };
    view! { <div class="toasts"><div role="status">{of_kind(false)}</div><div role="alert">{of_kind(true)}</div></div> }
        .into_any()
}

fn draw(
    Toast {
        text,
        is_error,
        receipt,
    }: Toast,
) -> AnyView {
    let undo = receipt.map_or_else(nothing, |receipt| {
        button(t("Undo", "元に戻す"), "", move || {
            actions::undo(Some(receipt.clone()))
        })
    });
    let close = sign_button("×", t("Dismiss", "閉じる"), || app().toast.set(None));
    group(
        if is_error { "toast failed" } else { "toast" },
        vec![span("", &text), undo, close],
    )
}
