//! Taking changes back. What a bare undo means is the core's to say.

use std::borrow::Cow;

use handler_domain::command::{Operation, Undoing};
use handler_domain::{Book, ErrorKind, Source};

use super::tasks::Tasks;
use crate::platform::spawn;

impl Tasks {
    pub fn undo(self, undoing: Undoing) {
        self.dispatch(Operation::Undo(undoing));
    }

    pub fn undo_latest(self) {
        let plan = move |book: &Book| match self.undo_stack().latest(book, &[])? {
            Some(undoing) => Ok(Cow::Owned(Operation::Undo(undoing))),
            None => refuse!(NotFound, "Nothing to undo.", "取り消せる操作はありません。"),
        };
        spawn(async move {
            match self.try_plan(Source::Page, &plan).await {
                Ok(written) => self
                    .toasts
                    .report(&Operation::Undo(Undoing::default()), &written.reply),
                Err(error) if error.kind() == ErrorKind::NotFound => {
                    self.toasts.say(&self.explain(&error))
                }
                Err(error) => self.complain(&error),
            }
        });
    }
}
