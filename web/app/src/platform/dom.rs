//! Elements and the focus.

use leptos::prelude::document;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::spawn_local;
use web_sys::{Element, Event, HtmlElement, ScrollIntoViewOptions, ScrollLogicalPosition};

use super::imports::sleep;
use super::preference::Preference;
use super::values::{set_property, text_property};

pub fn find(selector: &str) -> Option<HtmlElement> {
    document().query_selector(selector).ok()??.dyn_into().ok()
}

pub fn target(event: &Event) -> Option<Element> {
    event.target()?.dyn_into().ok()
}

/// Whether an event comes from an element that fits the selector, or from inside one.
pub fn comes_from(event: &Event, selector: &str) -> bool {
    let closest = target(event).and_then(|target| target.closest(selector).ok()?);
    closest.is_some()
}

/// What is in an input, a text area or a select.
pub fn value_of(control: &JsValue) -> String {
    text_property(control, "value")
}

pub fn target_value(event: &Event) -> String {
    value_of(&target(event).into())
}

pub fn clear_target(event: &Event) {
    set_property(&target(event).into(), "value", "");
}

/// Scrolls no further than it takes.
pub fn bring_into_view(element: &Element) {
    let options = ScrollIntoViewOptions::new();
    options.set_block(ScrollLogicalPosition::Nearest);
    element.scroll_into_view_with_scroll_into_view_options(&options);
}

/// Focuses an element once the pending changes are drawn.
pub fn focus(selector: &str) {
    let selector = selector.to_owned();
    spawn_local(async move {
        for pause in [0, 30, 100] {
            if find(&selector).is_some_and(|element| element.focus().is_ok()) {
                return;
            }
            sleep(pause).await;
        }
    });
}

/// Makes the editor that has the focus save what is in it.
pub fn save_edits() {
    if let Some(editor) = find(".editor:focus")
        && let Ok(event) = Event::new("change")
    {
        editor.dispatch_event(&event).ok();
    }
}

pub fn set_on_root(attribute: &str, value: &str) {
    if let Some(root) = document().document_element() {
        root.set_attribute(attribute, value).ok();
    }
}

pub fn apply_theme() {
    set_on_root("data-theme", &Preference::Theme.get().unwrap_or_default());
}
