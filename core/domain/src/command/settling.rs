//! Ending a conflict, over any field of any entity.

use super::draft::Draft;
use super::operation::{Keep, Settlement};
use super::values::Values;
use crate::error::Result;
use crate::field::TaskField;
use crate::id::Id;
use crate::log::{Field, Property, Record};
use crate::texts::differences::{conflict_settled, subject};
use crate::texts::verb::Verb;

pub(super) fn settle(draft: &mut Draft, settlement: &Settlement) -> Result<()> {
    let Settlement {
        entity,
        kind,
        ref field,
        keep,
    } = *settlement;
    let record = draft.book.record(entity, kind)?;
    let name = subject(&draft.book, entity, kind)?;
    let lang = draft.book.lang;
    let values = match keep {
        Keep::Version(change) => of_version(&record, field, change),
        Keep::Both => of_both(&record, field),
    };
    let Some(values) = values.filter(|_| record.has_rivals(field)) else {
        refuse!(
            NotAllowed,
            "The conflict in {name} has changed meanwhile. Look at it again.",
            "{name} の競合は、その後に変わっています。もう一度確かめてください。"
        );
    };
    draft.set(entity, kind, values)?;
    let details = conflict_settled(kind, field, lang);
    draft.reply.changed_thing(Verb::Updated, &name, &details);
    Ok(())
}

fn of_version(record: &Record, field: &Field, change: Id) -> Option<Values> {
    let mut contenders = record.contenders(field).into_iter();
    let chosen = contenders.find(|contender| contender.change == change)?;
    let mut values = Values::of(field.clone(), chosen.value.map(str::to_owned));
    // A status goes with its time of closing.
    if *field == Field::Task(TaskField::Status) {
        let mut times = record.tips(&Property::Closed.into()).iter();
        if let Some(closed) = times.find(|tip| tip.change == change) {
            values.set(Property::Closed, closed.value.clone());
        }
    }
    Some(values)
}

fn of_both(record: &Record, field: &Field) -> Option<Values> {
    let overlap = record.blend_of(field)?.overlap.as_ref()?;
    Some(Values::of(field.clone(), overlap.both.clone()))
}
