//! What a write comes to.

use crate::id::Id;
use crate::log::Version;
use crate::store::Commit;
use crate::texts::reply::Reply;

#[derive(Debug)]
pub struct Written {
    /// Shown only once the commit is stored.
    pub reply: Reply,
    /// Empty where nothing changed.
    pub commit: Commit,
    /// The tasks and milestones that it made.
    pub added: Vec<Id>,
    /// What an editor that named its version is now looking at.
    pub version: Option<Version>,
}

/// A write or a tool call, with its reply printed.
#[derive(Debug, Default)]
pub struct Outcome {
    /// Shown only once the commit is stored.
    pub reply: String,
    /// The reply without titles and receipt, for someone who sees the tasks themselves.
    pub brief: String,
    pub commit: Commit,
    /// What an editor that named its version is now looking at.
    pub version: Option<Version>,
}

impl Outcome {
    /// The name of the change, unless nothing changed.
    pub fn receipt(&self) -> Option<String> {
        self.commit.entries.first().map(|entry| entry.id.receipt())
    }
}

impl From<Written> for Outcome {
    fn from(written: Written) -> Self {
        Self {
            reply: written.reply.text(),
            brief: written.reply.brief(),
            commit: written.commit,
            version: written.version,
        }
    }
}
