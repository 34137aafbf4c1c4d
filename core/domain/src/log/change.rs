//! A change: who made it, and its edits of each entity.

use std::fmt::Display;

use serde::{Deserialize, Serialize};

use super::cache;
use super::device::Device;
use super::hand::{Conversation, Hand};
use super::patch::own_splices;
use super::stored::{EntityKind, Field, Op, Property, Splice, Via};
use crate::error::Result;
use crate::id::Id;
use crate::time::Instant;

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
