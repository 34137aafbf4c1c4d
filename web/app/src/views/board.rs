//! A column per status.

use std::sync::Arc;

use handler_domain::read::Shelf;
use handler_domain::time::Period;
use handler_domain::{Book, Lang, Result, Status};
use leptos::prelude::*;

use super::{flat, in_view};
use crate::app::{lang, t};
use crate::ui::controls::{group, heading, hint, live, memo, nothing, project_filter};
use crate::ui::row::{self, row, unless_any};
use crate::ui::windowed::{self, Line};

const DAYS_OF_DONE: u32 = 14;

fn lines(book: &Book, status: Status) -> Result<Vec<Line>> {
    let tasks = match status {
        Status::Done => {
            let completions = book
                .completions(Period::ending(book.today, DAYS_OF_DONE))?
                .into_iter();
            completions
                .filter(|(_, done)| done.occurrence.is_none())
                .map(|(task, _)| task)
                .collect()
        }
        _ => book.shelf(Shelf::Only(status))?,
    };
    Ok(flat(&in_view(book, tasks)?))
}

pub fn draw() -> AnyView {
    let lists = Status::ALL.map(|status| memo(move |book| lines(book, status)));
    windowed::walk(lists.to_vec());
    let column = |(status, lines): (Status, Memo<Vec<Line>>)| {
        let title = if status == Status::Done {
            t("done, last 14 days", "完了（直近14日）")
        } else {
            status.label(lang())
        };
        let card = |line: Line| line.task().map_or_else(nothing, |id| row(id, 0, "card"));
        view! {
            <section class="column" data-drop=format!("status {}", status.label(Lang::En))>
                {live(move || row::heading(title, lines.with(Vec::len)))}
                {windowed::list(lines, (92, 92), Arc::new(card))}
                {unless_any(lines, || hint(t("Drag a task here", "ここへドラッグ")))}
            </section>
        }
        .into_any()
    };
    (
        heading(t("Board", "ボード"), vec![project_filter()]),
        group(
            "board",
            Status::ALL.into_iter().zip(lists).map(column).collect(),
        ),
    )
        .into_any()
}
