//! An import, merged a part at a time. As one [`Commit`], 100,000 tasks would take half a gigabyte.

use super::Store;
use super::merging::{Commit, Entry, check_size, commit_of};
use crate::error::Result;
use crate::log::Unread;

const ENTITIES_AT_ONCE: usize = 2_000;

/// The body of an import that was just worked out, and that the log doesn't have.
/// There is none where it changes nothing.
pub struct ImportBody(pub(crate) Option<String>);

pub struct Instalments<'b> {
    unread: Unread<'b>,
    has_begun: bool,
}

impl ImportBody {
    pub fn into_text(self) -> Option<String> {
        self.0
    }
}

impl<'b> Instalments<'b> {
    /// `body` is an [`ImportBody`]'s.
    pub fn of(body: &'b str) -> Result<Self> {
        check_size(body)?;
        Ok(Self {
            unread: Unread::new(body)?,
            has_begun: false,
        })
    }

    /// `store` holds the earlier ones. Each has one entry for the same change, with some of its
    /// events and without its body.
    pub fn next(&mut self, store: &dyn Store) -> Result<Option<Commit>> {
        let mut head = store.head()?;
        let is_first = !std::mem::replace(&mut self.has_begun, true);
        let position = head.position + u64::from(is_first);
        let change = self.unread.take(ENTITIES_AT_ONCE, position)?;
        if change.events.is_empty() {
            return Ok(None);
        }
        if is_first {
            head.advance(&change);
        }
        let entry = Entry::new(change, String::new(), &head);
        commit_of(store, vec![entry], head).map(Some)
    }
}
