//! Other tools' files, in and out. Like the domain, it does no I/O: bytes come in and bytes go out.

#[macro_use]
extern crate handler_domain;

mod column;
mod format;
mod options;
mod preview;
mod read;
mod syntax;
mod write;

pub use column::Column;
pub use format::Format;
pub use options::{Context, Options};
pub use preview::{Preview, Reading};
pub use read::{check_size, read};
pub use write::write;
