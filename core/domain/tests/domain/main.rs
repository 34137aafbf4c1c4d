//! The core through its public surface, with a fixed clock and seed.
#![allow(clippy::unwrap_used)]

mod agents;
mod appointments;
mod commands;
mod contracts;
mod corpus;
mod date_properties;
mod dates;
mod device;
mod drive;
mod erasing;
mod exchanges;
mod filler;
mod lanes;
mod limits;
mod merging;
mod moves;
mod now_properties;
mod occurrences;
mod pacing;
mod packing_properties;
mod planning;
mod planning_properties;
mod quick_add;
mod released_rounds;
mod reminders;
mod replicas;
mod replies;
mod report_properties;
mod rescheduling;
mod searching;
mod shifting;
mod sketches;
mod stories;
mod typed_text;
mod undoing;
