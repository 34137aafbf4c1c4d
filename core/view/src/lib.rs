//! The layout's lines and bars as HTML that needs no WebAssembly: a view in a chat, and a status to hand on.
//!
//! Every template escapes what it is given. Only the files in `assets` go in as they are.
//!
//! It exists for Handler's own crates, and may change in any release.
#![doc(hidden)]

#[macro_use]
extern crate handler_domain;

mod target;

mod rows;

mod agenda;
mod gantt;

pub mod chat;
pub mod status;

const STYLE: &str = concat!(
    include_str!("../assets/colours.css"),
    include_str!("../assets/shared.css"),
    include_str!("../assets/view.css")
);
