//! Set union by change id: the one way into a store, for its own writes and for everyone else's.

use std::collections::{BTreeMap, HashMap, HashSet, btree_map};

use super::{Head, Span, Store};
use crate::error::Result;
use crate::id::Id;
use crate::limits;
use crate::log::{Change, Event, Record};
use crate::model::{Entity, Key};
use crate::time::Instant;

/// A change with its place in one store's log.
#[derive(Debug)]
pub struct Entry {
    pub position: u64,
    pub id: Id,
    pub at: Instant,
    /// The running hash of the ids up to here.
    pub digest: u64,
    pub body: String,
    pub events: Vec<Event>,
}

impl Entry {
    /// `head` has advanced past it.
    pub(super) fn new(change: Change, body: String, head: &Head) -> Self {
        Self {
            position: head.position,
            id: change.stamp.id,
            at: change.stamp.at,
            digest: head.digest,
            body,
            events: change.events,
        }
    }
}

/// What a store must write in one transaction. It is empty where nothing was new.
#[derive(Debug, Default)]
pub struct Commit {
    pub entries: Vec<Entry>,
    /// Each touched entity, before and after.
    pub entities: Vec<(Option<Entity>, Entity)>,
    pub head: Head,
}

struct Touched {
    before: Option<Entity>,
    record: Record,
    needs_rebuild: bool,
}

/// Works out what these change bodies add to a store.
///
/// One damaged body refuses them all, so whatever reads stored bodies leaves the damaged ones out.
pub fn merge(store: &dyn Store, bodies: impl IntoIterator<Item = String>) -> Result<Commit> {
    let mut head = store.head()?;
    let mut entries = Vec::new();
    let mut ids = HashSet::new();
    for body in bodies {
        check_size(&body)?;
        let change = Change::parse(&body, head.position + 1)?;
        let id = change.stamp.id;
        if !ids.insert(id) || !store.positions(id..=id)?.is_empty() {
            continue;
        }
        head.advance(&change);
        entries.push(Entry::new(change, body, &head));
    }
    commit_of(store, entries, head)
}

/// `head` has advanced past the entries.
pub(super) fn commit_of(store: &dyn Store, entries: Vec<Entry>, mut head: Head) -> Result<Commit> {
    let mut touched: BTreeMap<Id, Touched> = BTreeMap::new();
    for event in entries.iter().flat_map(|entry| &entry.events) {
        let entity = match touched.entry(event.entity) {
            btree_map::Entry::Occupied(known) => known.into_mut(),
            btree_map::Entry::Vacant(place) => place.insert(Touched::load(store, event)?),
        };
        entity.needs_rebuild = entity.needs_rebuild || !entity.record.try_apply(event);
    }
    rebuild(store, &entries, &mut touched)?;
    let before_and_after = |entity: Touched| (entity.before, Entity::new(entity.record));
    let entities: Vec<_> = touched.into_values().map(before_and_after).collect();
    note_numbers(store, &entities, &mut head)?;
    for (before, after) in &entities {
        head.note_move(before.as_ref(), after);
    }
    Ok(Commit {
        entries,
        entities,
        head,
    })
}

pub(super) fn check_size(body: &str) -> Result<()> {
    if body.len() > limits::CHANGE_BYTES {
        refuse!(
            TooLarge,
            "The change is larger than 160 MB. Split it into smaller parts.",
            "変更が160 MBを超えています。いくつかに分けてください。"
        );
    }
    Ok(())
}

impl Touched {
    fn load(store: &dyn Store, event: &Event) -> Result<Self> {
        let before = store.entity(event.entity)?;
        let record = match &before {
            Some(stored) => Record::clone(stored.record()),
            None => Record::new(event.entity, event.kind),
        };
        Ok(Self {
            before,
            record,
            needs_rebuild: false,
        })
    }
}

/// Concurrent or early edits are settled from that entity's own history, never from the whole log.
fn rebuild(
    store: &dyn Store,
    entries: &[Entry],
    touched: &mut BTreeMap<Id, Touched>,
) -> Result<()> {
    let mut arrived: HashMap<Id, Vec<Event>> = HashMap::new();
    for event in entries.iter().flat_map(|entry| &entry.events) {
        if touched
            .get(&event.entity)
            .is_some_and(|entity| entity.needs_rebuild)
        {
            arrived.entry(event.entity).or_default().push(event.clone());
        }
    }
    for (&id, entity) in touched {
        if let Some(mut events) = arrived.remove(&id) {
            events.extend(store.events(Span::Entity(id))?);
            entity.record = Record::rebuild(id, entity.record.kind, &events);
        }
    }
    Ok(())
}

/// Keeps the highest number, and those that more than one task has.
fn note_numbers(
    store: &dyn Store,
    entities: &[(Option<Entity>, Entity)],
    head: &mut Head,
) -> Result<()> {
    let number_of = |entity: &Entity| entity.task().map(|task| task.number);
    let highest_before = head.highest_number;
    let mut given = HashSet::new();
    for (before, after) in entities {
        let Some(number) = number_of(after) else {
            continue;
        };
        if before.as_ref().and_then(number_of) == Some(number) {
            continue;
        }
        head.highest_number = head.highest_number.max(number);
        let is_taken = !given.insert(number)
            || (number <= highest_before && !store.find(Key::number(number))?.is_empty());
        if is_taken && let Err(place) = head.shared_numbers.binary_search(&number) {
            head.shared_numbers.insert(place, number);
        }
    }
    Ok(())
}
