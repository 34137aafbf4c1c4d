//! Puts into the reply what a draft has done to a task.

use chrono::NaiveDate;

use super::draft::Draft;
use crate::error::Result;
use crate::id::Id;
use crate::log::{Op, Via};
use crate::model::Task;
use crate::query::{alarms, task_differences};
use crate::strings::{clip, first_few};
use crate::texts::dates::{self, Style};
use crate::texts::differences::{phrases, text_edited};
use crate::texts::verb::Verb;
use crate::time::{Dates, Period, Reminder, Series, add_days};

const MOST_DETAIL_CHARS: usize = 2_000;
const MOST_NAMED: usize = 5;

pub(super) fn added(draft: &mut Draft, id: Id) -> Result<()> {
    let task = draft.task(id)?;
    draft.reply.added_task(&draft.book, &task)
}

/// Says how a task differs from what it was before this command.
pub(super) fn changes(draft: &mut Draft, verb: Verb, before: &Task) -> Result<()> {
    let book = &draft.book;
    let after = draft.task(before.id)?;
    if !draft.has_changed(before.id) {
        draft.reply.unchanged(&book.name(&after)?);
        return Ok(());
    }
    let mut differences = task_differences::between(before, &after);
    if draft.stamp.is_by(Op::Undo) {
        differences.retain(|difference| !difference.is_new_series());
    }
    let mut parts = phrases(book, &differences, Style::Full)?;
    if before.remind != after.remind
        && matches!(after.remind, Some(Reminder::DaysBefore(..)))
        && let Some(&(at, _)) = alarms::own_times(&after).first()
    {
        let at = dates::when(book, at, Style::Full);
        parts.push(tr!(book.lang, "rings {at}", "{at} に通知"));
    }
    if before.description() != after.description() {
        let splices = draft.typed_into(before.id);
        parts.push(text_edited(book, after.record.kind, &splices));
    }
    if parts.is_empty() && before.record.has_conflicts() {
        parts.push(tr!(book.lang, "conflict settled", "競合を解消"));
    }
    let between = if book.person.is_some() { " · " } else { ", " };
    let details = clip(&parts.join(between), MOST_DETAIL_CHARS);
    draft.reply.changed_task(book, verb, &after, &details)
}

pub(super) fn series_dropped(draft: &mut Draft, task: &Task) -> Result<()> {
    let lang = draft.book.lang;
    let label = draft.book.label(task)?;
    let mut note = tr!(
        lang,
        "{label} no longer repeats: this ends all its occurrences.",
        "{label} の繰り返しは、以後の回もすべて中止になります。"
    );
    if draft.stamp.via != Via::Page {
        note += lang.pick(
            " To leave out only one, undo and set status: skip.",
            "1回だけなら、取り消して status: skip を指定してください。",
        );
    }
    draft.reply.note(note);
    Ok(())
}

/// A task has one rule at a time, so one that starts later leaves nothing until then.
pub(super) fn occurrences_dropped(draft: &mut Draft, task: &Task, series: Series) -> Result<()> {
    let book = &draft.book;
    let calendar = &book.settings.calendar;
    let meanwhile = Period {
        first: book.today,
        last: add_days(series.due.date, -1),
    };
    let mut dropped = task.occurrences(meanwhile, calendar);
    let is_over = |dates: &Dates| dates.due.is_none_or(|due| due.is_past(book.now));
    dropped.retain(|(_, dates)| !is_over(dates));
    let moves = task.moved_occurrences(calendar).into_iter();
    let lost_moves =
        moves.filter(|&date| date > series.due.date && !series.has_day(date, calendar));
    // The present one is what the edit moves, and its line says so.
    if dropped.len() == 1 {
        dropped.clear();
    }
    dropped.extend(
        lost_moves
            .map(|date| (date, task.dates_of(date)))
            .filter(|(_, dates)| !is_over(dates)),
    );
    if dropped.is_empty() {
        return Ok(());
    }
    let day = |(_, dates): &(NaiveDate, Dates)| {
        Ok(dates
            .due
            .map(|due| dates::date(book, due.date))
            .unwrap_or_default())
    };
    let (label, days) = (
        book.label(task)?,
        first_few(&dropped, MOST_NAMED, ", ", book.lang, day)?,
    );
    draft.reply.note(tr!(
        book.lang,
        "warning: {label} no longer comes round on {days}. To keep those, undo, give it an end, and add the new repeat as another task",
        "注意: {label} の {days} の回がなくなります。残すには、取り消してから終わりの日を付け、新しい繰り返しを別のタスクにしてください"
    ));
    Ok(())
}
