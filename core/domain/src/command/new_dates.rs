//! What the words of an edit make of a task's start and due date, and of an appointment's length.

use chrono::NaiveDate;

use super::draft::Draft;
use super::task_edit::{Given, TaskEdit};
use crate::error::{Error, Result};
use crate::field::TaskField;
use crate::model::Task;
use crate::strings::normalize;
use crate::time::{Grain, Length, PhraseReader, Slot, When, no_such_date};

/// What an edit makes of a value.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum New<T> {
    Kept,
    /// `None` clears it.
    Set(Option<T>),
}

impl<T> New<T> {
    pub fn or(self, present: Option<T>) -> Option<T> {
        match self {
            Self::Kept => present,
            Self::Set(value) => value,
        }
    }

    pub fn given(self) -> Option<T> {
        self.or(None)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct NewDates {
    pub start: New<When>,
    pub due: New<When>,
    pub length: New<Length>,
}

/// What is said of a task's dates, beside the edit's own start and appointment.
#[derive(Clone, Copy)]
pub(super) struct Said<'a> {
    pub due: Option<&'a Given<When>>,
    /// The hours in a repeat's words.
    pub length: Length,
    pub repeats: bool,
}

impl NewDates {
    pub fn read(draft: &mut Draft, task: &Task, edit: &TaskEdit, said: Said) -> Result<Self> {
        let wish = match &edit.appointment {
            None => New::Kept,
            Some(Given::Value(length)) => New::Set(*length),
            Some(Given::Words(words)) => New::Set(
                Length::parse(words).map_err(|error| error.in_argument(TaskField::Appointment))?,
            ),
        };
        let new_end = end_alone(task, edit, said.due);
        let (start, due) = match &new_end {
            Some((begin, end)) => both_ends(draft, task, Some(begin), Some(end))?,
            None => both_ends(draft, task, edit.start.as_ref(), said.due)?,
        };
        let range = due
            .given()
            .and_then(|slot| if_said(slot.length))
            .or(if_said(said.length));
        let dates = Self {
            start: beginning(start),
            due: beginning(due),
            length: wish,
        };
        if range.is_some() && task.is_milestone()
            || start.given().is_some_and(|slot| slot.end().is_some())
        {
            return Err(no_range_in(if task.is_milestone() {
                TaskField::Due
            } else {
                TaskField::Start
            }));
        }
        let is_untouched =
            (dates.start, dates.due, wish, range) == (New::Kept, New::Kept, New::Kept, None);
        match wish.or(range.or(task.length)) {
            _ if is_untouched => Ok(dates),
            Some(_) => dates.of_appointment(task, range, said.repeats),
            None => Ok(dates.of_task(task, range, said.repeats, edit.keeps_length)),
        }
    }

    /// An appointment keeps its beginning as its due date, and so keeps its length when that moves.
    fn of_appointment(self, task: &Task, range: Option<Length>, repeats: bool) -> Result<Self> {
        let is_new_start = self.start.given().is_some();
        let gives_both_ends = if task.is_appointment() {
            is_new_start && self.due.given().is_some()
        } else {
            is_new_start || self.due == New::Kept
        };
        let said = range.or(self.length.given().and_then(if_said));
        let kept = task.slot().and_then(|slot| if_said(slot.length));
        let mut length = said
            .or(kept)
            .or(task.estimate.map(Length::Minutes))
            .unwrap_or_default();
        let begin = match (self.start.or(task.start), self.due.or(task.due)) {
            (_, Some(begin)) if range.is_some() => Some(begin),
            (Some(begin), Some(end)) if gives_both_ends => {
                length = between(begin, end)?.length;
                Some(begin)
            }
            (start, due) if is_new_start => start.or(due),
            (start, due) => due.or(start),
        };
        if begin.is_none() && !repeats && self.length.given().is_some() {
            refuse!(
                Invalid in TaskField::Due,
                "an appointment needs a day or a time, such as thu 2-3pm.",
                "予定には日時が必要です。木曜14時から15時 のように指定してください。"
            );
        }
        let is_all_day = begin.is_some_and(|begin| begin.time.is_none()) && !repeats;
        if is_all_day && matches!(length, Length::Minutes(_)) || length == Length::Days(1) {
            length = Length::Unsaid;
        }
        let stays = begin == task.due && self.due == New::Kept;
        Ok(Self {
            start: task.start.map_or(New::Kept, |_| New::Set(None)),
            due: if stays { New::Kept } else { New::Set(begin) },
            length: New::Set(Some(length).filter(|_| begin.is_some() || repeats)),
        })
    }

    fn of_task(
        mut self,
        task: &Task,
        range: Option<Length>,
        repeats: bool,
        keeps_length: bool,
    ) -> Self {
        self.length = task.length.map_or(New::Kept, |_| New::Set(None));
        let Some(due) = self.due.or(task.due).filter(|_| self.start == New::Kept) else {
            return self;
        };
        if let Some(length) = range.or(task.length) {
            // A rule names the day on which a task is due, so a repeating one can't end on another.
            let end = Slot { begin: due, length }.end();
            if let Some(end) = end.filter(|end| !repeats || end.date == due.date) {
                self.start = New::Set(Some(due));
                self.due = New::Set(Some(end));
            }
        } else if let Some((start, was)) = task.start.zip(task.due) {
            let has_hours = task.slot().is_some() && due.time.is_some();
            if has_hours && (due.date != was.date || due <= start) {
                let minutes = due.minute_from(was.date) - was.minute_from(was.date);
                self.start = New::Set(Some(start.plus_minutes(minutes)));
            } else if keeps_length {
                self.start = New::Set(Some(start.plus_days((due.date - was.date).num_days())));
            }
        }
        self
    }
}

/// `until 4pm` leaves an appointment's beginning where it is.
fn end_alone(
    task: &Task,
    edit: &TaskEdit,
    due: Option<&Given<When>>,
) -> Option<(Given<When>, Given<When>)> {
    let Given::Words(words) = due.filter(|_| task.is_appointment() && edit.start.is_none())? else {
        return None;
    };
    Some((
        Given::Value(task.due?),
        Given::Words(PhraseReader::end_in(words)?),
    ))
}

fn if_said(length: Length) -> Option<Length> {
    Some(length).filter(|&length| length != Length::Unsaid)
}

fn beginning(slot: New<Slot>) -> New<When> {
    match slot {
        New::Kept => New::Kept,
        New::Set(slot) => New::Set(slot.map(|slot| slot.begin)),
    }
}

fn between(begin: When, end: When) -> Result<Slot> {
    Slot::between(begin, end).ok_or_else(|| {
        error!(
            Invalid in TaskField::Due,
            "an appointment ends after it starts, and within a year.",
            "予定の終わりは、始まりより後で1年以内にしてください。"
        )
    })
}

fn no_range_in(field: TaskField) -> Error {
    error!(
        Invalid in field,
        "takes one date here. A range makes an appointment, and goes in a task's due.",
        "ここには日付を1つ指定してください。範囲は予定になるため、タスクの期限に指定します。";
        "This takes one date. A range makes an appointment, and goes in a task's due date.",
        "ここには日付を1つ指定してください。範囲は予定になるため、タスクの期限に指定します。"
    )
}

pub(super) fn grain(given: Option<&Given<When>>) -> Option<Grain> {
    match given? {
        Given::Value(_) => Some(Grain::Day),
        Given::Words(words) => PhraseReader::grain(words),
    }
}

/// Where the task lacks one of its two dates, a time alone goes on the day of the other.
fn both_ends(
    draft: &mut Draft,
    task: &Task,
    start: Option<&Given<When>>,
    due: Option<&Given<When>>,
) -> Result<(New<Slot>, New<Slot>)> {
    let is_a_time = |given| grain(given) == Some(Grain::Time);
    let due_has_a_day = grain(due).is_some() && !is_a_time(due);
    let (mut present_start, mut present_due) = (task.start, task.due);
    // Given a start, an appointment's due date is its end.
    if let Some(slot) = task
        .slot()
        .filter(|_| task.is_appointment() && grain(start).is_some())
    {
        present_start = Some(slot.begin).filter(|_| !(is_a_time(start) && due_has_a_day));
        present_due = slot.end().or(task.due).filter(|_| !is_a_time(due));
    }
    if is_a_time(start) && (present_due.is_some() || due_has_a_day) {
        let due = new_date(
            draft,
            task,
            TaskField::Due,
            due,
            [present_due, present_start],
        )?;
        let around = [present_start, beginning(due).or(present_due)];
        return Ok((new_date(draft, task, TaskField::Start, start, around)?, due));
    }
    let start = new_date(
        draft,
        task,
        TaskField::Start,
        start,
        [present_start, present_due],
    )?;
    let around = [present_due, beginning(start).or(present_start)];
    Ok((start, new_date(draft, task, TaskField::Due, due, around)?))
}

/// `other` is the task's other date.
pub(super) fn new_date(
    draft: &mut Draft,
    task: &Task,
    field: TaskField,
    given: Option<&Given<When>>,
    [present, other]: [Option<When>; 2],
) -> Result<New<Slot>> {
    let is_ahead = |day: &NaiveDate| *day >= draft.book.today || task.is_appointment();
    let other_day = other.map(|when| when.date).filter(is_ahead);
    let read = match given {
        None => return Ok(New::Kept),
        Some(Given::Words(words)) if clears(words) => return Ok(New::Set(None)),
        Some(Given::Words(words)) => {
            let mut reader = draft.book.phrases().with_day_at_hand(other_day);
            // "Move the one on the 16th to Thursday" means the Thursday of that week.
            let present_occurrence = draft.task(task.id)?.occurrence_date();
            reader.week_at_hand = task
                .occurrence_date()
                .filter(|&date| Some(date) != present_occurrence);
            reader.read_slot(words, present)
        }
        Some(Given::Value(when)) if when.is_in_range() => Ok(Some((*when).into())),
        Some(Given::Value(when)) => Err(no_such_date(&when.to_string())),
    };
    if let Some(slot) = read.map_err(|error| error.in_argument(field))? {
        return Ok(New::Set(Some(slot)));
    }
    let label = draft.book.label(task)?;
    let name = field.name();
    draft.reply.note(tr!(
        draft.book.lang,
        "{label} has no {name} date to shift: skipped.",
        "{label} には {name} の日付がないため、ずらしていません。"
    ));
    Ok(New::Kept)
}

pub(super) fn clears(words: &str) -> bool {
    matches!(normalize(words).as_str(), "" | "none" | "never" | "なし")
}
