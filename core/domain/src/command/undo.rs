//! Undo is a new change that puts back what an earlier one replaced.

use std::collections::HashSet;
use std::sync::Arc;

use super::draft::Draft;
use super::operation::Undoing;
use super::pending::Intent;
use super::reversal::{Reversal, are_undone, reversal};
use super::say;
use crate::argument;
use crate::arrange::Arrange;
use crate::error::Result;
use crate::id::Id;
use crate::limits::check_task_count;
use crate::log::{EditValue, EntityKind, Event, Property, Stored};
use crate::model::{Key, Task};
use crate::query::Book;
use crate::query::history::recent_changes;
use crate::query::receipts::{bare, events_of};
use crate::strings::clip;
use crate::texts::differences::{conflict_reopened, subject, text_edited};
use crate::texts::history;
use crate::texts::values::label_in;
use crate::texts::verb::Verb;

const MOST_RECENT: usize = 5;

/// What an undo has reached so far, as it was before. Each is told once, however many changes it had.
#[derive(Default)]
struct Reached {
    in_order: Vec<(Id, EntityKind, Option<Arc<Task>>)>,
    ids: HashSet<Id>,
}

impl Reached {
    fn note(&mut self, book: &Book, event: &Event) -> Result<()> {
        if self.ids.insert(event.entity) {
            self.in_order
                .push((event.entity, event.kind, book.task(event.entity)?));
        }
        Ok(())
    }
}

pub(super) fn undo(draft: &mut Draft, undoing: &Undoing) -> Result<()> {
    check_task_count(undoing.receipts.len())?;
    let mut reached = Reached::default();
    for receipt in undoing.receipts.iter().rev() {
        undo_change(draft, receipt, &undoing.only, &mut reached)?;
    }
    reached.in_order.retain(|&(id, _, _)| draft.has_changed(id));
    if reached.in_order.is_empty() && draft.book.person.is_none() {
        let receipts: Vec<String> = undoing.receipts.iter().map(|given| bare(given)).collect();
        let receipts = clip(&receipts.join(","), 60);
        draft.reply.unchanged(&tr!(
            draft.book.lang,
            "| nothing of {receipts} is left to undo",
            "| {receipts} に取り消せるものはありません"
        ));
    }
    // To a person, the project that came or went with a task is no second thing.
    if draft.book.person.is_some() && reached.in_order.iter().any(|(_, _, task)| task.is_some()) {
        reached
            .in_order
            .retain(|&(_, kind, _)| kind != EntityKind::Project);
    }
    let verb = if undoing.is_redo {
        Verb::Redone
    } else {
        Verb::Undone
    };
    for (id, kind, before) in reached.in_order {
        if let Some(task) = before {
            say::changes(draft, verb, &task)?;
            continue;
        }
        let splices = draft.typed_into(id);
        let details = if splices.is_empty() {
            String::new()
        } else {
            text_edited(&draft.book, kind, &splices)
        };
        let subject = subject(&draft.book, id, kind)?;
        draft.reply.changed_thing(verb, &subject, &details);
    }
    Ok(())
}

/// Leaves the events about these entities, and about the subtasks that were deleted or restored with them.
pub(super) fn keep_part(events: &mut Vec<Event>, only: &[Id]) {
    let went_along = |event: &Event| {
        let Some(EditValue::Set { to, was }) = event
            .edit(&Property::Deleted.into())
            .map(|edit| &edit.value)
        else {
            return false;
        };
        let cause = to.as_deref().or(was.as_deref()).and_then(Id::decode);
        cause.is_some_and(|cause| only.contains(&cause))
    };
    if !only.is_empty() {
        events.retain(|event| only.contains(&event.entity) || went_along(event));
    }
}

/// The latest changes, for an error that asks for a receipt.
pub(crate) fn recent_receipts(book: &Book) -> Result<String> {
    history::recent_receipts(book, &recent_changes(book, MOST_RECENT)?)
}

/// The events to take back, by number. There is at least one.
fn events_to_undo(book: &Book, receipt: &str, only: &[Id]) -> Result<Vec<Event>> {
    let mut events = events_of(book, receipt)?;
    let shown = clip(receipt, 40);
    if events.is_empty() {
        let recent = recent_receipts(book)?;
        refuse!(
            NotFound in argument::RECEIPT,
            "no change has \"{shown}\". {recent}",
            "「{shown}」という変更はありません。{recent}";
            "That change is not in the history.",
            "その変更は履歴にありません。"
        );
    }
    if events.iter().any(Event::erases) {
        refuse!(
            NotAllowed,
            "Not undone: what was erased is gone for good.",
            "取り消せません: 完全に消去したものは戻せません。"
        );
    }
    keep_part(&mut events, only);
    if events.is_empty() {
        refuse!(
            NotFound in argument::ID,
            "the change {shown} did nothing to that task. Its own history has its receipts.",
            "変更 {shown} に、そのタスクは含まれていません。そのタスクの履歴で確かめてください。";
            "That change did nothing to this task.",
            "その変更に、このタスクは含まれていません。"
        );
    }
    events.arrange_by_key(|event| book.number_of(event.entity));
    Ok(events)
}

fn undo_change(draft: &mut Draft, receipt: &str, only: &[Id], reached: &mut Reached) -> Result<()> {
    let events = events_to_undo(&draft.book, receipt, only)?;
    check_nothing_hangs_on(&draft.book, &events)?;
    let makes_project = |event: &&Event| event.kind == EntityKind::Project && event.creates();
    for event in events.iter().filter(|event| !makes_project(event)) {
        reached.note(&draft.book, event)?;
        undo_event(draft, event)?;
    }
    // Last, once the tasks that the change put into them are gone.
    for event in events.iter().filter(makes_project) {
        reached.note(&draft.book, event)?;
        undo_new_project(draft, event)?;
    }
    Ok(())
}

fn undo_event(draft: &mut Draft, event: &Event) -> Result<()> {
    let (values, unsettled, still_settled) = match reversal(&draft.book, event)? {
        Reversal::Nothing => return Ok(()),
        Reversal::Put {
            values,
            unsettled,
            still_settled,
        } => (values, unsettled, still_settled),
        Reversal::Overwrites(field) => {
            let subject = subject(&draft.book, event.entity, event.kind)?;
            let field = label_in(event.kind, &field, draft.book.lang);
            refuse!(
                NotAllowed,
                "Not undone: {subject} has a later edit ({field}) that would be overwritten. Undo that first, or set the value directly.",
                "取り消せません: {subject} は後から変更されています（{field}）。先にその変更を取り消すか、値を直接指定してください。";
                "Not undone: {subject} has been changed since ({field}), and that would be lost. Undo the later change first, or edit it by hand.",
                "取り消せません: {subject}はその後に変更されています（{field}）。先にその変更を取り消すか、直接編集してください。"
            );
        }
    };
    for (field, _) in &unsettled {
        let note = conflict_reopened(event.kind, field, draft.book.lang);
        draft.reply.note(note);
    }
    for field in &still_settled {
        let label = label_in(event.kind, field, draft.book.lang);
        draft.reply.note(tr!(
            draft.book.lang,
            "The conflict in {label} stays settled, since it was edited afterwards. Its other version is in history.",
            "{label}はその後に編集されているため、競合は解消したままです。もう一方の版は履歴にあります。"
        ));
    }
    // An earlier receipt of the same call may have brought conflicts back too.
    match draft.intent(event.entity, event.kind)? {
        Intent::Undo { unsettled: all } => all.extend(unsettled),
        intent => *intent = Intent::Undo { unsettled },
    }
    draft.set(event.entity, event.kind, values)
}

/// A project that has come to hold other tasks stays.
fn undo_new_project(draft: &mut Draft, event: &Event) -> Result<()> {
    if let Reversal::Put { values, .. } = reversal(&draft.book, event)?
        && draft.book.find(Key::in_project(event.entity))?.is_empty()
    {
        draft.set(event.entity, event.kind, values)?;
    }
    Ok(())
}

/// Refuses where a task outside a change hangs on one that the change created.
fn check_nothing_hangs_on(book: &Book, events: &[Event]) -> Result<()> {
    let touched: HashSet<Id> = events.iter().map(|event| event.entity).collect();
    for event in events.iter().filter(|event| event.creates()) {
        let born = Some(event.entity);
        for task in book.tasks(Key::refers_to(event.entity))? {
            let hangs = task.parent == born || task.milestone == born;
            if hangs && !task.deleted && !touched.contains(&task.id) {
                let name = book.mention(&task)?;
                refuse!(
                    NotAllowed,
                    "Not undone: {name} has since been put under what this added. Move it first, or use delete_task.",
                    "取り消せません: この変更で追加したものに、後から {name} が紐づけられています。先に移すか、delete_task を使ってください。";
                    "Not undone: {name} has since been put under what this added. Move it first, or delete them together.",
                    "取り消せません: この変更で追加したものに、後から{name}が紐づけられています。先に移すか、まとめて削除してください。"
                );
            }
        }
    }
    Ok(())
}

/// Whether all that a change did, or all that it did to these, has been taken back.
pub fn is_undone(book: &Book, undoing: &Undoing) -> Result<bool> {
    // An undone run of edits leaves the value that the first of them found.
    let Some(first) = undoing.receipts.first() else {
        return Ok(false);
    };
    let mut events = events_of(book, first)?;
    keep_part(&mut events, &undoing.only);
    are_undone(book, &events)
}
