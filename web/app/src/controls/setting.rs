use handler_domain::Book;
use handler_domain::command::{Operation, SettingsEdit};
use leptos::prelude::*;

use super::inputs::{Choice, Labelled, Select};
use crate::state::Tasks;

/// A stored setting. `get` and `set` speak in the values of the choices.
#[component]
pub fn Setting(
    tasks: Tasks,
    id: &'static str,
    label: &'static str,
    #[prop(into)] choices: Signal<Vec<Choice>>,
    get: fn(&Book) -> String,
    set: fn(&mut SettingsEdit, &str),
) -> impl IntoView {
    let value = move || tasks.read(|book| Ok(get(book))).unwrap_or_default();
    let on_pick = move |value: String| {
        let mut edit = SettingsEdit::default();
        set(&mut edit, &value);
        tasks.dispatch(Operation::Settings(edit));
    };
    view! {
        <Labelled id label>
            <Select id name=label choices value on_pick />
        </Labelled>
    }
}
