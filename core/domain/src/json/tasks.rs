//! Tasks, alone and in lists.

use std::sync::Arc;

use serde_json::{Value, json};

use super::history::{entries, stamp};
use super::{each, joined, moment};
use crate::error::Result;
use crate::lang::Lang;
use crate::model::Task;
use crate::query::detail::{Detail, Scratchpad};
use crate::query::list::{List, ListRow};
use crate::query::search::{Findings, Hit, Removal};

use crate::query::{Book, relations};
use crate::texts::paging::Page;

pub(super) fn task(book: &Book, task: &Task) -> Result<Value> {
    let reference =
        |other: Option<Arc<Task>>| other.map(|other| book.reference(&other)).transpose();
    let appointment = task.slot().filter(|_| task.is_appointment());
    let mut blockers = relations::blockers(book, task)?;
    blockers.retain(|_| task.is_open());
    Ok(json!({
        "id": book.reference(task)?,
        "kind": task.record.kind.entry(),
        "title": task.title,
        "project": book.project_of(task).map(|project| &project.name),
        "status": task.status,
        "priority": task.priority,
        "start": task.start,
        "due": task.due,
        "overdue": task.is_overdue(book.today),
        "appointment": appointment.map(|slot| json!({"begin": slot.begin, "end": slot.end(), "past": task.is_past()})),
        "repeat": task.full_repeat().map(|rule| rule.text(Lang::En)),
        "plan": task.plan,
        "estimate_minutes": task.estimate.map(|estimate| estimate.0),
        "remind": task.remind.map(|reminder| reminder.text(Lang::En)),
        "tags": task.tags,
        "parent": reference(relations::parent(book, task)?)?,
        "blocked_by": references(book, &blockers)?,
        "milestone": reference(book.live(task.milestone)?)?,
        "waiting_on": task.waiting_on,
        "done_when": task.done_when,
        "assignee": task.assignee,
        "created": moment(book, task.created),
        "done_at": task.done_at().map(|at| book.clock.recalled(at)),
        "deleted": task.deleted,
        "conflict": task.record.has_conflicts(),
    }))
}

pub(super) fn tasks(book: &Book, tasks: &[Arc<Task>]) -> Result<Value> {
    each(tasks, |own| task(book, own))
}

fn references(book: &Book, tasks: &[Arc<Task>]) -> Result<Value> {
    each(tasks, |task| Ok(book.reference(task)?.into()))
}

pub(crate) fn list(book: &Book, list: &List, page: Page) -> Result<Value> {
    let row = |row: &ListRow| {
        let mut value = task(book, &row.as_task())?;
        if let Some(done) = row.completion {
            value["done_at"] = json!(book.clock.recalled(done.at));
        }
        Ok(value)
    };
    Ok(json!({
        "today": book.today.to_string(),
        "total": list.rows.len(),
        "offset": page.offset,
        "tasks": each(list.rows.iter().skip(page.offset).take(page.limit), row)?,
        "needed_first": tasks(book, &list.blocking)?,
        "left_out": {"archived": list.in_archived, "others": list.owned_by_others.len()},
    }))
}

pub(crate) fn detail(book: &Book, detail: &Detail) -> Result<Value> {
    let notes = detail.description.iter().filter_map(|passage| {
        Some(joined(
            stamp(book, passage.stamp.as_ref()?),
            json!({"text": passage.text}),
        ))
    });
    let maker = detail.birth.maker.as_ref();
    let more = json!({
        "description": detail.task.description(),
        "notes": notes.collect::<Value>(),
        "started": detail.start.as_ref().map(|start| stamp(book, start)),
        "subtasks": references(book, &detail.subtasks)?,
        "linked": references(book, &detail.linked)?,
        "after": references(book, &detail.prerequisites)?,
        "blocks": references(book, &detail.dependents)?,
        "origin": maker.map(|maker| json!({"actor": maker.actor, "source": maker.source})),
        "quote": detail.quote.as_ref().map(|quote| &quote.words),
        "history": entries(book, &detail.history.entries)?,
    });
    Ok(joined(task(book, &detail.task)?, more))
}

pub(crate) fn search(book: &Book, found: &Findings, limit: usize) -> Result<Value> {
    let removal = |own: &Removal| joined(stamp(book, &own.stamp), json!({"text": own.line}));
    let hit = |hit: &Hit| {
        let more = json!({"removed": hit.removal.as_ref().map(removal)});
        Ok(joined(task(book, &hit.task)?, more))
    };
    let projects = found.projects.iter().map(|&id| book.project_name(Some(id)));
    Ok(json!({
        "total": found.hits.len(),
        "all_words": found.fallback.is_none(),
        "tasks": each(found.hits.iter().take(limit), hit)?,
        "projects": projects.collect::<Value>(),
        "scratchpad": found.scratchpad_lines,
        "scratchpad_removed": found.scratchpad_removed.iter().map(removal).collect::<Value>(),
    }))
}

pub(crate) fn scratchpad(book: &Book, scratchpad: &Scratchpad) -> Value {
    json!({
        "text": scratchpad.text.as_deref().unwrap_or_default(),
        "edited": scratchpad.text.as_ref().map(|_| moment(book, scratchpad.edited)),
        "conflict": !scratchpad.conflicts.is_empty(),
    })
}
