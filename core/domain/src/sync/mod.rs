//! How two logs come to hold the same changes. These protocols decide; hosts do the I/O.

mod cursor;
mod folder;
mod link;

pub use cursor::Cursor;
pub use folder::{Condition, Folder, Round};
pub use link::{Peer, Request, Response, proof};
