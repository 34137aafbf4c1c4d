//! How two logs come to hold the same changes. These protocols decide; hosts do the I/O.

mod cursor;
mod folder;
mod link;
mod round;

pub use cursor::Cursor;
pub use folder::{Condition, Folder};
pub use link::{Peer, Request, Response, proof};
pub use round::Round;
