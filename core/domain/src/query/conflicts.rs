//! Fields that two devices set differently. A conflict stands until the field is next set.

use super::Book;
use crate::error::Result;
use crate::id::Id;
use crate::log::{Contender, EntityKind, Field, Record, Stamp, Version};
use crate::model::{Project, Value};

#[derive(Clone, Debug)]
pub struct Disagreement {
    pub entity: Id,
    pub kind: EntityKind,
    pub field: Field,
    pub shown: Claim,
    /// The values that lost.
    pub others: Vec<Claim>,
}

/// One side of a conflict.
#[derive(Clone, Debug)]
pub struct Claim {
    pub value: Value,
    pub change: Id,
    /// Unknown only in a version that is not stored yet.
    pub writer: Option<Stamp>,
}

pub fn in_version(version: &Version) -> Vec<Disagreement> {
    in_record(&version.0)
}

pub fn in_project(book: &Book, project: &Project) -> Result<Vec<Disagreement>> {
    let mut all = Vec::new();
    for &member in &project.members {
        all.extend(in_record(&*book.record(member, EntityKind::Project)?));
    }
    Ok(all)
}

pub fn in_settings(book: &Book) -> Result<Vec<Disagreement>> {
    Ok(in_record(
        &*book.record(Id::SETTINGS, EntityKind::Settings)?,
    ))
}

pub(crate) fn in_record(record: &Record) -> Vec<Disagreement> {
    let disagreement = |field: &Field| {
        let claim = |Contender { change, value }: Contender| Claim {
            value: Value::of_edit(field, value),
            change,
            writer: record.writer(change).cloned(),
        };
        let mut claims = record.contenders(field).into_iter().map(claim);
        Some(Disagreement {
            entity: record.id,
            kind: record.kind,
            field: field.clone(),
            shown: claims.next()?,
            others: claims.collect(),
        })
    };
    record.conflicts().filter_map(disagreement).collect()
}
