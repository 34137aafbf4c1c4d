use std::cmp::Ordering;
use std::sync::Arc;

use chrono::NaiveDate;

use crate::Task;

pub(crate) fn sort_tasks(tasks: &mut [Arc<Task>], compare: &dyn Fn(&Task, &Task) -> Ordering) {
    crate::sorting::sort_by(tasks, |a, b| compare(a, b));
}

/// By due date, so the overdue come first, then by priority.
pub fn sort_by_due(tasks: &mut [Arc<Task>]) {
    sort_tasks(tasks, &by_due);
}

fn by_due(a: &Task, b: &Task) -> Ordering {
    let day = |task: &Task| task.due.map_or(NaiveDate::MAX, |due| due.date);
    let rest = |task: &Task| {
        let time = task.due.and_then(|due| due.time);
        (task.priority, time.is_none(), time, task.number, task.id)
    };
    day(a).cmp(&day(b)).then_with(|| rest(a).cmp(&rest(b)))
}

/// Open tasks by due date. Closed ones follow, latest first.
pub(crate) fn sort_by_urgency(tasks: &mut [Arc<Task>]) {
    let closed = |task: &Task| (!task.is_open()).then(|| -task.done_at().unwrap_or(task.touched));
    sort_tasks(tasks, &|a, b| {
        closed(a).cmp(&closed(b)).then_with(|| by_due(a, b))
    });
}

/// The order that the person gave them.
pub fn sort_by_order(tasks: &mut [Arc<Task>]) {
    sort_tasks(tasks, &|a, b| {
        a.order
            .total_cmp(&b.order)
            .then((a.number, a.id).cmp(&(b.number, b.id)))
    });
}
