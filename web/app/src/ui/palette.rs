//! The command palette, and the sheet of shortcuts.

use leptos::ev::{Event, KeyboardEvent};
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::HtmlDialogElement;

use super::controls::{button, group, live, span};
use crate::app::{app, t};
use crate::keys::{ACTIONS, is_composing};
use crate::platform::{self, target, value_of};
use crate::route::{Route, here_with};
use crate::views;
use handler_domain::text::fold_for_search;

const MOST_TASKS: usize = 8;

#[derive(Clone)]
enum Effect {
    Run(fn()),
    Go(Route),
}

#[derive(Clone)]
struct Entry {
    label: String,
    keys: String,
    effect: Effect,
}

fn dialog(selector: &str) -> Option<HtmlDialogElement> {
    platform::find(selector)?.dyn_into().ok()
}

pub fn open() {
    dialog("#palette").and_then(|dialog| dialog.show_modal().ok());
}

pub fn open_sheet() {
    dialog("#sheet").and_then(|dialog| dialog.show_modal().ok());
}

fn close() {
    dialog("dialog[open]").inspect(|dialog| dialog.close());
}

fn commands() -> Vec<Entry> {
    let views = views::ALL.iter().map(|view| Entry {
        label: view.title().to_owned(),
        keys: format!("g {}", view.key),
        effect: Effect::Go(Route::to(view.name)),
    });
    let actions = ACTIONS.iter().map(|action| Entry {
        label: t(action.label.0, action.label.1).to_owned(),
        keys: action.keys[0].to_owned(),
        effect: Effect::Run(action.run),
    });
    views.chain(actions).collect()
}

fn entries(query: &str) -> Vec<Entry> {
    let wanted = fold_for_search(query);
    let mut entries = commands();
    let go = |label: String, route: Route| Entry {
        label,
        keys: String::new(),
        effect: Effect::Go(route),
    };
    if !wanted.is_empty() {
        app().try_read(|book| {
            entries.extend(book.projects().iter().map(|project| {
                go(
                    format!("■ {}", project.name),
                    Route::to("projects").with("project", &project.name),
                )
            }));
            entries.retain(|entry| fold_for_search(&entry.label).contains(&wanted));
            for task in book.search(query)?.iter().take(MOST_TASKS) {
                entries.push(go(
                    book.name(task)?,
                    here_with("task", &book.label(task)?[1..]),
                ));
            }
            Ok(())
        });
    }
    entries
}

fn choose(entry: &Entry) {
    close();
    match &entry.effect {
        Effect::Run(run) => run(),
        Effect::Go(route) => route.go(),
    }
}

pub fn dialogs() -> AnyView {
    let (query, place) = (RwSignal::new(String::new()), RwSignal::new(0_usize));
    let ask = move |text: String| {
        query.set(text);
        place.set(0);
    };
    let on_key = move |event: KeyboardEvent| {
        let entries = || entries(&query.get_untracked());
        match event.key().as_str() {
            _ if is_composing(&event) => return,
            "ArrowDown" => {
                place.update(|place| *place = (*place + 1).min(entries().len().saturating_sub(1)))
            }
            "ArrowUp" => place.update(|place| *place = place.saturating_sub(1)),
            "Enter" => entries()
                .get(place.get_untracked())
                .into_iter()
                .for_each(choose),
            _ => return,
        }
        event.prevent_default();
        platform::find(&format!("#choice-{}", place.get_untracked()))
            .inspect(|choice| choice.scroll_into_view_with_bool(false));
    };
    let option = move |(at, entry): (usize, Entry)| {
        let parts = [span("", &entry.label), span("keys", &entry.keys)];
        view! { <div role="option" id=format!("choice-{at}") aria-selected=move || (place.get() == at).to_string() on:click=move |_| choose(&entry)>{parts}</div> }.into_any()
    };
    let options = live(move || {
        entries(&query.get())
            .into_iter()
            .enumerate()
            .map(option)
            .collect::<Vec<_>>()
            .into_any()
    });
    let priority = Entry {
        label: t("Set the priority", "優先度を設定").to_owned(),
        keys: "1–5".to_owned(),
        effect: Effect::Run(close),
    };
    let shortcuts = commands().into_iter().chain([priority]).map(|entry| {
        group(
            "shortcut",
            vec![span("", &entry.label), span("keys", &entry.keys)],
        )
    });
    let name = t("Command palette", "コマンドパレット");
    view! {
        <dialog id="palette" aria-label=name on:close=move |_: Event| ask(String::new())>
            <input
                role="combobox"
                aria-label=name
                aria-expanded="true"
                aria-controls="choices"
                aria-activedescendant=move || format!("choice-{}", place.get())
                placeholder=t("A command, a project or a task", "コマンド、プロジェクト、タスク")
                prop:value=move || query.get()
                on:input=move |event: Event| ask(value_of(&target(&event).into()))
                on:keydown=on_key
            />
            <div id="choices" role="listbox" tabindex="0" aria-label=name>{options}</div>
        </dialog>
        <dialog id="sheet" aria-labelledby="sheet-title">
            <div class="heading"><h2 id="sheet-title">{t("Keyboard shortcuts", "キーボードショートカット")}</h2>{button(t("Close", "閉じる"), "", close)}</div>
            {group("shortcuts", shortcuts.collect())}
        </dialog>
    }
    .into_any()
}
