//! The dates, the repeat and the exceptions of an imported task.

use super::draft::Draft;
use super::schedule::{new_series, set_series};
use super::values::Values;
use crate::error::Result;
use crate::field::{Exception, PortableTask, Supplement, TaskField};
use crate::log::Field;
use crate::log::stored::MovedStart;
use crate::model::Occurrence;
use crate::time::{Dates, Repeat};

/// `usual` is where its rule puts it.
pub(super) fn values(
    draft: &Draft,
    task: &PortableTask,
    supplement: &Supplement,
    usual: Dates,
) -> Result<Values> {
    let mut values = Values::of(TaskField::Plan, supplement.plan);
    values.set(TaskField::Estimate, supplement.estimate);
    values.set(TaskField::Remind, supplement.remind);
    values.set(TaskField::Appointment, usual.length);
    let Some(words) = &task.repeat else {
        values.set(TaskField::Start, task.start);
        values.set(TaskField::Due, task.due);
        return Ok(values);
    };
    let series = new_series(&draft.book, Repeat::parse(words)?, usual.start, usual.due);
    set_series(&mut values, series);
    let skipped = Occurrence::after(series, &[]).completed_alone(draft.stamp.at);
    for &Exception { usual, moved } in &supplement.exceptions {
        let Some(date) = usual.due.map(|due| due.date) else {
            continue;
        };
        let Some(moved) = moved else {
            values.set(Field::Skipped(date), skipped.clone());
            continue;
        };
        let start = (moved.start != usual.start).then_some(MovedStart(moved.start));
        values.set(Field::StartOf(date), start);
        values.set(
            Field::DueOf(date),
            moved.due.filter(|_| moved.due != usual.due),
        );
        values.set(
            Field::LengthOf(date),
            moved.length.filter(|_| moved.length != usual.length),
        );
    }
    Ok(values)
}
