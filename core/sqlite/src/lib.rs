//! The one reader and writer of Handler's SQLite files, natively and in the page's worker.
//!
//! A [`Log`] is the permanent part alone: what backups and a sync folder hold, and all that a merge
//! reads. A [`Database`] adds caches, so that nothing replays the log. `docs/format.md` has the format.

mod cache;
mod database;
mod failure;
mod log;
mod plain;
mod snapshot;
mod sql;

pub use database::Database;
pub use log::{Log, Note};
pub use snapshot::Snapshot;
