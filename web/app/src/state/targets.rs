//! What keys, the palette and the selection's bar act on. Nothing else decides that.

use handler_domain::command::placing::Held;
use handler_domain::command::{Operation, TaskEdit, TaskUpdate};
use handler_domain::field::TaskField;

use super::cursor::Intent;
use super::workspace::Workspace;
use crate::platform::spawn;

/// The same edit of each task or occurrence.
pub fn edit_of(targets: &[Held], edit: &TaskEdit) -> Operation {
    let update = |held: &Held| TaskUpdate {
        task: held.reference(),
        edit: edit.clone(),
    };
    Operation::Update(targets.iter().map(update).collect())
}

impl Workspace {
    /// The selected tasks, or else the current one.
    pub fn marked(self) -> Vec<Held> {
        match self.selection.count() {
            0 => self.current().into_iter().collect(),
            _ => self.selected().into_iter().map(Held::from).collect(),
        }
    }

    /// The marked tasks, for an action. There are none where the person can't have seen which those are.
    pub fn targets(self, intent: Intent) -> Vec<Held> {
        let marked = self.marked();
        if marked.is_empty() {
            self.tasks.toasts.say(self.tasks.lang().pick(
                "First choose a task: click it, or press j.",
                "先にタスクを選んでください（クリックするか、j を押します）。",
            ));
        } else if self.selection.count() == 0 && self.open().is_none() {
            if !self.cursor.is_in_sight() {
                self.cursor.show();
                return Vec::new();
            }
            if self.cursor.came_by_itself() && self.tasks.stillness.is_settling() {
                return Vec::new();
            }
            self.cursor.intend(intent);
        }
        marked
    }

    pub fn edit_targets(self, edit: &TaskEdit, intent: Intent) {
        let targets = self.targets(intent);
        if !targets.is_empty() {
            self.tasks.dispatch(edit_of(&targets, edit));
        }
    }

    pub fn ask_for(self, field: TaskField) {
        self.dialogs
            .ask(field, self.targets(Intent::FollowAndReturn));
    }

    pub fn tick_targets(self) {
        let targets = self.targets(Intent::MoveOn);
        spawn(async move { self.tasks.tick(&targets).await });
    }

    /// For a press on a task's own box, whatever is marked.
    pub async fn tick_one(self, held: Held) {
        if self.open().is_none() && self.is_current(held) {
            self.cursor.intend(Intent::MoveOn);
        }
        self.tasks.tick(&[held]).await;
    }

    /// An occurrence is skipped.
    pub fn delete_targets(self) {
        match self.targets(Intent::MoveOn)[..] {
            [] => {}
            [held] if held.occurrence.is_some() => self.tasks.dispatch(held.skipped()),
            ref all => {
                let references = all.iter().map(|held| held.reference()).collect();
                self.tasks.dispatch(Operation::Delete(references));
            }
        }
    }
}
