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
    move || match tasks.try_read(&query) {
        Ok(Some(data)) => children(data).into_any(),
        Ok(None) => view! { <Hint text="…" /> }.into_any(),
        Err(error) => view! { <Hint text=tasks.explain(&error) /> }.into_any(),
    }
}
