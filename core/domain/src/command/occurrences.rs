//! Completing, skipping and reopening the occurrences of a repeating task.

use std::sync::Arc;

use chrono::NaiveDate;

use super::draft::Draft;
use super::next_occurrence::Way;
use super::shifting::move_dates;
use super::values::Values;
use crate::error::Result;
use crate::field::{Status, TaskField};
use crate::log::{Field, Property};
use crate::model::{Occurrence, Task};
use crate::query::Book;
use crate::query::relations::descendants;
use crate::strings::plural;
use crate::time::{Instant, Offset, Reminder, When};

const MOST_NAMED: usize = 5;
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Fate {
    Done,
    Skipped,
}

/// What becomes of an occurrence.
#[derive(Clone, Copy)]
pub(super) struct Settling {
    pub fate: Fate,
    /// `None` is the present one.
    pub occurrence: Option<NaiveDate>,
    /// When it was done, if not now.
    pub on: Option<When>,
}

impl Settling {
    pub fn at(self, book: &Book) -> Instant {
        self.on.map_or(book.clock.now, |on| book.clock.recall(on))
    }

    /// Doing it on a day on which it came round is doing that day's.
    pub fn date(self, book: &Book, task: &Task, present: &Occurrence) -> NaiveDate {
        let is_its_own_day = |day: &NaiveDate| {
            task.due.is_none_or(|due| due.date != *day)
                && task.has_occurrence(*day, &book.settings.calendar)
        };
        // So is doing it after today's time has come.
        let has_come = |today: &NaiveDate| {
            task.dates_of(*today)
                .due
                .is_some_and(|due| due.time.is_some() && due <= book.now)
        };
        let is_late =
            self.fate == Fate::Done && task.is_overdue(book.today) && present.date < book.today;
        let today =
            Some(book.today).filter(|today| is_late && !task.is_settled(*today) && has_come(today));
        let by_day = self.on.map(|on| on.date).or(today).filter(is_its_own_day);
        self.occurrence.or(by_day).unwrap_or(present.date)
    }

    fn mark(self, date: NaiveDate) -> Field {
        match self.fate {
            Fate::Done => Field::Done(date),
            Fate::Skipped => Field::Skipped(date),
        }
    }
}

/// The present occurrence moves the series on. Any other is settled alone, and so is an appointment's.
pub(super) fn settle(
    draft: &mut Draft,
    task: &Task,
    present: &Occurrence,
    settling: Settling,
) -> Result<()> {
    let book = &draft.book;
    let date = settling.date(book, task, present);
    let at = settling.at(book);
    let catches_up = settling.occurrence.is_none() && date > present.date;
    let is_in_turn = date == present.date || catches_up;
    if task.record.has(Field::Done(date)) && !is_in_turn
        || task.record.has(settling.mark(date)) && date != present.date
    {
        return Ok(());
    }
    if task.is_appointment() || !is_in_turn {
        return draft.set_on(
            task,
            Values::of(settling.mark(date), present.completed_alone(at)),
        );
    }
    let way = Way::on(book, task, present, date, settling.on)?;
    let mut values = Values::default();
    if let Some(next) = way.next {
        values.set(settling.mark(date), present.completed(at, next));
        values.set(TaskField::Status, Status::Todo);
        values.clear(Property::Closed);
        values.clear(TaskField::Plan);
        values.clear(Property::Snoozed);
        if matches!(task.remind, Some(Reminder::At(when)) if when <= book.now) {
            values.clear(TaskField::Remind);
        }
    } else {
        let status = if settling.fate == Fate::Done {
            Status::Done
        } else {
            Status::Dropped
        };
        values.set(TaskField::Status, status);
        values.set(Property::Closed, at);
    }
    draft.set_on(task, values)?;
    way.tell(draft, task)?;
    match way.next {
        Some(next) => renew_subtasks(draft, task, (next - present.date).num_days()),
        None => Ok(()),
    }
}

/// Those that were done are to do again, as far on as their parent is.
fn renew_subtasks(draft: &mut Draft, task: &Task, days: i64) -> Result<()> {
    let mut done: Vec<Arc<Task>> = descendants(&draft.book, task)?;
    done.retain(|subtask| {
        subtask.status == Status::Done && !subtask.deleted && subtask.occurrence.is_none()
    });
    for subtask in &done {
        let mut values = Values::of(TaskField::Status, Status::Todo);
        values.clear(Property::Closed);
        draft.set_on(subtask, values)?;
        move_dates(draft, subtask, Offset::days(days))?;
    }
    if !done.is_empty() {
        let (names, s) = (draft.book.mentions(&done, MOST_NAMED)?, plural(done.len()));
        draft.reply.note(tr!(
            draft.book.lang,
            "subtask{s} open again: {names}",
            "未完了に戻したサブタスク: {names}"
        ));
    }
    Ok(())
}

/// Takes back the completion or the skip of an occurrence, or else the latest one.
pub(super) fn reopen(draft: &mut Draft, task: &Task, occurrence: Option<NaiveDate>) -> Result<()> {
    let Some(present) = &task.occurrence else {
        return Ok(());
    };
    let previous = present.previous(&task.record);
    // The series says which was last, whatever the clocks said. Only one out of turn goes by time.
    let marks = task
        .record
        .winners()
        .filter(|tip| tip.value.is_some() && tip.field.settles().is_some());
    let latest = marks
        .max_by_key(|tip| tip.at)
        .and_then(|tip| tip.field.settles());
    let last = previous.as_ref().and_then(|(field, _)| field.settles());
    let Some(date) = occurrence
        .or(last)
        .or(latest)
        .filter(|&date| task.is_settled(date))
    else {
        return Ok(());
    };
    let mut values = Values::default();
    values.clear(Field::Done(date));
    values.clear(Field::Skipped(date));
    // The series went past it because it was settled, and now comes back for it.
    if let Some((field, mut mark)) = previous
        && field
            .settles()
            .is_some_and(|last| last < date && date < mark.next)
    {
        mark.next = date;
        values.set(field, mark);
    }
    draft.set_on(task, values)
}
