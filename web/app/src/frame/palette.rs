//! The command palette, and the sheet of shortcuts.

use handler_domain::text::normalize_for_search;
use handler_domain::{Book, Lang, Result};
use leptos::ev::{Event, KeyboardEvent};
use leptos::prelude::*;

use super::dialog::Dialog;
use super::keys::GO_KEY;
use super::shortcuts::{SHORTCUTS, Shortcut};
use crate::controls::Button;
use crate::platform::dom::{self, target_value};
use crate::platform::keyboard::is_composing;
use crate::state::{Parameter, Route, View, Workspace};

const MOST_TASKS: usize = 8;

/// A line of the palette.
#[derive(Clone)]
struct Offer {
    label: String,
    keys: String,
    deed: Deed,
}

#[derive(Clone)]
enum Deed {
    Run(fn(Workspace)),
    Go(Route),
    OpenTask(String),
}

impl Offer {
    fn without_keys(label: String, deed: Deed) -> Self {
        let keys = String::new();
        Self { label, keys, deed }
    }

    fn take_up(&self, workspace: Workspace) {
        Dialog::Palette.close();
        match &self.deed {
            Deed::Run(run) => run(workspace),
            Deed::Go(route) => workspace.router.go(route),
            Deed::OpenTask(reference) => workspace.router.set(Parameter::Task, reference),
        }
    }
}

/// The views, and then the shortcuts.
fn with_keys(lang: Lang) -> Vec<Offer> {
    let going = |view: View| Offer {
        label: view.title(lang).to_owned(),
        keys: format!("{GO_KEY} {}", view.entry().key),
        deed: Deed::Go(Route::to(view)),
    };
    let running = |shortcut: &Shortcut| Offer {
        label: shortcut.label.text(lang).to_owned(),
        keys: shortcut.keys[0].to_owned(),
        deed: Deed::Run(shortcut.run),
    };
    let views = View::all().map(going);
    views.chain(SHORTCUTS.iter().map(running)).collect()
}

fn matching(book: &Book, query: &str) -> Result<Vec<Offer>> {
    let mut offers = with_keys(book.lang);
    let wanted = normalize_for_search(query);
    if wanted.is_empty() {
        return Ok(offers);
    }
    for project in book.projects() {
        let deed = Deed::Go(Route::to_project(&project.name));
        offers.push(Offer::without_keys(format!("■ {}", project.name), deed));
    }
    offers.retain(|offer| normalize_for_search(&offer.label).contains(&wanted));
    for task in book.search(query)?.iter().take(MOST_TASKS) {
        let deed = Deed::OpenTask(book.reference(task)?);
        offers.push(Offer::without_keys(book.name(task)?, deed));
    }
    Ok(offers)
}

fn choice_id(place: usize) -> String {
    format!("choice-{place}")
}

#[component]
pub fn Palette(workspace: Workspace) -> impl IntoView {
    let lang = workspace.tasks.lang();
    let query = RwSignal::new(String::new());
    let chosen = RwSignal::new(0_usize);
    let ask = move |text: String| {
        query.set(text);
        chosen.set(0);
    };
    // A query that can't be searched for finds nothing.
    let offers = move || {
        let found = workspace
            .tasks
            .try_read(|book| matching(book, &query.get()));
        found.ok().flatten().unwrap_or_default()
    };
    let on_key = move |event: KeyboardEvent| {
        let place = chosen.get();
        match event.key().as_str() {
            _ if is_composing(&event) => return,
            "ArrowDown" => chosen.set((place + 1).min(offers().len().saturating_sub(1))),
            "ArrowUp" => chosen.set(place.saturating_sub(1)),
            "Enter" => {
                if let Some(offer) = offers().get(place) {
                    offer.take_up(workspace);
                }
            }
            _ => return,
        }
        event.prevent_default();
        if let Some(choice) = dom::find(&format!("#{}", choice_id(chosen.get()))) {
            choice.scroll_into_view_with_bool(false);
        }
    };
    let option = move |(place, offer): (usize, Offer)| {
        let Offer { label, keys, .. } = offer.clone();
        view! {
            <div
                role="option"
                id=choice_id(place)
                aria-selected=move || (chosen.get() == place).to_string()
                on:click=move |_| offer.take_up(workspace)
            >
                <span>{label}</span>
                <span class="keys">{keys}</span>
            </div>
        }
    };
    let name = lang.pick("Command palette", "コマンドパレット");
    view! {
        <dialog id=Dialog::Palette.id() aria-label=name on:close=move |_: Event| ask(String::new())>
            <input
                role="combobox"
                aria-label=name
                aria-expanded="true"
                aria-controls="choices"
                aria-activedescendant=move || choice_id(chosen.get())
                placeholder=lang.pick("A command, a project or a task", "コマンド、プロジェクト、タスク")
                prop:value=move || query.get()
                on:input=move |event| ask(target_value(&event))
                on:keydown=on_key
            />
            <div id="choices" role="listbox" tabindex="0" aria-label=name>
                {move || offers().into_iter().enumerate().map(option).collect_view()}
            </div>
        </dialog>
    }
}

#[component]
pub fn ShortcutSheet(lang: Lang) -> impl IntoView {
    let line = |label: String, keys: String| {
        view! {
            <div class="shortcut">
                <span>{label}</span>
                <span class="keys">{keys}</span>
            </div>
        }
    };
    let lines = with_keys(lang).into_iter();
    view! {
        <dialog id=Dialog::Sheet.id() aria-labelledby="sheet-title">
            <div class="heading">
                <h2 id="sheet-title">{lang.pick("Keyboard shortcuts", "キーボードショートカット")}</h2>
                <Button label=lang.pick("Close", "閉じる") on_click=|| Dialog::Sheet.close() />
            </div>
            <div class="shortcuts">
                {lines.map(|offer| line(offer.label, offer.keys)).collect_view()}
                {line(tr!(lang, "Set the priority", "優先度を設定"), "1–5".to_owned())}
            </div>
        </dialog>
    }
}
