//! Entities as readers see them, derived from their records.

mod colour;
mod entity;
mod key;
mod occurrence;
mod project;
mod settings;
mod task;
mod timeline;
mod value;

pub use colour::Colour;
pub use entity::Entity;
pub use key::Key;
pub(crate) use occurrence::Occurrence;
pub use project::Project;
pub(crate) use project::{Projects, means_no_project};
pub use settings::{Routine, Settings};
pub use task::{Completion, Task};
pub use value::Value;
