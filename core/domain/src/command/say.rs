//! Puts into the reply what a draft has done to a task.

use super::draft::Draft;
use crate::error::Result;
use crate::id::Id;
use crate::model::Task;
use crate::query::differences::Moves;
use crate::strings::clip;
use crate::texts::dates::Style;
use crate::texts::differences::{phrases, text_edited};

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
        &Moves::between(before, &after).differences(),
        Style::Full,
    )?;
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
