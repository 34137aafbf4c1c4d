//! What is remembered of each actor between calls. Marks outlive the process; receipts don't.

use std::collections::HashMap;
use std::path::PathBuf;

use handler_domain::Author;
use handler_domain::read::Marks;
use handler_domain::sync::proof;
use handler_domain::tools::Caller;

use crate::config::Config;
use crate::files;

#[derive(Default)]
pub struct Callers(HashMap<String, Remembered>);

#[derive(Clone, Default)]
struct Remembered {
    /// They stand in where their file can't be written.
    marks: Marks,
    receipts: Vec<String>,
}

impl Callers {
    pub fn recall(&mut self, config: &Config, author: Author) -> Caller {
        let actor = actor(&author);
        let remembered = self.0.entry(actor.to_owned()).or_default();
        if let Some(marks) = files::recall(&marks_path(config, actor)) {
            remembered.marks = marks;
        }
        let Remembered { marks, receipts } = remembered.clone();
        Caller {
            author,
            marks,
            receipts,
        }
    }

    /// For a caller whose call succeeded.
    pub fn remember(&mut self, config: &Config, caller: Caller) {
        let actor = actor(&caller.author);
        let remembered = self.0.entry(actor.to_owned()).or_default();
        if remembered.marks != caller.marks {
            files::remember(&marks_path(config, actor), &caller.marks).ok();
        }
        remembered.marks = caller.marks;
        remembered.receipts = caller.receipts;
    }
}

fn actor(author: &Author) -> &str {
    author.actor.as_deref().unwrap_or_default()
}

/// An actor's name may hold any character, so the file is named by its hash.
fn marks_path(config: &Config, actor: &str) -> PathBuf {
    config.local(&format!("marks-{}.json", &proof("marks", actor)[..16]))
}
