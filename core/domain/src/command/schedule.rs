//! Start dates, due dates and repeats.

use super::draft::Draft;
use super::rescheduling::{NewDate, NewRepeat, Rescheduling};
use super::task_edit::TaskEdit;
use super::values::Values;
use crate::error::Result;
use crate::field::TaskField;
use crate::id::Id;
use crate::log::stored::MovedStart;
use crate::log::{Field, Property};
use crate::model::{Occurrence, Task};
use crate::query::Book;
use crate::time::{Repeat, Series, When};

pub(super) fn apply(draft: &mut Draft, id: Id, edit: &TaskEdit) -> Result<()> {
    let task = draft.task(id)?;
    let Rescheduling { start, due, repeat } = Rescheduling::read(draft, &task, edit)?;
    let mut values = Values::default();
    match (repeat, &task.occurrence) {
        (NewRepeat::None | NewRepeat::Kept, None) => {
            if let NewDate::Set(start) = start {
                values.set(TaskField::Start, start);
            }
            if let NewDate::Set(due) = due {
                values.set(TaskField::Due, due);
            }
        }
        (NewRepeat::None, Some(_)) => {
            values.clear(TaskField::Repeat);
            values.set(TaskField::Start, start.or(task.start));
            values.set(TaskField::Due, due.or(task.due));
        }
        (NewRepeat::Kept, Some(occurrence)) => {
            values = moved_occurrence(&task, occurrence, start, due)?;
            if edit.repeat.is_some() {
                values.set(TaskField::Repeat, occurrence.series);
            }
        }
        (NewRepeat::Begins(series), _) => values = begun_series(&task, series)?,
    }
    draft.set_on(&task, values)
}

/// Moves the present occurrence, and keeps the rule.
fn moved_occurrence(
    task: &Task,
    occurrence: &Occurrence,
    start: NewDate,
    due: NewDate,
) -> Result<Values> {
    // Putting the series' own dates back also settles one from a device that didn't know of the repeat.
    let was_ever_set = |field: TaskField| task.record.winner(field).is_some();
    let mut values = Values::default();
    if let NewDate::Set(start) = start {
        let moved = (start != occurrence.usual_start()).then_some(MovedStart(start));
        values.set(Field::StartOf(occurrence.date), moved);
        if was_ever_set(TaskField::Start) {
            values.set(TaskField::Start, occurrence.series.start);
        }
    }
    if let NewDate::Set(due) = due {
        let Some(due) = due else {
            refuse!(
                NotAllowed in TaskField::Due,
                "a repeating task needs a date. Clear repeat too.",
                "繰り返すタスクには期限が必要です。repeat も空にしてください。"
            );
        };
        let moved = (due != occurrence.usual_due()).then_some(due);
        values.set(Field::DueOf(occurrence.date), moved);
        if was_ever_set(TaskField::Due) {
            values.set(TaskField::Due, occurrence.series.due);
        }
    }
    Ok(values)
}

fn begun_series(task: &Task, series: Series) -> Result<Values> {
    let first = series.due.date;
    if task.record.has(Field::Done(first)) {
        refuse!(
            NotAllowed in TaskField::Repeat,
            "it would start on {first}, and that day's is already done. Give another due date.",
            "初回が {first} になりますが、その日の分は完了済みです。別の期限を指定してください。"
        );
    }
    let mut values = Values::default();
    set_series(&mut values, series);
    values.set(TaskField::Start, series.start);
    values.set(TaskField::Due, series.due);
    // What was moved under an earlier rule must not move this one's occurrences.
    for tip in task.record.winners() {
        if matches!(tip.field, Field::StartOf(date) | Field::DueOf(date) if date >= first) {
            values.clear(tip.field.clone());
        }
    }
    Ok(values)
}

pub(super) fn set_series(values: &mut Values, series: Series) {
    values.set(TaskField::Repeat, series);
    if series.repeat.other_days().next().is_some() {
        values.set(Property::SeveralDays, true);
    }
}

/// Without a due date, it begins on the first day that the rule allows.
pub(super) fn new_series(
    book: &Book,
    repeat: Repeat,
    start: Option<When>,
    due: Option<When>,
) -> Series {
    let from = start.map_or(book.today, |start| start.date.max(book.today));
    let first = || {
        repeat
            .first_on_or_after(from, &book.settings.calendar)
            .into()
    };
    let due = due.unwrap_or_else(first);
    Series { repeat, start, due }
}
