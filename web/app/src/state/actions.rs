//! The edits that keys, drags and buttons share. What each means is the core's to say.

use handler_domain::command::placing::Held;
use handler_domain::command::{Operation, moves};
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

    /// Completes tasks, or reopens them where none is open. Their rows stay for a moment.
    pub async fn tick(self, targets: &[Held]) {
        if targets.is_empty() || !self.stillness.admit(targets) {
            return;
        }
        let Some((operation, repeats)) = self.read(|book| ticking(book, targets)) else {
            return;
        };
        self.stillness.note_rolled(repeats);
        if self.run(operation).await.is_none() {
            self.stillness.release();
        }
    }

    pub fn restore(self, id: Id) {
        if self.stillness.admit(&[id.into()]) {
            self.dispatch(Operation::Reopen(vec![id.into()]));
        }
    }
}

/// What a tick comes to, and the repeats that it takes on to their next dates.
fn ticking(book: &Book, targets: &[Held]) -> Result<(Operation, Vec<Held>)> {
    let mut repeats = Vec::new();
    for &held in targets {
        let task = book.existing(held.task)?;
        if task.is_open() && task.repeat().is_some() {
            repeats.push(held);
        }
    }
    let ids: Vec<Id> = targets.iter().map(|held| held.task).collect();
    let operation = match targets {
        [held] if held.occurrence.is_some() => held.completed(),
        _ => moves::toggle(book, &ids)?,
    };
    Ok((operation, repeats))
}
