//! Completing, skipping and reopening the occurrences of a repeating task.

use std::sync::Arc;

use chrono::NaiveDate;

use super::draft::Draft;
use super::shifting::move_dates;
use super::values::Values;
use crate::error::Result;
use crate::field::{Status, TaskField};
use crate::log::{Field, Property};
use crate::model::{Occurrence, Task};
use crate::query::Book;
use crate::query::relations::descendants;
use crate::strings::plural;
use crate::texts::dates::{self, Style};
use crate::time::{End, Instant, Offset, Reminder, When, add_days};

const MOST_NAMED: usize = 5;
/// Only a wrong clock makes a task later than this.
const LONGEST_DELAY_DAYS: i64 = 36_500;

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
        let by_day = self.on.map(|on| on.date).filter(is_its_own_day);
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

/// From one occurrence to the next that is still to do.
struct Way {
    /// Those that were neither done nor skipped, and are past.
    passed_over: Vec<When>,
    /// `None` where the series ends.
    next: Option<NaiveDate>,
}

impl Way {
    fn on(
        book: &Book,
        task: &Task,
        present: &Occurrence,
        date: NaiveDate,
        on: Option<When>,
    ) -> Result<Self> {
        let (series, calendar) = (present.series, &book.settings.calendar);
        let now = on.unwrap_or(book.now);
        let own_due = task.dates_of(date).due;
        let mut way = Self {
            passed_over: Vec::new(),
            next: None,
        };
        let mut from = present.date;
        // Moving it back is how a person mends what a wrong clock did, so the series goes on from there.
        if let Some(due) = own_due.filter(|_| present.is_from_the_future(book.clock.now)) {
            from = from.min(due.date);
        }
        if series.repeat.rule.after_completion {
            from = now.date;
        } else if date != present.date {
            way.passed_over.extend(task.due);
        }
        let is_last =
            matches!(series.repeat.end, Some(End::Times(times)) if present.count + 1 >= times);
        let earliest = add_days(now.date, -LONGEST_DELAY_DAYS);
        for day in series
            .days(series.after(from, calendar), earliest, calendar)
            .filter(|_| !is_last)
        {
            let due = task
                .dates_of(day)
                .due
                .filter(|&due| Some(due) != own_due || series.repeat.rule.after_completion);
            match due {
                _ if day == date || task.is_settled(day) => {}
                Some(due) if day < date && date != present.date || due.is_past(now) => {
                    way.passed_over.push(due)
                }
                Some(_) => {
                    way.next = Some(day);
                    break;
                }
                // It was put off onto this one, and is not done twice.
                None => {}
            }
        }
        if way.next.is_none() && series.repeat.end.is_none() {
            let label = book.label(task)?;
            refuse!(
                NotAllowed in TaskField::Repeat,
                "the next date of {label} would be past the year 9999. Clear repeat, then complete it.",
                "{label} の次回が9999年より後になります。repeat を空にしてから完了してください。"
            );
        }
        Ok(way)
    }

    fn tell(&self, draft: &mut Draft, task: &Task) -> Result<()> {
        let book = &draft.book;
        let label = book.label(task)?;
        let words = |when: &When| dates::when(book, *when, Style::Bare);
        let count = self.passed_over.len();
        let missed = match &self.passed_over[..] {
            [first, .., last] if count > MOST_NAMED => {
                tr!(
                    book.lang,
                    "{count} from {} to {}",
                    "{}〜{} の{count}回",
                    words(first),
                    words(last)
                )
            }
            few => few.iter().map(words).collect::<Vec<_>>().join(", "),
        };
        if count > 0 {
            draft.reply.note(tr!(
                book.lang,
                "{label} passed over, not done: {missed}",
                "{label} の未実施のまま過ぎた回: {missed}"
            ));
        }
        if self.next.is_none() {
            draft.reply.note(tr!(
                book.lang,
                "{label} has no more occurrences: its repeat has ended.",
                "{label} の繰り返しは、これで終わりです。"
            ));
        }
        Ok(())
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
