//! Each side of a conflict, with who and when, and a way to keep it.

use handler_domain::command::{Operation, Settlement};
use handler_domain::query::conflicts::Disagreement;
use handler_domain::{Book, Result};
use handler_layout::dispute::{Dispute, Side};
use leptos::prelude::*;

use super::buttons::Button;
use super::from_book::FromBook;
use crate::state::Tasks;

/// Boxed, so that the page holds one copy of what draws them.
type Find = Box<dyn Fn(&Book) -> Result<Vec<Disagreement>> + Send>;

#[component]
pub fn Conflicts(
    tasks: Tasks,
    find: impl Fn(&Book) -> Result<Vec<Disagreement>> + Send + 'static,
) -> impl IntoView {
    let find: Find = Box::new(find);
    let query = move |book: &Book| {
        find(book)?
            .iter()
            .map(|one| Dispute::of(book, one))
            .collect()
    };
    let draw = move |all: Vec<Dispute>| {
        all.into_iter()
            .map(|dispute| notice(tasks, dispute))
            .collect_view()
    };
    view! { <FromBook tasks query children=draw /> }
}

fn notice(tasks: Tasks, dispute: Dispute) -> AnyView {
    let lang = tasks.lang();
    let keep = move |label: &'static str, settlement: Settlement| {
        let on_click = move || tasks.dispatch(Operation::Settle(settlement.clone()));
        view! { <Button label on_click /> }
    };
    let side = |side: Side| {
        let label = if side.is_shown {
            lang.pick("Keep what is shown", "表示中の内容で確定")
        } else {
            lang.pick("Keep this instead", "こちらで確定")
        };
        view! {
            <div class="side">
                <span class="muted">{side.writer}</span>
                <pre>{side.text}</pre>
                {keep(label, side.settlement)}
            </div>
        }
    };
    view! {
        <div class="conflict">
            <strong>{dispute.title}</strong>
            {dispute.sides.into_iter().map(side).collect_view()}
            {dispute.both.map(|both| keep(lang.pick("Keep both", "両方を残す"), both))}
        </div>
    }
    .into_any()
}
