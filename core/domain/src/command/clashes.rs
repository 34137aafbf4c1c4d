//! Points out dates that can't all be kept. The person may mean it, so nothing is refused.

use std::collections::HashSet;

use super::draft::Draft;
use crate::error::Result;
use crate::id::Id;
use crate::model::Task;
use crate::query::Book;
use crate::query::relations::{blockers, dependents};
use crate::texts::dates::{self, Style};
use crate::time::When;

pub(super) fn warn(draft: &mut Draft, moved: &[Id]) -> Result<()> {
    let book = &draft.book;
    let mut warnings = Vec::new();
    // Both tasks of a pair may have moved.
    let mut pairs = HashSet::new();
    for &id in moved {
        let task = draft.task(id)?;
        if !task.is_open() {
            continue;
        }
        warnings.extend(starts_after_due(book, &task)?);
        warnings.extend(past_milestone(book, &task)?);
        for earlier in blockers(book, &task)? {
            if pairs.insert((earlier.id, id)) {
                warnings.extend(past_dependent(book, &earlier, &task)?);
            }
        }
        for later in dependents(book, &task)? {
            if pairs.insert((id, later.id)) {
                warnings.extend(past_dependent(book, &task, &later)?);
            }
        }
    }
    for warning in warnings {
        draft.reply.note(warning);
    }
    Ok(())
}

/// Two dates in words, where the first is on a later day than the second.
struct Overrun {
    date: String,
    limit: String,
}

fn overrun(book: &Book, date: Option<When>, limit: Option<When>) -> Option<Overrun> {
    let (date, limit) = date.zip(limit)?;
    (date.date > limit.date).then(|| Overrun {
        date: dates::when(book, date, Style::Bare),
        limit: dates::when(book, limit, Style::Bare),
    })
}

fn starts_after_due(book: &Book, task: &Task) -> Result<Option<String>> {
    if overrun(book, task.start, task.due).is_none() {
        return Ok(None);
    }
    let label = book.label(task)?;
    Ok(Some(tr!(
        book.lang,
        "warning: {label} starts after it is due",
        "注意: {label} の開始日が期限より後です"
    )))
}

fn past_milestone(book: &Book, task: &Task) -> Result<Option<String>> {
    let Some(milestone) = book.live(task.milestone)? else {
        return Ok(None);
    };
    let Some(Overrun { date, limit }) = overrun(book, task.due, milestone.due) else {
        return Ok(None);
    };
    let label = book.label(task)?;
    let name = book.name(&milestone)?;
    Ok(Some(tr!(
        book.lang,
        "warning: {label} (due {date}) is past its milestone {name} ({limit})",
        "注意: {label}（期限 {date}）がマイルストーン {name}（{limit}）より後です"
    )))
}

fn past_dependent(book: &Book, first: &Task, second: &Task) -> Result<Option<String>> {
    let Some(Overrun { date, limit }) = overrun(book, first.due, second.start.or(second.due))
    else {
        return Ok(None);
    };
    let label = book.label(first)?;
    let name = book.name(second)?;
    Ok(Some(tr!(
        book.lang,
        "warning: {label} (due {date}) is past {name} ({limit}), which depends on it",
        "注意: {label}（期限 {date}）が、後続の {name}（{limit}）より後です"
    )))
}
