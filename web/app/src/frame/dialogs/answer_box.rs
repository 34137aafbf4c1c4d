//! The box of a dialog that Enter confirms.

use leptos::ev::KeyboardEvent;
use leptos::prelude::*;

use crate::platform::dom::target_value;
use crate::platform::keyboard::is_enter;

#[component]
pub fn AnswerBox(
    #[prop(optional)] id: Option<&'static str>,
    name: &'static str,
    #[prop(optional)] placeholder: Option<&'static str>,
    typed: RwSignal<String>,
    #[prop(into)] on_enter: Callback<()>,
) -> impl IntoView {
    let on_key = move |event: KeyboardEvent| {
        if is_enter(&event) {
            event.prevent_default();
            on_enter.run(());
        }
    };
    view! {
        <input
            id=id
            aria-label=name
            placeholder=placeholder
            autocomplete="off"
            prop:value=move || typed.get()
            on:input=move |event| typed.set(target_value(&event))
            on:keydown=on_key
        />
    }
}
