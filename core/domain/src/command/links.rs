//! A task's place among others: parent, tags, dependencies, project and milestone.

use std::sync::Arc;

use super::draft::Draft;
use super::sets::{SetEdit, tag_values};
use super::task_edit::{Given, TaskEdit, TaskRef};
use super::values::Values;
use super::{projects, subjects};
use crate::error::Result;
use crate::field::TaskField;
use crate::id::Id;
use crate::limits;
use crate::log::Field;
use crate::model::Task;
use crate::query::relations::{self, Relation};
use crate::query::{Book, milestones};

pub(super) fn apply(draft: &mut Draft, id: Id, edit: &TaskEdit) -> Result<()> {
    let task = draft.task(id)?;
    let mut values = Values::default();
    let mut parent = None;
    if let Some(reference) = &edit.parent {
        if !is_blank(reference) {
            parent = target(draft, Relation::Parent, &task, reference)?;
        }
        check_depth(&draft.book, &task, parent.clone())?;
        values.set(TaskField::Parent, parent.as_ref().map(|parent| parent.id));
    }
    if let Some(list) = &edit.tags {
        values.extend(tag_values(&task, list)?);
    }
    if let Some(list) = &edit.after {
        values.extend(after_values(draft, &task, list)?);
    }
    draft.set_on(&task, values)?;
    let new_parent = parent.filter(|parent| task.parent != Some(parent.id));
    file_under(draft, &task, edit, new_parent.as_deref())
}

fn is_blank(reference: &TaskRef) -> bool {
    matches!(reference, Given::Words(words) if words.trim().is_empty())
}

/// Where a task is to go: into something, or with `None` out of it.
struct Destination(Option<Id>);

impl Destination {
    fn if_any(place: Option<Id>) -> Option<Self> {
        place.map(|id| Self(Some(id)))
    }
}

/// Sets the project and the milestone that the edit names, or that the task inherits.
fn file_under(
    draft: &mut Draft,
    task: &Task,
    edit: &TaskEdit,
    new_parent: Option<&Task>,
) -> Result<()> {
    let mut project = match &edit.project {
        Some(name) => Some(Destination(projects::named_or_new(draft, name)?)),
        None => Destination::if_any(new_parent.and_then(|parent| parent.project)),
    };
    let milestone = match &edit.milestone {
        Some(reference) if is_blank(reference) => Some(Destination(None)),
        Some(reference) => {
            let within = project
                .as_ref()
                .map_or(draft.book.project_id(task), |project| project.0);
            let milestone = milestone_named(&draft.book, reference, within)?;
            if project.is_none() && task.project.is_none() {
                project = Destination::if_any(milestone.project);
            }
            Some(Destination(Some(milestone.id)))
        }
        None if task.milestone.is_none() => {
            Destination::if_any(new_parent.and_then(|parent| parent.milestone))
        }
        None => None,
    };
    if let Some(Destination(project)) = project {
        move_with_subtasks(draft, task, TaskField::Project, project, |book, task| {
            book.project_id(task)
        })?;
    }
    if let Some(Destination(milestone)) = milestone {
        move_with_subtasks(draft, task, TaskField::Milestone, milestone, |_, task| {
            task.milestone
        })?;
    }
    Ok(())
}

fn milestone_named(book: &Book, reference: &TaskRef, project: Option<Id>) -> Result<Arc<Task>> {
    match reference {
        Given::Value(id) => milestones::with_id(book, *id),
        Given::Words(name) => milestones::named(book, name.trim(), project),
    }
}

/// Subtasks follow, but for those that were deliberately put elsewhere.
fn move_with_subtasks(
    draft: &mut Draft,
    task: &Task,
    field: TaskField,
    to: Option<Id>,
    place_of: fn(&Book, &Task) -> Option<Id>,
) -> Result<()> {
    let from = place_of(&draft.book, task);
    if from == to && !task.record.has_rivals(&field.into()) {
        return Ok(());
    }
    let mut followers = relations::descendants(&draft.book, task)?;
    followers.retain(|subtask| {
        let place = place_of(&draft.book, subtask);
        place.is_none() || place == from
    });
    let mut unnamed = 0;
    for subtask in &followers {
        draft.set_on(subtask, Values::of(field, to))?;
        if !subtask.deleted && !draft.subjects.contains(&subtask.id) {
            unnamed += 1;
        }
    }
    if unnamed > 0 {
        let label = draft.book.label(task)?;
        draft.reply.note(tr!(
            draft.book.lang,
            "Subtasks moved with {label}: {unnamed}",
            "{label} と一緒に移動したサブタスク: {unnamed}件"
        ));
    }
    draft.set_on(task, Values::of(field, to))
}

/// The task that a reference names. An argument shared by several may name the task itself: that is skipped.
fn target(
    draft: &Draft,
    relation: Relation,
    task: &Task,
    reference: &TaskRef,
) -> Result<Option<Arc<Task>>> {
    let book = &draft.book;
    let field = relation.field();
    let target = subjects::linked_to(draft, reference).map_err(|error| error.in_argument(field))?;
    if target.id == task.id && draft.subjects.len() > 1 && subjects::is_relative(reference) {
        return Ok(None);
    }
    subjects::check_alive(book, &target)?;
    let own = book.label(task)?;
    let other = book.label(&target)?;
    if target.is_milestone() {
        refuse!(
            NotAllowed in field,
            "{other} is a milestone. Link to it with milestone instead.",
            "{other} はマイルストーンです。milestone で指定してください。";
            "{other} is a milestone. Choose it as the task's milestone instead.",
            "{other}はマイルストーンです。マイルストーンの欄で選んでください。"
        );
    }
    if relation.would_close_a_cycle(book, task, target.id)? {
        refuse!(
            NotAllowed in field,
            "{other} leads back to {own}, which would be a cycle. Remove the other link first.",
            "{other} から {own} に戻る循環になります。先にもう一方の関係を外してください。"
        );
    }
    Ok(Some(target))
}

/// A task takes its subtasks along, so their levels count too.
fn check_depth(book: &Book, task: &Task, mut ancestor: Option<Arc<Task>>) -> Result<()> {
    if ancestor.is_none() {
        return Ok(());
    }
    for _ in relations::levels_below(book, task)?..limits::DEPTH {
        match ancestor {
            Some(task) => ancestor = relations::parent(book, &task)?,
            None => return Ok(()),
        }
    }
    refuse!(TooLarge in TaskField::Parent, "subtasks nest at most 50 deep.", "サブタスクは50階層までです。")
}

fn after_values(draft: &Draft, task: &Task, list: &str) -> Result<Values> {
    let edit = SetEdit::read(TaskField::After, list)?;
    let mut values = Values::default();
    if edit.replaces {
        for &id in &task.after {
            values.clear(Field::After(id));
        }
    }
    for member in edit.members {
        let reference = Given::Words(member.name);
        if !member.is_added {
            let earlier = subjects::linked_to(draft, &reference);
            let earlier = earlier.map_err(|error| error.in_argument(TaskField::After))?;
            values.clear(Field::After(earlier.id));
        } else if let Some(earlier) = target(draft, Relation::After, task, &reference)? {
            values.set(Field::After(earlier.id), true);
        }
    }
    Ok(values)
}
