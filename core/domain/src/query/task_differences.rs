//! How two states of a task differ, with the dates that its occurrences really had.

use chrono::NaiveDate;

use super::Book;
use super::differences::{Difference, Moves};
use super::folding::{FoldedRun, Topic};
use crate::arrange::Arrange;
use crate::field::TaskField;
use crate::log::stored::{Rolled, SeriesName};
use crate::log::{Field, Op, Stored};
use crate::model::{Task, Value};
use crate::time::{Dates, Instant, When};

/// Between two states of a task, but for its description.
pub(crate) fn between(before: &Task, after: &Task) -> Vec<Difference> {
    let mut moves = Moves::default();
    for (field, from) in undated_values(before) {
        moves.note(field, Some(from), None);
    }
    for (field, to) in undated_values(after) {
        moves.note(field, None, Some(to));
    }
    let mut differences = moves.differences();
    let moved = moved_occurrences(before, after);
    let mut of_dates = Vec::new();
    for &date in &moved {
        of_dates.extend(between_dates(before.dates_of(date), after.dates_of(date)));
        if before.occurrence_date() != Some(date) {
            of_dates.push(Difference::OnlyOnce);
        }
    }
    if moved.is_empty() {
        of_dates = between_dates(before.dates(), after.dates());
    }
    let comes_first = |difference: &&Difference| matches!(difference, Difference::Value { field, .. } if *field < TaskField::Start.into());
    let place = differences.iter().take_while(comes_first).count();
    differences.splice(place..place, of_dates);
    tell_true_dates(&mut differences, after, Instant::MAX);
    differences
}

fn undated_values(task: &Task) -> Vec<(Field, String)> {
    let tips = task.record.winners();
    let undated = tips.filter(|tip| !tip.field.is_date() && tip.field != Field::TEXT);
    undated
        .filter_map(|tip| Some((tip.field.clone(), tip.value.clone()?)))
        .collect()
}

/// Those of a series that both states have.
fn moved_occurrences(before: &Task, after: &Task) -> Vec<NaiveDate> {
    let name = |task: &Task| Some(SeriesName::of(&task.occurrence.as_ref()?.series));
    if name(before).is_none() || name(before) != name(after) {
        return Vec::new();
    }
    let mut dates: Vec<NaiveDate> = after
        .record
        .winners()
        .filter_map(|tip| tip.field.moves())
        .collect();
    dates.retain(|&date| before.dates_of(date) != after.dates_of(date));
    dates.arrange_by(Ord::cmp);
    dates.dedup();
    dates
}

fn between_dates(before: Dates, after: Dates) -> Vec<Difference> {
    let slot = |dates: Dates| {
        dates
            .length
            .and(dates.slot())
            .map_or(Value::Empty, Value::Slot)
    };
    let date = |when: Option<When>| when.map_or(Value::Empty, Value::Date);
    let mut values = vec![(TaskField::Appointment, slot(before), slot(after))];
    if after.length.is_none() {
        let before = if before.length.is_some() {
            Dates::default()
        } else {
            before
        };
        values.push((TaskField::Start, date(before.start), date(after.start)));
        values.push((TaskField::Due, date(before.due), date(after.due)));
    }
    values.retain(|(_, from, to)| from != to);
    let difference = |(field, from, to): (TaskField, Value, Value)| Difference::Value {
        field: field.into(),
        from,
        to,
    };
    values.into_iter().map(difference).collect()
}

/// The log names an occurrence by the date that its rule gave. A reader needs where it really was at the time.
pub(crate) fn tell_true_dates(differences: &mut [Difference], task: &Task, at: Instant) {
    let true_date = |date: &mut NaiveDate| {
        let moved = task
            .record
            .winner(Field::DueOf(*date))
            .filter(|tip| tip.at <= at);
        if let Some(due) = moved.and_then(|tip| When::decode(tip.value.as_deref()?)) {
            *date = due.date;
        }
    };
    let held_then = task
        .record
        .winner(TaskField::Repeat)
        .is_some_and(|tip| tip.at <= at);
    let series = task
        .occurrence
        .as_ref()
        .map(|occurrence| occurrence.series)
        .filter(|_| held_then);
    for difference in differences {
        match difference {
            Difference::OccurrenceSettled { date, next, .. } => {
                true_date(date);
                next.iter_mut().for_each(true_date);
            }
            Difference::OccurrenceReopened { date, .. } => true_date(date),
            Difference::Value {
                field: Field::DueOf(date),
                from,
                to,
            } => {
                let usual = series.filter(|series| series.due.date <= *date);
                for value in [from, to] {
                    if let Some(series) = usual.filter(|_| *value == Value::day(*date)) {
                        *value = Value::Date(series.due.on(*date));
                    }
                }
            }
            _ => {}
        }
    }
}

/// Where a run's completion was said to have been at another time than its own.
pub(super) fn done_earlier(book: &Book, task: &Task, run: &FoldedRun) -> Option<Difference> {
    let at = match run.topic {
        Topic::Field(Field::Done(date)) => task.record.value::<Rolled>(Field::Done(date))?.at,
        Topic::Field(Field::Task(TaskField::Status)) => task.done_at()?,
        _ => return None,
    };
    let tips = task.record.winners();
    let mut own = tips.filter(|tip| tip.change == run.stamp.id && run.stamp.is_by(Op::Complete));
    let is_its_own = own.any(|tip| tip.field.task_field() == Some(TaskField::Status));
    (is_its_own && at != run.stamp.at).then(|| Difference::DoneOn(book.clock.recalled(at)))
}
