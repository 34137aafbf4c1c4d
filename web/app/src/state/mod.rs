//! What the page knows, and what can be done to it. Nothing here draws.
//!
//! Each part is a `Copy` handle on signals, made once in `main` and passed to the components that need it.

mod actions;
mod adding;
mod cursor;
mod dialogs;
mod drag;
mod dragging;
mod drop_target;
mod dropping;
mod exporting;
mod importing;
mod listing;
mod news;
mod pairing;
mod reminders;
mod renewal;
mod replica;
mod route;
mod router;
mod sample;
mod saved_filters;
mod selection;
mod stillness;
pub mod sync;
mod targets;
mod tasks;
mod toasts;
mod undoing;
mod view;
mod viewport;
mod workspace;

pub use adding::{Adding, Preview, Typed};
pub use cursor::Intent;
pub use dialogs::{Dialog, Question};
pub use drag::Grip;
pub use drop_target::DropTarget;
pub use exporting::{save_file, save_status};
pub use importing::{Import, Importing};
pub use pairing::Pairing;
pub use reminders::{Reminders, Ringing};
pub use replica::Replica;
pub use route::{Parameter, Route};
pub use router::Router;
pub use saved_filters::SavedFilter;
pub use sync::Syncing;
pub use targets::edit_of;
pub use tasks::{Tasks, rehearse};
pub use toasts::Toast;
pub use view::{Place, View};
pub use viewport::{Pixels, Viewport};
pub use workspace::Workspace;
