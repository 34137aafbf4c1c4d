//! Undo is a new change that puts back what an earlier one replaced.

use std::collections::HashSet;
use std::sync::Arc;

use super::draft::{Draft, Values};
use crate::log::{Field, Kind, Value, text_at};
use crate::model::UNDONE;
use crate::sorting::sort_by_key;
use crate::text::{clip, fold, items};
use crate::{Book, Event, Id, Key, Result, Span, Task};

/// How an entity stands to one change.
enum Reversal {
    /// Empty where it has been undone already.
    Put(Values),
    Overwrites(Field),
}

impl Book<'_> {
    /// The events of the latest change with this receipt; none if there is no such change.
    pub(crate) fn events_of(&self, receipt: &str) -> Result<Vec<Event>> {
        let receipt = fold(&clip(receipt, 40));
        let receipt = receipt.trim_matches(['[', ']']).trim_start_matches("r:");
        let positions = Id::with_receipt(receipt)
            .map(|ids| self.store.positions(ids))
            .transpose()?
            .unwrap_or_default();
        positions
            .into_iter()
            .max()
            .map_or(Ok(Vec::new()), |position| {
                self.store.events(Span::Positions(position..=position))
            })
    }

    /// Whether an undo has taken a change back. A value that someone set back by hand is no undo.
    pub(crate) fn is_undone(&self, receipt: &str) -> Result<bool> {
        let events = self.events_of(receipt)?;
        let Some(event) = events
            .iter()
            .find(|event| event.kind != Kind::Project)
            .or(events.first())
        else {
            return Ok(false);
        };
        let is_later_undo =
            |other: &Event| other.position > event.position && other.stamp.op == "undo";
        Ok(
            matches!(self.reversal(event)?, Reversal::Put(values) if values.is_empty())
                && self
                    .store
                    .events(Span::Entity(event.entity))?
                    .iter()
                    .any(is_later_undo),
        )
    }

    /// A task outside a change that hangs on one that the change created.
    fn hanger_on(&self, events: &[Event]) -> Result<Option<Arc<Task>>> {
        let born: HashSet<Id> = events
            .iter()
            .filter(|event| event.creates())
            .map(|event| event.entity)
            .collect();
        let touched: HashSet<Id> = events.iter().map(|event| event.entity).collect();
        for &id in &born {
            let hangs = |task: &Arc<Task>| {
                !task.deleted
                    && !touched.contains(&task.id)
                    && [task.parent, task.milestone].contains(&Some(id))
            };
            if let Some(task) = self.tasks(Key::refers_to(id))?.into_iter().find(hangs) {
                return Ok(Some(task));
            }
        }
        Ok(None)
    }

    fn reversal(&self, event: &Event) -> Result<Reversal> {
        let record = self.record(event.entity, event.kind)?;
        let is_birth = event.creates();
        if is_birth && record.get(&Field::Deleted).is_some() {
            return Ok(Reversal::Put(Values::new()));
        }
        let mut values = Values::new();
        for edit in &event.edits {
            let present = record.get(&edit.field);
            let (to, was) = match &edit.value {
                Value::Set { to, was } => (to.clone(), was.clone()),
                Value::Patch { base, .. } => {
                    let history = self.store.events(Span::Entity(event.entity))?;
                    let text =
                        |change: Id| text_at(&history, change).filter(|text| !text.is_empty());
                    (text(event.stamp.id), base.and_then(text))
                }
            };
            if present == to.as_deref() {
                // The dates of an occurrence that has since been completed no longer show.
                if let Field::StartOf(date) | Field::DueOf(date) = edit.field
                    && record.get(&Field::Done(date)).is_some()
                    && event.edit(&Field::Done(date)).is_none()
                {
                    return Ok(Reversal::Overwrites(Field::Done(date)));
                }
                values.extend((to != was).then(|| (edit.field.clone(), was)));
            } else if (is_birth || present != was.as_deref()) && !edit.field.is_bookkeeping() {
                return Ok(Reversal::Overwrites(edit.field.clone()));
            }
        }
        if !is_birth {
            return Ok(Reversal::Put(values));
        }
        let added_since = record.winners().find(|tip| {
            tip.value.is_some() && !tip.field.is_bookkeeping() && event.edit(&tip.field).is_none()
        });
        Ok(added_since.map_or_else(
            || Reversal::Put(vec![(Field::Deleted, Some(UNDONE.to_owned()))]),
            |tip| Reversal::Overwrites(tip.field.clone()),
        ))
    }
}

impl Draft<'_> {
    pub(super) fn undo(&mut self, receipts: &str) -> Result<()> {
        let receipts: Vec<&str> = items(receipts).collect();
        super::check_count(receipts.len())?;
        receipts
            .iter()
            .rev()
            .try_for_each(|receipt| self.undo_one(receipt))
    }

    fn undo_one(&mut self, receipt: &str) -> Result<()> {
        let lang = self.book.lang;
        let mut events = self.book.events_of(receipt)?;
        sort_by_key(&mut events, |event| self.book.number_of(event.entity));
        let Some(first) = events.first() else {
            let (shown, recent) = (clip(receipt, 40), self.book.recent_receipts()?);
            refuse!(
                "receipt: no change has \"{shown}\". {recent}",
                "receipt: 「{shown}」という変更はありません。{recent}"
            );
        };
        if let Some(task) = self.book.hanger_on(&events)? {
            refuse!(
                "Not undone: {} has since been put under what this added. Move it first, or use delete_task.",
                "取り消せません: この変更で追加したものに、後から {} が紐づけられています。先に移すか、delete_task を使ってください。",
                self.book.mention(&task)?
            );
        }
        let verb = lang.pick("undone", "取り消し");
        let (new_projects, others): (Vec<_>, Vec<_>) = events
            .iter()
            .partition(|event| event.kind == Kind::Project && event.creates());
        for event in others {
            let values = match self.book.reversal(event)? {
                Reversal::Put(values) if values.is_empty() => continue,
                Reversal::Put(values) => values,
                Reversal::Overwrites(field) => {
                    let (subject, field) = (
                        self.book.subject(event.entity, event.kind)?,
                        self.book.field_name(&field),
                    );
                    refuse!(
                        "Not undone: {subject} has a later edit ({field}) that would be overwritten. Undo that first, or set the value directly.",
                        "取り消せません: {subject} は後から変更されています（{field}）。先にその変更を取り消すか、値を直接指定してください。"
                    );
                }
            };
            let before = self.book.task(event.entity)?;
            self.keep_rivals(event.entity, event.kind)?;
            self.set(event.entity, event.kind, values)?;
            match before {
                Some(task) => self.say_changes(verb, &task)?,
                None => self.reply.changed(format!(
                    "{verb} {}",
                    self.book.subject(event.entity, event.kind)?
                )),
            }
        }
        // A project that has come to hold other tasks stays.
        for event in new_projects {
            if let Reversal::Put(values) = self.book.reversal(event)?
                && !values.is_empty()
                && self.book.find(Key::in_project(event.entity))?.is_empty()
            {
                self.reply.changed(format!(
                    "{verb} {}",
                    self.book.subject(event.entity, event.kind)?
                ));
                self.set(event.entity, event.kind, values)?;
            }
        }
        if !events.iter().any(|event| self.has_changed(event.entity)) {
            let receipt = first.stamp.id.receipt();
            self.reply.unchanged(
                &tr!(
                    lang,
                    "| nothing of {receipt} is left to undo",
                    "| {receipt} に取り消せるものはありません"
                ),
                lang,
            );
        }
        Ok(())
    }
}
