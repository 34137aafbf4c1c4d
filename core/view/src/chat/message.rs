//! What the view asks, and what it is given. It brings all its state each time, so any process can answer.

use handler_domain::command::UndoStack;
use handler_domain::query::showing::Showing;
use handler_domain::time::Conventions;
use handler_domain::tools::{Call, SHOW};
use handler_domain::{Book, Lang, Result};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::target::Target;

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct Request {
    /// The arguments of `show`, as the model gave them or the person has changed them.
    pub(super) show: Map<String, Value>,
    /// How many tasks to draw, once the person has asked for more.
    pub(super) rows: Option<usize>,
    /// In pixels.
    pub(super) width: u16,
    locale: String,
    pub(super) past: Past,
    pub(super) edit: Option<Edit>,
}

#[derive(Debug, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub(super) enum Edit {
    Complete {
        task: Target,
    },
    Reopen {
        task: Target,
    },
    /// `seen` marks the dates that its row had. A second press on one row has none.
    Postpone {
        task: Target,
        seen: Option<String>,
    },
    PostponeDates {
        task: Target,
        seen: Option<String>,
    },
    Add {
        text: String,
    },
    Undo,
}

/// One view's edits, oldest first.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
pub struct Past {
    /// Each one's position in the log, and its receipt.
    pub(super) all: Vec<(u64, String)>,
    /// The receipts of those that can still be undone.
    pub(super) undoable: UndoStack,
}

impl Request {
    pub fn read(arguments: Map<String, Value>) -> Result<Self> {
        serde_json::from_value(arguments.into()).map_err(|cause| {
            error!(
                Invalid,
                "The view's request can't be read ({cause}). Ask for the view again.",
                "ビューからの要求を読めません（{cause}）。もう一度表示してください。"
            )
        })
    }

    pub fn has_an_edit(&self) -> bool {
        self.edit.is_some()
    }

    /// `None` is the page, which is no view.
    pub(super) fn showing(&self, book: &Book) -> Result<Option<Showing>> {
        let call = Call::new(SHOW.name, self.show.clone())?;
        if call.opens_the_page() {
            return Ok(None);
        }
        // The words are the model's, whatever the host's language.
        call.showing(&book.for_an_assistant()?)
    }

    /// In the host's language, unless one was `chosen` for the program. The holidays stay those that the assistant has.
    pub fn for_its_reader<'a>(&self, book: Book<'a>, chosen: Option<Lang>) -> Book<'a> {
        let mut book = book.for_a_person(Conventions::of_locale(&self.locale));
        book.lang = chosen.or(Lang::from_tag(&self.locale)).unwrap_or(book.lang);
        book
    }
}

#[derive(Debug, Serialize)]
pub struct Drawing {
    pub lang: Lang,
    /// These three are HTML.
    pub header: String,
    pub main: String,
    /// What came of an edit. Without one, the view keeps what it said last.
    pub said: Option<String>,
    /// `None` where nothing can be added.
    pub adding: Option<Adding>,
    /// `None` where there was no edit, or it was refused.
    pub past: Option<Past>,
    /// The line for the model.
    pub told: Option<String>,
}

/// The words of the box for a new task, which stays through each drawing with what was typed in it.
#[derive(Debug, Serialize)]
pub struct Adding {
    pub placeholder: String,
    pub button: &'static str,
}
