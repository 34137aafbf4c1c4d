//! The core's own words, as the AI reads them, with task numbers as links.

use leptos::prelude::*;

use crate::state::Router;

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
