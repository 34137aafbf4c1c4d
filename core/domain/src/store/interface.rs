use std::ops::{Range, RangeInclusive};

use super::Head;
use crate::error::Result;
use crate::id::Id;
use crate::log::Event;
use crate::model::{Entity, Key};
use crate::time::Instant;

/// A consistent view of one log and of the state derived from it.
pub trait Store {
    fn head(&self) -> Result<Head>;
    fn entity(&self, id: Id) -> Result<Option<Entity>>;
    /// The entities filed under a key, in any order.
    fn find(&self, key: Key) -> Result<Vec<Entity>>;
    /// The entities whose [`Entity::search_text`] holds every word.
    fn search(&self, words: &[&str]) -> Result<Vec<Entity>>;
    /// The events that cut any of these normalized words from a long text, and perhaps others, in any order.
    #[doc(hidden)]
    fn removals(&self, _words: &[&str]) -> Result<Vec<Event>> {
        self.events(Span::Positions(1..=self.head()?.position))
    }
    /// Events in any order.
    fn events(&self, span: Span) -> Result<Vec<Event>>;
    /// The positions of the changes whose ids are in a range.
    fn positions(&self, ids: RangeInclusive<Id>) -> Result<Vec<u64>>;
    fn digest(&self, position: u64) -> Result<Option<u64>>;
    fn body(&self, position: u64) -> Result<String>;
}

/// A part of the history.
#[derive(Clone, Debug)]
pub enum Span {
    Entity(Id),
    Time(Range<Instant>),
    Positions(RangeInclusive<u64>),
}
