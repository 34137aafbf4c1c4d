//! A remote: encrypted objects in an S3 bucket or a WebDAV folder, as the storage of an exchange.
//!
//! It makes the requests and reads the answers. Its host, the program or the page's courier, is the [`Network`].
//! It is for Handler's own crates, and may change in any release.

#![doc(hidden)]

#[macro_use]
extern crate handler_domain;

// Each module uses only those declared before it.
mod http;
mod key;
mod xml;

mod address;
mod sealing;

mod access;
mod cors;

mod invitation;
mod refusal;
mod s3;
mod webdav;

mod objects;

mod remote;

mod setup;

pub use access::Access;
pub use address::Address;
pub use cors::bars_page;
pub use http::{Network, Request, Response, Silence};
pub use invitation::{Invitation, Link};
pub use key::Key;
#[doc(hidden)]
pub use key::random;
pub use remote::Remote;
pub use setup::{Finding, Setup, check, set_up};
