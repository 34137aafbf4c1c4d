//! The lines of each list.

use std::collections::HashMap;
use std::sync::Arc;

use handler_domain::command::placing::Held;
use handler_domain::query::relations::{self, Nested};
use handler_domain::query::shelf;
use handler_domain::query::visits::Visit;
use handler_domain::read::{Shelf, sort_by_order};
use handler_domain::time::Period;
use handler_domain::{Book, Id, Result, Status, Task};

use crate::filter::Filter;

/// How far back the board's column of done tasks goes.
pub const DAYS_OF_DONE: u32 = 14;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Line {
    Heading(Heading),
    /// With its depth among subtasks.
    Task {
        held: Held,
        depth: usize,
    },
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Heading {
    pub title: String,
    /// How many tasks follow it.
    pub count: usize,
    /// Whether they can all be moved at once.
    pub is_of_overdue: bool,
}

impl Line {
    pub fn held(&self) -> Option<Held> {
        match self {
            Self::Task { held, .. } => Some(*held),
            Self::Heading(_) => None,
        }
    }

    fn depth(&self) -> Option<usize> {
        match self {
            Self::Task { depth, .. } => Some(*depth),
            Self::Heading(_) => None,
        }
    }

    pub fn heading(title: &str, count: usize) -> Self {
        Self::Heading(Heading {
            title: title.to_owned(),
            count,
            is_of_overdue: false,
        })
    }

    pub fn of_task(id: Id) -> Self {
        let held = id.into();
        Self::Task { held, depth: 0 }
    }

    pub fn of_visit(visit: &Visit) -> Self {
        let held = Held {
            occurrence: visit.occurrence.filter(|_| !visit.is_present()),
            ..visit.task.id.into()
        };
        Self::Task { held, depth: 0 }
    }
}

/// How many lines are above a task.
pub fn place_of(lines: &[Line], held: impl Into<Held>) -> Option<usize> {
    let held = Some(held.into());
    lines.iter().position(|line| line.held() == held)
}

/// The tasks between a heading and the next.
pub fn under(lines: &[Line], heading: &Heading) -> Vec<Held> {
    let from_it = lines
        .iter()
        .skip_while(|line| !matches!(line, Line::Heading(own) if own == heading));
    from_it.skip(1).map_while(Line::held).collect()
}

/// A task and those that are shown at its level under the same parent or heading, in their order.
pub fn peers(lines: &[Line], id: Id) -> Vec<Id> {
    let Some((place, level)) =
        place_of(lines, id).and_then(|place| Some((place, lines[place].depth()?)))
    else {
        return Vec::new();
    };
    let is_outside = |line: &Line| line.depth().is_none_or(|depth| depth < level);
    let first = lines[..place]
        .iter()
        .rposition(is_outside)
        .map_or(0, |above| above + 1);
    let family = lines[first..].iter().take_while(|line| !is_outside(line));
    let at_level = family.filter(|line| line.depth() == Some(level));
    at_level
        .filter_map(|line| Some(line.held()?.task))
        .collect()
}

pub fn flat(tasks: &[Arc<Task>]) -> Vec<Line> {
    tasks.iter().map(|task| Line::of_task(task.id)).collect()
}

/// In their manual order, with subtasks after their parents.
pub fn nested(book: &Book, tasks: Vec<Arc<Task>>) -> Result<Vec<Line>> {
    let line = |Nested { task, depth }: Nested| Line::Task {
        held: task.id.into(),
        depth,
    };
    let outline = relations::outline(book, tasks)?;
    Ok(outline.into_iter().map(line).collect())
}

/// Under their projects' names. Those without one come first.
pub fn by_project(book: &Book, tasks: Vec<Arc<Task>>) -> Result<Vec<Line>> {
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

/// In the filter's order. Where it has none, they are in their manual order, project by project.
pub fn of_open_tasks(book: &Book, filter: &Filter) -> Result<Vec<Line>> {
    let tasks = filter.apply(book, book.shelf(Shelf::Open)?)?;
    match (filter.sort(), &filter.project) {
        (Some(_), _) => Ok(flat(&tasks)),
        (None, Some(_)) => nested(book, tasks),
        (None, None) => by_project(book, tasks),
    }
}

/// Open tasks are in their manual order, and closed ones latest first.
pub fn of_board_column(book: &Book, filter: &Filter, status: Status) -> Result<Vec<Line>> {
    let mut tasks = match status {
        Status::Done => shelf::finished(book, Period::ending(book.today, DAYS_OF_DONE))?,
        _ => book.shelf(Shelf::Only(status))?,
    };
    if status.is_open() {
        sort_by_order(&mut tasks);
    }
    Ok(flat(&filter.apply(book, tasks)?))
}
