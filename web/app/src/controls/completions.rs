//! Offers projects after a `#` and tags after an `@`.

use handler_layout::completion::{Completion, completions};
use leptos::ev::KeyboardEvent;
use leptos::prelude::*;

use super::parts::Dot;
use crate::state::Tasks;

#[derive(Clone, Copy)]
pub(super) struct Completing {
    before_caret: RwSignal<String>,
    offers: Memo<Vec<Completion>>,
    /// Where the arrows have put it.
    highlight: RwSignal<Option<usize>>,
    /// It is given what was before the caret, and what is to be there instead.
    replace: Callback<(String, String)>,
}

impl Completing {
    pub fn new(tasks: Tasks, replace: impl Into<Callback<(String, String)>>) -> Self {
        let before_caret = RwSignal::new(String::new());
        Self {
            before_caret,
            offers: tasks.watch(move |book| completions(book, &before_caret.read())),
            highlight: RwSignal::default(),
            replace: replace.into(),
        }
    }

    pub fn follow(self, before_caret: String) {
        self.before_caret.try_set(before_caret);
        self.highlight.try_set(None);
    }

    /// By itself it is only on a name that begins as typed, so that a short new name can still be entered.
    fn highlighted(self) -> Option<usize> {
        let is_likely = self.offers.read().first()?.begins_as_typed;
        self.highlight.get().or(is_likely.then_some(0))
    }

    fn accept(self, place: usize) {
        if let Some(offer) = self.offers.get().into_iter().nth(place) {
            self.replace.run((self.before_caret.get(), offer.line));
        }
        self.follow(String::new());
    }

    /// Says whether the key was for it.
    pub fn take_key(self, event: &KeyboardEvent) -> bool {
        let Some(last) = self.offers.read().len().checked_sub(1) else {
            return false;
        };
        match (event.key().as_str(), self.highlighted()) {
            ("ArrowDown", place) => self
                .highlight
                .set(Some(place.map_or(0, |place| last.min(place + 1)))),
            ("ArrowUp", place) => self
                .highlight
                .set(Some(place.unwrap_or(0).saturating_sub(1))),
            ("Enter" | "Tab", Some(place)) => self.accept(place),
            ("Escape", _) => self.follow(String::new()),
            _ => return false,
        }
        event.prevent_default();
        event.stop_propagation();
        true
    }
}

#[component]
pub(super) fn Completions(name: &'static str, completing: Completing) -> impl IntoView {
    let option = move |(place, offer): (usize, Completion)| {
        view! {
            <div
                role="option"
                aria-selected=move || (completing.highlighted() == Some(place)).to_string()
                on:click=move |_| completing.accept(place)
            >
                {offer.colour.map(|colour| view! { <Dot colour=Some(colour) /> })}
                <span class="label">{offer.name}</span>
            </div>
        }
    };
    move || {
        let offers = completing.offers.get();
        (!offers.is_empty()).then(|| {
            let options = offers.into_iter().enumerate().map(option).collect_view();
            view! { <div class="completions" role="listbox" aria-label=name>{options}</div> }
        })
    }
}
