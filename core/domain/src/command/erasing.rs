//! Erasing for good. This writes the erasure; each store that it reaches takes the text out of its log.

use super::draft::Draft;
use super::operation::Erasable;
use super::pending::Intent;
use super::subjects;
use super::task_edit::TaskRef;
use super::values::Values;
use crate::error::Result;
use crate::field::TaskField;
use crate::id::Id;
use crate::limits::check_task_count;
use crate::log::stored::Deletion;
use crate::log::{EntityKind, Field, Property, TextVersions};
use crate::query::relations::descendants;
use crate::store::Span;

const MOST_NAMED: usize = 20;

pub(super) fn erase(draft: &mut Draft, erasables: &[Erasable]) -> Result<()> {
    check_task_count(erasables.len())?;
    let mut references = Vec::new();
    for erasable in erasables {
        match erasable {
            Erasable::Task(reference) => references.push(reference),
            Erasable::Scratchpad => erase_scratchpad(draft)?,
        }
    }
    if references.is_empty() {
        return Ok(());
    }
    erase_tasks(draft, &references)
}

/// A reply may be kept, so it names an erased task by its number alone.
fn erase_tasks(draft: &mut Draft, references: &[&TaskRef]) -> Result<()> {
    let lang = draft.book.lang;
    let whole = |reference: &&TaskRef| subjects::one(&draft.book, reference)?.whole(&draft.book);
    let tasks = subjects::distinct(references.iter().map(whole).collect::<Result<_>>()?);
    for task in &tasks {
        let label = format!("#{}", draft.book.reference(task)?);
        if task.is_erased() {
            draft.reply.unchanged(&tr!(
                lang,
                "{label} | already erased",
                "{label} | すでに完全に消去済み"
            ));
            continue;
        }
        let mut values = Values::of(Property::Erased, true);
        // These two also hide it on a device that doesn't know erasures yet.
        values.set(TaskField::Title, tr!(lang, "(erased)", "（消去済み）"));
        values.set(Property::Deleted, Deletion::With(task.id));
        *draft.intent(task.id, task.record.kind)? = Intent::Erase {
            versions: Vec::new(),
        };
        draft.set_on(task, values)?;
        draft.reply.changed(match draft.book.person {
            Some(_) => tr!(
                lang,
                "erased {label} for good",
                "{label} を完全に消去しました"
            ),
            None => tr!(lang, "erased {label} for good", "完全に消去 {label}"),
        });
    }
    for task in &tasks {
        let mut left = descendants(&draft.book, task)?;
        left.retain(|subtask| !subtask.is_erased());
        if !left.is_empty() {
            let label = draft.book.label(task)?;
            let names = draft.book.mentions(&left, MOST_NAMED)?;
            draft.reply.note(tr!(
                lang,
                "The subtasks of {label} were not erased: {names}",
                "{label} のサブタスクは消去していません: {names}"
            ));
        }
    }
    Ok(())
}

fn erase_scratchpad(draft: &mut Draft) -> Result<()> {
    let record = draft.book.record(Id::SCRATCHPAD, EntityKind::Scratchpad)?;
    if record.has_conflicts() {
        refuse!(
            NotAllowed,
            "Nothing was erased: the scratchpad is in conflict, and either side may hold the secret. Settle that first.",
            "消去していません。メモが競合しており、どちらの版に秘密があるか分かりません。先に競合を解消してください。"
        );
    }
    let present: Option<String> = record.value(Field::TEXT);
    let mut values = Values::of(Property::Erased, true);
    values.set(Field::TEXT, present);
    let events = draft.book.store.events(Span::Entity(Id::SCRATCHPAD))?;
    let versions = TextVersions::new(&events).readable();
    *draft.intent(Id::SCRATCHPAD, EntityKind::Scratchpad)? = Intent::Erase { versions };
    draft.set(Id::SCRATCHPAD, EntityKind::Scratchpad, values)?;
    let lang = draft.book.lang;
    draft.reply.changed(tr!(
        lang,
        "erased the scratchpad's earlier versions for good",
        "メモの以前の版を完全に消去"
    ));
    if record.has(Field::TEXT) {
        draft.reply.note(tr!(
            lang,
            "Its present text stays. If that still holds the secret, remove it and erase again.",
            "今の本文は残ります。消したい内容がまだ残っている場合は、本文から消してからもう一度消去してください。"
        ));
    }
    Ok(())
}
