//! All that a list of tasks needs, and the actions that span its parts.

use handler_domain::Id;
use handler_domain::command::placing::Held;
use handler_domain::command::{Operation, TaskEdit, TaskRef, moves};
use handler_domain::query::shifting::Shift;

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

    /// Where it is one occurrence that the keys act on, and not a whole task.
    pub fn target_occurrence(self) -> Option<Held> {
        let open = || {
            let occurrence = Some(self.router.date(Parameter::Occurrence)?);
            Some(Held {
                occurrence,
                ..self.open_task()?.into()
            })
        };
        let is_free = self.selection.count() == 0 && self.selection.cursor().is_none();
        self.selection
            .occurrence()
            .or_else(open)
            .filter(|_| is_free)
    }

    pub fn edit_targets(self, edit: &TaskEdit) {
        match self.target_occurrence() {
            Some(held) => self
                .tasks
                .dispatch(Operation::update(held.reference(), edit.clone())),
            None => self.tasks.edit(&self.targets(), edit),
        }
    }

    pub fn shift_targets(self, shift: Shift) {
        match self.target_occurrence() {
            Some(held) => self.tasks.make(|book| held.by_days(book, shift)),
            None => self.tasks.shift(&self.targets(), shift),
        }
    }

    /// An occurrence is skipped.
    pub fn delete_targets(self) {
        match self.target_occurrence() {
            Some(held) => self.tasks.dispatch(held.skipped()),
            None => self.delete(self.targets()),
        }
    }

    /// Completes the tasks, or reopens them where none is open.
    pub async fn tick(self, ids: &[Id]) {
        self.selection.note_ticked(ids);
        if let Some(operation) = self.tasks.read(|book| moves::toggle(book, ids)) {
            self.tasks.run(operation).await;
        }
    }

    pub fn tick_targets(self) {
        if let Some(held) = self.target_occurrence() {
            return self.tasks.dispatch(held.completed());
        }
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
