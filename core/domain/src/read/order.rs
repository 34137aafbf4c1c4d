use std::cmp::Ordering;
use std::sync::Arc;

use crate::Task;

/// One sort for every order: each copy of a generic sort costs the page several kilobytes.
pub(crate) fn sort_tasks(tasks: &mut [Arc<Task>], compare: &dyn Fn(&Task, &Task) -> Ordering) {
    tasks.sort_unstable_by(|a, b| compare(a, b));
}

/// Open tasks by due date, so the overdue come first, then by priority. Closed ones follow, latest first.
pub fn sort_by_urgency(tasks: &mut [Arc<Task>]) {
    let key = |task: &Task| {
        let closed = (!task.is_open()).then(|| -task.done_at().unwrap_or(task.touched));
        let time = task.due.and_then(|due| due.time);
        (
            closed,
            task.due.is_none(),
            task.due.map(|due| due.date),
            task.priority,
            time.is_none(),
            time,
            task.number,
            task.id,
        )
    };
    sort_tasks(tasks, &|a, b| key(a).cmp(&key(b)));
}

/// The order that the person gave them.
pub fn sort_by_order(tasks: &mut [Arc<Task>]) {
    sort_tasks(tasks, &|a, b| a.order.total_cmp(&b.order).then((a.number, a.id).cmp(&(b.number, b.id))));
}
