//! How two logs come to hold the same changes. These protocols decide; hosts do the I/O.

mod cursor;
mod exchange;
mod known;
mod ledger;
mod link;
mod medium;
mod own_log;
mod pace;
mod positions;
mod released;
mod storage;

pub use cursor::Cursor;
pub use link::{Peer, Request, Response, proof};
pub use released::{Folder, Round};
#[doc(hidden)]
pub use {
    exchange::{Traffic, exchange},
    ledger::Ledger,
    medium::{Medium, Role},
    own_log::OwnLog,
    pace::{Demand, Pace},
    storage::{Condition, Found, Listed, Storage},
};
