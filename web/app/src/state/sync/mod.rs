//! The four ways in which this browser's tasks come to exist elsewhere.

pub mod file;
pub mod folder;
mod link;
pub mod remote;
mod rounds;
mod ways;

pub(super) use link::claim_reminders;
pub use ways::{RemoteWay, Syncing, Way, Ways};

use crate::platform::spawn;

pub fn start(syncing: Syncing) {
    spawn(link::run(syncing));
    spawn(folder::run(syncing));
    spawn(remote::run(syncing));
    spawn(file::recall_last(syncing));
    spawn(syncing.check_storage());
    spawn(syncing.await_new_version());
}
