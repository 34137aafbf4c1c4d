//! Which dialog is open. There is at most one, and while there is, no shortcut works.

use handler_domain::command::placing::Held;
use handler_domain::field::TaskField;
use leptos::prelude::*;

use crate::platform::courier::Remote;
use crate::platform::dom;

#[derive(Clone, PartialEq)]
pub enum Dialog {
    Palette,
    Shortcuts,
    /// On a phone, all that has no tab.
    More,
    /// What another app shared.
    Shared,
    /// Whether to sync with the remote of an invitation.
    Invitation(Remote),
    /// The name, the colour and the archiving of the project with this name.
    Project(String),
    Field(Question),
}

/// Asks for one field of some tasks. They are fixed when it opens, whatever moves behind it.
#[derive(Clone, PartialEq)]
pub struct Question {
    pub field: TaskField,
    pub targets: Vec<Held>,
    /// Whether a new due day takes the start and a late plan along.
    pub puts_off: bool,
}

#[derive(Clone, Copy, Default)]
pub struct Dialogs(RwSignal<Option<Dialog>>);

impl Dialogs {
    pub fn current(self) -> Option<Dialog> {
        self.0.get()
    }

    pub fn open(self, dialog: Dialog) {
        dom::close_dialog();
        self.0.set(Some(dialog));
    }

    pub fn ask(self, field: TaskField, targets: Vec<Held>) {
        if !targets.is_empty() {
            self.open(Dialog::Field(Question {
                field,
                targets,
                puts_off: false,
            }));
        }
    }

    pub fn close(self) {
        if self.0.read_untracked().is_some() {
            dom::close_dialog();
            self.0.set(None);
        }
    }
}
