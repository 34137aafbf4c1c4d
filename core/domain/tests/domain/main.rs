//! The core through its public surface, with a fixed clock and seed.
#![allow(clippy::unwrap_used)]

mod commands;
mod contracts;
mod corpus;
mod date_properties;
mod dates;
mod device;
mod erasing;
mod filler;
mod folders;
mod limits;
mod merging;
mod moves;
mod quick_add;
mod replicas;
mod replies;
mod rescheduling;
mod typed_text;
mod undoing;
