//! Sync through an S3 bucket or a WebDAV folder.

pub mod commands;
pub mod diagnosis;
mod inviting;
mod joining;
mod network;
mod syncing;

pub use syncing::{Keeper, after_a_command, send_the_rest, sync_briefly, sync_now};
