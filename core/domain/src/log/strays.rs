//! Bringing an edit that was written on an erased version over to the text that the erasure kept.
//!
//! An erased patch keeps its lengths and its line breaks. Replaying those tells which bytes of the old
//! version the kept text still has, and that is enough of a base for an ordinary merge.

use std::collections::HashMap;

use super::patch::{carried_splices, stray_patch};
use super::stored::Splice;
use super::three_way::{Favour, merge_texts};
use crate::id::Id;

/// One version on the way from the empty text to another.
pub(super) struct Link<'a> {
    pub id: Id,
    pub splices: &'a [Splice],
    pub role: Role,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Erased,
    /// It writes the text before it again, whole.
    Erasure,
    Stray,
}

#[derive(Clone, Copy)]
enum Byte {
    /// By its place among all that erased versions put.
    Erased(u32),
    Known(u8),
    /// A stray carried it in from elsewhere, so it is no part of that edit.
    Carried,
}

#[derive(Default)]
struct Replay {
    first_places: HashMap<Id, u32>,
    next_place: u32,
}

impl Replay {
    fn run(&mut self, text: &mut Vec<Byte>, links: &[Link]) {
        for link in links {
            let splices = match link.role {
                Role::Stray => &stray_patch(link.splices),
                Role::Erased | Role::Erasure => link.splices,
            };
            let length: usize = splices.iter().map(|splice| splice.put.len()).sum();
            if link.role == Role::Erasure {
                if length == text.len() {
                    continue;
                }
                text.clear();
            }
            let mut place = *self.first_places.entry(link.id).or_insert(self.next_place);
            self.next_place = self.next_place.max(place.saturating_add(length as u32));
            let carried = carried_splices(splices).len();
            for (count, splice) in splices.iter().enumerate() {
                let bytes = splice.put.bytes().map(|byte| {
                    place = place.saturating_add(1);
                    match link.role {
                        Role::Stray if count < carried => Byte::Carried,
                        _ if link.role == Role::Stray || byte == b'\n' => Byte::Known(byte),
                        _ => Byte::Erased(place),
                    }
                });
                let end = splice.at.saturating_add(splice.cut.len());
                if end <= text.len() {
                    text.splice(splice.at..end, bytes);
                }
            }
        }
    }
}

/// The kept text with a stray's edits in it. Where they overlap with others, both stay.
pub(super) fn carry_over(kept: &str, to_erasure: &[Link], to_stray: &[Link]) -> String {
    let mut replay = Replay::default();
    let mut text = Vec::new();
    replay.run(&mut text, to_erasure);
    let mut survivors: HashMap<u32, u8> = HashMap::new();
    for (byte, value) in text.iter().zip(kept.bytes()) {
        if let Byte::Erased(place) = *byte {
            survivors.insert(place, value);
        }
    }
    let value = |byte: &Byte| match byte {
        Byte::Erased(place) => survivors.get(place).copied(),
        Byte::Known(value) => Some(*value),
        Byte::Carried => None,
    };
    let spell = |text: &[Byte]| {
        let mut lines = Vec::new();
        for line in text.split(|byte| matches!(byte, Byte::Known(b'\n'))) {
            let left: Vec<u8> = line.iter().filter_map(value).collect();
            // A line that was erased whole leaves no empty one.
            if line.is_empty() || !left.is_empty() {
                lines.push(String::from_utf8_lossy(&left).into_owned());
            }
        }
        lines.join("\n")
    };

    let fork = to_stray.partition_point(|link| link.role != Role::Stray);
    text.clear();
    replay.run(&mut text, &to_stray[..fork]);
    let base = spell(&text);
    replay.run(&mut text, &to_stray[fork..]);
    let edited = spell(&text);
    if !base.trim().is_empty() {
        return merge_texts(&base, kept, &edited, Favour::Both).text;
    }
    // Nothing of its base is left to say where its words belong.
    let lines: Vec<&str> = edited
        .lines()
        .filter(|line| !line.trim().is_empty())
        .collect();
    merge_texts("", kept, &lines.join("\n"), Favour::Both).text
}
