//! Since when Home tells what assistants have done.

use leptos::prelude::*;

use crate::platform::Preference;

#[derive(Clone, Copy)]
pub struct News {
    /// A position in the log. It stays for a whole visit, unless the person has had enough.
    since: RwSignal<u64>,
}

impl News {
    pub fn start(position: u64) -> Self {
        let seen = Preference::Seen.get().and_then(|seen| seen.parse().ok());
        let news = Self {
            since: RwSignal::new(seen.unwrap_or(position).min(position)),
        };
        news.note_shown(news.since.get_untracked());
        news
    }

    pub fn since(self) -> u64 {
        self.since.get()
    }

    /// The next visit begins here.
    pub fn note_shown(self, position: u64) {
        Preference::Seen.set(&position.to_string());
    }

    pub fn dismiss(self, position: u64) {
        self.note_shown(position);
        if self.since.get_untracked() != position {
            self.since.set(position);
        }
    }
}
