//! Selects, and boxes that hand their text over.

use handler_domain::Lang;
use handler_domain::time::Minutes;
use leptos::ev::KeyboardEvent;
use leptos::prelude::*;

use crate::platform::Draft;
use crate::platform::dom::{clear_target, target_value};
use crate::platform::keyboard::is_enter;

#[derive(Clone, PartialEq)]
pub struct Choice {
    value: String,
    label: String,
}

impl Choice {
    pub fn new(value: impl ToString, label: impl Into<String>) -> Self {
        Self {
            value: value.to_string(),
            label: label.into(),
        }
    }

    /// The choice of nothing, and then the others.
    pub fn none_or(label: &str, others: impl IntoIterator<Item = Self>) -> Vec<Self> {
        let mut choices = vec![Self::new("", label)];
        choices.extend(others);
        choices
    }

    /// Whole hours of a day, and the present length where it is none of them.
    pub fn day_hours(present: Minutes, lang: Lang) -> Vec<Self> {
        let mut lengths: Vec<Minutes> = (1..=12).map(|hours| Minutes(60 * hours)).collect();
        if let Err(place) = lengths.binary_search(&present) {
            lengths.insert(place, present);
        }
        lengths
            .into_iter()
            .map(|length| Self::new(length.0, length.text(lang)))
            .collect()
    }
}

#[component]
pub fn Select(
    #[prop(into)] id: String,
    #[prop(into)] name: String,
    #[prop(into)] choices: Signal<Vec<Choice>>,
    /// The value of the present choice.
    #[prop(into)]
    value: Signal<String>,
    #[prop(into)] on_pick: Callback<String>,
) -> impl IntoView {
    let options = move || {
        let present = value.get();
        let option = |Choice { value, label }: Choice| {
            let is_present = value == present;
            view! { <option prop:selected=is_present value=value>{label}</option> }
        };
        choices.get().into_iter().map(option).collect_view()
    };
    view! {
        <select id=id aria-label=name on:change=move |event| on_pick.run(target_value(&event))>
            {options}
        </select>
    }
}

/// A box that hands over its text on Enter, and empties.
#[component]
pub fn TextBox(
    #[prop(into)] id: String,
    /// Whose box it is, where several have one with this id.
    #[prop(optional, into)]
    subject: String,
    name: &'static str,
    #[prop(into)] on_enter: Callback<String>,
) -> impl IntoView {
    let draft = Draft::new(&subject, &id);
    let left = draft.text();
    let typing = draft.clone();
    let on_key = move |event: KeyboardEvent| {
        let text = target_value(&event);
        if is_enter(&event) && !text.trim().is_empty() {
            on_enter.run(text);
            clear_target(&event);
            draft.discard();
        }
    };
    view! {
        <input
            id=id
            class="entry"
            aria-label=name
            placeholder=name
            autocomplete="off"
            value=left
            on:input=move |event| typing.keep_unless_empty(&target_value(&event))
            on:keydown=on_key
        />
    }
}

/// `id` is that of the control inside.
#[component]
pub fn Labelled(
    #[prop(into)] id: String,
    #[prop(into)] label: Signal<String>,
    children: Children,
) -> impl IntoView {
    view! {
        <div class="field">
            <label for=id>{move || label.get()}</label>
            {children()}
        </div>
    }
}
