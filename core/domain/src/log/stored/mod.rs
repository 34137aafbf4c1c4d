//! All that the log stores, spelled out once. `docs/format.md` describes it.
//!
//! It is frozen: people's data and other devices depend on every character. So
//! nothing here reads a label, a parser of people's words or an enum's order,
//! and `golden.rs` holds the texts that must come out.

mod body;
mod field;
#[cfg(test)]
mod golden;
mod import_key;
mod names;
mod origin;
mod repeat;
mod schedule;
mod values;

pub use body::Splice;
pub(crate) use body::{Body, BodyEdit, BodyEntity, Envelope, FORMAT};
pub use field::Field;
pub(crate) use field::Member;
pub(crate) use import_key::{global_id, import_keys};
pub(crate) use names::Op;
pub use names::{EntityKind, Property, Via};
pub(crate) use origin::Origin;
pub(crate) use repeat::{MovedStart, Rolled, SeriesName};
pub(crate) use values::{Deletion, Stored};
