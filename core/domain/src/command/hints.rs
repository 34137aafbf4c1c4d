//! A few words on what a write may not have meant, or may lead to. Nothing is refused.

use std::collections::HashSet;
use std::sync::Arc;

use super::draft::Draft;
use crate::error::Result;
use crate::field::Status;
use crate::log::Via;
use crate::model::{Key, Task};
use crate::query::relations::{blockers, parent, subtasks};
use crate::strings::{clip, is_a_slip, nearest, normalize_for_search};
use crate::texts::history::when_and_who;

const MOST_NAMED: usize = 3;

/// For tasks that were just added or renamed. Steps of different parents often share a title.
pub(super) fn same_titles(draft: &mut Draft, tasks: &[Arc<Task>]) -> Result<()> {
    let book = &draft.book;
    let mut titles = HashSet::new();
    let mut notes = Vec::new();
    for task in tasks.iter().rev().filter(|task| task.is_open()) {
        let title = normalize_for_search(&task.title);
        if notes.len() == MOST_NAMED || !titles.insert((title.clone(), task.parent)) {
            continue;
        }
        let mut namesakes = book.tasks(Key::titled(&title))?;
        namesakes.retain(|other| {
            let are_apart = task
                .parent
                .zip(other.parent)
                .is_some_and(|(own, its)| own != its);
            let is_another_time = task.is_appointment() && task.due != other.due;
            other.id != task.id
                && other.is_open()
                && normalize_for_search(&other.title) == title
                && !are_apart
                && !is_another_time
        });
        if let Some(other) = namesakes.first() {
            let (own, other) = (book.label(task)?, book.reference(other)?);
            let note = tr!(
                book.lang,
                "same title as open #{other}",
                "未完了の #{other} と同じタイトルです"
            );
            notes.push(if tasks.len() > 1 {
                format!("{own}: {note}")
            } else {
                note
            });
        }
    }
    for note in notes.into_iter().rev() {
        draft.reply.note(note);
    }
    Ok(())
}

/// For tasks that were just put into their projects.
pub(super) fn archived_project(draft: &mut Draft, tasks: &[Arc<Task>]) {
    let book = &draft.book;
    let mut projects = tasks.iter().filter_map(|task| book.project_of(task));
    if let Some(project) = projects.find(|project| project.archived) {
        let name = clip(&project.name, 60);
        draft.reply.note(tr!(
            book.lang,
            "project \"{name}\" is archived, so its tasks are listed only under it",
            "プロジェクト「{name}」はアーカイブ済みです。そのタスクは、このプロジェクトの中にだけ表示されます"
        ));
    }
}

/// For a project that is about to be made.
pub(super) fn near_project(draft: &mut Draft, name: &str) {
    let known = draft
        .book
        .projects()
        .iter()
        .map(|project| project.name.as_str());
    let slips: Vec<&str> = known.filter(|other| is_a_slip(name, other)).collect();
    let Some(near) = nearest(name, slips.iter().copied()).or(slips.first().copied()) else {
        return;
    };
    let (lang, name, near) = (draft.book.lang, clip(name, 60), clip(near, 60));
    let mut note = tr!(
        lang,
        "\"{name}\" is close to project \"{near}\"",
        "「{name}」は既存のプロジェクト「{near}」に似ています"
    );
    if draft.stamp.via == Via::Ai {
        note += lang.pick(
            "; set_project rename merges them",
            "。set_project の rename で統合できます",
        );
    }
    draft.reply.note(note);
}

/// For a task whose status was asked to change, as it was `before`.
pub(super) fn others_claims(draft: &mut Draft, before: &Task) -> Result<()> {
    let (book, reader) = (&draft.book, draft.writer());
    let after = draft.task(before.id)?;
    let starts = after.status == Status::Doing;
    let start = reader.other_start(book, before, after.assignee.as_deref())?;
    let label = book.label(before)?;
    let note =
        if let Some(start) = start.filter(|start| starts || reader.is_apart_from(book, start)) {
            let start = when_and_who(book, &start);
            if starts {
                tr!(
                    book.lang,
                    "warning: someone else has {label} in progress, since {start}",
                    "注意: {label} は他で作業中です（着手 {start}）"
                )
            } else {
                tr!(
                    book.lang,
                    "warning: someone else had {label} in progress, since {start}",
                    "注意: {label} は他で作業中でした（着手 {start}）"
                )
            }
        } else if starts && let Some(name) = reader.other_assignee(book, &after) {
            let name = clip(name, 60);
            tr!(
                book.lang,
                "{label} is assigned to {name}",
                "{label} の担当は {name} です"
            )
        } else {
            return Ok(());
        };
    draft.reply.note(note);
    Ok(())
}

/// For a task that was asked to be in progress.
pub(super) fn blocked_start(draft: &mut Draft, task: &Task) -> Result<()> {
    let book = &draft.book;
    if task.status != Status::Doing {
        return Ok(());
    }
    let blockers = blockers(book, task)?;
    if !blockers.is_empty() {
        let label = book.label(task)?;
        let names = book.mentions(&blockers, MOST_NAMED)?;
        draft.reply.note(tr!(
            book.lang,
            "warning: {label} is still blocked by {names}",
            "注意: {label} の先行タスク {names} が未完了です"
        ));
    }
    Ok(())
}

/// For tasks that were just closed.
pub(super) fn last_subtasks(draft: &mut Draft, closed: &[Arc<Task>]) -> Result<()> {
    let book = &draft.book;
    let mut parents = HashSet::new();
    for task in closed {
        if let Some(parent) = parent(book, task)?
            && parent.is_open()
            && parents.insert(parent.id)
            && !subtasks(book, &parent)?
                .iter()
                .any(|subtask| subtask.is_open())
        {
            let name = book.mention(&parent)?;
            draft.reply.note(tr!(
                book.lang,
                "that was the last open subtask of {name}, which is still open",
                "{name} の最後のサブタスクでした。親は未完了のままです"
            ));
        }
    }
    Ok(())
}
