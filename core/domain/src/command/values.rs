use std::collections::BTreeMap;

use crate::log::{Field, Stored};

/// New values for some of an entity's fields, as the log will store them.
#[derive(Clone, Debug, Default)]
pub(super) struct Values(BTreeMap<Field, Option<String>>);

impl Values {
    pub fn of(field: impl Into<Field>, value: impl Stored) -> Self {
        let mut values = Self::default();
        values.set(field, value);
        values
    }

    pub fn set(&mut self, field: impl Into<Field>, value: impl Stored) {
        self.0.insert(field.into(), value.encode());
    }

    pub fn clear(&mut self, field: impl Into<Field>) {
        self.0.insert(field.into(), None);
    }

    pub fn extend(&mut self, later: Self) {
        self.0.extend(later.0);
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn iter(&self) -> impl Iterator<Item = (&Field, &Option<String>)> {
        self.0.iter()
    }

    /// Without those that clear a field, which a new entity has no use for.
    pub fn filled(mut self) -> Self {
        self.0.retain(|_, value| value.is_some());
        self
    }
}
