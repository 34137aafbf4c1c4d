//! Which projects a query is about.

use std::sync::Arc;

use super::Book;
use crate::error::Result;
use crate::id::Id;
use crate::model::{Task, means_no_project};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    Everything,
    /// `None` is the tasks without a project.
    Project(Option<Id>),
}

impl Scope {
    pub fn named(book: &Book, project: Option<&str>) -> Result<Self> {
        match project {
            Some(name) => project_filter(book, name).map(Self::Project),
            None => Ok(Self::Everything),
        }
    }

    pub fn includes(self, project: Option<Id>) -> bool {
        match self {
            Self::Everything => true,
            Self::Project(only) => only == project,
        }
    }

    /// An archived project's tasks show only where that project is asked for.
    pub fn shows(self, book: &Book, task: &Task) -> bool {
        match self {
            Self::Everything => !book.is_archived(task),
            Self::Project(only) => book.project_id(task) == only,
        }
    }
}

/// The project that a filter names; `None` is the tasks without one.
pub fn project_filter(book: &Book, name: &str) -> Result<Option<Id>> {
    match book.project_named(name) {
        Ok(project) => Ok(Some(project.id)),
        Err(_) if means_no_project(name) => Ok(None),
        Err(unknown) => Err(unknown),
    }
}

/// Those of some tasks that a view of one project, or of all, shows. A project that is gone has none.
pub fn visible(book: &Book, project: Option<&str>, mut tasks: Vec<Arc<Task>>) -> Vec<Arc<Task>> {
    let Ok(scope) = Scope::named(book, project) else {
        return Vec::new();
    };
    tasks.retain(|task| scope.shows(book, task));
    tasks
}
