//! Edits several tasks at once.

use handler_domain::{Lang, Priority, Status, TaskInput};
use leptos::prelude::*;

use super::controls::{Choice, button, choice, entry, live, nothing, select, sign_button};
use crate::actions::{self, targets};
use crate::app::{app, lang, t};

pub fn statuses() -> Vec<Choice> {
    Status::ALL
        .iter()
        .map(|status| choice(status.label(Lang::En), status.label(lang())))
        .collect()
}

pub fn priorities() -> Vec<Choice> {
    Priority::ALL
        .iter()
        .map(|priority| {
            (
                priority.level().to_string(),
                format!("P{} {}", priority.level(), priority.label(lang())),
            )
        })
        .collect()
}

pub fn bar() -> AnyView {
    let has_any = Memo::new(|_| app().selected.with(|selected| !selected.is_empty()));
    live(move || {
        if has_any.get() {
            untrack(tools)
        } else {
            nothing()
        }
    })
}

fn tools() -> AnyView {
    type Field = fn(&mut TaskInput) -> &mut Option<String>;
    let set = |field: Field| move |value: String| actions::set(&targets(), field, &value);
    let pick = |id: &str, name: &'static str, choices: fn() -> Vec<Choice>, field: Field| {
        select(
            id,
            name,
            move || ([vec![choice("", name)], choices()].concat(), String::new()),
            set(field),
        )
    };
    let parts = vec![
        button(t("Complete", "完了にする"), "", || {
            app().dispatch(actions::toggling(&targets()))
        }),
        pick("all-status", t("Status", "状態"), statuses, |input| {
            &mut input.status
        }),
        pick(
            "all-priority",
            t("Priority", "優先度"),
            priorities,
            |input| &mut input.priority,
        ),
        entry(
            "all-due",
            t("Due: fri, +1w", "期限: 金曜、+1w"),
            set(|input| &mut input.due),
        ),
        entry(
            "all-project",
            t("Project", "プロジェクト"),
            set(|input| &mut input.project),
        ),
        entry(
            "all-tags",
            t("Tags: +a,-b", "タグ: +a,-b"),
            set(|input| &mut input.tags),
        ),
        button(t("Delete", "削除"), "", || actions::delete(&targets())),
        sign_button("×", t("Clear the selection", "選択を解除"), || {
            app().selected.update(std::collections::BTreeSet::clear)
        }),
    ];
    let count = || {
        tr!(
            lang(),
            "{} selected",
            "{}件を選択中",
            app().selected.with(std::collections::BTreeSet::len)
        )
    };
    view! { <section class="selection" aria-label=t("Selection", "選択中のタスク")><strong>{count}</strong>{parts}</section> }.into_any()
}
