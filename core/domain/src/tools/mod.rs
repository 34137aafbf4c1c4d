//! The tools. Each is defined once, with its behaviour: the tool list, the single tool, the
//! command line and the reference all come from [`Tool::ALL`].

mod args;
mod call;
mod caller;
mod catalog;
mod param;
mod prompts;
mod schema;
mod single;
mod tool;
pub(crate) mod verify;

pub use call::Call;
pub use caller::Caller;
pub use param::{Param, Shape};
pub use prompts::Prompt;
pub use schema::reference;
pub use single::{SINGLE_TOOL, single_tool};
pub use tool::{Effect, Tool};
