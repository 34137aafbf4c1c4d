//! Stores start dates, due dates, lengths and repeats.

use chrono::NaiveDate;

use super::draft::Draft;
use super::new_dates::{New, NewDates};
use super::rescheduling::{NewRepeat, Rescheduling};
use super::say;
use super::task_edit::TaskEdit;
use super::values::Values;
use crate::error::Result;
use crate::field::TaskField;
use crate::log::stored::MovedStart;
use crate::log::{Field, Property};
use crate::model::{Occurrence, Task};
use crate::query::Book;
use crate::time::{Repeat, Series, When};

/// `task` stands at the occurrence that the edit is about.
pub(super) fn apply(draft: &mut Draft, task: &Task, edit: &TaskEdit) -> Result<()> {
    let Rescheduling { dates, repeat } = Rescheduling::read(draft, task, edit)?;
    let mut values = Values::default();
    match repeat {
        NewRepeat::None if task.occurrence.is_none() => return move_to(draft, task, dates),
        NewRepeat::None => {
            values.clear(TaskField::Repeat);
            values.set(TaskField::Start, dates.start.or(task.start));
            values.set(TaskField::Due, dates.due.or(task.due));
            values.set(TaskField::Appointment, dates.length.or(task.length));
        }
        NewRepeat::Kept(series) => {
            move_to(draft, task, dates)?;
            if edit.repeat.is_some() || task.record.value(TaskField::Repeat) != Some(series) {
                set_series(&mut values, series);
            }
        }
        NewRepeat::Begins(series) => {
            values = begun_series(task, series, dates.due != New::Kept)?;
            say::occurrences_dropped(draft, task, series)?;
            if let New::Set(length) = dates.length {
                values.set(TaskField::Appointment, length);
            }
        }
    }
    draft.set_on(task, values)
}

/// Moves a task, or the occurrence that it stands at. A rule stays.
pub(super) fn move_to(draft: &mut Draft, task: &Task, dates: NewDates) -> Result<()> {
    if let Some(occurrence) = &task.occurrence {
        return draft.set_on(task, moved_occurrence(task, occurrence, dates)?);
    }
    let mut values = Values::default();
    for (field, date) in [(TaskField::Start, dates.start), (TaskField::Due, dates.due)] {
        if let New::Set(date) = date {
            values.set(field, date);
        }
    }
    if let New::Set(length) = dates.length {
        values.set(TaskField::Appointment, length);
    }
    draft.set_on(task, values)
}

fn moved_occurrence(task: &Task, occurrence: &Occurrence, dates: NewDates) -> Result<Values> {
    let usual = occurrence.usual_dates(&task.record, occurrence.date);
    // Putting the series' own dates back also settles one from a device that didn't know of the repeat.
    let resets = |field: TaskField| {
        occurrence.date == occurrence.first_open && task.record.winner(field).is_some()
    };
    let mut values = Values::default();
    if let New::Set(start) = dates.start {
        let moved = (start != usual.start).then_some(MovedStart(start));
        values.set(Field::StartOf(occurrence.date), moved);
        if resets(TaskField::Start) {
            values.set(TaskField::Start, occurrence.series.start);
        }
    }
    if let New::Set(due) = dates.due {
        if due.is_none() {
            refuse!(
                NotAllowed in TaskField::Due,
                "a repeating task needs a date. Clear repeat too.",
                "繰り返すタスクには期限が必要です。repeat も空にしてください。";
            "A repeating task needs a date. Stop it repeating first.",
            "繰り返すタスクには期限が必要です。先に繰り返しをやめてください。"
            );
        }
        values.set(
            Field::DueOf(occurrence.date),
            due.filter(|_| due != usual.due),
        );
        if resets(TaskField::Due) {
            values.set(TaskField::Due, occurrence.series.due);
        }
    }
    if let New::Set(length) = dates.length {
        values.set(
            Field::LengthOf(occurrence.date),
            length.filter(|_| length != usual.length),
        );
    }
    Ok(values)
}

/// `is_given` says whether the edit named the dates of the first occurrence.
fn begun_series(task: &Task, series: Series, is_given: bool) -> Result<Values> {
    let first = series.due.date;
    if task.is_settled(first) {
        refuse!(
            NotAllowed in TaskField::Repeat,
            "it would start on {first}, and that day's is already done or skipped. Give another due date.",
            "初回が {first} になりますが、その日の分は完了かスキップ済みです。別の期限を指定してください。"
        );
    }
    let mut values = Values::default();
    set_series(&mut values, series);
    values.set(TaskField::Start, series.start);
    values.set(TaskField::Due, series.due);
    // Other occurrences that were moved stay so, where the new rule has them too.
    let is_outdated = |date: NaiveDate| match task.occurrence_date() {
        Some(present) => date == first && (is_given || date == present),
        None => date >= first,
    };
    for tip in task.record.winners() {
        if tip
            .field
            .moves()
            .is_some_and(|date| is_outdated(date) && !task.is_settled(date))
        {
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
    if series.repeat.end.is_some() {
        values.set(Property::RepeatEnds, true);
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
    Series { repeat, start, due }.ending(repeat.end, (due.date, 0), &book.settings.calendar)
}
