//! The core's own words, as the AI reads them, with task numbers as links.

use handler_domain::command::Operation;
use handler_domain::read::Conflict;
use leptos::prelude::*;

use super::buttons::Button;
use crate::state::{Router, Tasks};

#[component]
pub fn Linked(router: Router, text: String) -> impl IntoView {
    let mut pieces = text.split('#');
    let lead = pieces.next().unwrap_or_default().to_owned();
    let after_sign = |piece: &str| match split_reference(piece) {
        Some((reference, rest)) => {
            let label = format!("#{reference}");
            let reference = reference.to_owned();
            view! {
                <a class="reference" href=move || router.task_href(&reference)>{label}</a>
                {rest.to_owned()}
            }
            .into_any()
        }
        None => format!("#{piece}").into_any(),
    };
    (lead, pieces.map(after_sign).collect_view())
}

/// The `14k` that a text begins with, and the rest.
fn split_reference(text: &str) -> Option<(&str, &str)> {
    let after_digits = text.trim_start_matches(|c: char| c.is_ascii_digit());
    if after_digits.len() == text.len() {
        return None;
    }
    let rest = after_digits.trim_start_matches(|c: char| c.is_ascii_lowercase());
    Some(text.split_at(text.len() - rest.len()))
}

#[component]
pub fn Prose(router: Router, text: String) -> impl IntoView {
    let line = |line: &str| {
        let class = match line.chars().next() {
            Some('■') => "lead",
            Some(' ') => "inner",
            _ => "",
        };
        let text = line.to_owned();
        view! { <div class=class><Linked router text /></div> }
    };
    view! { <div class="prose">{text.lines().map(line).collect_view()}</div> }
}

#[component]
pub fn ConflictNotice(
    tasks: Tasks,
    router: Router,
    conflict: Conflict,
    /// What keeps the version that is shown.
    settlement: Option<Operation>,
) -> impl IntoView {
    let lang = tasks.lang();
    let others = conflict.other_texts.into_iter();
    let settle = settlement.map(|operation| {
        view! {
            <Button
                label=lang.pick("Keep what is shown", "表示中の内容で確定")
                on_click=move || tasks.dispatch(operation.clone())
            />
        }
    });
    view! {
        <div class="conflict">
            <Linked router text=conflict.text />
            {others.map(|text| view! { <pre>{text}</pre> }).collect_view()}
            {settle}
        </div>
    }
}
