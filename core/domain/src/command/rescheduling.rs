//! What the words of an edit make of a task's repeat, together with its dates.

use chrono::NaiveDate;

use super::draft::Draft;
use super::new_dates::{New, NewDates, Said, clears, grain};
use super::task_edit::{Given, TaskEdit};
use crate::error::Result;
use crate::field::TaskField;
use crate::model::{Occurrence, Task};
use crate::query::Book;
use crate::time::{End, Grain, PhraseReader, Recurrence, Repeat, Series, When, add_days};

/// What an edit makes of a repeat.
pub(super) enum NewRepeat {
    None,
    /// The series goes on, perhaps to another end, and the dates move one occurrence.
    Kept(Series),
    Begins(Series),
}

pub(super) struct Rescheduling {
    pub dates: NewDates,
    pub repeat: NewRepeat,
}

impl Rescheduling {
    pub fn read(draft: &mut Draft, task: &Task, edit: &TaskEdit) -> Result<Self> {
        let mut given_due = edit.due.as_ref();
        let mut names_a_rule = true;
        let recurrence = match (&edit.repeat, given_due) {
            (Some(given), _) => new_recurrence(&draft.book, task, given)
                .map_err(|error| error.in_argument(TaskField::Repeat))?,
            // People say when it is due and that it repeats in one breath.
            (None, Some(Given::Words(words)))
                if PhraseReader::is_repeat(words) && !task.is_milestone() =>
            {
                given_due = None;
                let recurrence = draft.book.phrases().read_repeat(words);
                Some(recurrence.map_err(|error| error.in_argument(TaskField::Due))?)
            }
            (None, _) => {
                names_a_rule = false;
                task.full_repeat().map(Recurrence::from)
            }
        };
        let said = Said {
            due: given_due,
            length: recurrence.map(|said| said.length).unwrap_or_default(),
            repeats: recurrence.is_some(),
        };
        let dates = NewDates::read(draft, task, edit, said)?;
        let book = &draft.book;
        let repeat = match (recurrence, task.occurrence.as_deref()) {
            (None, _) => NewRepeat::None,
            (Some(said), Some(present))
                if !begins_anew(&said, task, present, dates, names_a_rule) =>
            {
                NewRepeat::Kept(if names_a_rule {
                    with_end(book, present.series, &said, (present.date, present.count))?
                } else {
                    present.series
                })
            }
            (Some(said), _) => {
                let series = new_series(book, task, said, dates, given_due);
                NewRepeat::Begins(with_end(book, series, &said, (series.due.date, 0))?)
            }
        };
        if recurrence.is_some_and(|said| said.repeat.rule.after_completion)
            && dates.length.or(task.length).is_some()
        {
            refuse!(
                NotAllowed in TaskField::Repeat,
                "an appointment is not completed, so it can't repeat after completion.",
                "予定は完了するものではないため、完了後の繰り返しにはできません。"
            );
        }
        Ok(Self { dates, repeat })
    }
}

fn new_series(
    book: &Book,
    task: &Task,
    said: Recurrence,
    dates: NewDates,
    given_due: Option<&Given<When>>,
) -> Series {
    let mut start = dates.start.or(task.start);
    let has_lead = task.occurrence.is_some() || task.slot().is_some();
    let due = dates.due.or(task.due);
    let first = first_due(
        book,
        task,
        said,
        start.filter(|_| !has_lead),
        due,
        given_due,
    );
    // A start that came with each occurrence keeps its distance.
    if let Some(was) = task.due.filter(|_| has_lead && dates.start == New::Kept) {
        start = start.map(|start| start.plus_days((first.date - was.date).num_days()));
    }
    let repeat = match task.occurrence.as_deref() {
        Some(present) if is_same_rule(said.repeat, present) && present.date == first.date => {
            present.series.rest(first.date).repeat
        }
        _ => said.repeat,
    };
    Series {
        repeat,
        start,
        due: first,
    }
}

/// `present` is the occurrence from which a length or a count runs, and how many are behind it.
fn with_end(
    book: &Book,
    series: Series,
    said: &Recurrence,
    present: (NaiveDate, u32),
) -> Result<Series> {
    let (next, _) = present;
    let end = book.phrases().repeat_from(said, next).end;
    let series = series.ending(end, present, &book.settings.calendar);
    if let Some(End::Until(last)) = series.repeat.end.filter(|_| !series.reaches(next)) {
        refuse!(
            Invalid in TaskField::Repeat,
            "it would end on {last}, before its next occurrence on {next}. To end it now, set its status to dropped.",
            "終わりの {last} が、次の回の {next} より前です。今すぐやめるなら、状態を中止にしてください。"
        );
    }
    Ok(series)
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
    while recurrence.from.is_none() && task.is_settled(first.date) {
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

fn is_same_rule(repeat: Repeat, present: &Occurrence) -> bool {
    repeat.ending(None) == present.series.repeat.ending(None)
}

/// Whether the edit says anything that the series doesn't. Dates given with a rule hold from now on.
fn begins_anew(
    said: &Recurrence,
    task: &Task,
    present: &Occurrence,
    dates: NewDates,
    names_a_rule: bool,
) -> bool {
    let usual = present.usual_dates(&task.record, present.date);
    let is_another_time = |time| {
        [usual.due, task.due]
            .iter()
            .flatten()
            .any(|due| due.time != Some(time))
    };
    let are_other_dates = dates.due.or(usual.due) != usual.due
        || dates.start.or(usual.start) != usual.start
        || dates.length.or(usual.length) != usual.length;
    !is_same_rule(said.repeat, present)
        || dates.length.or(task.length).is_some() != task.is_appointment()
        || names_a_rule && are_other_dates
        || said.time.is_some_and(is_another_time)
        || said
            .from
            .is_some_and(|from| Some(from) != task.due.map(|due| due.date))
}

fn new_recurrence(book: &Book, task: &Task, given: &Given<Repeat>) -> Result<Option<Recurrence>> {
    match given {
        Given::Value(repeat) if repeat.is_valid() => Ok(Some((*repeat).into())),
        Given::Value(_) => refuse!(
            Invalid,
            "that rule never comes round.",
            "その繰り返しには該当する日がありません。"
        ),
        Given::Words(words) if clears(words) => Ok(None),
        Given::Words(words) => book
            .phrases()
            .amend_repeat(words, task.full_repeat())
            .map(Some),
    }
}
