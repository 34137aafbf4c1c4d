//! The core's own words, as the AI reads them, with task numbers as links.

use handler_layout::references::{Piece, pieces};
use leptos::prelude::*;

use crate::state::{Router, Tasks};

#[component]
pub fn Linked(tasks: Tasks, router: Router, text: String) -> impl IntoView {
    let pieces = untrack(|| tasks.read(|book| Ok(pieces(book, &text))));
    let draw = |piece: Piece| match piece {
        Piece::Text(text) => text.into_any(),
        Piece::Task(reference) => {
            let label = format!("#{reference}");
            view! { <a class="reference" href=move || router.task_href(&reference)>{label}</a> }
                .into_any()
        }
    };
    let pieces = pieces.unwrap_or(vec![Piece::Text(text)]);
    pieces.into_iter().map(draw).collect_view()
}

#[component]
pub fn Prose(tasks: Tasks, router: Router, text: String) -> impl IntoView {
    let line = |line: &str| {
        let class = match line.chars().next() {
            Some('■') => "lead",
            Some(' ') => "inner",
            _ => "",
        };
        let text = line.to_owned();
        view! { <div class=class><Linked tasks router text /></div> }
    };
    view! { <div class="prose">{text.lines().map(line).collect_view()}</div> }
}
