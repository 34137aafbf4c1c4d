//! Points out dates that can't all be kept. The person may mean it, so nothing is refused.

use std::collections::HashSet;
use std::sync::Arc;

use super::draft::Draft;
use super::reminder_warning::reminder_warning;
use super::subjects::distinct;
use crate::error::Result;
use crate::log::Via;
use crate::model::Task;
use crate::query::overlaps::{Block, MOST_OVERLAPS, overlaps};
use crate::query::relations::{blockers, dependents};
use crate::query::ripple::ripple;
use crate::query::visits::Visit;
use crate::query::{Book, milestones};
use crate::strings::plural;
use crate::texts::dates::{self, Style};
use crate::time::When;

const MOST_NAMED: usize = 5;

pub(super) fn warn(draft: &mut Draft, moved: &[Visit]) -> Result<()> {
    let book = &draft.book;
    let mut warnings = Vec::new();
    // Both tasks of a pair may have moved.
    let mut pairs = HashSet::new();
    let is_open = |visit: &&Visit| visit.is_present() && visit.task.is_open();
    let tasks: Vec<Arc<Task>> = moved
        .iter()
        .filter(is_open)
        .map(|visit| visit.task.clone())
        .collect();
    let tasks = distinct(tasks);
    for task in &tasks {
        warnings.extend(starts_after_due(book, task)?);
        warnings.extend(planned_outside(book, task)?);
        warnings.extend(reminder_warning(book, task)?);
        warnings.extend(past_milestone(book, task)?);
        warnings.extend(before_its_tasks(book, task, &tasks)?);
        for earlier in blockers(book, task)? {
            if pairs.insert((earlier.id, task.id)) {
                warnings.extend(past_dependent(book, &earlier, task)?);
            }
        }
        for later in dependents(book, task)? {
            if pairs.insert((task.id, later.id)) {
                warnings.extend(past_dependent(book, task, &later)?);
            }
        }
    }
    let overlaps = overlaps(book, moved)?;
    for (block, other) in overlaps.iter().take(MOST_OVERLAPS) {
        warnings.push(overlap(book, block, other)?);
    }
    if overlaps.len() > MOST_OVERLAPS {
        warnings.push(tr!(
            book.lang,
            "warning: there are more overlaps",
            "注意: ほかにも重なる予定があります"
        ));
    }
    for warning in warnings {
        draft.reply.note(warning);
    }
    offer_cascade(draft, &tasks)
}

/// Counts all that is in the way of the moved tasks, and says how to take it along.
fn offer_cascade(draft: &mut Draft, moved: &[Arc<Task>]) -> Result<()> {
    let book = &draft.book;
    let mut in_the_way: Vec<Arc<Task>> = ripple(book, moved)?
        .into_iter()
        .map(|push| push.task)
        .collect();
    in_the_way.retain(|task| !task.is_appointment());
    if in_the_way.is_empty() {
        return Ok(());
    }
    let count = in_the_way.len();
    draft
        .reply
        .offer_cascade(moved.iter().map(|task| task.id).collect(), count);
    // The page has a button for it.
    if draft.stamp.via != Via::Page {
        let (names, s) = (book.mentions(&in_the_way, MOST_NAMED)?, plural(count));
        draft.reply.note(tr!(
            book.lang,
            "{count} dependent task{s} affected: {names}. To push all just far enough, update what moved with cascade=true.",
            "後続タスク{count}件に影響します: {names}。動かしたタスクを cascade=true で更新すると、必要な分だけずらします。"
        ));
    }
    Ok(())
}

fn overlap(book: &Book, block: &Block, other: &Block) -> Result<String> {
    let day = dates::when(book, block.day.into(), Style::Bare);
    let (label, hours) = (book.label(&block.task)?, dates::hours(book, &block.hours));
    let (name, its_hours) = (book.mention(&other.task)?, dates::hours(book, &other.hours));
    Ok(tr!(
        book.lang,
        "warning: {label} ({day} {hours}) overlaps {name} ({its_hours})",
        "注意: {label}（{day} {hours}）が {name}（{its_hours}）と重なります"
    ))
}

fn planned_outside(book: &Book, task: &Task) -> Result<Option<String>> {
    let label = book.label(task)?;
    let is_late = task
        .plan
        .zip(task.due)
        .is_some_and(|(plan, due)| due.is_past(plan));
    Ok(if is_late && !task.is_overdue(book.today) {
        Some(tr!(
            book.lang,
            "warning: {label} is planned after it is due",
            "注意: {label} の実行日が期限より後です"
        ))
    } else if overrun(book, task.start, task.plan).is_some() {
        Some(tr!(
            book.lang,
            "warning: {label} is planned before it can start",
            "注意: {label} の実行日が開始日より前です"
        ))
    } else {
        None
    })
}

/// Those that have moved too have warnings of their own.
fn before_its_tasks(book: &Book, milestone: &Task, moved: &[Arc<Task>]) -> Result<Option<String>> {
    let Some(due) = milestone.due.filter(|_| milestone.is_milestone()) else {
        return Ok(None);
    };
    let mut late = milestones::linked(book, milestone)?;
    late.retain(|task| task.is_open() && overrun(book, last_day(task), Some(due)).is_some());
    late.retain(|task| moved.iter().all(|own| own.id != task.id));
    if late.is_empty() {
        return Ok(None);
    }
    let (label, count) = (book.label(milestone)?, late.len());
    let (due, names) = (
        dates::when(book, due, Style::Bare),
        book.mentions(&late, MOST_NAMED)?,
    );
    Ok(Some(tr!(
        book.lang,
        "warning: milestone {label} ({due}) comes before {count} of its tasks: {names}",
        "注意: マイルストーン {label}（{due}）より後のタスクが{count}件あります: {names}"
    )))
}

/// When it is due, or when an appointment ends.
fn last_day(task: &Task) -> Option<When> {
    Some(task.due?.on(task.dates().due_days()?.last))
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
    let Some(Overrun { date, limit }) = overrun(book, last_day(task), milestone.due) else {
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
    let Some(Overrun { date, limit }) = overrun(book, last_day(first), second.start.or(second.due))
    else {
        return planned_past_dependent(book, first, second);
    };
    let label = book.label(first)?;
    let name = book.name(second)?;
    Ok(Some(tr!(
        book.lang,
        "warning: {label} (due {date}) is past {name} ({limit}), which depends on it",
        "注意: {label}（期限 {date}）が、後続の {name}（{limit}）より後です"
    )))
}

fn planned_past_dependent(book: &Book, first: &Task, second: &Task) -> Result<Option<String>> {
    let Some(Overrun { date, limit }) = overrun(book, first.plan.or(last_day(first)), second.plan)
    else {
        return Ok(None);
    };
    let label = book.label(first)?;
    let name = book.name(second)?;
    Ok(Some(tr!(
        book.lang,
        "warning: {label} ({date}) is past {name} (plan {limit}), which depends on it",
        "注意: {label}（{date}）が、後続の {name}（実行日 {limit}）より後です"
    )))
}
