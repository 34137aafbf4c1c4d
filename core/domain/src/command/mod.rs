//! Every write, from any side: an [`Operation`] goes through [`run`] and comes out as one change.

mod clashes;
mod closing;
mod draft;
mod edit;
mod import;
mod import_reply;
mod links;
mod milestones;
pub mod moves;
mod operation;
mod ordering;
mod projects;
mod reversal;
mod run;
mod say;
mod schedule;
mod sets;
mod settings;
mod subjects;
mod task_edit;
mod tasks;
mod undo;
mod undo_stack;
mod values;
mod written;

pub use operation::{MilestoneEdit, Operation, ProjectInput, SettingsInput, TaskUpdate};
pub(crate) use reversal::is_undone;
pub use run::run;
pub use task_edit::{Given, TaskEdit, TaskRef};
pub(crate) use undo::recent_receipts;
pub use undo_stack::UndoStack;
pub use written::{Outcome, Written};
