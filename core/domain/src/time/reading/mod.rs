//! Makes dates of what the grammar heard, given today, the calendar and perhaps the clock.

mod date;
mod fault;
mod field;
mod length;
mod moment;
mod offset;
mod parsing;
mod period;
mod reader;
mod recurrence;
mod reminder;
mod slot;
mod time_of_day;

pub(super) use fault::Fault;
pub(crate) use fault::no_such_date;
pub(crate) use field::Grain;
pub(crate) use offset::Offset;
pub use reader::{DateOrder, DateReader, PhraseReader};
pub use recurrence::Recurrence;
