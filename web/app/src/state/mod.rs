//! What the page knows, and what can be done to it. Nothing here draws.
//!
//! Each part is a `Copy` handle on signals, made once in `main` and passed to the components that need it.

mod actions;
mod adding;
mod drag;
mod dragging;
mod drop_target;
mod dropping;
mod exporting;
mod importing;
mod pairing;
mod reminders;
mod renewal;
mod replica;
mod route;
mod router;
mod sample;
mod selection;
pub mod sync;
mod tasks;
mod toasts;
mod undoing;
mod view;
mod viewport;
mod workspace;

pub use adding::{Adding, Preview, Typed};
pub use drag::Grip;
pub use dragging::Dragging;
pub use drop_target::DropTarget;

pub use exporting::save_file;
pub use importing::{Import, Importing};
pub use pairing::Pairing;
pub use reminders::{Reminders, Ringing};
pub use replica::Replica;
pub use route::{Parameter, Route};
pub use router::Router;
pub use selection::Selection;
pub use sync::Syncing;
pub use tasks::Tasks;
pub use toasts::Toast;
pub use view::View;
pub use viewport::{Pixels, Viewport};
pub use workspace::Workspace;
