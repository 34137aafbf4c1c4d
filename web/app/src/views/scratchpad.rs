//! One free text, with every version kept.

use handler_domain::{Book, Command, Id, Result, Version};
use leptos::prelude::*;

use crate::app::{app, t};
use crate::platform::{self, property, spawn, value_of};
use crate::route::{here_with, param};
use crate::ui::controls::{button, from_book, group, heading, hint, link, nothing, section};
use crate::ui::editor::{Shape, editor};
use crate::ui::{prose, quick_add};

const MOST_VERSIONS: usize = 100;

fn replacing(text: String, opened: Option<Version>) -> Command {
    Command::Scratchpad {
        content: Some(text),
        append: None,
        opened,
    }
}

pub fn draw() -> AnyView {
    let text = editor(
        "scratchpad",
        t("Scratchpad", "メモ"),
        t(
            "Anything that is not a task yet. Your assistant can read it too.",
            "まだタスクにならないことを自由に。アシスタントも読めます。",
        ),
        Shape::Long,
        Box::new(|book| {
            book.scratchpad()
                .map(|(text, version)| (text, Some(version)))
        }),
        Box::new(replacing),
    );
    let to_task = button(
        t("Turn this line into a task", "この行をタスクにする"),
        "",
        line_to_task,
    );
    let conflicts = from_book(|book| {
        let (text, version) = book.scratchpad()?;
        let keep = |text: String| {
            button(
                t("Keep what is shown", "表示中の内容で確定"),
                "",
                move || app().dispatch(replacing(text.clone(), None)),
            )
        };
        Ok(book
            .conflicts(&version)?
            .iter()
            .map(|conflict| prose::conflict(conflict, keep(text.clone())))
            .collect::<Vec<_>>()
            .into_any())
    });
    vec![
        heading(t("Scratchpad", "メモ"), vec![to_task]),
        text,
        conflicts,
        from_book(versions),
    ]
    .into_any()
}

/// The line that the caret is on.
fn line_to_task() {
    let Some(field) = platform::find("#scratchpad") else {
        return;
    };
    let (text, caret) = (
        value_of(&field),
        property(&field, "selectionStart")
            .as_f64()
            .unwrap_or_default() as usize,
    );
    let above = text
        .encode_utf16()
        .take(caret)
        .filter(|&unit| unit == u16::from(b'\n'))
        .count();
    match text
        .lines()
        .nth(above)
        .filter(|line| !line.trim().is_empty())
        .map(str::to_owned)
    {
        Some(line) => spawn(async move { _ = quick_add::add(&line, &[]).await }),
        None => app().say(
            t(
                "First put the caret on a line.",
                "先に、タスクにする行へカーソルを置いてください。",
            )
            .to_owned(),
        ),
    }
}

fn versions(book: &Book) -> Result<AnyView> {
    let (versions, chosen) = (
        book.scratchpad_versions()?,
        param("version").and_then(|id| Id::parse(&id)),
    );
    if versions.len() < 2 {
        return Ok(hint(t(
            "It saves as you write. Earlier versions will appear here.",
            "入力すると自動で保存されます。以前の版はここに表示されます。",
        )));
    }
    let entry = |(at, actor, change): &(i64, String, Id)| {
        link(
            &format!("{} {actor}", book.moment(*at)),
            if chosen == Some(*change) {
                "button primary"
            } else {
                "button"
            },
            here_with("version", &change.to_string()).href(),
        )
    };
    let shown = chosen
        .map(|change| book.scratchpad_at(change))
        .transpose()?
        .map_or_else(nothing, |text| {
            let earlier = view! { <pre>{text.clone()}</pre> }.into_any();
            (
                earlier,
                button(
                    t("Restore this version", "この版に戻す"),
                    "",
                    move || app().dispatch(replacing(text.clone(), None)),
                ),
            )
                .into_any()
        });
    Ok(section(
        t("Earlier versions", "以前の版"),
        vec![
            group(
                "tools",
                versions
                    .iter()
                    .skip(1)
                    .take(MOST_VERSIONS)
                    .map(entry)
                    .collect(),
            ),
            shown,
        ],
    ))
}
