//! A change, and its permanent JSON form. `docs/format.md` describes it.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::{Field, Kind, Splice};
use crate::text::{clip, lookup};
use crate::time::{Instant, LAST_INSTANT};
use crate::{Id, Result, Source};

const FORMAT: u32 = 1;

/// The way in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Via {
    Page,
    Ai,
    CommandLine,
    Import,
    /// One that only a newer version knows.
    Other,
}

const WAYS: [(&str, Via); 5] = [
    ("page", Via::Page),
    ("ai", Via::Ai),
    ("cli", Via::CommandLine),
    ("import", Via::Import),
    ("other", Via::Other),
];

impl From<&Source> for Via {
    fn from(source: &Source) -> Self {
        match source {
            Source::Page => Self::Page,
            Source::CommandLine => Self::CommandLine,
            Source::Import { .. } => Self::Import,
            Source::Assistant { .. } => Self::Ai,
        }
    }
}

/// Who made a change, when and how.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Stamp {
    pub id: Id,
    pub at: Instant,
    pub actor: String,
    pub via: Via,
    /// The name of the command.
    pub op: String,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Value {
    /// `was` is what the author saw, so that history and undo need no earlier change.
    Set {
        to: Option<String>,
        was: Option<String>,
    },
    /// Long text stores only what was typed, against the version that the change `base` wrote.
    Patch {
        base: Option<Id>,
        splices: Vec<Splice>,
    },
}

/// A change edits a field at most once, so the change's id also names the edit.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Edit {
    pub field: Field,
    pub value: Value,
    pub replaces: Vec<Id>,
}

/// What one change did to one entity: the unit in which stores index history.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Event {
    pub(crate) stamp: Stamp,
    pub(crate) position: u64,
    pub(crate) kind: Kind,
    pub(crate) entity: Id,
    pub(crate) edits: Vec<Edit>,
}

impl Event {
    pub fn entity(&self) -> Id {
        self.entity
    }

    pub fn at(&self) -> Instant {
        self.stamp.at
    }

    pub fn encode(&self) -> Result<Vec<u8>> {
        crate::store::encode(self)
    }

    pub fn decode(bytes: &[u8]) -> Result<Self> {
        crate::store::decode(bytes)
    }

    pub(crate) fn edit(&self, field: &Field) -> Option<&Edit> {
        self.edits.iter().find(|edit| edit.field == *field)
    }

    pub(crate) fn creates(&self) -> bool {
        match self.kind {
            Kind::Task | Kind::Milestone => self.edit(&Field::Number).is_some(),
            Kind::Project => self
                .edit(&Field::Name)
                .is_some_and(|edit| edit.replaces.is_empty()),
            Kind::Scratchpad | Kind::Settings => false,
        }
    }
}

#[derive(Debug)]
pub(crate) struct Change {
    pub stamp: Stamp,
    pub events: Vec<Event>,
    /// How many of its edits only a newer version understands.
    pub skipped: u64,
}

#[derive(Deserialize)]
struct Envelope {
    v: u32,
    id: Id,
}

#[derive(Serialize, Deserialize)]
struct Body<'a> {
    v: u32,
    id: Id,
    at: Instant,
    actor: Cow<'a, str>,
    via: Cow<'a, str>,
    op: Cow<'a, str>,
    #[serde(borrow)]
    entities: Vec<BodyEntity<'a>>,
}

#[derive(Serialize, Deserialize)]
struct BodyEntity<'a> {
    #[serde(borrow)]
    kind: Cow<'a, str>,
    id: Id,
    #[serde(borrow)]
    edits: Vec<BodyEdit<'a>>,
}

#[derive(Serialize, Deserialize)]
struct BodyEdit<'a> {
    #[serde(borrow)]
    field: Cow<'a, str>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    to: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    was: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    base: Option<Id>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    patch: Option<Vec<Splice>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    replaces: Vec<Id>,
}

impl Change {
    /// Reads a body. What a newer version wrote is skipped; what no version could write is an error.
    pub fn parse(body: &str, position: u64) -> Result<Self> {
        let cause = match serde_json::from_str::<Body>(body) {
            Ok(body) if body.v == FORMAT => return Ok(Self::from_body(body, position)),
            Ok(body) => format!("v={}", body.v),
            Err(cause) => clip(&cause.to_string(), 100),
        };
        match serde_json::from_str(body) {
            Ok(Envelope { v, id }) if v > FORMAT => {
                let stamp = Stamp {
                    id,
                    at: 0,
                    actor: String::new(),
                    via: Via::Other,
                    op: String::new(),
                };
                Ok(Self {
                    stamp,
                    events: Vec::new(),
                    skipped: 1,
                })
            }
            _ => refuse!(
                "A change is damaged ({cause}), so nothing was merged. Use another copy.",
                "変更の記録が壊れているため（{cause}）、何も取り込んでいません。別のコピーを使ってください。"
            ),
        }
    }

    /// The id of a body, without reading its edits.
    pub fn id_of(body: &str) -> Option<Id> {
        serde_json::from_str(body)
            .ok()
            .map(|envelope: Envelope| envelope.id)
    }

    fn from_body(body: Body, position: u64) -> Self {
        let stamp = Stamp {
            id: body.id,
            at: body.at.clamp(0, LAST_INSTANT),
            actor: clip(&body.actor, 100),
            via: lookup(&WAYS, &body.via).unwrap_or(Via::Other),
            op: clip(&body.op, 100),
        };
        let written: usize = body.entities.iter().map(|entity| entity.edits.len()).sum();
        let mut events: Vec<Event> = (body.entities.into_iter())
            .filter_map(|entity| {
                let kind = Kind::parse(&entity.kind)?;
                let edits = entity
                    .edits
                    .into_iter()
                    .filter_map(BodyEdit::understood)
                    .collect();
                Some(Event {
                    stamp: stamp.clone(),
                    position,
                    kind,
                    entity: entity.id,
                    edits,
                })
            })
            .collect();
        let mut entities = std::collections::HashSet::new();
        events.retain(|event| entities.insert(event.entity));
        let understood: usize = events.iter().map(|event| event.edits.len()).sum();
        Self {
            stamp,
            events,
            skipped: (written - understood) as u64,
        }
    }

    pub fn write(stamp: &Stamp, entities: Vec<(Kind, Id, Vec<Edit>)>) -> Result<String> {
        let entity = |(kind, id, edits): (Kind, Id, Vec<Edit>)| BodyEntity {
            kind: kind.name().into(),
            id,
            edits: edits.into_iter().map(BodyEdit::from).collect(),
        };
        let body = Body {
            v: FORMAT,
            id: stamp.id,
            at: stamp.at,
            actor: stamp.actor.as_str().into(),
            via: WAYS[stamp.via as usize].0.into(),
            op: stamp.op.as_str().into(),
            entities: entities.into_iter().map(entity).collect(),
        };
        serde_json::to_string(&body).map_err(|cause| {
            error!(
                "The change can't be written: {cause}",
                "変更を書き出せません: {cause}"
            )
        })
    }
}

impl BodyEdit<'_> {
    fn understood(self) -> Option<Edit> {
        let field = Field::parse(&self.field)?;
        let value = match (self.patch, field == Field::Text) {
            (Some(splices), true) => Value::Patch {
                base: self.base,
                splices,
            },
            (None, false) => Value::Set {
                to: self.to,
                was: self.was,
            },
            _ => return None,
        };
        Some(Edit {
            field,
            value,
            replaces: self.replaces,
        })
    }
}

impl From<Edit> for BodyEdit<'_> {
    fn from(
        Edit {
            field,
            value,
            replaces,
        }: Edit,
    ) -> Self {
        let field = field.to_string().into();
        match value {
            Value::Set { to, was } => Self {
                field,
                to,
                was,
                base: None,
                patch: None,
                replaces,
            },
            Value::Patch { base, splices } => Self {
                field,
                to: None,
                was: None,
                base,
                patch: Some(splices),
                replaces,
            },
        }
    }
}
