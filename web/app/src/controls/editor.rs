//! A text box bound to something stored. What is half typed in it is never overwritten.

use handler_domain::command::Operation;
use handler_domain::{Book, Result};
use leptos::ev::{self, Event};
use leptos::prelude::*;

use super::editing::{Editing, EditorKind, EditorText};
use crate::platform::dom::{self, target};
use crate::platform::keyboard::{is_composing, is_enter};
use crate::platform::{Draft, spawn};
use crate::state::Tasks;

#[component]
pub fn Editor(
    tasks: Tasks,
    #[prop(into)] id: String,
    /// Whose field it is, where several have one with this id.
    #[prop(optional, into)]
    subject: String,
    #[prop(into)] name: String,
    #[prop(optional)] placeholder: &'static str,
    #[prop(optional)] kind: EditorKind,
    load: impl Fn(&Book) -> Result<EditorText> + 'static,
    save: impl Fn(EditorText) -> Operation + 'static,
) -> impl IntoView {
    let draft = (!untrack(|| tasks.shows_sample())).then(|| Draft::new(&subject, &id));
    let editing = Editing::new(tasks, kind, draft, Box::new(save));
    let selector = format!("#{id}");
    let shown = editing.clone();
    Effect::new(move || {
        if let Ok(Some(stored)) = tasks.try_read(&load)
            && let Some(element) = dom::find(&selector)
        {
            shown.show(&element, stored);
        }
    });

    let (tag, class) = match kind {
        EditorKind::Line => ("input", "editor"),
        EditorKind::Title => ("textarea", "editor headline"),
        EditorKind::Long => ("textarea", "editor long"),
    };
    let (typing, composing, composed) = (editing.clone(), editing.clone(), editing.clone());
    let cancelling = editing.clone();
    let leave = move |event: &Event| spawn(editing.clone().leave(target(event).into()));
    let on_change = leave.clone();
    let on_blur = leave.clone();
    leptos::html::custom(tag)
        .attr("id", id)
        .attr("class", class)
        .attr("aria-label", name)
        .attr("placeholder", placeholder)
        .attr("rows", (kind == EditorKind::Title).then_some("1"))
        .attr("autocomplete", "off")
        .on(ev::input, move |event| {
            typing.clone().note_keystroke(target(&event).into());
        })
        .on(ev::compositionstart, move |_| {
            composing.is_composing.set(true)
        })
        .on(ev::compositionend, move |event| {
            composed.is_composing.set(false);
            composed.clone().note_keystroke(target(&event).into());
        })
        .on(ev::change, move |event| on_change(&event))
        .on(ev::blur, move |event| on_blur(&event))
        .on(ev::keydown, move |event| {
            if kind != EditorKind::Long && is_enter(&event) {
                event.prevent_default();
                leave(&event);
            } else if kind != EditorKind::Long
                && event.key() == "Escape"
                && !is_composing(&event)
                && cancelling.cancel(&target(&event).into())
            {
                event.stop_propagation();
            }
        })
        .into_any()
}
