//! The orders that tasks are listed in. Each ends in the number and the id, so every device agrees.

use std::cmp::{Ordering, Reverse};
use std::sync::Arc;

use chrono::NaiveDate;

use crate::arrange::Arrange;
use crate::model::Task;

/// By due date, so the overdue come first, then by priority.
pub fn sort_by_due(tasks: &mut [Arc<Task>]) {
    tasks.arrange_by(|a, b| by_due(a, b));
}

/// The order that the person gave them.
pub fn sort_by_order(tasks: &mut [Arc<Task>]) {
    tasks.arrange_by(|a, b| a.order.total_cmp(&b.order).then_with(|| by_number(a, b)));
}

/// Open tasks by due date. Closed ones follow, latest first.
pub(crate) fn sort_by_urgency(tasks: &mut [Arc<Task>]) {
    let closed_at =
        |task: &Task| (!task.is_open()).then(|| Reverse(task.done_at().unwrap_or(task.touched)));
    tasks.arrange_by(|a, b| closed_at(a).cmp(&closed_at(b)).then_with(|| by_due(a, b)));
}

pub(crate) fn sort_by_number(tasks: &mut [Arc<Task>]) {
    tasks.arrange_by(|a, b| by_number(a, b));
}

fn by_number(a: &Task, b: &Task) -> Ordering {
    (a.number, a.id).cmp(&(b.number, b.id))
}

fn by_due(a: &Task, b: &Task) -> Ordering {
    let day = |task: &Task| task.due.map_or(NaiveDate::MAX, |due| due.date);
    let timed_first = |task: &Task| {
        let time = task.due.and_then(|due| due.time);
        (time.is_none(), time)
    };
    day(a)
        .cmp(&day(b))
        .then(a.priority.cmp(&b.priority))
        .then_with(|| timed_first(a).cmp(&timed_first(b)))
        .then_with(|| by_number(a, b))
}
