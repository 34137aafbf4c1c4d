//! What a tick, a drag or an arrow key means. Each gives the operation to run, if there is one.

use std::sync::Arc;

use super::operation::{Operation, TaskUpdate};
use super::placing::Held;
use super::task_edit::{Given, TaskEdit, TaskRef};
use crate::error::Result;
use crate::field::{Status, TaskField};
use crate::id::Id;
use crate::model::Task;
use crate::query::Book;
use crate::query::shifting::Shift;
use crate::query::visits::Visit;
use crate::time::{When, add_days};

/// Towards the start of a list or a board, or towards its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Back,
    Forward,
}

impl Direction {
    pub fn sign(self) -> i64 {
        match self {
            Self::Back => -1,
            Self::Forward => 1,
        }
    }

    /// The item beside one, unless that is at the end.
    pub fn neighbour<T: Copy + PartialEq>(self, items: &[T], item: T) -> Option<T> {
        let place = items.iter().position(|&other| other == item)?;
        let next = match self {
            Self::Back => place.checked_sub(1)?,
            Self::Forward => place + 1,
        };
        items.get(next).copied()
    }
}

fn tasks(book: &Book, ids: &[Id]) -> Result<Vec<Arc<Task>>> {
    ids.iter()
        .filter_map(|&id| book.task(id).transpose())
        .collect()
}

fn update(
    book: &Book,
    ids: &[Id],
    edit_of: impl Fn(&Task) -> TaskEdit,
) -> Result<Option<Operation>> {
    let update = |task: Arc<Task>| TaskUpdate {
        task: task.id.into(),
        edit: edit_of(&task),
    };
    let updates: Vec<TaskUpdate> = tasks(book, ids)?.into_iter().map(update).collect();
    Ok((!updates.is_empty()).then_some(Operation::Update(updates)))
}

/// Completes the tasks, or reopens them where none is open.
pub fn toggle(book: &Book, ids: &[Id]) -> Result<Operation> {
    let references: Vec<TaskRef> = ids.iter().copied().map(Given::Value).collect();
    if tasks(book, ids)?
        .iter()
        .any(|task| task.status.is_open() && !task.deleted)
    {
        Ok(Operation::complete(references))
    } else {
        Ok(Operation::Reopen(references))
    }
}

/// Moves the tasks' dates. One without any becomes due today.
pub fn shift(book: &Book, ids: &[Id], shift: Shift) -> Result<Option<Operation>> {
    update(book, ids, |task| {
        let mut dates = shift.applied_to(task.dates());
        dates.start = dates.start.filter(|_| task.has_field(TaskField::Start));
        match dates.main() {
            Some(_) => TaskEdit::of_dates(dates),
            None => TaskEdit::of_due(book.today.into()),
        }
    })
}

/// Makes a task come after another.
pub fn link(earlier: Id, later: Id) -> Option<Operation> {
    let edit = TaskEdit::of_words(TaskField::After, &format!("+{earlier}"));
    (earlier != later).then(|| Operation::update(later.into(), edit))
}

/// Brings along all that depends on tasks that have moved.
pub fn cascade(moved: &[Id]) -> Operation {
    let edit = TaskEdit {
        cascade: true,
        ..TaskEdit::default()
    };
    Operation::update_each(moved, &edit)
}

/// Moves the tasks one column along the board.
pub fn step_status(book: &Book, ids: &[Id], direction: Direction) -> Result<Option<Operation>> {
    update(book, ids, |task| {
        let next = direction.neighbour(&Status::ALL, task.status);
        TaskEdit::of_status(next.unwrap_or(task.status))
    })
}

/// Puts a task where another is. `peers` are those that it is shown among, in their manual order.
pub fn move_among(peers: &[Id], id: Id, other: Id) -> Result<Option<Operation>> {
    if id == other {
        return Ok(None);
    }
    let Some(place) = peers.iter().position(|&peer| peer == other) else {
        refuse!(
            NotAllowed,
            "A task moves among those with the same parent.",
            "並べ替えは、親タスクが同じものの間でできます。"
        );
    };
    let others: Vec<Id> = peers.iter().copied().filter(|&peer| peer != id).collect();
    Ok(Some(Operation::Reorder {
        task: id,
        above: others[..place].last().copied(),
        below: others.get(place).copied(),
    }))
}

/// Puts something off: to tomorrow, or by a day where it is still ahead. What is only planned keeps its deadline.
pub fn postpone(book: &Book, held: Held) -> Result<Operation> {
    let task = Visit::of(&book.existing(held.task)?, held.occurrence).as_task();
    let edit = match plan_with_room(book, &task) {
        Some(plan) => TaskEdit {
            plan: Some(next_day(book, plan).into()),
            ..TaskEdit::default()
        },
        None => later_dates(book, &task),
    };
    Ok(Operation::update(held.reference(), edit))
}

/// The same for its own dates, where those are what is shown.
pub fn postpone_dates(book: &Book, held: Held) -> Result<Operation> {
    let task = Visit::of(&book.existing(held.task)?, held.occurrence).as_task();
    Ok(Operation::update(
        held.reference(),
        later_dates(book, &task),
    ))
}

/// Its plan, if that can be put off and still meet the deadline.
fn plan_with_room(book: &Book, task: &Task) -> Option<When> {
    let has_room = |&plan: &When| {
        task.due
            .is_none_or(|due| next_day(book, plan).date <= due.date)
    };
    task.plan.filter(has_room)
}

/// A start that has passed stays, unless it is that of some hours. So does a plan that is not pressed against the deadline.
fn later_dates(book: &Book, task: &Task) -> TaskEdit {
    let has_passed = |start: &When| start.date < book.today && task.slot().is_none();
    match (task.start, task.due) {
        (Some(start), None) if !has_passed(&start) => TaskEdit {
            start: Some(next_day(book, start).into()),
            ..TaskEdit::default()
        },
        (start, due) => TaskEdit {
            start: start.filter(has_passed).map(Given::Value),
            plan: plan_with_room(book, task).map(Given::Value),
            keeps_length: true,
            ..TaskEdit::of_due(next_day(book, due.unwrap_or(book.today.into())))
        },
    }
}

fn next_day(book: &Book, when: When) -> When {
    when.on(add_days(when.date.max(book.today), 1))
}
