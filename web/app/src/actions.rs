//! What keys, drags and buttons ask the core to do.

use std::sync::Arc;

use handler_domain::time::{When, add_days};
use handler_domain::{Command, Id, Lang, Status, Task, TaskInput};
use leptos::prelude::*;

use crate::app::{app, t};
use crate::route::param;

/// The selected tasks; else the one at the cursor; else the open one.
pub fn targets() -> Vec<Id> {
    let selected: Vec<Id> = app().selected.get_untracked().into_iter().collect();
    let open = || {
        app()
            .try_read(|book| book.resolve(&param("task").unwrap_or_default()))?
            .ok()
            .map(|task| task.id)
    };
    if selected.is_empty() {
        app().cursor.get().or_else(open).into_iter().collect()
    } else {
        selected
    }
}

fn tasks(ids: &[Id]) -> Vec<Arc<Task>> {
    app().read(|book| {
        ids.iter()
            .filter_map(|&id| book.task(id).transpose())
            .collect()
    })
}

fn references(ids: &[Id]) -> Vec<String> {
    ids.iter().map(Id::to_string).collect()
}

/// Edits each task with the input made for it.
pub fn update(ids: &[Id], input: &dyn Fn(&Task) -> TaskInput) {
    let inputs: Vec<_> = tasks(ids)
        .iter()
        .map(|task| (task.id.to_string(), input(task)))
        .collect();
    if !inputs.is_empty() {
        app().dispatch(Command::Update(inputs));
    }
}

/// Sets one field, named by where it goes in the input.
pub fn set(ids: &[Id], field: fn(&mut TaskInput) -> &mut Option<String>, value: &str) {
    update(ids, &|_| input(field, value));
}

pub fn input(field: fn(&mut TaskInput) -> &mut Option<String>, value: &str) -> TaskInput {
    let mut input = TaskInput::default();
    *field(&mut input) = Some(value.to_owned());
    input
}

pub fn set_status(ids: &[Id], status: Status) {
    set(ids, |input| &mut input.status, status.label(Lang::En));
}

/// Completes the tasks, or reopens them where none is open.
pub fn toggling(ids: &[Id]) -> Command {
    app().ticked.borrow_mut().extend(ids);
    if tasks(ids).iter().any(|task| task.is_open()) {
        Command::Complete(references(ids))
    } else {
        Command::Reopen(references(ids))
    }
}

pub fn delete(ids: &[Id]) {
    app().selected.update(std::collections::BTreeSet::clear);
    app().dispatch(Command::Delete(references(ids)));
}

pub fn undo(receipt: Option<String>) {
    let receipt = receipt.or_else(|| app().receipts.borrow().last().cloned());
    let Some(receipt) = receipt else {
        return app().say(t("Nothing to undo.", "取り消せる操作はありません。").to_owned());
    };
    app()
        .receipts
        .borrow_mut()
        .retain(|own| !receipt.contains(own));
    app().dispatch(Command::Undo { receipt });
}

/// The part of a task's span of days that moves.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Part {
    Whole,
    Start,
    Due,
}

/// A task's dates after one part has moved. An end stops at the other, and a task with one date gains the second.
pub fn shifted(task: &Task, part: Part, days: i64) -> (Option<When>, Option<When>) {
    let moved = |when: When| when.on(add_days(when.date, days));
    let Some((first, last)) = task.start.or(task.due).zip(task.due.or(task.start)) else {
        return (None, None);
    };
    let own = |own: Option<When>, other: When| own.unwrap_or(other.date.into());
    let (start, due) = (own(task.start, first), own(task.due, last));
    match part {
        Part::Whole => (task.start.map(moved), task.due.map(moved)),
        Part::Start => (Some(start.on(moved(start).date.min(due.date))), Some(due)),
        Part::Due => (Some(start), Some(due.on(moved(due).date.max(start.date)))),
    }
}

/// A task without dates gets today.
pub fn shift(ids: &[Id], part: Part, days: i64) {
    update(ids, &|task| match shifted(task, part, days) {
        (None, None) => input(|input| &mut input.due, "today"),
        (start, due) => TaskInput {
            start: start.filter(|_| !task.is_milestone()).map(String::from),
            due: due.map(String::from),
            ..TaskInput::default()
        },
    });
}

/// Makes a task due on a day. Its start moves as far.
pub fn reschedule(id: Id, day: chrono::NaiveDate) {
    match tasks(&[id])
        .first()
        .and_then(|task| task.due.or(task.start))
    {
        Some(when) if when.date == day => {}
        Some(when) => shift(&[id], Part::Whole, (day - when.date).num_days()),
        None => set(&[id], |input| &mut input.due, &day.to_string()),
    }
}

/// Moves a task one column along the board.
pub fn step_status(ids: &[Id], step: isize) {
    let next = |task: &Task| {
        Status::ALL[(task.status as usize)
            .saturating_add_signed(step)
            .min(Status::ALL.len() - 1)]
    };
    update(ids, &|task| {
        input(|input| &mut input.status, next(task).label(Lang::En))
    });
}

/// The open tasks that share a task's project and parent, in order, with the task among them.
fn siblings(id: Id) -> Vec<Id> {
    app().read(|book| {
        let Some(task) = book.task(id)? else {
            return Ok(Vec::new());
        };
        let place = |task: &Task| {
            Ok((
                book.project_id(task),
                book.parent(task)?
                    .filter(|parent| parent.is_open())
                    .map(|parent| parent.id),
            ))
        };
        let (own, mut open) = (
            place(&task)?,
            book.shelf(handler_domain::read::Shelf::Open)?,
        );
        open.retain(|other| place(other).is_ok_and(|place: (Option<Id>, Option<Id>)| place == own));
        handler_domain::read::sort_by_order(&mut open);
        Ok::<_, handler_domain::Error>(open.iter().map(|task| task.id).collect())
    })
}

/// Puts a task where one of its siblings is.
pub fn move_to(id: Id, other: Id) {
    let mut siblings = siblings(id);
    match siblings.iter().position(|&sibling| sibling == other) {
        _ if id == other => {}
        Some(place) => {
            siblings.retain(|&sibling| sibling != id);
            let above = place
                .checked_sub(1)
                .and_then(|place| siblings.get(place))
                .copied();
            app().dispatch(Command::Reorder {
                task: id,
                above,
                below: siblings.get(place).copied(),
            });
        }
        None => app().say(
            t(
                "A task moves among those with the same parent.",
                "並べ替えは、親タスクが同じものの間でできます。",
            )
            .to_owned(),
        ),
    }
}

pub fn step_order(id: Id, step: isize) {
    let siblings = siblings(id);
    let neighbour = siblings
        .iter()
        .position(|&sibling| sibling == id)
        .and_then(|place| siblings.get(place.checked_add_signed(step)?));
    neighbour.into_iter().for_each(|&other| move_to(id, other));
}

pub fn toggle_selected(id: Id) {
    app()
        .selected
        .update(|selected| _ = selected.remove(&id) || selected.insert(id));
}
