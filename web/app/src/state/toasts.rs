//! What the last action came to.

use leptos::prelude::*;

use crate::platform::{sleep, spawn};

const SHOWN_MS: u32 = 8_000;

#[derive(Clone, PartialEq)]
pub struct Toast {
    pub text: String,
    pub is_error: bool,
    /// The change that it offers to undo.
    pub receipt: Option<String>,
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
        let toast = Some(Toast {
            text,
            is_error: false,
            receipt,
        });
        self.0.set(toast.clone());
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
        }));
    }

    pub fn dismiss(self) {
        self.0.set(None);
    }
}
