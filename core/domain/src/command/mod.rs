//! Every write, from any side: an [`Operation`] goes through [`run`] and comes out as one change.

mod clashes;
mod closing;
mod deleting;
mod draft;
mod edit;
mod erasing;
mod hints;
mod import;
mod import_known;
mod import_remarks;
mod import_reply;
mod import_schedule;
mod joining;
mod links;
mod milestones;
pub mod moves;
mod new_dates;
mod next_occurrence;
mod occurrences;
mod operation;
mod ordering;
mod pending;
pub mod placing;
mod planning;
mod projects;
mod reminder_warning;
mod rescheduling;
mod reversal;
mod run;
mod say;
mod schedule;
mod sets;
mod settings;
mod settling;
mod shifting;
mod subjects;
mod task_edit;
mod tasks;
mod undo;
mod undo_stack;
mod values;
mod written;

pub use joining::join;
pub use operation::{
    Erasable, Keep, MilestoneEdit, Operation, ProjectInput, SettingsEdit, SettingsInput,
    Settlement, TaskUpdate, Undoing,
};
pub use run::{import_body, run};
pub use task_edit::{Given, TaskEdit, TaskRef};
pub use undo::is_undone;
pub(crate) use undo::recent_receipts;
pub use undo_stack::UndoStack;
pub use written::{Outcome, Written};
