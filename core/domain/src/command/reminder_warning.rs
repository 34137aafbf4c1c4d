//! Points out a reminder that won't ring when the person expects it to.

use crate::error::Result;
use crate::model::Task;
use crate::query::{Book, alarms};
use crate::texts::dates::{self, Style};
use crate::time::{Reminder, When};

pub(super) fn reminder_warning(book: &Book, task: &Task) -> Result<Option<String>> {
    if matches!(task.remind, None | Some(Reminder::Off)) {
        return Ok(None);
    }
    let label = book.label(task)?;
    let Some(at) = alarms::own_times(task).iter().map(|&(at, _)| at).max() else {
        return Ok(Some(tr!(
            book.lang,
            "warning: the reminder of {label} can't ring, since it has no time to count back from",
            "注意: {label} には基準になる日時がないため、通知できません"
        )));
    };
    Ok(if at < book.now {
        let at = dates::when(book, at, Style::Bare);
        Some(tr!(
            book.lang,
            "warning: the time of the reminder of {label} has passed ({at})",
            "注意: {label} の通知時刻（{at}）は過ぎています"
        ))
    } else if has_begun(task, at) {
        Some(tr!(
            book.lang,
            "warning: the reminder of {label} rings after it has begun",
            "注意: {label} の通知は、予定が始まった後になります"
        ))
    } else if task.occurrence.is_some() && matches!(task.remind, Some(Reminder::At(_))) {
        Some(tr!(
            book.lang,
            "warning: the reminder of {label} rings only once. For every occurrence, give one such as \"the day before at 4pm\"",
            "注意: {label} の通知は1回だけです。毎回なら「前日16時」のように指定してください"
        ))
    } else {
        None
    })
}

fn has_begun(task: &Task, at: When) -> bool {
    let beginning = task.due.filter(|_| task.is_appointment());
    beginning.is_some_and(|beginning| beginning.time.is_some() && beginning < at)
}
