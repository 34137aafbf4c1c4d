//! Elements and the focus.

use leptos::prelude::document;
use leptos::task::tick;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::spawn_local;
use web_sys::{
    Element, Event, HtmlDialogElement, HtmlElement, ScrollIntoViewOptions, ScrollLogicalPosition,
};

use super::imports::sleep;
use super::preference::Preference;
use super::values::{count_property, set_property, text_property};

/// A drawing takes a few microtasks.
const TRIES_AT_ONCE: u32 = 6;
const LATER_TRIES: u32 = 4;
const RETRY_MS: u32 = 30;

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

/// Focuses an element once the pending changes are drawn, and before the next key if it can.
pub fn focus(selector: &str) {
    focus_then(selector, |_| {});
}

/// As [`focus`], so that typing replaces what is in a box.
pub fn focus_and_select(selector: &str) {
    focus_then(selector, |element| {
        set_property(element, "selectionStart", 0);
        set_property(element, "selectionEnd", u32::MAX);
    });
}

fn focus_then(selector: &str, then: fn(&HtmlElement)) {
    let selector = selector.to_owned();
    spawn_local(async move {
        for attempt in 0..TRIES_AT_ONCE + LATER_TRIES {
            if attempt < TRIES_AT_ONCE {
                tick().await;
            } else {
                sleep(RETRY_MS).await;
            }
            if let Some(element) = find(&selector)
                && element.focus().is_ok()
                && has_focus(&element)
            {
                return then(&element);
            }
        }
    });
}

pub fn has_focus(element: &Element) -> bool {
    document().active_element().as_ref() == Some(element)
}

/// Whether the focus is on an element that fits the selector.
pub fn is_focus_on(selector: &str) -> bool {
    let active = document().active_element();
    active.is_some_and(|element| element.matches(selector) == Ok(true))
}

/// Whether an element is there, and its middle is not scrolled out of the view.
pub fn is_in_sight(selector: &str) -> bool {
    let (Some(element), Some(view)) = (find(selector), find("main")) else {
        return false;
    };
    let (own, area) = (
        element.get_bounding_client_rect(),
        view.get_bounding_client_rect(),
    );
    let middle = own.top() + own.height() / 2.0;
    (area.top()..area.bottom()).contains(&middle)
        && own.right() > area.left()
        && own.left() < area.right()
}

/// Closing it before it goes gives the focus back to where it was.
pub fn close_dialog() {
    if let Some(dialog) =
        find("dialog[open]").and_then(|open| open.dyn_into::<HtmlDialogElement>().ok())
    {
        dialog.close();
    }
}

/// What is in a box before its caret.
pub fn before_caret(control: &JsValue) -> String {
    let caret = count_property(control, "selectionStart") as usize;
    let units: Vec<u16> = value_of(control).encode_utf16().take(caret).collect();
    String::from_utf16_lossy(&units)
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

/// `caret` counts UTF-16 units.
pub fn set_text_and_caret(control: &JsValue, text: &str, caret: usize) {
    set_property(control, "value", text);
    set_property(control, "selectionStart", caret);
    set_property(control, "selectionEnd", caret);
}

/// Without its query and its fragment.
pub fn page_address() -> String {
    let location = leptos::prelude::window().location();
    location.origin().unwrap_or_default() + &location.pathname().unwrap_or_default()
}

pub fn scroll_to_top() {
    if let Some(view) = find("main") {
        view.set_scroll_top(0);
    }
}
