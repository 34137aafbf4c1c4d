use handler_domain::{Book, Result};
use leptos::prelude::*;

use super::parts::Hint;
use crate::state::Tasks;

/// Draws what a query gives, and again after each change. What can't be read says why in its place.
#[component]
pub fn FromBook<T, Query, Draw, Drawn>(tasks: Tasks, query: Query, children: Draw) -> impl IntoView
where
    Query: Fn(&Book) -> Result<T> + Send + 'static,
    Draw: Fn(T) -> Drawn + Send + 'static,
    Drawn: IntoView + 'static,
{
    let draw = move || {
        Ok(tasks
            .try_read(&query)?
            .map(|data| children(data).into_any()))
    };
    drawn_or_why_not(tasks, Box::new(draw))
}

/// Not generic, so that the page holds it once.
fn drawn_or_why_not(
    tasks: Tasks,
    draw: Box<dyn Fn() -> Result<Option<AnyView>> + Send>,
) -> AnyView {
    let drawn = move || match draw() {
        Ok(Some(view)) => view,
        Ok(None) => view! { <Hint text="…" /> }.into_any(),
        Err(error) => view! { <Hint text=tasks.explain(&error) /> }.into_any(),
    };
    drawn.into_any()
}
