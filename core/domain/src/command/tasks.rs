//! Adding and updating tasks.

use std::borrow::Cow;
use std::collections::HashSet;

use super::draft::Draft;
use super::operation::TaskUpdate;
use super::shifting::{self, Followers};
use super::subjects::{Group, Subject};
use super::task_edit::{Given, TaskEdit, TaskRef};
use super::{clashes, closing, edit, hints, say, subjects};
use crate::error::{Error, Result};
use crate::field::{Priority, TaskField};
use crate::limits::{check_task_count, check_text_per_call};
use crate::log::EntityKind;
use crate::model::Task;
use crate::query::visits::Visit;
use crate::strings::{checked_text, clip, required_line};
use crate::texts::verb::Verb;

pub(super) fn add(draft: &mut Draft, edits: &[TaskEdit]) -> Result<()> {
    check_task_count(edits.len())?;
    // All are born first, so that one can name a later one.
    for edit in edits {
        let id = draft.new_id();
        let title = edit.title.as_deref().unwrap_or_default();
        let quote = edit.quote.as_deref().unwrap_or_default();
        let mut values = draft.birth()?;
        values.set(TaskField::Title, required_line(TaskField::Title, title)?);
        values.set(
            TaskField::Quote,
            checked_text(TaskField::Quote, quote.trim())?,
        );
        draft.set(id, EntityKind::Task, values)?;
        draft.subjects.push(id);
    }
    let ids = draft.subjects.clone();
    for (&id, edit) in ids.iter().zip(edits) {
        let title = edit.title.as_deref().unwrap_or_default();
        edit::apply(draft, id, edit).map_err(|error| among(edits.len(), title, error))?;
    }
    let mut added = Vec::new();
    for &id in &ids {
        let task = draft.task(id)?;
        say::added(draft, id)?;
        hints::blocked_start(draft, &task)?;
        added.push(task);
    }
    hints::archived_project(draft, &added);
    hints::same_titles(draft, &added)?;
    clashes::warn(draft, &added.iter().map(Visit::present).collect::<Vec<_>>())
}

pub(super) fn update(draft: &mut Draft, updates: &[TaskUpdate]) -> Result<()> {
    let jobs = jobs(draft, updates)?;
    draft.subjects = jobs.iter().map(|job| job.subject.task.id).collect();
    let mut followers = Followers::of(&draft.subjects);
    let mut cascading = Vec::new();
    for job in &jobs {
        let joined = followers.tasks.len();
        job.run(draft, &mut followers)
            .map_err(|error| among(jobs.len(), &job.name, error))?;
        if job.edit.cascade {
            cascading.push(job.subject.task.id);
            cascading.extend(followers.tasks[joined..].iter().map(|task| task.id));
        }
    }
    shifting::cascade(draft, &cascading, &mut followers)?;

    let named = subjects::distinct(jobs.iter().map(|job| job.subject.task.clone()).collect());
    followers.tasks.retain(|task| draft.has_changed(task.id));
    let mut moved = Vec::new();
    let mut closed = Vec::new();
    for (place, before) in named.iter().chain(&followers.tasks).enumerate() {
        let is_named = place < named.len();
        let verb = if is_named {
            Verb::Updated
        } else {
            Verb::MovedAlong
        };
        say::changes(draft, verb, before)?;
        let after = draft.task(before.id)?;
        if has_moved(before, &after) || is_named && cascading.contains(&before.id) {
            moved.push(Visit::present(&after));
        }
        if before.is_open() && !after.status.is_open() {
            closed.push(after);
        }
    }
    for job in jobs
        .iter()
        .filter(|job| job.subject.occurrence.is_some() && job.edit.status.is_none())
    {
        moved.push(Visit::of(
            &draft.task(job.subject.task.id)?,
            job.subject.occurrence,
        ));
    }
    let mut renamed = Vec::new();
    let mut refiled = Vec::new();
    for Job { subject, edit, .. } in &jobs {
        let after = draft.task(subject.task.id)?;
        if edit.status.is_some() {
            hints::others_claims(draft, &subject.task)?;
            hints::blocked_start(draft, &after)?;
        }
        if after.project != subject.task.project {
            refiled.push(after.clone());
        }
        if after.title != subject.task.title {
            renamed.push(after);
        }
    }
    hints::archived_project(draft, &refiled);
    hints::same_titles(draft, &renamed)?;
    closing::note_consequences(draft, &closed)?;
    clashes::warn(draft, &moved)
}

/// One edit of one task, or of one occurrence.
struct Job<'a> {
    subject: Subject,
    /// What an error calls it.
    name: String,
    edit: Cow<'a, TaskEdit>,
}

impl Job<'_> {
    fn run(&self, draft: &mut Draft, followers: &mut Followers) -> Result<()> {
        let id = self.subject.task.id;
        draft.open(id, self.edit.opened.as_ref())?;
        match self.subject.occurrence {
            Some(date) => edit::apply_to_occurrence(draft, id, date, &self.edit)?,
            None => edit::apply(draft, id, &self.edit)?,
        }
        shifting::shift(draft, &self.subject, &self.edit, followers)
    }
}

fn jobs<'a>(draft: &mut Draft, updates: &'a [TaskUpdate]) -> Result<Vec<Job<'a>>> {
    check_task_count(updates.len())?;
    let mut jobs: Vec<Job> = Vec::new();
    let mut in_a_group = HashSet::new();
    for TaskUpdate { task, edit } in updates {
        let group = match Group::named(task) {
            None => {
                let subject = subjects::one(&draft.book, task)?;
                subjects::check_alive(&draft.book, &subject.task)?;
                let name = match task {
                    Given::Value(_) => draft.book.label(&subject.task)?,
                    Given::Words(words) => words.clone(),
                };
                let edit = Cow::Borrowed(edit);
                jobs.push(Job {
                    subject,
                    name,
                    edit,
                });
                continue;
            }
            // What is only planned for today must keep its deadline.
            Some(Group::Today) if edit.due.is_some() => Group::DueToday,
            Some(group) => group,
        };
        let members = group.members(draft)?;
        check_task_count((jobs.len() + members.len()).max(1))?;
        let text = edit.description.iter().chain(&edit.append).map(String::len);
        check_text_per_call(text.sum::<usize>().saturating_mul(members.len()))?;
        for subject in members
            .into_iter()
            .filter(|member| in_a_group.insert(member.task.id))
        {
            let name = draft.book.label(&subject.task)?;
            let edit = Cow::Owned(TaskEdit {
                keeps_length: true,
                ..edit.clone()
            });
            jobs.push(Job {
                subject,
                name,
                edit,
            });
        }
    }
    Ok(jobs)
}

pub(super) fn set_priority(
    draft: &mut Draft,
    tasks: &[TaskRef],
    priority: &Given<Priority>,
) -> Result<()> {
    let prioritise = |task: &TaskRef| TaskUpdate {
        task: task.clone(),
        edit: TaskEdit {
            priority: Some(priority.clone()),
            ..TaskEdit::default()
        },
    };
    let updates: Vec<TaskUpdate> = tasks.iter().map(prioritise).collect();
    update(draft, &updates)
}

/// Whether its dates, or the dates that it must keep to, have changed.
fn has_moved(before: &Task, after: &Task) -> bool {
    before.dates() != after.dates()
        || before.full_repeat() != after.full_repeat()
        || (before.plan, before.estimate, before.remind)
            != (after.plan, after.estimate, after.remind)
        || before.milestone != after.milestone
        || before.after != after.after
}

/// Among several tasks, an error says which one it is about.
fn among(count: usize, name: &str, error: Error) -> Error {
    if count > 1 {
        error.about(clip(name, 40))
    } else {
        error
    }
}
