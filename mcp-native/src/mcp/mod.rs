//! `handler mcp`. Only protocol goes to standard output.

mod apps;
mod author;
mod http;
mod listing;
mod options;
mod server;
mod serving;
mod stdio;

pub use options::Options;
pub use serving::serve;
