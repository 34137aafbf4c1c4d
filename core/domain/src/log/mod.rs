//! The change log: its format, the state derived from it, and how two logs meet.

mod change;
mod field;
mod folder;
mod merging;
mod patch;
mod record;
pub mod sync;

pub use change::Event;
pub(crate) use change::{Change, Edit, Stamp, Value, Via};
pub(crate) use field::{Field, Kind};
pub use merging::{Commit, Entry, merge};
pub(crate) use patch::{Splice, compose, diff};
pub use record::Version;
pub(crate) use record::{Record, text_at};
