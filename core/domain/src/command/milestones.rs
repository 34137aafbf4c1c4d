//! Making and changing milestones.

use std::sync::Arc;

use super::draft::Draft;
use super::operation::{MilestoneEdit, TaskUpdate};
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
    let id = create(draft, name)?;
    edit::apply(draft, id, &input.edit)?;
    say::added(draft, id)
}

fn is_number(name: &str) -> bool {
    let normalized = normalize(name);
    normalized.parse::<u32>().is_ok() || normalized.starts_with('#') || Id::parse(name).is_some()
}

/// The same name in another project is another milestone.
fn existing(book: &Book, name: &str, project_name: Option<&str>) -> Result<Option<Arc<Task>>> {
    let project = project_name
        .and_then(|name| book.projects.named(name))
        .map(|project| project.id);
    let is_elsewhere = |milestone: &Task| {
        project_name.is_some()
            && normalize(&milestone.title) == normalize(name)
            && milestone.project.is_some()
            && book.project_id(milestone) != project
    };
    Ok(milestones::find(book, name, project)?.filter(|found| !is_elsewhere(found)))
}

pub(super) fn create(draft: &mut Draft, name: String) -> Result<Id> {
    let id = draft.new_id();
    let mut values = draft.birth()?;
    values.set(TaskField::Title, name);
    draft.set(id, EntityKind::Milestone, values)?;
    Ok(id)
}
