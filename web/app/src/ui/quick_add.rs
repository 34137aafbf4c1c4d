//! The box that adds tasks, and shows what it understood before Enter.

use handler_domain::quick_add::Understood;
use handler_domain::{Command, TaskInput};
use leptos::ev::{ClipboardEvent, Event, KeyboardEvent};
use leptos::prelude::*;

use super::controls::{button, group, live, nothing, span};
use super::windowed::reveal;
use crate::app::{app, t};
use crate::keys::is_enter;
use crate::platform::{Preference, focus, spawn, target, value_of};
use crate::route::param;
use crate::sync;

/// Adds a task per line, and says whether they were stored. The view's project and day are the defaults.
pub async fn add(lines: &str, plain: &[String]) -> bool {
    let (project, day) = untrack(|| (param("project"), param("day")));
    let inputs: Vec<TaskInput> = app().read(|book| {
        let inputs = lines
            .lines()
            .filter(|line| !line.trim().is_empty())
            .map(|line| book.quick_add(line, plain).input);
        Ok(inputs
            .map(|input| TaskInput {
                project: input.project.or(project.clone()),
                due: input.due.or(day.clone()),
                ..input
            })
            .collect())
    });
    let Some((_, born)) = app().run(Command::Add(inputs)).await else {
        return false;
    };
    born.first().copied().into_iter().for_each(reveal);
    // Now there is something worth keeping.
    if app().replica.position() == 1 {
        spawn(sync::keep_storage(true));
    }
    true
}

pub fn quick_add() -> AnyView {
    let text = RwSignal::new(Preference::Draft.get().unwrap_or_default());
    let plain = RwSignal::new(Vec::<String>::new());
    let set_text = move |typed: String| {
        Preference::Draft.set(&typed);
        text.try_set(typed);
    };
    let on_key = move |event: KeyboardEvent| {
        let line = text.get_untracked();
        if is_enter(&event) && !line.trim().is_empty() {
            let kept = plain.try_update(std::mem::take).unwrap_or_default();
            set_text(String::new());
            crate::platform::set_property(&target(&event).into(), "value", "");
            spawn(async move {
                if !add(&line, &kept).await
                    && text.try_get_untracked().is_some_and(|text| text.is_empty())
                {
                    set_text(line);
                }
            });
        }
    };
    let on_paste = move |event: ClipboardEvent| {
        if let Some(lines) = event
            .clipboard_data()
            .and_then(|data| data.get_data("text").ok())
            .filter(|lines| lines.trim().contains('\n'))
        {
            event.prevent_default();
            spawn(async move { _ = add(&lines, &[]).await });
        }
    };
    let chip = move |Understood { words, meaning }: Understood| {
        button(&format!("{meaning} ×"), "chip understood", move || {
            plain.update(|plain| plain.push(words.clone()));
            focus("#quick-add");
        })
    };
    let understood = live(move || {
        let understood =
            app().read(|book| Ok(book.quick_add(&text.get(), &plain.get()).understood));
        if understood.is_empty() {
            return nothing();
        }
        let advice = span(
            "muted",
            t(
                "Choose one to keep its words as plain text",
                "押すと、その語をタイトルに残します",
            ),
        );
        group(
            "understanding",
            understood.into_iter().map(chip).chain([advice]).collect(),
        )
    });
    view! {
        <div class="quick-add">
            <input
                id="quick-add"
                aria-label=t("Add task", "タスクを追加")
                placeholder=t("Add a task: Call the bank fri 3pm #Home p1", "タスクを追加: 明日15時に銀行へ電話 #家 p1")
                autocomplete="off"
                enterkeyhint="done"
                prop:value=move || text.get()
                on:input=move |event: Event| set_text(value_of(&target(&event).into()))
                on:keydown=on_key
                on:paste=on_paste
            />
            {understood}
        </div>
    }
    .into_any()
}
