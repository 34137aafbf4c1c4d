use handler_domain::Result;
use leptos::ev::{Event, MouseEvent};
use leptos::prelude::*;
use web_sys::HtmlInputElement;

use crate::platform::values::failure;
use crate::platform::{imports, spawn};
use crate::state::{Importing, Tasks};

/// A double click counts once, also where the first click put this button under the pointer.
#[component]
pub fn Button(
    #[prop(into)] label: String,
    #[prop(optional)] class: &'static str,
    #[prop(into)] on_click: Callback<()>,
) -> impl IntoView {
    let on_click = move |event: MouseEvent| {
        if event.detail() < 2 {
            on_click.run(());
        }
    };
    view! {
        <button type="button" class=class on:click=on_click>
            {label}
        </button>
    }
}

/// A button that shows only a sign.
#[component]
pub fn SignButton(
    sign: &'static str,
    name: &'static str,
    #[prop(into)] on_click: Callback<()>,
) -> impl IntoView {
    view! {
        <button
            type="button"
            class="sign"
            aria-label=name
            title=name
            on:click=move |_| on_click.run(())
        >
            {sign}
        </button>
    }
}

#[component]
pub fn CopyButton(tasks: Tasks, label: &'static str, text: String) -> impl IntoView {
    let is_copied = RwSignal::new(false);
    let on_click = move || {
        let text = text.clone();
        trying(tasks, async move {
            imports::copy(&text).await.map_err(failure)?;
            is_copied.try_set(true);
            Ok(())
        });
    };
    let done = move || {
        is_copied
            .get()
            .then(|| tasks.lang().pick("Copied", "コピーしました"))
    };
    view! { <Button label on_click /> <span class="hint" aria-live="polite">{done}</span> }
}

#[component]
pub fn FilePicker(importing: Importing, label: &'static str) -> impl IntoView {
    let on_change = move |event: Event| {
        let input: HtmlInputElement = event_target(&event);
        if let Some(file) = input.files().and_then(|files| files.get(0)) {
            importing.receive(file);
        }
        // The same file can then be picked again.
        input.set_value("");
    };
    view! { <label class="button picker">{label} <input type="file" on:change=on_change /></label> }
}

/// Starts a button's work, and tells the person if it fails.
pub fn trying(tasks: Tasks, work: impl Future<Output = Result<()>> + 'static) {
    spawn(async move {
        if let Err(error) = work.await {
            tasks.complain(&error);
        }
    });
}
