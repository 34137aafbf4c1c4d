//! The released interface, where its work has moved into the layers below.
//!
//! Each item only converts and passes on. Nothing else in this crate calls one.

mod book;
mod command;
mod input;
pub mod quick_add;

pub use command::Command;
pub use input::{MilestoneInput, TaskInput};
