//! The lines of each list. Where there is a `project`, it is the name that a filter gives.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use handler_domain::query::relations::{self, Nested};
use handler_domain::query::search::Search;
use handler_domain::query::{shelf, visible};
use handler_domain::read::Shelf;
use handler_domain::time::Period;
use handler_domain::{Book, Id, Result, Status, Task};

/// How far back the board's column of done tasks goes.
pub const DAYS_OF_DONE: u32 = 14;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Line {
    /// With how many tasks follow it.
    Heading { title: String, count: usize },
    /// With its depth among subtasks.
    Task { id: Id, depth: usize },
}

impl Line {
    pub fn task(&self) -> Option<Id> {
        match self {
            Self::Task { id, .. } => Some(*id),
            Self::Heading { .. } => None,
        }
    }

    pub(crate) fn heading(title: &str, count: usize) -> Self {
        let title = title.to_owned();
        Self::Heading { title, count }
    }
}

/// How many lines are above a task.
pub fn place_of(lines: &[Line], id: Id) -> Option<usize> {
    lines.iter().position(|line| line.task() == Some(id))
}

pub(crate) fn flat(tasks: &[Arc<Task>]) -> Vec<Line> {
    let line = |task: &Arc<Task>| Line::Task {
        id: task.id,
        depth: 0,
    };
    tasks.iter().map(line).collect()
}

/// In their manual order, with subtasks after their parents.
fn nested(book: &Book, tasks: Vec<Arc<Task>>) -> Result<Vec<Line>> {
    let line = |Nested { task, depth }: Nested| Line::Task { id: task.id, depth };
    let outline = relations::outline(book, tasks)?;
    Ok(outline.into_iter().map(line).collect())
}

/// Under their projects' names. Those without one come first.
pub(crate) fn by_project(book: &Book, tasks: Vec<Arc<Task>>) -> Result<Vec<Line>> {
    let mut groups: HashMap<Option<Id>, Vec<Arc<Task>>> = HashMap::new();
    for task in tasks {
        groups.entry(book.project_id(&task)).or_default().push(task);
    }
    let mut lines = Vec::new();
    let mut add = |project: Option<Id>, name: &str| -> Result<()> {
        if let Some(tasks) = groups.remove(&project) {
            lines.push(Line::heading(name, tasks.len()));
            lines.extend(nested(book, tasks)?);
        }
        Ok(())
    };
    add(None, book.lang.pick("No project", "プロジェクトなし"))?;
    for project in book.projects() {
        add(Some(project.id), &project.name)?;
    }
    Ok(lines)
}

/// The open tasks, and those just ticked, which stay in sight until the view is left.
pub(crate) fn open_or_ticked(
    book: &Book,
    project: Option<&str>,
    ticked: &BTreeSet<Id>,
) -> Result<Vec<Arc<Task>>> {
    let mut tasks = book.shelf(Shelf::Open)?;
    for &id in ticked {
        if let Some(task) = book.live(Some(id))?
            && !task.is_open()
            && !task.is_milestone()
        {
            tasks.push(task);
        }
    }
    Ok(visible(book, project, tasks))
}

/// The open milestones, and then the open tasks.
pub(crate) fn open_with_milestones(book: &Book, project: Option<&str>) -> Result<Vec<Arc<Task>>> {
    let mut tasks = book.milestones()?;
    tasks.retain(|milestone| milestone.is_open());
    tasks.extend(book.shelf(Shelf::Open)?);
    Ok(visible(book, project, tasks))
}

pub fn of_project(book: &Book, project: &str, ticked: &BTreeSet<Id>) -> Result<Vec<Line>> {
    nested(book, open_or_ticked(book, Some(project), ticked)?)
}

pub fn of_board_column(book: &Book, project: Option<&str>, status: Status) -> Result<Vec<Line>> {
    let tasks = match status {
        Status::Done => shelf::finished(book, Period::ending(book.today, DAYS_OF_DONE))?,
        _ => book.shelf(Shelf::Only(status))?,
    };
    Ok(flat(&visible(book, project, tasks)))
}

/// Without a query it is the whole shelf, unless that would be everything.
pub fn of_search(book: &Book, query: &str, shelf: Shelf) -> Result<Vec<Line>> {
    let tasks = match (shelf, query.trim()) {
        (Shelf::All, "") => Vec::new(),
        (Shelf::All, _) => Search::new(query)?.tasks(book)?,
        (_, "") => book.shelf(shelf)?,
        (_, _) => {
            let search = Search::new(query)?;
            let mut tasks = book.shelf(shelf)?;
            tasks.retain(|task| search.matches(task));
            tasks
        }
    };
    Ok(flat(&tasks))
}
