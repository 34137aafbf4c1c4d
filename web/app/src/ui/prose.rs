//! The core's own words, as the AI reads them, with task numbers as links.

use handler_domain::read::Conflict;
use leptos::prelude::*;

use super::controls::{group, link};
use crate::route::task_href;

pub fn linked(text: &str) -> AnyView {
    let mut pieces = text.split('#');
    let mut parts = vec![pieces.next().unwrap_or_default().to_owned().into_any()];
    for piece in pieces {
        let digits = piece.bytes().take_while(u8::is_ascii_digit).count();
        let (label, rest) = piece.split_at(
            digits
                + piece[digits..]
                    .bytes()
                    .take_while(|byte| digits > 0 && byte.is_ascii_lowercase())
                    .count(),
        );
        parts.push(if label.is_empty() {
            "#".into_any()
        } else {
            link(&format!("#{label}"), "reference", task_href(label))
        });
        parts.push(rest.to_owned().into_any());
    }
    parts.into_any()
}

pub fn prose(text: &str) -> AnyView {
    let line = |line: &str| {
        let class = match line.chars().next() {
            Some('■') => "lead",
            Some(' ') => "inner",
            _ => "",
        };
        view! { <div class=class>{linked(line)}</div> }.into_any()
    };
    group("prose", text.lines().map(line).collect())
}

/// `settle` is the way to keep what is shown.
pub fn conflict(conflict: &Conflict, settle: AnyView) -> AnyView {
    let others = conflict
        .other_texts
        .iter()
        .map(|text| view! { <pre>{text.clone()}</pre> }.into_any());
    group(
        "conflict",
        [linked(&conflict.text)]
            .into_iter()
            .chain(others)
            .chain([settle])
            .collect(),
    )
}
