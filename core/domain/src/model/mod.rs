//! Entities as readers see them, derived from their records.

mod entity;
mod origin;
mod project;
mod settings;
mod task;
mod values;

pub use entity::Entity;
pub(crate) use origin::Origin;
pub use project::Project;
pub(crate) use project::Projects;
pub use settings::Settings;
pub use task::{Completion, Task};
pub(crate) use task::{Occurrence, UNDONE, YES};
pub use values::{Priority, Status};
