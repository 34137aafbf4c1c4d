//! What a search finds, on one shelf and beside it.

use std::sync::Arc;

use handler_domain::query::search::Search;
use handler_domain::query::visible;
use handler_domain::read::Shelf;
use handler_domain::{Book, Result, Task};

use crate::filter::Filter;
use crate::lines::{Line, flat};

/// Without a query it is the whole shelf, unless that would be everything.
pub fn lines(book: &Book, query: &str, shelf: Shelf, filter: &Filter) -> Result<Vec<Line>> {
    let mut tasks = match (shelf, query.trim()) {
        (Shelf::All, "") => Vec::new(),
        (Shelf::All, _) => Search::new(query)?.tasks(book)?,
        (_, "") => book.shelf(shelf)?,
        (_, _) => on_shelf(book, query, shelf)?,
    };
    // Unlike a list, a search of everything reaches into archived projects.
    if filter.project.is_some() {
        tasks = visible(book, filter.project.as_deref(), tasks);
    }
    Ok(flat(&filter.apply_facets(book, tasks)?))
}

/// How many deleted tasks match, which no other shelf shows.
pub fn count_deleted(book: &Book, query: &str) -> Result<usize> {
    if query.trim().is_empty() {
        return Ok(0);
    }
    Ok(on_shelf(book, query, Shelf::Deleted)?.len())
}

fn on_shelf(book: &Book, query: &str, shelf: Shelf) -> Result<Vec<Arc<Task>>> {
    let search = Search::new(query)?;
    let numbered = book.resolve(query.trim()).ok().map(|task| task.id);
    let mut tasks = book.shelf(shelf)?;
    tasks.retain(|task| Some(task.id) == numbered || search.matches(task));
    Ok(tasks)
}
