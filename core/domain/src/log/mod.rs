//! The change log: what it stores, and the record of each entity that follows from it.

mod blend;
mod bodies;
pub(crate) mod cache;
mod change;
mod checksum;
mod device;
mod hand;
mod hunks;
mod patch;
mod record;
mod redaction;
pub(crate) mod stored;
mod strays;
mod text_versions;
mod three_way;

pub(crate) use bodies::{EntityTexts, Unread, is_a_join};
pub use bodies::{agrees, id_of, ids_of, is_readable};
pub(crate) use change::{Change, Edit, EditValue, EntityEdits};
pub use change::{Event, Stamp};
pub use checksum::{checksum, mended};
pub use device::Device;
pub use hand::{Conversation, Hand};
pub use patch::moved_offset;
pub(crate) use patch::{carried_splices, diff, extend_net, own_splices, patch_over, takes_back};
pub use record::Version;
pub(crate) use record::{Contender, Record, Tip};
pub(crate) use redaction::Redaction;
pub use stored::{EntityKind, Field, Property, Splice, Via};
pub(crate) use stored::{Op, Stored};
pub(crate) use text_versions::{TextVersions, append_line};
pub use three_way::{Favour, merge_texts};
