//! All that a list of tasks needs, and the actions that span its parts.

use handler_domain::Id;
use handler_domain::command::{Operation, TaskEdit, TaskRef, moves};

use super::dragging::Dragging;
use super::replica::Replica;
use super::route::Parameter;
use super::router::Router;
use super::sample;
use super::selection::Selection;
use super::tasks::Tasks;
use super::viewport::Viewport;
use crate::platform::spawn;

#[derive(Clone, Copy)]
pub struct Workspace {
    pub tasks: Tasks,
    pub router: Router,
    pub selection: Selection,
    pub viewport: Viewport,
    pub dragging: Dragging,
}

impl Workspace {
    pub fn start(replica: Replica) -> Self {
        let tasks = Tasks::start(replica);
        let selection = Selection::default();
        let viewport = Viewport::start();
        Self {
            tasks,
            router: Router::start(selection),
            selection,
            viewport,
            dragging: Dragging::start(tasks, viewport),
        }
    }

    /// The selected tasks; else the one at the cursor; else the open one.
    pub fn targets(self) -> Vec<Id> {
        let selected = self.selection.selected();
        if !selected.is_empty() {
            return selected;
        }
        let target = self.selection.cursor().or_else(|| self.open_task());
        target.into_iter().collect()
    }

    fn open_task(self) -> Option<Id> {
        let reference = self.router.get(Parameter::Task)?;
        let task = self.tasks.try_read(|book| book.resolve(&reference));
        Some(task.ok()??.id)
    }

    pub fn edit_targets(self, edit: &TaskEdit) {
        self.tasks.edit(&self.targets(), edit);
    }

    /// Completes the tasks, or reopens them where none is open.
    pub async fn tick(self, ids: &[Id]) {
        self.selection.note_ticked(ids);
        if let Some(operation) = self.tasks.read(|book| moves::toggle(book, ids)) {
            self.tasks.run(operation).await;
        }
    }

    pub fn tick_targets(self) {
        let ids = self.targets();
        if !ids.is_empty() {
            spawn(async move { self.tick(&ids).await });
        }
    }

    pub fn delete(self, ids: Vec<Id>) {
        if !ids.is_empty() {
            self.selection.clear();
            let references = ids.into_iter().map(TaskRef::from).collect();
            self.tasks.dispatch(Operation::Delete(references));
        }
    }

    pub fn show_sample(self) {
        match sample::build(self.tasks.lang()) {
            Ok(sample) => {
                self.selection.clear();
                self.tasks.set_sample(Some(sample));
            }
            Err(error) => self.tasks.complain(&error),
        }
    }

    pub fn leave_sample(self) {
        self.selection.clear();
        self.tasks.set_sample(None);
    }
}
