//! What the last action came to.

use handler_domain::command::{Operation, Undoing};
use handler_domain::text::capitalised;
use handler_domain::texts::reply::{Cascade, Reply};
use leptos::prelude::*;

use crate::platform::{sleep, spawn};

const SHOWN_MS: u32 = 8_000;

#[derive(Clone, Default, PartialEq)]
pub struct Toast {
    /// The first says what happened, and to what.
    pub lines: Vec<String>,
    pub is_error: bool,
    /// What its button takes back.
    pub undoing: Option<Undoing>,
    /// The dependents that it offers to bring along.
    pub cascade: Option<Cascade>,
}

#[derive(Clone, Copy, Default)]
pub struct Toasts(RwSignal<Option<Toast>>);

impl Toasts {
    pub fn current(self) -> Option<Toast> {
        self.0.get()
    }

    pub fn say(self, text: &str) {
        self.show(Toast {
            lines: text.lines().map(capitalised).collect(),
            ..Toast::default()
        });
    }

    /// Says what a write did, and offers to take it back.
    pub fn report(self, operation: &Operation, reply: &Reply) {
        let undoing = |receipt: String| Undoing {
            is_redo: matches!(operation, Operation::Undo(undone) if !undone.is_redo),
            ..Undoing::of(vec![receipt])
        };
        let is_final = matches!(operation, Operation::Erase(_));
        self.show(Toast {
            lines: reply.sentences(),
            is_error: false,
            undoing: reply.receipt().filter(|_| !is_final).map(undoing),
            cascade: reply.cascade().cloned(),
        });
    }

    pub fn warn(self, text: String) {
        self.show(Toast {
            lines: vec![text],
            is_error: true,
            ..Toast::default()
        });
    }

    /// An error or a question stays until it is closed or replaced.
    fn show(self, toast: Toast) {
        self.0.set(Some(toast.clone()));
        if toast.is_error || toast.cascade.is_some() {
            return;
        }
        spawn(async move {
            sleep(SHOWN_MS).await;
            if self.0.get_untracked() == Some(toast) {
                self.dismiss();
            }
        });
    }

    pub fn dismiss(self) {
        self.0.set(None);
    }
}
