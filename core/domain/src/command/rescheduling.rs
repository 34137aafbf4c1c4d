//! What the words of an edit make of a task's start, due date and repeat.

use chrono::NaiveDate;

use super::draft::Draft;
use super::task_edit::{Given, TaskEdit};
use crate::error::Result;
use crate::field::TaskField;
use crate::log::Field;
use crate::model::Task;
use crate::query::Book;
use crate::strings::normalize;
use crate::time::{Grain, PhraseReader, Recurrence, Repeat, Series, When, add_days, no_such_date};

/// What an edit makes of a date.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum NewDate {
    Kept,
    /// `None` clears it.
    Set(Option<When>),
}

impl NewDate {
    pub fn or(self, present: Option<When>) -> Option<When> {
        match self {
            Self::Kept => present,
            Self::Set(date) => date,
        }
    }
}

/// What an edit makes of a repeat.
pub(super) enum NewRepeat {
    None,
    /// The series goes on, and the dates move one occurrence.
    Kept,
    Begins(Series),
}

pub(super) struct Rescheduling {
    pub start: NewDate,
    pub due: NewDate,
    pub repeat: NewRepeat,
}

impl Rescheduling {
    pub fn read(draft: &mut Draft, task: &Task, edit: &TaskEdit) -> Result<Self> {
        let mut given_due = edit.due.as_ref();
        let recurrence = match (&edit.repeat, given_due) {
            (Some(given), _) => new_recurrence(&draft.book, given)
                .map_err(|error| error.in_argument(TaskField::Repeat))?,
            // People say when it is due and that it repeats in one breath.
            (None, Some(Given::Words(words)))
                if PhraseReader::is_repeat(words) && !task.is_milestone() =>
            {
                given_due = None;
                let recurrence = draft.book.phrases().read_repeat(words);
                Some(recurrence.map_err(|error| error.in_argument(TaskField::Due))?)
            }
            (None, _) => task.full_repeat().map(Recurrence::from),
        };
        let (start, due) = new_dates(draft, task, edit.start.as_ref(), given_due)?;
        let repeat = match recurrence {
            None => NewRepeat::None,
            Some(recurrence) if is_new(&recurrence, task) => {
                let start = start.or(task.start);
                let due = due.or(task.due);
                NewRepeat::Begins(Series {
                    repeat: recurrence.repeat,
                    start,
                    due: first_due(&draft.book, task, recurrence, start, due, given_due),
                })
            }
            Some(_) => NewRepeat::Kept,
        };
        Ok(Self { start, due, repeat })
    }
}

/// A day that is given with a new repeat is its first. Otherwise that is the first that matches.
fn first_due(
    book: &Book,
    task: &Task,
    mut recurrence: Recurrence,
    start: Option<When>,
    due: Option<When>,
    given: Option<&Given<When>>,
) -> When {
    let is_time_given =
        given.is_some() && due.and_then(|due| due.time) != task.due.and_then(|due| due.time);
    if is_time_given || recurrence.time.is_none() {
        recurrence.time = due.and_then(|due| due.time);
    }
    let on_day = |date: NaiveDate| When {
        date,
        time: recurrence.time,
    };
    let from_today = start.map_or(book.today, |start| start.date.max(book.today));
    let calendar = &book.settings.calendar;
    let matches = |date: NaiveDate| recurrence.repeat.first_on_or_after(date, calendar) == date;
    let earliest = match (due, grain(given)) {
        _ if recurrence.from.is_some() => from_today,
        (Some(due), Some(Grain::Day)) => return on_day(due.date),
        (Some(due), Some(Grain::Rough)) => first_day_of(book, given).unwrap_or(due.date),
        (Some(due), _) if task.due.is_some() && matches(due.date) => return on_day(due.date),
        // The date that an earlier rule gave says nothing of when this one is to begin.
        (Some(due), _) if task.due.is_some() && task.occurrence.is_none() => {
            due.date.max(from_today)
        }
        _ => from_today,
    };
    let mut first = book.phrases().first_due(&recurrence, earliest);
    while recurrence.from.is_none() && task.record.has(Field::Done(first.date)) {
        first = book
            .phrases()
            .first_due(&recurrence, add_days(first.date, 1));
    }
    first
}

/// That of `next week` or `next month`, wherever in it the task would have gone.
fn first_day_of(book: &Book, given: Option<&Given<When>>) -> Option<NaiveDate> {
    let Given::Words(words) = given? else {
        return None;
    };
    let period = book.phrases().period(words).ok()?;
    Some(period.first.max(book.today))
}

/// Whether it says anything that the task's series doesn't.
fn is_new(recurrence: &Recurrence, task: &Task) -> bool {
    let Some(series) = task.occurrence.as_ref().map(|occurrence| occurrence.series) else {
        return true;
    };
    recurrence.repeat != series.repeat
        || recurrence.time.is_some_and(|time| {
            [Some(series.due), task.due]
                .iter()
                .flatten()
                .any(|due| due.time != Some(time))
        })
        || recurrence
            .from
            .is_some_and(|from| Some(from) != task.due.map(|due| due.date))
}

fn new_recurrence(book: &Book, given: &Given<Repeat>) -> Result<Option<Recurrence>> {
    match given {
        Given::Value(repeat) if repeat.is_valid() => Ok(Some((*repeat).into())),
        Given::Value(_) => refuse!(
            Invalid,
            "that rule never comes round.",
            "その繰り返しには該当する日がありません。"
        ),
        Given::Words(words) if clears(words) => Ok(None),
        Given::Words(words) => book.phrases().read_repeat(words).map(Some),
    }
}

fn grain(given: Option<&Given<When>>) -> Option<Grain> {
    match given? {
        Given::Value(_) => Some(Grain::Day),
        Given::Words(words) => PhraseReader::grain(words),
    }
}

/// Where the task lacks one of its two dates, a time alone goes on the day of the other.
fn new_dates(
    draft: &mut Draft,
    task: &Task,
    start: Option<&Given<When>>,
    due: Option<&Given<When>>,
) -> Result<(NewDate, NewDate)> {
    if grain(start) == Some(Grain::Time)
        && (task.due.is_some() || grain(due).is_some_and(|grain| grain != Grain::Time))
    {
        let due = new_date(draft, task, TaskField::Due, due, task.start)?;
        return Ok((
            new_date(draft, task, TaskField::Start, start, due.or(task.due))?,
            due,
        ));
    }
    let start = new_date(draft, task, TaskField::Start, start, task.due)?;
    Ok((
        start,
        new_date(draft, task, TaskField::Due, due, start.or(task.start))?,
    ))
}

fn new_date(
    draft: &mut Draft,
    task: &Task,
    field: TaskField,
    given: Option<&Given<When>>,
    other: Option<When>,
) -> Result<NewDate> {
    let present = if field == TaskField::Start {
        task.start
    } else {
        task.due
    };
    let other_day = other
        .map(|when| when.date)
        .filter(|&day| day >= draft.book.today);
    let read = match given {
        None => return Ok(NewDate::Kept),
        Some(Given::Words(words)) if clears(words) => return Ok(NewDate::Set(None)),
        Some(Given::Words(words)) => draft
            .book
            .phrases()
            .with_day_at_hand(other_day)
            .read(words, present),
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
