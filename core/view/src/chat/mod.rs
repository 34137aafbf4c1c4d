//! The view in a chat. Its script only passes messages: what is drawn, and what a press means, is decided here.

mod drawing;
mod editing;
mod message;
mod screen;
mod shell;
mod telling;

pub use drawing::{Circumstances, draw};
pub use editing::{Edited, edit};
pub use message::{Drawing, Request};
pub use shell::shell;

pub use crate::rows::Access;
