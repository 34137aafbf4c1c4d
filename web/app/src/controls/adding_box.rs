//! A box that adds what is typed in it, and shows what that would store before Enter.

use handler_domain::command::Written;
use leptos::ev::{ClipboardEvent, KeyboardEvent};
use leptos::prelude::*;

use super::buttons::Button;
use super::understanding::Understanding;
use crate::platform::dom::{clear_target, focus, target_value};
use crate::platform::keyboard::{is_composing, is_enter};
use crate::platform::{Draft, Preference, spawn};
use crate::state::{Adding, Tasks, Typed};

/// What a box holds that is not stored yet.
#[derive(Clone, Copy)]
struct Unsaved {
    line: RwSignal<String>,
    /// Several lines that were pasted. They wait to be confirmed, and come before the line.
    list: RwSignal<String>,
    plain: RwSignal<Vec<String>>,
}

impl Unsaved {
    fn has_list(self) -> bool {
        !self.list.read().is_empty()
    }

    fn typed(self) -> Typed {
        let lines = if self.has_list() {
            self.list
        } else {
            self.line
        };
        Typed {
            lines: lines.get(),
            plain: self.plain.get(),
        }
    }
}

#[component]
pub fn AddingBox(
    tasks: Tasks,
    id: &'static str,
    /// Whose box it is, where several have one with this id.
    #[prop(optional, into)]
    subject: String,
    name: &'static str,
    #[prop(optional)] placeholder: Option<&'static str>,
    adding: Adding,
    /// Where each tab keeps a text of its own, apart from the draft that all share.
    #[prop(optional)]
    kept_in: Option<Preference>,
    #[prop(optional, into)] on_added: Option<Callback<Written>>,
) -> impl IntoView {
    let lang = tasks.lang();
    let draft = StoredValue::new(Draft::new(&subject, id));
    let left = kept_in
        .and_then(Preference::get)
        .or_else(|| draft.read_value().text());
    let unsaved = Unsaved {
        line: RwSignal::new(left.unwrap_or_default()),
        list: RwSignal::default(),
        plain: RwSignal::default(),
    };
    let takes_a_list = adding.takes_a_list();
    let adding = StoredValue::new(adding);
    let set_line = move |text: String| {
        if let Some(preference) = kept_in {
            preference.set(&text);
        }
        draft.try_with_value(|draft| draft.keep_unless_empty(&text));
        unsaved.line.try_set(text);
    };
    // Says whether the box's line was taken.
    let add = move || {
        let typed = unsaved.typed();
        let is_list = unsaved.has_list();
        let Some(operation) = tasks.read(|book| adding.read_value().operation(book, &typed)) else {
            return false;
        };
        let hold = move |text: String| {
            if is_list {
                unsaved.list.try_set(text);
            } else {
                set_line(text);
            }
        };
        hold(String::new());
        unsaved.plain.write().clear();
        spawn(async move {
            match (tasks.run(operation).await, on_added) {
                (Some(written), Some(on_added)) => drop(on_added.try_run(written)),
                (Some(_), None) => {}
                // It comes back, unless something else has been typed meanwhile.
                (None, _)
                    if is_list
                        || unsaved.line.try_with_untracked(String::is_empty) == Some(true) =>
                {
                    hold(typed.lines)
                }
                (None, _) => {}
            }
        });
        !is_list
    };
    let drop_list = move || {
        unsaved.list.write().clear();
        focus(&format!("#{id}"));
    };
    let on_key = move |event: KeyboardEvent| {
        if event.key() == "Escape" && !is_composing(&event) && unsaved.has_list() {
            event.stop_propagation();
            drop_list();
        } else if is_enter(&event) && !unsaved.typed().lines.trim().is_empty() && add() {
            // At once, since the next key may come before the next drawing.
            clear_target(&event);
        }
    };
    let on_paste = move |event: ClipboardEvent| {
        if takes_a_list
            && let Some(data) = event.clipboard_data()
            && let Ok(lines) = data.get_data("text")
            && lines.trim().contains('\n')
        {
            event.prevent_default();
            *unsaved.list.write() += &format!("{lines}\n");
        }
    };
    let keep_plain = move |words: String| {
        unsaved.plain.write().push(words);
        focus(&format!("#{id}"));
    };
    let add_list = move || {
        add();
        focus(&format!("#{id}"));
    };
    view! {
        <div class="adding">
            <input
                id=id
                class="entry"
                aria-label=name
                placeholder=placeholder.unwrap_or(name)
                autocomplete="off"
                enterkeyhint="done"
                prop:value=move || unsaved.line.get()
                on:input=move |event| set_line(target_value(&event))
                on:keydown=on_key
                on:paste=on_paste
            />
            <Understanding tasks adding typed=Signal::derive(move || unsaved.typed()) keep_plain>
                <Show when=move || unsaved.has_list()>
                    <Button label=lang.pick("Add all", "すべて追加") class="primary" on_click=add_list />
                    <Button label=lang.pick("Cancel", "キャンセル") on_click=drop_list />
                </Show>
            </Understanding>
        </div>
    }
}
