//! A JSON text, parsed a part at a time, with the line of each part.

use std::cell::RefCell;
use std::collections::HashMap;

use handler_domain::{Error, Result};
use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;

use super::file::LineCounter;

/// An object whose members are parsed only when they are asked for.
pub(super) struct Document<'a> {
    members: HashMap<String, &'a RawValue>,
    source: &'a Source<'a>,
}

/// A member of a list.
pub(super) struct Item {
    pub line: u64,
    pub value: Value,
}

pub(super) struct Source<'a> {
    pub text: &'a str,
    lines: RefCell<LineCounter<'a>>,
}

impl<'a> Source<'a> {
    pub fn new(text: &'a str) -> Self {
        let lines = RefCell::new(LineCounter::new(text));
        Self { text, lines }
    }

    /// `None` where it is not one object.
    pub fn document(&'a self) -> Option<Document<'a>> {
        let members = serde_json::from_str(self.text).ok()?;
        Some(Document {
            members,
            source: self,
        })
    }

    /// `raw` is a part of its text.
    pub fn item(&self, raw: &RawValue) -> Result<Item> {
        let offset = raw.get().as_ptr().addr() - self.text.as_ptr().addr();
        let line = self.lines.borrow_mut().at(offset);
        let value = serde_json::from_str(raw.get());
        let value = value.map_err(|cause| unreadable(cause).at_line(line))?;
        Ok(Item { line, value })
    }
}

impl<'a> Document<'a> {
    pub fn has(&self, name: &str) -> bool {
        self.members.contains_key(name)
    }

    /// One that is missing or null is empty.
    pub fn member<T: Deserialize<'a> + Default>(&self, name: &str) -> Result<T> {
        let text = self.members.get(name).map_or("null", |raw| raw.get());
        let member: Option<T> =
            serde_json::from_str(text).map_err(|cause| unreadable(cause).about(name))?;
        Ok(member.unwrap_or_default())
    }

    pub fn value(&self, name: &str) -> Result<Value> {
        self.member(name)
    }

    /// Each is parsed as it is reached.
    pub fn list(&self, name: &str) -> Result<impl Iterator<Item = Result<Item>> + use<'a>> {
        let items: Vec<&RawValue> = self.member(name)?;
        let source = self.source;
        Ok(items.into_iter().map(|raw| source.item(raw)))
    }

    pub fn documents(&self, name: &str) -> Result<Vec<Self>> {
        let objects: Vec<_> = self.member(name)?;
        let source = self.source;
        Ok(objects
            .into_iter()
            .map(|members| Self { members, source })
            .collect())
    }
}

/// None, where it is no list.
pub(super) fn items_of(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

pub(super) fn unreadable(cause: serde_json::Error) -> Error {
    error!(
        Invalid,
        "The JSON can't be read: {cause}", "JSONを読めません: {cause}"
    )
}
