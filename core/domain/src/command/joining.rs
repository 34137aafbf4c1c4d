//! A device that joins a remote says so in the log, and so has a lane of numbers before it adds its first task.

use super::draft::Draft;
use crate::env::Author;
use crate::error::Result;
use crate::log::{Change, Device, EntityTexts, Op, Stamp};
use crate::query::Book;
use crate::seed::Seed;
use crate::store::{Commit, merge};

/// The change has no edits, so history doesn't show it and every version passes it on.
pub fn join(book: Book, seed: Seed, author: &Author, device: Device) -> Result<Commit> {
    let store = book.store;
    let stamp = Stamp {
        device: Some(device),
        ..Draft::new(book, seed, author, Op::Join).stamp
    };
    merge(store, [Change::write(&stamp, EntityTexts::default())?])
}
