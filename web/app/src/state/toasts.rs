//! What the last action came to.

use handler_domain::texts::reply::Cascade;
use leptos::prelude::*;

use crate::platform::{sleep, spawn};

const SHOWN_MS: u32 = 8_000;

#[derive(Clone, PartialEq)]
pub struct Toast {
    pub text: String,
    pub is_error: bool,
    /// The change that it offers to undo.
    pub receipt: Option<String>,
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
        self.confirm(text.to_owned(), None);
    }

    pub fn confirm(self, text: String, receipt: Option<String>) {
        self.offer(text, receipt, None);
    }

    /// One with a question in it waits for the answer.
    pub fn offer(self, text: String, receipt: Option<String>, cascade: Option<Cascade>) {
        let has_question = cascade.is_some();
        let toast = Some(Toast {
            text,
            is_error: false,
            receipt,
            cascade,
        });
        self.0.set(toast.clone());
        if has_question {
            return;
        }
        spawn(async move {
            sleep(SHOWN_MS).await;
            if self.0.get_untracked() == toast {
                self.dismiss();
            }
        });
    }

    /// It stays until it is closed or replaced.
    pub fn warn(self, text: String) {
        self.0.set(Some(Toast {
            text,
            is_error: true,
            receipt: None,
            cascade: None,
        }));
    }

    pub fn dismiss(self) {
        self.0.set(None);
    }
}
