//! The one reader and writer of Handler's SQLite files, natively and in the page's worker.
//!
//! A [`Log`] is the permanent part alone: what backups and a sync folder hold, and all that a merge
//! reads. A [`Database`] adds caches, so that nothing replays the log. `docs/format.md` has the format.

mod audit;
mod cache;
mod carve;
mod database;
mod failure;
mod log;
mod plain;
mod quarantine;
mod rebuild;
mod rows;
mod snapshot;
mod sql;
mod storing;
mod verify;

pub use database::{Closed, Database};
pub use log::{Log, Note};
pub use snapshot::Snapshot;
#[doc(hidden)]
pub use storing::Storable;
#[doc(hidden)]
pub use {
    audit::Audit,
    verify::{Damage, Lost},
};
