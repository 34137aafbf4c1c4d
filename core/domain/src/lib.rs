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

#[macro_use]
mod lang;

mod book;
mod command;
mod env;
mod error;
mod id;
pub mod limits;
mod log;
mod model;
mod portable;
pub mod quick_add;
pub mod read;
mod relations;
mod sorting;
mod store;
pub mod text;
pub mod time;
pub mod tools;

pub use book::Book;
pub use command::{Command, MilestoneInput, Outcome, ProjectInput, SettingsInput, TaskInput};
pub use env::{Author, Env, Source};
pub use error::{Error, Result};
pub use id::Id;
pub use lang::Lang;
pub use log::{Commit, Entry, Event, Version, merge, sync};
pub use model::{Completion, Entity, Priority, Project, Settings, Status, Task};
pub use portable::{Portable, PortableProject, PortableTask, Remark};
pub use store::{Head, Key, MemoryStore, Span, Store};
