use handler_domain::Id;
use handler_domain::field::TaskField;
use leptos::ev::{FocusEvent, MouseEvent};
use leptos::prelude::*;

use super::fields::{FieldEditor, field_id};
use crate::controls::{Button, EditorKind};
use crate::platform::dom::{comes_from, find, focus};
use crate::platform::imports::{has_selection, press_ended};
use crate::platform::{spawn, worker};
use crate::state::Tasks;

const FIELD: TaskField = TaskField::Description;

/// Markdown until the person edits it. The editor stays in the page, so that nothing typed is dropped.
#[component]
pub(super) fn Description(tasks: Tasks, id: Id) -> impl IntoView {
    let lang = tasks.lang();
    let text = tasks.watch(move |book| Ok(book.existing(id)?.description().to_owned()));
    let html = RwSignal::new(String::new());
    let is_editing = RwSignal::new(false);
    Effect::new(move || {
        let text = text.get();
        spawn(async move {
            // The panel may have closed meanwhile.
            html.try_set(render(&text).await);
        });
    });
    let edit = move || {
        is_editing.set(true);
        focus(&format!("#{}", field_id(FIELD)));
    };
    // A link is followed, and words that were dragged over stay selected.
    let on_click = move |event: MouseEvent| {
        if !comes_from(&event, "a") && !has_selection() {
            edit();
        }
    };
    let on_enter = move |event: FocusEvent| {
        if comes_from(&event, ".editor") {
            is_editing.set(true);
        }
    };
    // Text that could not be saved stays in sight.
    let on_leave = move |event: FocusEvent| {
        if comes_from(&event, ".editor:not([aria-invalid=true])") {
            spawn(async move {
                // The rendered text has another height, which would move what is being clicked.
                press_ended().await;
                is_editing.try_set(find(".description .editor:focus").is_some());
            });
        }
    };
    view! {
        <div
            class="description"
            class:editing=move || is_editing.get()
            class:unwritten=move || html.read().is_empty()
            on:focusin=on_enter
            on:focusout=on_leave
        >
            <div class="markdown" tabindex="-1" inner_html=move || html.get() on:click=on_click />
            <Button label=lang.pick("Edit", "編集") class="quiet" on_click=edit />
            <FieldEditor tasks id field=FIELD kind=EditorKind::Long />
        </div>
    }
}

/// An empty text doesn't load the worker.
async fn render(text: &str) -> String {
    if text.trim().is_empty() {
        return String::new();
    }
    worker::render_markdown(text).await.unwrap_or_default()
}
