//! The MCP clients that Handler knows: where they keep their configuration, and what is in it.

mod bundle;
mod client;
pub mod diagnosis;
mod places;
mod running;

pub use bundle::Bundle;
pub use client::{Client, read};
pub use places::Surroundings;
pub use running::is_desktop_running;
