//! A change: who made it, and its edits of each entity.

use std::collections::HashSet;
use std::fmt::Display;

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::cache;
use super::device::Device;
use super::hand::{Conversation, Hand};
use super::patch::own_splices;
use super::stored::{
    Body, BodyEdit, BodyEntity, EntityKind, Envelope, FORMAT, Field, Op, Property, Splice, Via,
};
use crate::error::{Error, Result};
use crate::id::Id;
use crate::strings::clip;
use crate::time::{Instant, LAST_INSTANT};

/// Who made a change, when and how.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "CachedStamp", into = "CachedStamp")]
pub struct Stamp {
    pub id: Id,
    pub at: Instant,
    pub actor: String,
    pub conversation: Option<Conversation>,
    /// Only where the change gives out numbers in a shared log, or joins a remote.
    pub device: Option<Device>,
    pub via: Via,
    /// The stored name of the operation, which may be a newer version's.
    pub op: String,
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

    pub(crate) fn is_from(&self, hand: &Hand) -> bool {
        hand.is(&self.actor, self.conversation)
    }

    pub(crate) fn is_by(&self, op: Op) -> bool {
        self.op == op.stored_name()
    }
}

/// A stamp as the first release's caches have it, which an upgrade reads.
/// A conversation is a second line of the actor, and a device one of the operation.
#[derive(Serialize, Deserialize)]
struct CachedStamp(Id, Instant, String, Via, String);

impl From<Stamp> for CachedStamp {
    fn from(stamp: Stamp) -> Self {
        let actor = with_second_line(stamp.actor, stamp.conversation);
        let op = with_second_line(stamp.op, stamp.device);
        Self(stamp.id, stamp.at, actor, stamp.via, op)
    }
}

impl From<CachedStamp> for Stamp {
    fn from(CachedStamp(id, at, mut actor, via, mut op): CachedStamp) -> Self {
        Self {
            id,
            at,
            conversation: take_second_line(&mut actor, Conversation::parse),
            actor,
            device: take_second_line(&mut op, Device::parse),
            via,
            op,
        }
    }
}

fn with_second_line(first: String, second: Option<impl Display>) -> String {
    match second {
        Some(second) => format!("{first}\n{second}"),
        None => first,
    }
}

fn take_second_line<T>(text: &mut String, parse: fn(&str) -> Option<T>) -> Option<T> {
    let end = text.find('\n')?;
    let second = parse(&text[end + 1..]);
    text.truncate(end);
    second
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum EditValue {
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
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Edit {
    pub field: Field,
    pub value: EditValue,
    pub replaces: Vec<Id>,
}

/// The undoing of a settlement, by which whatever else that replaced stands again.
pub(super) struct Withdrawal {
    pub settlement: Id,
    /// The edit whose place the undo takes in the conflict.
    pub reinstated: Id,
}

impl Withdrawal {
    /// Such an undo replaces the settlement and one edit that it replaced, which no other edit does.
    pub fn in_edit<'a>(
        replaces: &[Id],
        replaced_by: impl Fn(Id) -> Option<&'a [Id]>,
    ) -> Option<Self> {
        let &[settlement, reinstated] = replaces else {
            return None;
        };
        let is_one = replaced_by(settlement)?.contains(&reinstated);
        is_one.then_some(Self {
            settlement,
            reinstated,
        })
    }
}

/// What a change that is about to be written does to one entity.
pub(crate) struct EntityEdits {
    pub kind: EntityKind,
    pub id: Id,
    pub edits: Vec<Edit>,
}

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

/// What one change did to one entity: the unit in which stores index history.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Event {
    pub(crate) stamp: Stamp,
    pub(crate) position: u64,
    pub(crate) kind: EntityKind,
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
        cache::encode(self)
    }

    pub fn decode(bytes: &[u8]) -> Result<Self> {
        cache::decode(bytes)
    }

    pub(crate) fn edit(&self, field: &Field) -> Option<&Edit> {
        self.edits.iter().find(|edit| edit.field == *field)
    }

    /// What its author cut from the long text, a passage to a line. What was erased is not in it.
    #[doc(hidden)]
    pub fn removed_text(&self) -> String {
        let Some(EditValue::Patch { splices, .. }) =
            self.edit(&Field::TEXT).map(|edit| &edit.value)
        else {
            return String::new();
        };
        let cuts = own_splices(splices)
            .iter()
            .map(|splice| splice.legible().cut);
        let cuts: Vec<String> = cuts.filter(|cut| !cut.trim().is_empty()).collect();
        cuts.join("\n")
    }

    pub(crate) fn erases(&self) -> bool {
        self.edit(&Property::Erased.into()).is_some()
    }

    /// The body of the change whose events a cache holds, as Handler writes one.
    ///
    /// Their seals are passed over: only the change's own checksum can say whether this is it.
    #[doc(hidden)]
    pub fn body_of(encoded: &[Vec<u8>]) -> Option<String> {
        let decode = |bytes: &Vec<u8>| cache::decode_unsealed::<Self>(bytes).ok();
        let events: Vec<Self> = encoded.iter().map(decode).collect::<Option<_>>()?;
        Change::rewrite(events)
    }

    pub(crate) fn creates(&self) -> bool {
        match self.kind {
            EntityKind::Task | EntityKind::Milestone => {
                self.edit(&Property::Number.into()).is_some()
            }
            EntityKind::Project => {
                let naming = self.edit(&Property::Name.into());
                naming.is_some_and(|edit| edit.replaces.is_empty())
            }
            EntityKind::Scratchpad | EntityKind::Settings => false,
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

impl Change {
    /// Reads a body. What a newer version wrote is skipped; what no version could write is an error.
    pub fn parse(body: &str, position: u64) -> Result<Self> {
        let cause = match serde_json::from_str::<Body<BodyEntity>>(body) {
            Ok(body) if body.v == FORMAT => return Ok(Self::from_body(body, position)),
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

    fn from_body(body: Body<BodyEntity>, position: u64) -> Self {
        Self::of(Stamp::of(&body), body.entities, position)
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
