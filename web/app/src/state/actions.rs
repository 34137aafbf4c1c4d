//! The edits that keys, drags and buttons share. What each means is the core's to say.

use handler_domain::command::moves::{self, Direction};
use handler_domain::command::{Operation, TaskEdit};
use handler_domain::query::shifting::Shift;
use handler_domain::{Book, ErrorKind, Id, Result};

use super::tasks::Tasks;

impl Tasks {
    /// Runs the operation that a move comes to, if any.
    pub fn make(self, plan: impl FnOnce(&Book) -> Result<Option<Operation>>) {
        match self.try_read(plan).map(Option::flatten) {
            Ok(Some(operation)) => self.dispatch(operation),
            Ok(None) => {}
            // Trying a move that isn't allowed is no failure.
            Err(error) if error.kind() == ErrorKind::NotAllowed => {
                self.toasts.say(&self.explain(&error));
            }
            Err(error) => self.complain(&error),
        }
    }

    pub fn edit(self, ids: &[Id], edit: &TaskEdit) {
        if !ids.is_empty() {
            self.dispatch(Operation::update_each(ids, edit));
        }
    }

    pub fn shift(self, ids: &[Id], shift: Shift) {
        self.make(|book| moves::shift(book, ids, shift));
    }

    pub fn step_order(self, id: Id, direction: Direction) {
        self.make(|book| moves::step_order(book, id, direction));
    }

    pub fn restore(self, id: Id) {
        self.dispatch(Operation::Reopen(vec![id.into()]));
    }
}
