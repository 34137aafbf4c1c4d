//! What can be asked of a [`Book`]. A query returns data: `texts` prints it for
//! an assistant, and the page lays it out for a person.

pub mod agenda;
pub mod alarms;
pub mod arrival;
mod book;
mod causality;
pub mod conflicts;
mod cycles;
pub mod detail;
pub mod differences;
pub mod digest;
pub mod export;
mod folding;
pub mod history;
pub mod list;
pub mod milestones;
pub mod notice;
pub mod order;
pub mod overlaps;
mod planner;
pub mod proposal;
pub mod quick_add;
pub(crate) mod receipts;
pub mod relations;
pub mod report;
pub mod ripple;
pub mod schedule;
mod scope;
pub mod search;
pub mod shelf;
pub mod shifting;
pub mod situation;
mod standing;
pub(crate) mod task_differences;
pub mod trends;
pub mod versions;
pub mod visits;

pub use book::Book;
pub use folding::ActorCount;
pub use scope::{Scope, project_filter, visible};
