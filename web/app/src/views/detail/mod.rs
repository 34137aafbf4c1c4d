//! One task in full, beside the view. Every field is edited in place.

mod description;
mod fields;
mod occurrence;
mod panel;
mod past;
mod related;

pub use fields::field_id;
pub use panel::Detail;
