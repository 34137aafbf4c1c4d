//! The JSON of one change. The names of the members are its keys.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use crate::id::Id;
use crate::time::Instant;

pub(crate) const FORMAT: u32 = 1;

/// What a body of any version starts with.
#[derive(Deserialize)]
pub(crate) struct Envelope {
    pub v: u32,
    pub id: Id,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Body<'a, Entity> {
    pub v: u32,
    pub id: Id,
    pub at: Instant,
    pub actor: Cow<'a, str>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub conversation: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub device: Option<String>,
    pub via: Cow<'a, str>,
    pub op: Cow<'a, str>,
    /// Each a [`BodyEntity`], or its text.
    pub entities: Vec<Entity>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct BodyEntity<'a> {
    #[serde(borrow)]
    pub kind: Cow<'a, str>,
    pub id: Id,
    #[serde(borrow)]
    pub edits: Vec<BodyEdit<'a>>,
}

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct BodyEdit<'a> {
    #[serde(borrow)]
    pub field: Cow<'a, str>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub to: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub was: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub base: Option<Id>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub patch: Option<Vec<Splice>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub replaces: Vec<Id>,
}

/// Replaces `cut` with `put` at a byte offset in the text as the splices before it left it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Splice {
    pub at: usize,
    pub cut: String,
    pub put: String,
}
