//! Other tools' files, in and out. Like the domain, it does no I/O: bytes come in and bytes go out.

#[macro_use]
extern crate handler_domain;

mod column;
mod format;
mod options;
mod preview;
mod read;
mod released;
mod syntax;
mod write;

pub use format::Format;
pub use options::{Context, Options};
pub use preview::Preview;
pub use read::check_size;
pub use released::{Column, Reading, read, write};

/// The same with all of a task's schedule, for which the released types have no room.
#[doc(hidden)]
pub mod whole {
    pub use crate::column::Column;
    pub use crate::options::{Choices, PackedCalendar};
    pub use crate::preview::{Outline, Reading, Sheets};
    pub use crate::read::read;
    pub use crate::write::write;
}
