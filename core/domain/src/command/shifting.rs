//! Moves all of a task's dates at once, and takes along what belongs to it or depends on it.

use std::collections::HashSet;
use std::sync::Arc;

use super::draft::Draft;
use super::new_dates::{New, NewDates};
use super::schedule;
use super::subjects::Subject;
use super::task_edit::TaskEdit;
use super::values::Values;
use crate::argument;
use crate::error::Result;
use crate::field::TaskField;
use crate::id::Id;
use crate::model::Task;
use crate::query::relations::descendants;
use crate::query::{milestones, ripple};
use crate::time::{Offset, Reminder, When};

/// The tasks that moved although the command didn't name them, as they were before.
pub(super) struct Followers {
    pub tasks: Vec<Arc<Task>>,
    seen: HashSet<Id>,
}

impl Followers {
    pub fn of(subjects: &[Id]) -> Self {
        Self {
            tasks: Vec::new(),
            seen: subjects.iter().copied().collect(),
        }
    }

    /// Says whether it is new here.
    fn join(&mut self, task: &Arc<Task>) -> bool {
        let is_new = self.seen.insert(task.id);
        if is_new {
            self.tasks.push(task.clone());
        }
        is_new
    }
}

pub(super) fn shift(
    draft: &mut Draft,
    subject: &Subject,
    edit: &TaskEdit,
    followers: &mut Followers,
) -> Result<()> {
    let Some(words) = &edit.shift else {
        return Ok(());
    };
    if [TaskField::Start, TaskField::Due, TaskField::Plan]
        .into_iter()
        .any(|field| edit.changes(field))
    {
        refuse!(
            Ambiguous in argument::SHIFT,
            "moves every date, so give it without start, due and plan.",
            "すべての日付をずらすので、start、due、plan と一緒には指定できません。"
        );
    }
    let offset = Offset::parse(words).map_err(|error| error.in_argument(argument::SHIFT))?;
    let task = draft.task(subject.task.id)?;
    let mut has_moved = match subject.occurrence {
        Some(date) => move_dates(draft, &task.at(date), offset)?,
        None => move_dates(draft, &task, offset)?,
    };
    let is_present = subject
        .occurrence
        .is_none_or(|date| Some(date) == task.occurrence_date());
    let mut staying = Vec::new();
    for member in family(draft, &task)?.iter().filter(|_| is_present) {
        if member.is_appointment() {
            if followers.seen.insert(member.id) {
                staying.push(member.clone());
            }
        } else if member.dates().main().or(member.plan).is_some() && followers.join(member) {
            has_moved |= move_dates(draft, member, offset)?;
        }
    }
    let book = &draft.book;
    if !staying.is_empty() {
        let names = book.mentions(&staying, 5)?;
        draft.reply.note(tr!(
            book.lang,
            "Appointments stay where they are: {names}",
            "予定は動かしていません: {names}"
        ));
    }
    if !has_moved {
        let label = book.label(&task)?;
        draft.reply.note(tr!(
            book.lang,
            "{label} has no date that this would shift: skipped.",
            "{label} にはずらせる日時がないため、そのままです。"
        ));
    }
    Ok(())
}

/// A task's open subtasks, or a milestone's open tasks and theirs.
fn family(draft: &Draft, task: &Task) -> Result<Vec<Arc<Task>>> {
    let book = &draft.book;
    let mut family = descendants(book, task)?;
    if task.is_milestone() {
        for linked in milestones::linked(book, task)? {
            let subtasks = descendants(book, &linked)?;
            family.push(linked);
            family.extend(
                subtasks
                    .into_iter()
                    .filter(|subtask| subtask.milestone.is_none()),
            );
        }
    }
    family.retain(|member| member.is_open());
    Ok(family)
}

/// Says whether any of them moved.
pub(super) fn move_dates(draft: &mut Draft, task: &Task, offset: Offset) -> Result<bool> {
    let reader = draft.book.phrases();
    let moved = |when: Option<When>| -> Result<New<When>> {
        let moved = when.map(|when| reader.offset(when, offset)).transpose();
        let moved = moved.map_err(|error| error.in_argument(argument::SHIFT))?;
        Ok(if moved == when {
            New::Kept
        } else {
            New::Set(moved)
        })
    };
    let dates = NewDates {
        start: moved(task.start)?,
        due: moved(task.due)?,
        length: New::Kept,
    };
    let mut values = Values::default();
    if let New::Set(plan) = moved(task.plan)? {
        values.set(TaskField::Plan, plan);
    }
    if let Some(Reminder::At(when)) = task.remind
        && let New::Set(when) = moved(Some(when))?
    {
        values.set(TaskField::Remind, when.map(Reminder::At));
    }
    let has_moved = !values.is_empty() || (dates.start, dates.due) != (New::Kept, New::Kept);
    draft.set_on(task, values)?;
    schedule::move_to(draft, task, dates)?;
    Ok(has_moved)
}

/// Pushes all that depends on these tasks just far enough.
pub(super) fn cascade(draft: &mut Draft, moved: &[Id], followers: &mut Followers) -> Result<()> {
    let mut tasks: Vec<Arc<Task>> = moved
        .iter()
        .map(|&id| draft.task(id))
        .collect::<Result<_>>()?;
    tasks.retain(|task| task.is_open());
    for push in ripple::ripple(&draft.book, &tasks)? {
        if push.task.is_appointment() {
            continue;
        }
        followers.join(&push.task);
        move_dates(draft, &push.task, Offset::days(push.days))?;
        if let Some((plan, day)) = push.task.plan.zip(push.plan()) {
            draft.set_on(&push.task, Values::of(TaskField::Plan, plan.on(day)))?;
        }
    }
    Ok(())
}
