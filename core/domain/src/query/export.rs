//! A book as a [`Portable`].

use std::collections::HashMap;
use std::sync::Arc;

use super::order::sort_by_order;
use super::{Book, milestones, relations};
use crate::error::Result;
use crate::field::{FieldKind, Portable, PortableProject, PortableTask, TaskField};
use crate::id::Id;
use crate::model::{Key, Project, Task};

/// Everything but history and deleted tasks.
pub fn portable(book: &Book) -> Result<Portable> {
    let mut tasks = book.tasks(Key::OPEN)?;
    tasks.extend(book.tasks(Key::CLOSED)?);
    sort_by_order(&mut tasks);
    let places: HashMap<Id, usize> = tasks.iter().map(|task| task.id).zip(0..).collect();
    let portable_tasks = |tasks: &[Arc<Task>]| -> Result<Vec<PortableTask>> {
        tasks
            .iter()
            .map(|task| portable_task(book, task, &places))
            .collect()
    };
    let days_off = book.settings.calendar.days_off.iter();
    let (scratchpad, _) = book.scratchpad()?;
    Ok(Portable {
        tasks: portable_tasks(&tasks)?,
        milestones: portable_tasks(&milestones::all(book)?)?,
        projects: book.projects().iter().map(portable_project).collect(),
        scratchpad,
        days_off: days_off
            .map(|(&date, name)| (date.into(), name.clone()))
            .collect(),
        remarks: Vec::new(),
    })
}

fn portable_project(project: &Project) -> PortableProject {
    PortableProject {
        name: project.name.clone(),
        goal: project.goal.clone(),
        archived: project.archived,
    }
}

fn portable_task(book: &Book, task: &Task, places: &HashMap<Id, usize>) -> Result<PortableTask> {
    let place = |other: Arc<Task>| places.get(&other.id).copied();
    let mut row = PortableTask {
        uid: Some(task.id.to_string()),
        created: Some(task.created),
        closed: task.done_at(),
        ..PortableTask::default()
    };
    for field in TaskField::all() {
        match field.kind() {
            FieldKind::Line(line) => (line.set)(&mut row, task.line(field)),
            FieldKind::Title => row.title = task.title.clone(),
            FieldKind::Description => row.description = task.description().to_owned(),
            FieldKind::Project => row.project = book.project_of(task).map(|own| own.name.clone()),
            FieldKind::Status => row.status = task.status,
            FieldKind::Priority => row.priority = task.priority,
            FieldKind::Start => row.start = task.start,
            FieldKind::Due => row.due = task.due,
            FieldKind::Repeat => row.repeat = task.full_repeat().map(|repeat| repeat.stored_name()),
            FieldKind::Tags => row.tags = task.tags.clone(),
            FieldKind::Parent => row.parent = relations::parent(book, task)?.and_then(place),
            FieldKind::After => {
                let earlier = relations::prerequisites(book, task)?;
                row.after = earlier.into_iter().filter_map(place).collect();
            }
            FieldKind::Milestone => {
                row.milestone = book.live(task.milestone)?.map(|own| own.title.clone());
            }
            // It belongs to a task's origin, which no other format holds.
            FieldKind::Quote => {}
        }
    }
    Ok(row)
}
