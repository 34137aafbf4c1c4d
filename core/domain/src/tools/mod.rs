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
#[doc(hidden)]
pub use catalog::showing::SHOW;
pub use param::{Param, Shape};
pub use prompts::Prompt;
pub use schema::reference;
pub use single::{SINGLE_TOOL, single_tool};
pub use tool::{Effect, Tool};

/// For a client that shows a model only the tools' names until it searches for one.
#[doc(hidden)]
pub const INSTRUCTIONS: &str = "The person's tasks, to-dos and schedule. Start with status_report.";
