//! A component for each [`Dialog`](crate::state::Dialog).

mod answer_box;
mod answering;
mod date;
mod invitation;
mod list;
mod modal;
mod month;
mod palette;
mod project;
mod repeat;
mod shared;

pub use invitation::offer_invitations;
pub use modal::OpenDialog;
pub use shared::offer_shared;
