//! A box that adds what is typed in it, and shows what that would store before Enter.

use handler_domain::command::Written;
use handler_domain::text::holds_a_remotes_secret;
use leptos::ev::{ClipboardEvent, Event, KeyboardEvent};
use leptos::prelude::*;

use super::buttons::{Button, SignButton};
use super::completions::{Completing, Completions};
use super::understanding::Understanding;
use crate::platform::dom::{
    before_caret, clear_target, find, focus, set_text_and_caret, target, target_value,
};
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
    let makes_tasks = adding.makes_tasks();
    let adding = StoredValue::new(adding);
    let set_line = move |text: String| {
        if let Some(preference) = kept_in {
            preference.set(if holds_a_remotes_secret(&text) {
                ""
            } else {
                &text
            });
        }
        draft.try_with_value(|draft| draft.keep_unless_empty(&text));
        // A chip that was turned down comes back once its words have gone.
        unsaved
            .plain
            .try_update(|plain| plain.retain(|words| text.contains(words)));
        unsaved.line.try_set(text);
    };
    let completing = Completing::new(tasks, move |typed: String, completed: String| {
        let line = unsaved.line.get();
        let Some(rest) = line.strip_prefix(&typed) else {
            return;
        };
        let line = completed.clone() + rest.trim_start();
        if let Some(input) = find(&format!("#{id}")) {
            set_text_and_caret(&input, &line, completed.encode_utf16().count());
        }
        set_line(line);
    });
    let on_input = move |event: Event| {
        set_line(target_value(&event));
        if makes_tasks {
            completing.follow(before_caret(&target(&event).into()));
        }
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
        completing.follow(String::new());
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
        unsaved.plain.write().clear();
        focus(&format!("#{id}"));
    };
    let on_key = move |event: KeyboardEvent| {
        if is_composing(&event) || completing.take_key(&event) {
            return;
        }
        if event.key() == "Escape" && unsaved.has_list() {
            event.stop_propagation();
            drop_list();
        } else if is_enter(&event) && !unsaved.typed().lines.trim().is_empty() && add() {
            // At once, since the next key may come before the next drawing.
            clear_target(&event);
        }
    };
    let on_paste = move |event: ClipboardEvent| {
        if makes_tasks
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
    let add_and_stay = move || {
        if !unsaved.typed().lines.trim().is_empty() {
            add();
        }
        focus(&format!("#{id}"));
    };
    view! {
        <div class="adding" class:listing=move || unsaved.has_list()>
            <input
                id=id
                class="entry"
                aria-label=name
                placeholder=placeholder.unwrap_or(name)
                autocomplete="off"
                enterkeyhint="done"
                prop:value=move || unsaved.line.get()
                on:input=on_input
                on:blur=move |_| completing.follow(String::new())
                on:keydown=on_key
                on:paste=on_paste
            />
            // A press on these must leave the focus, and a phone's keyboard, with the box.
            <span class="add" on:mousedown=|event| event.prevent_default()>
                <SignButton sign="+" name=lang.pick("Add", "追加") on_click=add_and_stay />
            </span>
            <div class="offers" on:mousedown=|event| event.prevent_default()>
                <Completions name=lang.pick("Suggestions", "候補") completing />
                <Understanding tasks adding typed=Signal::derive(move || unsaved.typed()) keep_plain>
                    <Show when=move || unsaved.has_list()>
                        <Button label=lang.pick("Add all", "すべて追加") class="primary" on_click=add_and_stay />
                        <Button label=lang.pick("Cancel", "キャンセル") on_click=drop_list />
                    </Show>
                </Understanding>
            </div>
        </div>
    }
}
