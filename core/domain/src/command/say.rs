//! Puts into the reply what a draft has done to a task.

use super::draft::Draft;
use crate::error::Result;
use crate::id::Id;
use crate::log::Via;
use crate::model::Task;
use crate::query::{alarms, task_differences};
use crate::strings::clip;
use crate::texts::dates::{self, Style};
use crate::texts::differences::{phrases, text_edited};
use crate::time::Reminder;

const MOST_DETAIL_CHARS: usize = 2_000;

pub(super) fn added(draft: &mut Draft, id: Id) -> Result<()> {
    let task = draft.task(id)?;
    draft.reply.added_task(&draft.book, &task)
}

/// Says how a task differs from what it was before this command.
pub(super) fn changes(draft: &mut Draft, verb: &str, before: &Task) -> Result<()> {
    let book = &draft.book;
    let after = draft.task(before.id)?;
    if !draft.has_changed(before.id) {
        draft.reply.unchanged(&book.name(&after)?);
        return Ok(());
    }
    let mut parts = phrases(
        book,
        &task_differences::between(before, &after),
        Style::Full,
    )?;
    if before.remind != after.remind
        && matches!(after.remind, Some(Reminder::DaysBefore(..)))
        && let Some(&(at, _)) = alarms::own_times(&after).first()
    {
        let at = dates::when(book, at, Style::Full);
        parts.push(tr!(book.lang, "rings {at}", "{at} に通知"));
    }
    if before.description() != after.description() {
        let splices = draft.typed_into(before.id);
        parts.push(text_edited(after.record.kind, &splices, book.lang));
    }
    if parts.is_empty() && before.record.has_conflicts() {
        parts.push(tr!(book.lang, "conflict settled", "競合を解消"));
    }
    let details = clip(&parts.join(", "), MOST_DETAIL_CHARS);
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
