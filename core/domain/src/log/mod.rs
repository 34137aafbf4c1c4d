//! The change log: what it stores, and the record of each entity that follows from it.

pub(crate) mod cache;
mod change;
mod patch;
mod record;
pub(crate) mod stored;

pub(crate) use change::{Change, Edit, EditValue, EntityEdits};
pub use change::{Event, Stamp};
pub(crate) use patch::{compose, diff};
pub use record::Version;
pub(crate) use record::{Record, Tip, text_at};
pub use stored::{EntityKind, Field, Property, Splice, Via};
pub(crate) use stored::{Op, Stored};
