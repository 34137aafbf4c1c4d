//! Handler's core: the model, commands, the change log, merging, and every text that an AI reads.
//!
//! It does no I/O and reads no clock, time zone or random source. A host passes those in an
//! [`Env`], reads through a [`Book`], and writes by running a [`Command`] and storing the
//! [`Commit`] that comes back.
//!
//! ```
//! use handler_domain::{Author, Book, Command, Env, MemoryStore, Source, TaskInput};
//!
//! let env = Env::new(1_798_189_200_000, |_| 0, [7; 16]);
//! let mut store = MemoryStore::default();
//! let task = TaskInput { title: Some("Renew passport".into()), due: Some("mon".into()), ..TaskInput::default() };
//!
//! let outcome = Book::open(&store, &env)?.run(&Author::person(Source::Page), &Command::Add(vec![task]))?;
//! assert!(outcome.reply.starts_with("added #1 Renew passport | due 12-28 Mon"));
//! store.apply(outcome.commit);
//! # Ok::<(), handler_domain::Error>(())
//! ```
//!
//! Items that these pages don't show exist for Handler's own crates, and may change in any release.

// Each module uses only those declared before it. `docs/architecture.md` has the map.
#[macro_use]
mod enum_table;
#[macro_use]
mod lang;
mod argument;
mod arrange;
#[macro_use]
mod error;
mod id;
pub mod limits;
mod seed;
mod strings;
pub mod time;

mod env;
#[doc(hidden)]
pub mod field;

mod log;

mod model;

mod store;
pub mod sync;

#[doc(hidden)]
pub mod query;

#[doc(hidden)]
pub mod texts;

#[doc(hidden)]
pub mod json;

#[doc(hidden)]
pub mod command;

pub mod tools;

mod facade;

pub use argument::Argument;
pub use command::{Outcome, ProjectInput, SettingsInput};
pub use env::{Author, Env, Source};
pub use error::{Error, ErrorKind, Result};
pub use facade::{Command, MilestoneInput, TaskInput, quick_add};
pub use field::{Portable, PortableProject, PortableTask, Priority, Remark, Status};
pub use id::Id;
pub use lang::{Bilingual, Lang};
pub use log::{Event, Version};
pub use model::{Completion, Entity, Key, Project, Settings, Task};
pub use query::Book;
pub use store::{Commit, Entry, Head, MemoryStore, Span, Store, merge};
#[doc(hidden)]
pub use store::{ImportBody, Instalments};
#[doc(hidden)]
pub use {
    error::PackedError,
    log::{Conversation, Device, EntityKind, Field, Property, Splice, Stamp, Via},
    model::{Colour, Routine, Value},
    seed::Seed,
};

/// What stores need to keep changes sound, and to erase from them.
#[doc(hidden)]
pub mod care {
    pub use crate::log::{agrees, checksum, id_of, ids_of, is_readable, mended};
    pub use crate::store::Erasures;
}

/// The types that a [`Book`]'s reads take and give.
pub mod read {
    pub use crate::query::history::HistoryQuery;
    pub use crate::query::notice::Marks;
    pub use crate::query::order::{sort_by_due, sort_by_order};
    pub use crate::query::shelf::Shelf;
    pub use crate::query::trends::{Trends, Week};
    pub use crate::texts::conflicts::Conflict;
    pub use crate::texts::dates::Style;
    pub use crate::texts::history::{History, HistoryLine};
    pub use crate::tools::verify::{Turn, Verdict};
}

/// Keeping people's text comparable, and in its place.
pub mod text {
    #[doc(hidden)]
    pub use crate::lang::capitalised;
    #[doc(hidden)]
    pub use crate::log::{Favour, merge_texts, moved_offset};
    #[doc(hidden)]
    pub use crate::strings::{INVITATION_MARK, holds_a_remotes_secret};
    pub use crate::strings::{
        clip, hex, items, lookup, narrow, normalize, normalize_for_search, one_line, plural,
        tag_name,
    };
    // Their released names. Inside Handler, only history is folded.
    pub use crate::strings::{normalize as fold, normalize_for_search as fold_for_search};
}
