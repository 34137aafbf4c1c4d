//! A change to and from its body, the JSON that the log stores.

use std::collections::HashSet;

use serde_json::value::RawValue;

use super::cache;
use super::change::{Change, Edit, EditValue, EntityEdits, Event, Stamp};
use super::device::Device;
use super::hand::Conversation;
use super::stored::{Body, BodyEdit, BodyEntity, EntityKind, Envelope, FORMAT, Field, Op, Via};
use crate::error::{Error, Result};
use crate::id::Id;
use crate::strings::clip;
use crate::time::LAST_INSTANT;

/// Entities' edits as a body lists them, which takes a fraction of their memory.
#[derive(Default)]
pub(crate) struct EntityTexts(String);

impl EntityTexts {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn push(&mut self, entity: EntityEdits) -> Result<()> {
        let entity = BodyEntity {
            kind: entity.kind.entry().into(),
            id: entity.id,
            edits: entity.edits.into_iter().map(write_edit).collect(),
        };
        if !self.is_empty() {
            self.0.push(',');
        }
        self.0 += &serde_json::to_string(&entity).map_err(unwritable)?;
        Ok(())
    }
}

impl Stamp {
    fn of<Entity>(body: &Body<Entity>) -> Self {
        Self {
            id: body.id,
            at: body.at.clamp(0, LAST_INSTANT),
            actor: clip(&body.actor, 100),
            conversation: body.conversation.as_deref().and_then(Conversation::parse),
            device: body.device.as_deref().and_then(Device::parse),
            via: Via::from_stored(&body.via),
            op: clip(&body.op, 100),
        }
    }
}

impl Event {
    /// The body of the change whose events a cache holds, as Handler writes one.
    ///
    /// Their seals are passed over: only the change's own checksum can say whether this is it.
    #[doc(hidden)]
    pub fn body_of(encoded: &[Vec<u8>]) -> Option<String> {
        let decode = |bytes: &Vec<u8>| cache::decode_unsealed::<Self>(bytes).ok();
        let events: Vec<Self> = encoded.iter().map(decode).collect::<Option<_>>()?;
        Change::rewrite(events)
    }
}

impl Change {
    /// Reads a body. What a newer version wrote is skipped; what no version could write is an error.
    pub fn parse(body: &str, position: u64) -> Result<Self> {
        let cause = match serde_json::from_str::<Body<BodyEntity>>(body) {
            Ok(body) if body.v == FORMAT => {
                return Ok(Self::of(Stamp::of(&body), body.entities, position));
            }
            Ok(body) => format!("v={}", body.v),
            Err(cause) => clip(&cause.to_string(), 100),
        };
        match serde_json::from_str(body) {
            Ok(Envelope { v, id }) if v > FORMAT => Ok(Self::from_newer_version(id)),
            _ => refuse!(
                Damaged,
                "A change is damaged ({cause}), so nothing was merged. Use another copy.",
                "変更の記録が壊れているため（{cause}）、何も取り込んでいません。別のコピーを使ってください。"
            ),
        }
    }

    fn rewrite(events: Vec<Event>) -> Option<String> {
        let stamp = events.first()?.stamp.clone();
        let mut texts = EntityTexts::default();
        for Event {
            kind,
            entity: id,
            edits,
            ..
        } in events
        {
            texts.push(EntityEdits { kind, id, edits }).ok()?;
        }
        Self::write(&stamp, texts).ok()
    }

    fn from_newer_version(id: Id) -> Self {
        let stamp = Stamp {
            id,
            at: 0,
            actor: String::new(),
            conversation: None,
            device: None,
            via: Via::Other,
            op: String::new(),
        };
        Self {
            stamp,
            events: Vec::new(),
            skipped: 1,
        }
    }

    fn of(stamp: Stamp, entities: Vec<BodyEntity>, position: u64) -> Self {
        let mut events = Vec::with_capacity(entities.len());
        let mut seen = HashSet::new();
        let mut skipped = 0;
        for entity in entities {
            skipped += entity.edits.len() as u64;
            if let Some(kind) = EntityKind::from_stored(&entity.kind)
                && seen.insert(entity.id)
            {
                let mut edits: Vec<Edit> = entity.edits.into_iter().filter_map(read_edit).collect();
                edits.shrink_to_fit();
                skipped -= edits.len() as u64;
                events.push(Event {
                    stamp: stamp.clone(),
                    position,
                    kind,
                    entity: entity.id,
                    edits,
                });
            }
        }
        Self {
            stamp,
            events,
            skipped,
        }
    }

    pub fn write(stamp: &Stamp, EntityTexts(mut text): EntityTexts) -> Result<String> {
        let empty: Body<BodyEntity> = Body {
            v: FORMAT,
            id: stamp.id,
            at: stamp.at,
            actor: stamp.actor.as_str().into(),
            conversation: stamp.conversation.map(|own| own.to_string()),
            device: stamp.device.map(|own| own.to_string()),
            via: stamp.via.entry().into(),
            op: stamp.op.as_str().into(),
            entities: Vec::new(),
        };
        // The list is a body's last member. Its text stays where it is, since an import's is large.
        let empty = serde_json::to_string(&empty).map_err(unwritable)?;
        let (opening, closing) = empty.split_at(empty.len() - "]}".len());
        text.insert_str(0, opening);
        text += closing;
        Ok(text)
    }
}

/// A body that was just written, to be read some entities at a time.
pub(crate) struct Unread<'b> {
    stamp: Stamp,
    entities: std::vec::IntoIter<&'b RawValue>,
}

impl<'b> Unread<'b> {
    pub fn new(body: &'b str) -> Result<Self> {
        let body: Body<&RawValue> = serde_json::from_str(body).map_err(unwritable)?;
        let stamp = Stamp::of(&body);
        let entities = body.entities.into_iter();
        Ok(Self { stamp, entities })
    }

    /// The change as though it had only its next entities. It has no events once all are read.
    pub fn take(&mut self, count: usize, position: u64) -> Result<Change> {
        let texts = self.entities.by_ref().take(count);
        let entities = texts.map(|text| serde_json::from_str(text.get()).map_err(unwritable));
        Ok(Change::of(
            self.stamp.clone(),
            entities.collect::<Result<_>>()?,
            position,
        ))
    }
}

fn unwritable(cause: serde_json::Error) -> Error {
    error!(
        Invalid,
        "The change can't be written: {cause}", "変更を書き出せません: {cause}"
    )
}

/// The id of a body, without reading its edits.
pub fn id_of(body: &str) -> Option<Id> {
    let envelope: Envelope = serde_json::from_str(body).ok()?;
    Some(envelope.id)
}

pub fn ids_of(bodies: &[String]) -> Vec<Id> {
    bodies.iter().filter_map(|body| id_of(body)).collect()
}

/// Whether some version of Handler could have written a body.
pub fn is_readable(body: &str) -> bool {
    Change::parse(body, 0).is_ok()
}

/// Whether it only says that a device has joined, which is nothing that a person would count as a change.
pub(crate) fn is_a_join(body: &str) -> bool {
    let is_one = |change: Change| change.stamp.is_by(Op::Join) && change.events.is_empty();
    body.ends_with("[]}") && Change::parse(body, 0).is_ok_and(is_one)
}

/// Whether a body says all that a cache's reading of it does. An older version's cache has fewer fields.
pub fn agrees(body: &str, cached: &str) -> bool {
    let (Ok(body), Ok(cached)) = (Change::parse(body, 0), Change::parse(cached, 0)) else {
        return false;
    };
    let is_within = |(cached, own): (&Event, &Event)| {
        (cached.kind, cached.entity) == (own.kind, own.entity)
            && cached.edits.iter().all(|edit| own.edits.contains(edit))
    };
    let stamp = Stamp {
        conversation: cached.stamp.conversation.or(body.stamp.conversation),
        device: cached.stamp.device.or(body.stamp.device),
        ..cached.stamp
    };
    body.stamp == stamp
        && body.events.len() == cached.events.len()
        && cached.events.iter().zip(&body.events).all(is_within)
}

/// `None` where only a newer version understands it.
fn read_edit(edit: BodyEdit) -> Option<Edit> {
    let field = Field::from_stored(&edit.field)?;
    let value = if field == Field::TEXT {
        EditValue::Patch {
            base: edit.base,
            splices: edit.patch?,
        }
    } else if edit.patch.is_none() {
        EditValue::Set {
            to: edit.to,
            was: edit.was,
        }
    } else {
        return None;
    };
    Some(Edit {
        field,
        value,
        replaces: edit.replaces,
    })
}

fn write_edit(edit: Edit) -> BodyEdit<'static> {
    let blank = BodyEdit {
        field: edit.field.stored_name().into(),
        replaces: edit.replaces,
        ..BodyEdit::default()
    };
    match edit.value {
        EditValue::Set { to, was } => BodyEdit { to, was, ..blank },
        EditValue::Patch { base, splices } => BodyEdit {
            base,
            patch: Some(splices),
            ..blank
        },
    }
}
