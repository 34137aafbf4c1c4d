//! Fields that two devices set differently. A conflict stands until the field is next set.

use crate::log::{EntityKind, Field, Record, Version};
use crate::model::Value;

#[derive(Clone, Debug, PartialEq)]
pub struct Disagreement {
    pub kind: EntityKind,
    pub field: Field,
    pub shown: Value,
    /// The values that lost.
    pub others: Vec<Value>,
}

pub fn in_version(version: &Version) -> Vec<Disagreement> {
    in_record(&version.0)
}

pub(crate) fn in_record(record: &Record) -> Vec<Disagreement> {
    let disagreement = |field: &Field| {
        let value = |stored: Option<&str>| Value::of_edit(field, stored);
        Disagreement {
            kind: record.kind,
            field: field.clone(),
            shown: value(record.get(field)),
            others: record.rivals(field).into_iter().map(value).collect(),
        }
    };
    record.conflicts().map(disagreement).collect()
}
