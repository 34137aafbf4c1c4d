//! The box that adds tasks, and shows what it understood before Enter.

use handler_domain::quick_add::Understood;
use leptos::ev::{ClipboardEvent, KeyboardEvent};
use leptos::prelude::*;

use crate::controls::Button;
use crate::platform::dom::{clear_target, focus, target_value};
use crate::platform::keyboard::is_enter;
use crate::platform::{Draft, Preference, spawn};
use crate::state::{Syncing, Tasks, Workspace, add_lines};

pub fn focus_quick_add() {
    focus("#quick-add");
}

#[component]
pub fn QuickAddBox(workspace: Workspace, syncing: Syncing) -> impl IntoView {
    let lang = workspace.tasks.lang();
    let draft = || Draft::new("", "quick-add");
    let text = RwSignal::new(
        Preference::QuickAddText
            .get()
            .or_else(|| draft().text())
            .unwrap_or_default(),
    );
    let plain = RwSignal::new(Vec::<String>::new());
    let set_text = move |typed: String| {
        Preference::QuickAddText.set(&typed);
        draft().keep_unless_empty(&typed);
        text.try_set(typed);
    };
    let on_key = move |event: KeyboardEvent| {
        let line = text.get_untracked();
        if !is_enter(&event) || line.trim().is_empty() {
            return;
        }
        let plain = std::mem::take(&mut *plain.write());
        set_text(String::new());
        // At once, since the next key may come before the next drawing.
        clear_target(&event);
        spawn(async move {
            let is_stored = add_lines(workspace, syncing, &line, &plain).await;
            let is_untouched = text.try_with_untracked(String::is_empty) == Some(true);
            if !is_stored && is_untouched {
                set_text(line);
            }
        });
    };
    let on_paste = move |event: ClipboardEvent| {
        if let Some(data) = event.clipboard_data()
            && let Ok(lines) = data.get_data("text")
            && lines.trim().contains('\n')
        {
            event.prevent_default();
            spawn(async move {
                add_lines(workspace, syncing, &lines, &[]).await;
            });
        }
    };
    let placeholder = lang.pick(
        "Add a task: Call the bank fri 3pm #Home p1",
        "タスクを追加: 明日15時に銀行へ電話 #家 p1",
    );
    view! {
        <div class="quick-add">
            <input
                id="quick-add"
                aria-label=lang.pick("Add task", "タスクを追加")
                placeholder=placeholder
                autocomplete="off"
                enterkeyhint="done"
                prop:value=move || text.get()
                on:input=move |event| set_text(target_value(&event))
                on:keydown=on_key
                on:paste=on_paste
            />
            <Understanding tasks=workspace.tasks text plain />
        </div>
    }
}

/// `plain` has the phrases that the person wants kept in the title.
#[component]
fn Understanding(
    tasks: Tasks,
    text: RwSignal<String>,
    plain: RwSignal<Vec<String>>,
) -> impl IntoView {
    let phrases =
        tasks.watch(move |book| Ok(book.quick_add(&text.read(), &plain.read()).understood));
    let chip = move |Understood { words, meaning }: Understood| {
        let keep_plain = move || {
            plain.write().push(words.clone());
            focus_quick_add();
        };
        view! { <Button label=format!("{meaning} ×") class="chip understood" on_click=keep_plain /> }
    };
    let advice = tasks.lang().pick(
        "Choose one to keep its words as plain text",
        "押すと、その語をタイトルに残します",
    );
    view! {
        <Show when=move || !phrases.read().is_empty()>
            <div class="understanding">
                {move || phrases.get().into_iter().map(chip).collect_view()}
                <span class="muted">{advice}</span>
            </div>
        </Show>
    }
}
