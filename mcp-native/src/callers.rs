//! What is remembered of each actor between calls. Marks outlive the process; receipts don't.

use std::collections::HashMap;
use std::path::PathBuf;

use handler_domain::Author;
use handler_domain::read::Marks;
use handler_domain::sync::proof;
use handler_domain::time::{Instant, MINUTE};
use handler_domain::tools::Caller;

use crate::config::Config;
use crate::{files, system};

/// One process serves many conversations. After this long, an unmarked write may well be another's.
const RECENT: Instant = 30 * MINUTE;

/// Who is calling.
#[derive(Clone)]
pub struct Visitor {
    pub author: Author,
    /// What stays the same from one message of a conversation to the next, if the client says.
    pub conversation: Option<String>,
}

impl From<Author> for Visitor {
    fn from(author: Author) -> Self {
        let conversation = None;
        Self {
            author,
            conversation,
        }
    }
}

#[derive(Default)]
pub struct Callers(HashMap<String, Remembered>);

#[derive(Default)]
struct Remembered {
    /// They stand in where their file can't be written.
    marks: Marks,
    /// Oldest first.
    writes: Vec<Write>,
}

struct Write {
    receipt: String,
    conversation: Option<String>,
    at: Instant,
}

impl Write {
    /// Whether a bare undo in this conversation may take it back.
    fn belongs_to(&self, conversation: Option<&str>, now: Instant) -> bool {
        match (self.conversation.as_deref(), conversation) {
            (Some(own), Some(other)) => own == other,
            _ => (now - self.at).abs() <= RECENT,
        }
    }
}

impl Callers {
    pub fn recall(&mut self, config: &Config, visitor: &Visitor) -> Caller {
        let actor = actor(&visitor.author);
        let remembered = self.0.entry(actor.to_owned()).or_default();
        if let Some(marks) = files::recall(&marks_path(config, actor)) {
            remembered.marks = marks;
        }
        let now = system::now();
        let writes = remembered.writes.iter();
        let own = writes.filter(|write| write.belongs_to(visitor.conversation.as_deref(), now));
        Caller {
            author: visitor.author.clone(),
            marks: remembered.marks.clone(),
            receipts: own.map(|write| write.receipt.clone()).collect(),
        }
    }

    /// For a caller whose call succeeded, as it was `before` and is now.
    pub fn remember(
        &mut self,
        config: &Config,
        visitor: Visitor,
        before: &Caller,
        mut after: Caller,
    ) {
        let actor = actor(&visitor.author);
        let remembered = self.0.entry(actor.to_owned()).or_default();
        if remembered.marks != after.marks {
            files::remember(&marks_path(config, actor), &after.marks).ok();
        }
        remembered.marks = after.marks;
        if after.receipts.len() < before.receipts.len() {
            let mut undone = before.receipts.clone();
            undone.retain(|receipt| !after.receipts.contains(receipt));
            remembered
                .writes
                .retain(|write| !undone.contains(&write.receipt));
        }
        for receipt in after.receipts.drain(..).skip(before.receipts.len()) {
            remembered.writes.push(Write {
                receipt,
                conversation: visitor.conversation.clone(),
                at: system::now(),
            });
        }
    }
}

fn actor(author: &Author) -> &str {
    author.actor.as_deref().unwrap_or_default()
}

/// An actor's name may hold any character, so the file is named by its hash.
fn marks_path(config: &Config, actor: &str) -> PathBuf {
    config.local(&format!("marks-{}.json", &proof("marks", actor)[..16]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_old_write_is_ones_own_only_where_the_conversation_is_known() {
        for (written_in, asked_in, minutes, expected) in [
            (Some("a"), Some("a"), 600, true),
            (Some("a"), Some("b"), 1, false),
            (None, None, 29, true),
            (None, None, 31, false),
            (Some("a"), None, 31, false),
        ] {
            let write = Write {
                receipt: String::new(),
                conversation: written_in.map(str::to_owned),
                at: 0,
            };
            assert_eq!(write.belongs_to(asked_in, minutes * MINUTE), expected);
        }
    }
}
