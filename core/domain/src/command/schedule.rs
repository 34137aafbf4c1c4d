//! Start dates, due dates and repeats.

use super::draft::Draft;
use super::task_edit::{Given, TaskEdit};
use super::values::Values;
use crate::error::Result;
use crate::field::TaskField;
use crate::id::Id;
use crate::log::Field;
use crate::log::stored::MovedStart;
use crate::model::{Occurrence, Task};
use crate::query::Book;
use crate::strings::normalize;
use crate::time::{Rule, Series, When, no_such_date};

/// What an edit makes of a date.
#[derive(Clone, Copy, PartialEq)]
enum NewDate {
    Kept,
    /// `None` clears it.
    Set(Option<When>),
}

impl NewDate {
    fn or(self, present: Option<When>) -> Option<When> {
        match self {
            Self::Kept => present,
            Self::Set(date) => date,
        }
    }
}

pub(super) fn apply(draft: &mut Draft, id: Id, edit: &TaskEdit) -> Result<()> {
    let task = draft.task(id)?;
    let start = new_date(
        draft,
        &task,
        TaskField::Start,
        edit.start.as_ref(),
        task.start,
    )?;
    let due = new_date(draft, &task, TaskField::Due, edit.due.as_ref(), task.due)?;
    let rule = match &edit.repeat {
        Some(given) => new_rule(given).map_err(|error| error.in_argument(TaskField::Repeat))?,
        None => task.repeat(),
    };
    let mut values = Values::default();
    match (rule, &task.occurrence) {
        (None, None) => {
            if let NewDate::Set(start) = start {
                values.set(TaskField::Start, start);
            }
            if let NewDate::Set(due) = due {
                values.set(TaskField::Due, due);
            }
        }
        (None, Some(_)) => {
            values.clear(TaskField::Repeat);
            values.set(TaskField::Start, start.or(task.start));
            values.set(TaskField::Due, due.or(task.due));
        }
        (Some(rule), Some(occurrence)) if rule == occurrence.series.rule => {
            values = moved_occurrence(&task, occurrence, start, due)?;
            if edit.repeat.is_some() {
                values.set(TaskField::Repeat, occurrence.series);
            }
        }
        (Some(rule), _) => {
            let series = new_series(&draft.book, rule, start.or(task.start), due.or(task.due));
            values = begun_series(&task, series)?;
        }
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
    let mut values = Values::of(TaskField::Repeat, series);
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

/// Without a due date, it begins on the first day that the rule allows.
pub(super) fn new_series(
    book: &Book,
    rule: Rule,
    start: Option<When>,
    due: Option<When>,
) -> Series {
    let from = start.map_or(book.today, |start| start.date.max(book.today));
    let first = || rule.first_on_or_after(from, &book.settings.calendar).into();
    let due = due.unwrap_or_else(first);
    Series { rule, start, due }
}

fn new_rule(given: &Given<Rule>) -> Result<Option<Rule>> {
    match given {
        Given::Value(rule) if rule.is_valid() => Ok(Some(*rule)),
        Given::Value(_) => refuse!(
            Invalid,
            "that rule never comes round.",
            "その繰り返しには該当する日がありません。"
        ),
        Given::Words(words) if clears(words) => Ok(None),
        Given::Words(words) => Rule::parse(words).map(Some),
    }
}

fn new_date(
    draft: &mut Draft,
    task: &Task,
    field: TaskField,
    given: Option<&Given<When>>,
    present: Option<When>,
) -> Result<NewDate> {
    let read = match given {
        None => return Ok(NewDate::Kept),
        Some(Given::Words(words)) if clears(words) => return Ok(NewDate::Set(None)),
        Some(Given::Words(words)) => draft.book.dates().read(words, present),
        Some(Given::Value(when)) if when.is_in_range() => Ok(Some(*when)),
        Some(Given::Value(when)) => Err(no_such_date(&when.to_string())),
    };
    if let Some(date) = read.map_err(|error| error.in_argument(field))? {
        return Ok(NewDate::Set(Some(date)));
    }
    let label = draft.book.label(task)?;
    let name = field.name();
    draft.reply.note(tr!(
        draft.book.lang,
        "{label} has no {name} date to shift: skipped.",
        "{label} には {name} の日付がないため、ずらしていません。"
    ));
    Ok(NewDate::Kept)
}

fn clears(words: &str) -> bool {
    matches!(normalize(words).as_str(), "" | "none" | "never" | "なし")
}
