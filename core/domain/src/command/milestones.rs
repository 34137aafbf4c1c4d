//! Making and changing milestones.

use std::sync::Arc;

use super::draft::Draft;
use super::operation::{MilestoneEdit, TaskUpdate};
use super::task_edit::TaskEdit;
use super::{edit, say, tasks};
use crate::argument;
use crate::error::Result;
use crate::field::TaskField;
use crate::id::Id;
use crate::log::EntityKind;
use crate::model::Task;
use crate::query::{Book, milestones};
use crate::strings::{normalize, required_line};

pub(super) fn set_milestone(draft: &mut Draft, input: &MilestoneEdit) -> Result<()> {
    let name = required_line(argument::NAME, &input.name)?;
    if let Some(milestone) = existing(&draft.book, &name, input.edit.project.as_deref())? {
        let update = TaskUpdate {
            task: milestone.id.into(),
            edit: input.edit.clone(),
        };
        return tasks::update(draft, &[update]);
    }
    // A shift, a number or a renaming can only mean one that exists.
    if input.edit.shift.is_some() {
        return milestones::named(&draft.book, &name, None).map(drop);
    }
    if is_number(&name) || input.edit.title.is_some() {
        milestones::named(&draft.book, &name, None)?;
        refuse!(
            Ambiguous in argument::NAME,
            "give the milestone's number, to move and rename it at once.",
            "移動と名前の変更を同時に行うには、番号で指定してください。"
        );
    }
    add(draft, name, &input.edit)
}

/// A finished one's name can be used again.
pub(super) fn add_milestone(draft: &mut Draft, edit: &TaskEdit) -> Result<()> {
    let book = &draft.book;
    let name = required_line(argument::NAME, edit.title.as_deref().unwrap_or_default())?;
    let project = project_called(book, edit.project.as_deref());
    let mut namesakes = milestones::namesakes(book, &name)?.into_iter();
    if let Some(other) =
        namesakes.find(|other| other.is_open() && book.project_id(other) == project)
    {
        let name = book.mention(&other)?;
        refuse!(
            NotAllowed,
            "This project already has the milestone {name}. Open that to move it, or give this one another name.",
            "このプロジェクトには、すでにマイルストーン{name}があります。日付を変えるにはそちらを開くか、別の名前にしてください。"
        );
    }
    add(draft, name, edit)
}

fn add(draft: &mut Draft, name: String, edit: &TaskEdit) -> Result<()> {
    let id = create(draft, name)?;
    edit::apply(draft, id, edit)?;
    say::added(draft, id)
}

fn project_called(book: &Book, name: Option<&str>) -> Option<Id> {
    Some(book.projects.named(name?)?.id)
}

fn is_number(name: &str) -> bool {
    let normalized = normalize(name);
    normalized.parse::<u32>().is_ok() || normalized.starts_with('#') || Id::parse(name).is_some()
}

/// The same name in another project is another milestone.
fn existing(book: &Book, name: &str, project_name: Option<&str>) -> Result<Option<Arc<Task>>> {
    let project = project_called(book, project_name);
    let is_elsewhere = |milestone: &Arc<Task>| {
        project_name.is_some()
            && milestone.project.is_some()
            && book.project_id(milestone) != project
    };
    let namesakes = milestones::namesakes(book, name)?;
    if !namesakes.is_empty() && namesakes.iter().all(is_elsewhere) {
        return Ok(None);
    }
    milestones::find(book, name, project)
}

pub(super) fn create(draft: &mut Draft, name: String) -> Result<Id> {
    let id = draft.new_id();
    let mut values = draft.birth()?;
    values.set(TaskField::Title, name);
    draft.set(id, EntityKind::Milestone, values)?;
    Ok(id)
}
