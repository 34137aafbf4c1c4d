//! Who changed what, in the words that the AI reads, with undo from a line.

use handler_domain::read::{HistoryLine, HistoryQuery};
use handler_domain::{Book, Result};
use leptos::prelude::*;

use crate::actions;
use crate::app::{app, t};
use crate::route::{here_with, param};
use crate::ui::controls::{
    Choice, button, choice, from_book, group, heading, hint, link, project_filter, route_select,
};
use crate::ui::prose::linked;

const PAGE: usize = 60;

pub fn draw() -> AnyView {
    (
        heading(
            t("History", "履歴"),
            vec![
                project_filter(),
                route_select("actor", t("Actor", "変更した人"), actors),
            ],
        ),
        from_book(page),
    )
        .into_any()
}

/// Those who have been active lately.
fn actors() -> Vec<Choice> {
    let recent = app().read(|book| {
        Ok(book
            .history(&HistoryQuery {
                limit: 300,
                ..HistoryQuery::default()
            })?
            .lines)
    });
    let mut choices = vec![choice("", t("Everyone", "全員"))];
    for actor in recent
        .into_iter()
        .rev()
        .map(|line| line.actor)
        .chain(param("actor"))
    {
        choices.extend(Some(choice(&actor, &actor)).filter(|choice| !choices.contains(choice)));
    }
    choices
}

fn page(book: &Book) -> Result<AnyView> {
    let offset = param("offset")
        .and_then(|offset| offset.parse().ok())
        .unwrap_or(0);
    let history = book.history(&HistoryQuery {
        project: param("project"),
        actor: param("actor"),
        limit: PAGE,
        offset,
        ..HistoryQuery::default()
    })?;
    let line = |line: &HistoryLine| {
        let receipts = line.receipts.join(",");
        group(
            "change",
            vec![
                group("", vec![linked(&line.text)]),
                button(t("Undo", "元に戻す"), "quiet", move || {
                    actions::undo(Some(receipts.clone()))
                }),
            ],
        )
    };
    let go = |text: &str, offset: usize| {
        link(
            text,
            "button",
            here_with("offset", &offset.to_string()).href(),
        )
    };
    let mut parts = vec![
        hint(&history.heading),
        group("prose", history.lines.iter().rev().map(line).collect()),
    ];
    parts.extend(
        history
            .footer
            .filter(|_| history.lines.is_empty())
            .as_deref()
            .map(hint),
    );
    parts.extend((offset > 0).then(|| {
        go(
            t("Later changes", "新しい変更へ"),
            offset.saturating_sub(PAGE),
        )
    }));
    parts.extend(history.has_earlier.then(|| {
        go(
            t("Earlier changes", "これより前の変更"),
            offset + history.lines.len(),
        )
    }));
    Ok(parts.into_any())
}
