//! The live link between a page and a database, over HTTP on 127.0.0.1.

mod message;
mod opening;
mod page;
mod pairing;
mod server;

pub use opening::{Opening, open_for_an_assistant};
pub use pairing::{DEFAULT_PORT, Pairing};
pub use server::stand_by;
