//! Which key press means which shortcut.

use std::cell::Cell;

use handler_domain::Priority;
use handler_domain::command::TaskEdit;
use leptos::ev;
use leptos::prelude::*;
use web_sys::KeyboardEvent;

use super::shortcuts::SHORTCUTS;
use crate::platform::dom::{comes_from, focus};
use crate::platform::keyboard::{chord, is_composing};
use crate::state::{Route, View, Workspace};

/// A view's own key follows it.
pub const GO_KEY: &str = "g";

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
    let is_typing = comes_from(event, "input:not([type=checkbox]), textarea, select");
    let works_while_typing = matches!(chord.as_str(), "Ctrl+k" | "Escape");
    if is_composing(event) || comes_from(event, "dialog") || (is_typing && !works_while_typing) {
        return false;
    }

    let is_its_digit = |priority: &Priority| priority.level().to_string() == chord;
    let mut shortcuts = SHORTCUTS.iter();
    if awaits_view.replace(chord == GO_KEY) {
        if let Some(view) = View::all().find(|view| view.entry().key == chord) {
            workspace.router.go(&Route::to(view));
        }
    } else if is_typing && chord == "Escape" && !comes_from(event, "aside") {
        focus("main");
    } else if let Some(priority) = Priority::ALL.into_iter().find(is_its_digit) {
        workspace.edit_targets(&TaskEdit::of_priority(priority));
    } else if let Some(shortcut) = shortcuts.find(|one| one.keys.contains(&chord.as_str())) {
        (shortcut.run)(workspace);
    } else {
        return false;
    }
    true
}
