//! The core's own words, as the AI reads them, with task numbers as links.

use handler_domain::{Book, Result};
use handler_layout::references::{Piece, pieces};
use leptos::prelude::*;

use super::from_book::FromBook;
use super::parts::Fold;
use crate::state::{Router, Tasks};

/// Boxed, so that the page holds one copy of what draws it.
type Print = Box<dyn Fn(&Book) -> Result<String> + Send + Sync>;

/// The exact text that an assistant gets for what is shown above it.
#[component]
pub fn Verbatim(
    tasks: Tasks,
    router: Router,
    print: impl Fn(&Book) -> Result<String> + Send + Sync + 'static,
) -> impl IntoView {
    folded(tasks, router, StoredValue::new(Box::new(print)))
}

fn folded(tasks: Tasks, router: Router, print: StoredValue<Print>) -> AnyView {
    let query = move |book: &Book| print.read_value()(&book.for_an_assistant()?);
    view! {
        <Fold title=tasks.lang().pick("What your assistant reads", "アシスタントが読む内容")>
            <FromBook tasks query let:text>
                <Prose tasks router text />
            </FromBook>
        </Fold>
    }
    .into_any()
}

#[component]
fn Linked(tasks: Tasks, router: Router, text: String) -> impl IntoView {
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
