//! Where a task came from, and what has happened to it.

use handler_domain::command::{Operation, TaskEdit};
use handler_domain::field::TaskField;
use handler_domain::read::HistoryQuery;
use handler_domain::{Book, Id};
use leptos::ev::Event;
use leptos::prelude::*;

use crate::controls::{FromBook, Hint, Prose, Section, Versions};
use crate::platform::dom::comes_from;
use crate::state::{Router, Tasks};

const MOST_LINES: usize = 200;

struct Beginning {
    origin: String,
    quote: Option<Quote>,
}

struct Quote {
    words: String,
    /// Says who reported them.
    label: String,
}

#[component]
pub(super) fn Origin(tasks: Tasks, id: Id) -> impl IntoView {
    let query = move |book: &Book| {
        let task = book.existing(id)?;
        let quote = book.quote(&task).map(|(label, words)| Quote {
            words: words.to_owned(),
            label,
        });
        let origin = book.origin(&task);
        Ok(Beginning { origin, quote })
    };
    let quoted = |Quote { words, label }: Quote| {
        view! { <blockquote>{words} <Hint text=label /></blockquote> }
    };
    let draw = move |Beginning { origin, quote }: Beginning| {
        view! {
            <Section title=tasks.lang().pick("Origin", "出どころ")>
                <Hint text=origin />
                {quote.map(quoted)}
            </Section>
        }
    };
    view! { <FromBook tasks query children=draw /> }
}

/// Closed by default, and read only once opened.
#[component]
pub(super) fn TaskHistory(tasks: Tasks, router: Router, id: Id) -> impl IntoView {
    let is_open = RwSignal::new(false);
    let query = HistoryQuery {
        id: Some(id.to_string()),
        limit: MOST_LINES,
        ..HistoryQuery::default()
    };
    let text = tasks.watch(move |book| {
        if !is_open.get() {
            return Ok(String::new());
        }
        Ok(book.history(&query)?.text())
    });
    let restore = |id, text: String| {
        Operation::update_each(&[id], &TaskEdit::of_words(TaskField::Description, &text))
    };
    view! {
        <details on:toggle=move |event: Event| is_open.set(comes_from(&event, "details[open]"))>
            <summary>{tasks.lang().pick("History", "履歴")}</summary>
            {move || view! { <Prose tasks router text=text.get() /> }}
            {move || is_open.get().then(|| view! { <Versions tasks router entity=id restore /> })}
        </details>
    }
}
