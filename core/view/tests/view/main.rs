//! Views and statuses of small lists.
#![allow(clippy::unwrap_used)]

mod chat;
mod status;
mod tasks;
