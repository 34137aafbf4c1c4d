//! A list to choose from, by pointer or by arrows and Enter, under a box that narrows it.

use handler_layout::choices::Choice;
use leptos::ev::KeyboardEvent;
use leptos::prelude::*;

use super::parts::Dot;
use crate::platform::dom::{self, target_value};
use crate::platform::imports::was_touched;
use crate::platform::keyboard::is_composing;

fn option_id(place: usize) -> String {
    format!("choice-{place}")
}

/// The one that is set, or else the first that sets anything.
fn first_highlight(choices: &[Choice]) -> usize {
    let set = choices.iter().position(|choice| choice.is_set);
    set.or(choices.iter().position(|choice| !choice.words.is_empty()))
        .unwrap_or(0)
}

/// Moving through it changes nothing: only a click or Enter does.
#[component]
pub fn Chooser(
    name: String,
    /// Without one, there is no box.
    #[prop(optional_no_strip)]
    placeholder: Option<&'static str>,
    /// Whether its box has the focus even where that brings up a keyboard.
    #[prop(optional)]
    needs_typing: bool,
    typed: RwSignal<String>,
    choices: Signal<Vec<Choice>>,
    /// What stands in for the choices where there are none.
    #[prop(into)]
    otherwise: Signal<String>,
    #[prop(into)] on_pick: Callback<usize>,
) -> impl IntoView {
    let highlight = RwSignal::new(first_highlight(&choices.read_untracked()));
    let last = move || choices.read().len().saturating_sub(1);
    let highlighted = move || highlight.get().min(last());
    let on_key = move |event: KeyboardEvent| {
        match event.key().as_str() {
            _ if is_composing(&event) => return,
            "ArrowDown" => highlight.set((highlighted() + 1).min(last())),
            "ArrowUp" => highlight.set(highlighted().saturating_sub(1)),
            "Enter" if !choices.read().is_empty() => {
                event.prevent_default();
                return on_pick.run(highlighted());
            }
            _ => return,
        }
        event.prevent_default();
        if let Some(option) = dom::find(&format!("#{}", option_id(highlighted()))) {
            dom::bring_into_view(&option);
        }
    };
    let option = move |(place, choice): (usize, Choice)| {
        view! {
            <div
                role="option"
                id=option_id(place)
                class:set=choice.is_set
                aria-checked=choice.is_set.then_some("true")
                aria-selected=move || (highlighted() == place).to_string()
                on:click=move |_| on_pick.run(place)
            >
                {choice.colour.map(|colour| view! { <Dot colour=Some(colour) /> })}
                <span class="label">{choice.label}</span>
                <span class="note">{choice.note}</span>
            </div>
        }
    };
    let active = move || (!choices.read().is_empty()).then(|| option_id(highlighted()));
    let focuses_box = placeholder.is_some() && (needs_typing || !was_touched());
    let search = placeholder.map(|placeholder| {
        view! {
            <input
                role="combobox"
                aria-label=name.clone()
                aria-expanded="true"
                aria-controls="choices"
                aria-activedescendant=active
                autocomplete="off"
                autofocus=focuses_box
                placeholder=placeholder
                prop:value=move || typed.get()
                on:input=move |event| {
                    typed.set(target_value(&event));
                    highlight.set(0);
                }
                on:keydown=on_key
            />
        }
    });
    view! {
        {search}
        <div
            id="choices"
            role="listbox"
            tabindex="0"
            autofocus=!focuses_box
            aria-label=name
            aria-activedescendant=active
            on:keydown=on_key
        >
            {move || choices.get().into_iter().enumerate().map(option).collect_view()}
        </div>
        <p class="hint" role="status">{move || choices.read().is_empty().then(|| otherwise.get())}</p>
    }
}
