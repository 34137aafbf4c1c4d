//! What the core needs from storage, the one way into it, and the page's store.

mod erasures;
mod head;
mod instalments;
mod interface;
mod memory;
mod merging;
mod overlay;
mod roster;
mod rows;
mod saved;

pub use erasures::Erasures;
pub use head::Head;
pub use instalments::{ImportBody, Instalments};
pub use interface::{Span, Store};
pub use memory::MemoryStore;
pub use merging::{Commit, Entry, merge};
pub(crate) use overlay::Overlay;
pub(crate) use roster::Lane;
