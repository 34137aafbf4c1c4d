//! A book as a [`Parcel`].

use std::collections::HashMap;
use std::sync::Arc;

use chrono::NaiveDate;

use super::order::sort_by_order;
use super::visits::Visit;
use super::{Book, Scope, milestones, relations};
use crate::arrange::Arrange;
use crate::error::Result;
use crate::field::{
    Exception, FieldKind, Parcel, PortableProject, PortableTask, Supplement, TaskField,
};
use crate::id::Id;
use crate::model::{Key, Project, Task};

/// Everything but history and deleted tasks.
pub fn parcel(book: &Book) -> Result<Parcel> {
    parcel_in(book, Scope::Everything)
}

/// The scratchpad and the days off belong to no project, so only a parcel of everything has them.
pub fn parcel_in(book: &Book, scope: Scope) -> Result<Parcel> {
    let is_included = |task: &Arc<Task>| scope.includes(book.project_id(task));
    let mut milestones = milestones::all(book)?;
    milestones.retain(is_included);
    let mut tasks = book.tasks(Key::OPEN)?;
    tasks.extend(book.tasks(Key::CLOSED)?);
    tasks.retain(is_included);
    sort_by_order(&mut tasks);
    let mut parcel = parcel_of(book, &tasks)?;

    let data = &mut parcel.data;
    data.milestones = parcel_of(book, &milestones)?.data.tasks;
    let projects = book.projects().iter();
    let projects = projects.filter(|project| scope.includes(Some(project.id)));
    data.projects = projects.map(portable_project).collect();
    for (row, task) in data.tasks.iter_mut().zip(&tasks) {
        if book
            .live(task.milestone)?
            .is_some_and(|own| !is_included(&own))
        {
            row.milestone = None;
        }
    }
    if scope == Scope::Everything {
        (data.scratchpad, _) = book.scratchpad()?;
        let days_off = book.settings.calendar.days_off.iter();
        data.days_off = days_off
            .map(|(&date, name)| (date.into(), name.clone()))
            .collect();
    }
    Ok(parcel)
}

/// Some tasks alone.
pub fn parcel_of(book: &Book, tasks: &[Arc<Task>]) -> Result<Parcel> {
    let places: HashMap<Id, usize> = tasks.iter().map(|task| task.id).zip(0..).collect();
    let mut parcel = Parcel {
        default_reminder: book.routine.reminder,
        ..Parcel::default()
    };
    for task in tasks {
        let first = task
            .first_ahead(book.now, &book.settings.calendar)
            .filter(|_| task.is_open());
        let task = &Visit::of(task, first).as_task();
        let mut row = portable_task(book, task, &places)?;
        let mut supplement = Supplement {
            length: task.length,
            plan: task.plan,
            estimate: task.estimate,
            remind: task.remind,
            exceptions: exceptions(book, task),
            ..Supplement::default()
        };
        for (field, line) in TaskField::lines() {
            (line.set)(&mut row, &mut supplement, task.line(field));
        }
        parcel.data.tasks.push(row);
        parcel.supplements.push(supplement);
    }
    Ok(parcel)
}

/// A file's series begins at the present occurrence, so its rule must hold from there.
fn rule_from_here(task: &Task) -> Option<String> {
    let occurrence = task.occurrence.as_ref()?;
    let rest = occurrence.series.rest(occurrence.date).repeat;
    Some(rest.ending(occurrence.repeat().end).stored_name())
}

fn exceptions(book: &Book, task: &Task) -> Vec<Exception> {
    let Some(occurrence) = task.occurrence.as_ref().filter(|_| task.is_open()) else {
        return Vec::new();
    };
    let mut dates = task.moved_occurrences(&book.settings.calendar);
    let settled = task.record.winners().filter_map(|tip| tip.field.settles());
    dates.extend(settled.filter(|&date| task.is_settled(date)));
    dates.retain(|&date| date >= occurrence.date);
    dates.arrange_by(Ord::cmp);
    dates.dedup();
    let exception = |date: NaiveDate| Exception {
        usual: occurrence.usual_dates(&task.record, date),
        moved: (!task.is_settled(date)).then(|| task.dates_of(date)),
    };
    let all = dates.into_iter().map(exception);
    all.filter(|exception| exception.moved != Some(exception.usual))
        .collect()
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
            FieldKind::Title => row.title = task.title.clone(),
            FieldKind::Description => row.description = task.description().to_owned(),
            FieldKind::Project => row.project = book.project_of(task).map(|own| own.name.clone()),
            FieldKind::Status => row.status = task.status,
            FieldKind::Priority => row.priority = task.priority,
            FieldKind::Start => row.start = task.start,
            FieldKind::Due => row.due = task.due,
            FieldKind::Repeat => row.repeat = rule_from_here(task),
            // These may go in its supplement.
            FieldKind::Line(_)
            | FieldKind::Appointment
            | FieldKind::Plan
            | FieldKind::Estimate
            | FieldKind::Remind => {}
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
