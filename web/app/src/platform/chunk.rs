//! One record of the log in IndexedDB: successive changes, each with its checksum.

use handler_domain::Id;
use handler_domain::care::{checksum, id_of, is_readable, mended};
use js_sys::{Array, JsString, Object};
use serde::{Deserialize, Serialize};
use wasm_bindgen::{JsCast, JsValue};

use super::values::{count_property, property, set_property};

/// It is stored under the position of its last change.
pub struct Chunk {
    pub first: u64,
    /// How often the log was written anew. A tab that remembers another number is out of date.
    pub generation: u64,
    bodies: Array,
    /// Format 1 wrote none.
    sums: Array,
}

/// What was found wrong with this browser's log, and has been taken out of it.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Damage {
    pub mended: usize,
    pub lost: Vec<Lost>,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Lost {
    pub id: Option<Id>,
    pub remains: String,
}

fn array_in(record: &JsValue, name: &str) -> Array {
    property(record, name).dyn_into().unwrap_or_default()
}

fn sum_of(body: &str) -> JsValue {
    format!("{:016x}", checksum(body.as_bytes())).into()
}

impl Chunk {
    pub fn empty(first: u64, generation: u64) -> Self {
        Self {
            first,
            generation,
            bodies: Array::new(),
            sums: Array::new(),
        }
    }

    pub fn read(record: &JsValue) -> Self {
        Self {
            first: count_property(record, "first"),
            generation: count_property(record, "generation"),
            bodies: array_in(record, "bodies"),
            sums: array_in(record, "sums"),
        }
    }

    pub fn record(&self) -> JsValue {
        let record = Object::new();
        set_property(&record, "first", self.first as f64);
        set_property(&record, "generation", self.generation as f64);
        set_property(&record, "bodies", &self.bodies);
        set_property(&record, "sums", &self.sums);
        record.into()
    }

    pub fn last(&self) -> u64 {
        (self.first + u64::from(self.bodies.length())).saturating_sub(1)
    }

    pub fn chars(&self) -> u32 {
        let bodies = self.bodies.iter();
        bodies
            .filter_map(|body| Some(body.dyn_ref::<JsString>()?.length()))
            .sum()
    }

    /// Gives its length in characters.
    pub fn push(&mut self, body: &str) -> u32 {
        let text = JsString::from(body);
        self.bodies.push(&text);
        self.sums.push(&sum_of(body));
        text.length()
    }

    pub fn is_sealed(&self) -> bool {
        self.sums.length() == self.bodies.length()
    }

    fn body(&self, place: u32) -> String {
        self.bodies.get(place).as_string().unwrap_or_default()
    }

    fn sum(&self, place: u32) -> Option<u64> {
        u64::from_str_radix(&self.sums.get(place).as_string()?, 16).ok()
    }

    /// `None` unless each has a checksum, and fits it.
    pub fn bodies_after(&self, position: u64) -> Option<Vec<String>> {
        let known = (position + 1).saturating_sub(self.first);
        let known = u32::try_from(known).unwrap_or(u32::MAX);
        let sound = |place: u32| {
            let body = self.body(place);
            (self.sum(place)? == checksum(body.as_bytes())).then_some(body)
        };
        let bodies: Option<_> = (known..self.bodies.length()).map(sound).collect();
        bodies.filter(|_| self.is_sealed())
    }

    /// The bodies that are sound or can be mended.
    pub fn salvage(&self, damage: &mut Damage) -> Vec<String> {
        let mut bodies = Vec::new();
        for place in 0..self.bodies.length().max(self.sums.length()) {
            let stored = self.body(place);
            let body = match self.sum(place) {
                Some(sum) => mended(stored.clone().into(), sum),
                None => Some(stored.clone()).filter(|body| is_readable(body)),
            };
            match body {
                Some(body) => {
                    damage.mended += usize::from(body != stored);
                    bodies.push(body);
                }
                None => damage.lost.push(Lost {
                    id: id_of(&stored),
                    remains: stored,
                }),
            }
        }
        bodies
    }
}
