//! A query's data for scripts. Keys and words don't depend on the language, and dates are in full.

mod history;
mod overview;
mod tasks;

pub(crate) use history::{history, version};
pub use overview::{digest, settings};
pub(crate) use overview::{report, schedule, trends};
use serde_json::Value;
pub(crate) use tasks::{detail, list, scratchpad, search};

use crate::error::Result;
use crate::query::Book;
use crate::time::Instant;

/// On the local clock, to the minute.
fn moment(book: &Book, at: Instant) -> Value {
    book.clock.local(at).to_string().into()
}

fn each<T>(
    items: impl IntoIterator<Item = T>,
    value: impl FnMut(T) -> Result<Value>,
) -> Result<Value> {
    items.into_iter().map(value).collect()
}

/// One object with the members of two.
fn joined(mut first: Value, second: Value) -> Value {
    if let (Value::Object(first), Value::Object(second)) = (&mut first, second) {
        first.extend(second);
    }
    first
}
