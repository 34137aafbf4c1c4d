//! The manual order. Each task has a number, and a moved one gets the middle of a gap.

use super::draft::Draft;
use super::say;
use super::values::Values;
use crate::error::Result;
use crate::id::Id;
use crate::log::Property;
use crate::model::{Key, Task};
use crate::query::Book;
use crate::query::order::sort_by_order;
use crate::texts::verb::Verb;

const NARROWEST_GAP: f64 = 1e-6;

struct Gap {
    low: f64,
    high: f64,
}

pub(super) fn reorder(
    draft: &mut Draft,
    id: Id,
    above: Option<Id>,
    below: Option<Id>,
) -> Result<()> {
    let task = draft.task(id)?;
    let mut gap = gap_between(&draft.book, &task, above, below)?;
    if gap.high - gap.low < NARROWEST_GAP {
        respace(draft, [Some(id), above, below])?;
        gap = gap_between(&draft.book, &task, above, below)?;
    }
    draft.set_on(
        &task,
        Values::of(Property::Order, gap.low.midpoint(gap.high)),
    )?;
    say::changes(draft, Verb::Reordered, &task)
}

fn gap_between(book: &Book, task: &Task, above: Option<Id>, below: Option<Id>) -> Result<Gap> {
    let above = book.live(above)?.map(|above| above.order);
    let below = book.live(below)?.map(|below| below.order);
    let low = above
        .or(below.map(|order| order - 2.0))
        .unwrap_or(task.order);
    // A new task's place is its number, so the last gap ends there.
    let next_number = f64::from(book.head.highest_number) + 1.0;
    let high = below.unwrap_or(next_number.min(low + 1.0));
    Ok(Gap { low, high })
}

/// Makes room again where a gap has been halved too often.
fn respace(draft: &mut Draft, around: [Option<Id>; 3]) -> Result<()> {
    let book = &draft.book;
    let mut projects = Vec::new();
    for id in around {
        projects.extend(book.live(id)?.map(|task| book.project_id(&task)));
    }
    let mut neighbours = book.tasks(Key::OPEN)?;
    neighbours.retain(|other| projects.contains(&book.project_id(other)));
    sort_by_order(&mut neighbours);
    for (place, other) in (1_u32..).zip(neighbours) {
        draft.set_on(&other, Values::of(Property::Order, f64::from(place)))?;
    }
    Ok(())
}
