//! Where a task came from, and what has happened to it.

use handler_domain::command::{Operation, TaskEdit};
use handler_domain::field::TaskField;
use handler_domain::query::{detail, history};
use handler_domain::read::HistoryQuery;
use handler_domain::{Book, Id, texts};
use handler_layout::changes;
use leptos::prelude::*;

use crate::controls::{Button, Days, Fold, FromBook, Hint, Section, Verbatim, Versions};
use crate::state::{Parameter, Router, Tasks};

const LINES_AT_A_TIME: usize = 30;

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
            <Section title=tasks.lang().pick("Origin", "作成元")>
                <Hint text=origin />
                {quote.map(quoted)}
            </Section>
        }
    };
    view! { <FromBook tasks query children=draw /> }
}

#[component]
pub(super) fn TaskHistory(tasks: Tasks, router: Router, id: Id) -> impl IntoView {
    let print =
        move |book: &Book| texts::detail::detail(book, &detail::detail(book, book.existing(id)?)?);
    let has_version = Memo::new(move |_| router.get(Parameter::Version).is_some());
    let title = tasks.lang().pick("History", "履歴");
    view! {
        <div>
            {move || view! { <Fold title starts_open=has_version.get()><Past tasks router id /></Fold> }}
            <Verbatim tasks router print />
        </div>
    }
}

#[component]
fn Past(tasks: Tasks, router: Router, id: Id) -> impl IntoView {
    let lang = tasks.lang();
    let most = RwSignal::new(LINES_AT_A_TIME);
    let found = tasks.watch(move |book| {
        let query = HistoryQuery {
            id: Some(id.to_string()),
            limit: most.get(),
            ..HistoryQuery::default()
        };
        let page = history::page(book, &query)?;
        Ok((changes::days(book, &page)?, page.total > page.entries.len()))
    });
    let restore = |id, text: String| {
        Operation::update_each(&[id], &TaskEdit::of_words(TaskField::Description, &text))
    };
    view! {
        <Days tasks router days=Memo::new(move |_| found.get().0) />
        <Show when=move || found.read().1>
            <Button label=lang.pick("Older…", "さらに前…") class="quiet" on_click=move || *most.write() *= 2 />
        </Show>
        <Versions tasks router entity=id restore />
    }
}
