//! A task's place among others: project, milestone, parent, dependencies, tags and manual order.

use std::sync::Arc;

use super::draft::{Draft, Values};
use crate::log::Field;
use crate::model::YES;
use crate::read::sort_by_order;
use crate::relations::{AFTER, Link, PARENT};
use crate::text::{checked_line, fold, items, narrow, tag_name};
use crate::{Id, Key, Result, Task, TaskInput, limits};

impl Draft<'_> {
    pub(super) fn link(&mut self, id: Id, input: &TaskInput) -> Result<()> {
        let task = self.task(id)?;
        let mut values = Values::new();
        let mut parent = None;
        if let Some(reference) = input.parent.as_deref().map(str::trim) {
            parent = if reference.is_empty() {
                None
            } else {
                self.target("parent", PARENT, &task, reference)?
            };
            self.check_depth(parent.clone())?;
            values.push((
                Field::Parent,
                parent.as_ref().map(|parent| parent.id.to_string()),
            ));
        }
        if let Some(list) = &input.tags {
            values.extend(tag_values(&task, list)?);
        }
        if let Some(list) = &input.after {
            values.extend(self.after_values(&task, list)?);
        }
        self.set_on(&task, values)?;

        let new_parent = parent.filter(|parent| task.parent != Some(parent.id));
        let mut project = match &input.project {
            Some(name) => Some(self.project_or_new(name)?),
            None => new_parent
                .as_ref()
                .and_then(|parent| parent.project)
                .map(Some),
        };
        let milestone = match input.milestone.as_deref().map(str::trim) {
            Some("") => Some(None),
            Some(name) => {
                let milestone = self
                    .book
                    .milestone_named(name, project.unwrap_or(self.book.project_id(&task)))?;
                project = project.or(milestone
                    .project
                    .filter(|_| task.project.is_none())
                    .map(Some));
                Some(Some(milestone.id))
            }
            None => new_parent
                .and_then(|parent| parent.milestone)
                .filter(|_| task.milestone.is_none())
                .map(Some),
        };
        if let Some(project) = project {
            self.move_with_subtasks(&task, Field::Project, project, |draft, task| {
                draft.book.project_id(task)
            })?;
        }
        if let Some(milestone) = milestone {
            self.move_with_subtasks(&task, Field::Milestone, milestone, |_, task| task.milestone)?;
        }
        Ok(())
    }

    /// Subtasks follow, but for those that were deliberately put elsewhere.
    fn move_with_subtasks(
        &mut self,
        task: &Task,
        field: Field,
        to: Option<Id>,
        place: fn(&Self, &Task) -> Option<Id>,
    ) -> Result<()> {
        let from = place(self, task);
        if from == to && task.record.rivals(&field).is_empty() {
            return Ok(());
        }
        let values = vec![(field, to.map(|id| id.to_string()))];
        let mut followers = self.book.descendants(task)?;
        followers.retain(|subtask| place(self, subtask) == from || place(self, subtask).is_none());
        followers
            .iter()
            .try_for_each(|subtask| self.set_on(subtask, values.clone()))?;
        let unnamed = followers
            .iter()
            .filter(|subtask| !subtask.deleted && !self.subjects.contains(&subtask.id))
            .count();
        if unnamed > 0 {
            let label = self.book.label(task)?;
            self.reply.note(tr!(
                self.book.lang,
                "Subtasks moved with {label}: {unnamed}",
                "{label} と一緒に移動したサブタスク: {unnamed}件"
            ));
        }
        self.set_on(task, values)
    }

    /// The task that a reference names. An argument shared by several may name the task itself: that is skipped.
    fn target(
        &self,
        argument: &str,
        link: Link,
        task: &Task,
        reference: &str,
    ) -> Result<Option<Arc<Task>>> {
        let target = self
            .subject_or_task(reference)
            .map_err(|error| error.about(argument))?;
        if target.id == task.id && self.subjects.len() > 1 && reference.starts_with('$') {
            return Ok(None);
        }
        self.check_alive(&target)?;
        let (name, other) = (self.book.label(task)?, self.book.label(&target)?);
        if target.is_milestone() {
            refuse!(
                "{argument}: {other} is a milestone. Link to it with milestone instead.",
                "{argument}: {other} はマイルストーンです。milestone で指定してください。"
            );
        }
        if self
            .book
            .leads(link, target.id, task.id, Id::from_bits(0))?
        {
            refuse!(
                "{argument}: {other} leads back to {name}, which would be a cycle. Remove the other link first.",
                "{argument}: {other} から {name} に戻る循環になります。先にもう一方の関係を外してください。"
            );
        }
        Ok(Some(target))
    }

    fn subject_or_task(&self, reference: &str) -> Result<Arc<Task>> {
        let Some(place) = reference.strip_prefix('$') else {
            return self.book.resolve(reference);
        };
        let count = self.subjects.len();
        match place
            .parse::<usize>()
            .ok()
            .and_then(|place| self.subjects.get(place.checked_sub(1)?))
        {
            Some(&id) => self.task(id),
            None => {
                refuse!(
                    "this call has only $1 to ${count}.",
                    "この呼び出しで使えるのは $1 から ${count} までです。"
                )
            }
        }
    }

    fn check_depth(&self, mut ancestor: Option<Arc<Task>>) -> Result<()> {
        for _ in 0..limits::DEPTH {
            match ancestor {
                Some(task) => ancestor = self.book.parent(&task)?,
                None => return Ok(()),
            }
        }
        refuse!(
            "parent: subtasks nest at most 50 deep.",
            "parent: サブタスクは50階層までです。"
        )
    }

    fn after_values(&self, task: &Task, list: &str) -> Result<Values> {
        let edit = SetEdit::read("after", list)?;
        let mut values: Values = task
            .after
            .iter()
            .filter(|_| edit.replaces)
            .map(|&id| (Field::After(id), None))
            .collect();
        for (adds, reference) in edit.members {
            let member = match adds {
                true => self.target("after", AFTER, task, &reference)?,
                false => Some(
                    self.subject_or_task(&reference)
                        .map_err(|error| error.about("after"))?,
                ),
            };
            values.extend(
                member.map(|member| (Field::After(member.id), adds.then(|| YES.to_owned()))),
            );
        }
        Ok(values)
    }

    pub(super) fn reorder(&mut self, id: Id, above: Option<Id>, below: Option<Id>) -> Result<()> {
        let task = self.task(id)?;
        let gap = |draft: &Self| -> Result<(f64, f64)> {
            let [above, below] = [draft.book.live(above)?, draft.book.live(below)?]
                .map(|task| task.map(|task| task.order));
            let low = above
                .or(below.map(|order| order - 2.0))
                .unwrap_or(task.order);
            Ok((low, below.unwrap_or(low + 1.0)))
        };
        let (low, high) = gap(self)?;
        if high - low < 1e-6 {
            self.respace(&task)?;
        }
        let (low, high) = gap(self)?;
        self.set_on(
            &task,
            vec![(Field::Order, Some(low.midpoint(high).to_string()))],
        )?;
        self.say_changes(self.book.lang.pick("moved", "並べ替え"), &task)
    }

    /// Makes room again where a gap has been halved too often.
    fn respace(&mut self, task: &Task) -> Result<()> {
        let mut neighbours = self.book.tasks(Key::OPEN)?;
        neighbours.retain(|other| self.book.project_id(other) == self.book.project_id(task));
        sort_by_order(&mut neighbours);
        (1_u32..).zip(neighbours).try_for_each(|(place, other)| {
            self.set_on(&other, vec![(Field::Order, Some(place.to_string()))])
        })
    }
}

/// A bare list, or `+x,-y`.
struct SetEdit {
    replaces: bool,
    /// Each with whether it is added.
    members: Vec<(bool, String)>,
}

impl SetEdit {
    fn read(argument: &str, list: &str) -> Result<Self> {
        if items(list).nth(limits::SET_MEMBERS).is_some() {
            refuse!(
                "{argument}: takes at most 1,000.",
                "{argument}: 1,000件までです。"
            );
        }
        let (mut replaces, mut adds, mut members) = (true, true, Vec::new());
        for item in items(list).map(narrow) {
            // As in history, a sign holds for the members after it: `+a,b` adds both.
            let unsigned = item.strip_prefix(['+', '-', '−']);
            if unsigned.is_some() {
                (replaces, adds) = (false, item.starts_with('+'));
            }
            members.push((adds, unsigned.unwrap_or(&item).trim().to_owned()));
        }
        Ok(Self { replaces, members })
    }
}

fn tag_values(task: &Task, list: &str) -> Result<Values> {
    let edit = SetEdit::read("tags", list)?;
    let mut values: Values = task
        .tags
        .iter()
        .filter(|_| edit.replaces)
        .map(|tag| (Field::Tag(tag.clone()), None))
        .collect();
    let mut spellings: Vec<(String, String)> = task
        .tags
        .iter()
        .map(|tag| (fold(tag), tag.clone()))
        .collect();
    for (adds, name) in edit.members {
        let Some(name) = checked_line("tags", &tag_name(&name))? else {
            continue;
        };
        let folded = fold(&name);
        if !spellings.iter().any(|(known, _)| *known == folded) {
            spellings.push((folded.clone(), name));
        }
        let same = spellings.iter().filter(|(known, _)| *known == folded);
        values.extend(same.map(|(_, tag)| (Field::Tag(tag.clone()), adds.then(|| YES.to_owned()))));
    }
    Ok(values)
}
