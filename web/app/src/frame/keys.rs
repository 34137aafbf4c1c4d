//! Which key press means which shortcut.

use std::cell::Cell;

use leptos::ev;
use leptos::prelude::*;
use web_sys::KeyboardEvent;

use super::shortcuts::Shortcut;
use crate::platform::dom::{comes_from, focus};
use crate::platform::keyboard::{chord, is_composing};
use crate::state::{Route, View, Workspace};

/// A view's own key follows it.
pub const GO_KEY: &str = "g";
/// Someone who has clicked in a description means to write there.
const TYPED_INTO: &str = "input:not([type=checkbox]), textarea, select, .description";

pub fn listen(workspace: Workspace) {
    let awaits_view = Cell::new(false);
    window_event_listener(ev::keydown, move |event| {
        if take(&event, workspace, &awaits_view) {
            event.prevent_default();
        }
    });
}

/// Whether the key was one of ours.
fn take(event: &KeyboardEvent, workspace: Workspace, awaits_view: &Cell<bool>) -> bool {
    let chord = chord(event);
    let is_typing = comes_from(event, TYPED_INTO);
    let works_while_typing = matches!(chord.as_str(), "Ctrl+k" | "Escape");
    let is_in_dialog = workspace.dialogs.current().is_some() || comes_from(event, "dialog");
    if is_composing(event) || is_in_dialog || (is_typing && !works_while_typing) {
        return false;
    }
    if awaits_view.replace(false) {
        if let Some(view) = View::all().find(|view| view.entry().key == chord) {
            workspace.router.go(&Route::to(view));
        }
    } else if chord == GO_KEY {
        awaits_view.set(true);
    } else if is_typing && chord == "Escape" && !comes_from(event, "aside") {
        focus("main");
    } else if chord == "Enter" && comes_from(event, "a, button, summary, input") {
        return false;
    } else if let Some(shortcut) = Shortcut::for_key(&chord) {
        if !shortcut.is_on_tasks() || is_meant(event, workspace, shortcut) {
            (shortcut.run)(workspace);
        }
    } else {
        return false;
    }
    true
}

/// A key that is held down must not work its way through a list, nor one seem to act on a task that only has the focus.
fn is_meant(event: &KeyboardEvent, workspace: Workspace, shortcut: &Shortcut) -> bool {
    let is_on_another = workspace.open().is_some()
        && comes_from(event, "[data-task]:not([aria-current]) :focus-visible");
    (!event.repeat() || shortcut.can_be_held_down()) && !is_on_another
}
