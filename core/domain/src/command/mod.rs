//! Every write, from any side: an [`Operation`] goes through [`run`] and comes out as one change.

mod clashes;
mod closing;
mod draft;
mod edit;
mod erasing;
mod import;
mod import_reply;
mod links;
mod milestones;
pub mod moves;
mod operation;
mod ordering;
mod pending;
mod projects;
mod rescheduling;
mod reversal;
mod run;
mod say;
mod schedule;
mod sets;
mod settings;
mod settling;
mod subjects;
mod task_edit;
mod tasks;
mod undo;
mod undo_stack;
mod values;
mod written;

pub use operation::{
    Erasable, Keep, MilestoneEdit, Operation, ProjectInput, SettingsInput, Settlement, TaskUpdate,
    Undoing,
};
pub use run::run;
pub use task_edit::{Given, TaskEdit, TaskRef};
pub(crate) use undo::recent_receipts;
pub use undo_stack::UndoStack;
pub use written::{Outcome, Written};
