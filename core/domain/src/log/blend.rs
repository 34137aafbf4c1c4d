//! What a long text comes to where several of its versions stand side by side.

use std::collections::{HashMap, HashSet};

use serde::{Deserialize, Serialize};

use super::text_versions::TextVersions;
use super::three_way::{Favour, Merged, merge_texts, shared_lines, with_shared_edits};
use crate::id::Id;

/// Two devices that keep merging each other's work have no single common version, level after level.
const MOST_MERGE_LEVELS: u32 = 16;

/// The text where its tips are several, or where its one tip has lost its base to an erasure.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Blend {
    pub text: String,
    /// The tips that an edit of `text` replaces, unless it settles a conflict.
    pub builds_on: Vec<Id>,
    /// The version that such an edit patches.
    pub base: Id,
    pub base_text: String,
    pub overlap: Option<Overlap>,
}

/// The ways to read a text whose edits overlap. Each has all the edits that don't.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Overlap {
    /// The change that wrote what is shown.
    pub shown: Id,
    pub others: Vec<(Id, String)>,
    pub both: String,
}

impl Blend {
    /// `tips` has the winner first. `None` where the one tip's own text is the text.
    pub fn of(versions: &TextVersions, tips: &[Id]) -> Option<Self> {
        let sound = tips
            .iter()
            .copied()
            .find(|id| !versions.fates.contains_key(id));
        if tips.is_empty() || (tips.len() == 1 && sound.is_some()) {
            return None;
        }
        let base = sound.or(versions.anchor)?;
        let oldest_first: Vec<Id> = tips.iter().rev().copied().collect();
        let mut blender = Blender {
            versions,
            bases: HashMap::new(),
        };
        let Merged { text, has_overlap } = blender.merged(&oldest_first, &|_| Favour::Newer, 0);
        let builds_on = if has_overlap { &tips[..1] } else { tips };
        Some(Self {
            builds_on: builds_on.to_vec(),
            base,
            base_text: versions.text(base),
            overlap: has_overlap.then(|| blender.overlap(&oldest_first, &text)),
            text,
        })
    }
}

struct Blender<'a> {
    versions: &'a TextVersions<'a>,
    /// By level and common versions. With three devices, working each out anew takes exponential time.
    bases: HashMap<(u32, Vec<Id>), String>,
}

impl Blender<'_> {
    /// Merges versions, oldest first. `favour` is asked for each but the first, by its place.
    fn merged(&mut self, all: &[Id], favour: &dyn Fn(usize) -> Favour, level: u32) -> Merged {
        let versions = self.versions;
        let mut text = all.first().map(|&id| versions.text(id)).unwrap_or_default();
        let mut has_overlap = false;
        for (place, &next) in all.iter().enumerate().skip(1) {
            let next_text = versions.text(next);
            let (ours, theirs) = (versions.ancestry(&all[..place]), versions.ancestry(&[next]));
            let common = versions.latest_of(ours.intersection(&theirs).copied().collect());
            let mut base = if common.is_empty() && versions.anchor.is_some() {
                // Two erasures have no version in common any more, but their texts had.
                shared_lines(&text, &next_text)
            } else {
                self.base(common, level + 1)
            };
            base = self.with_carried(base, &ours, &theirs, &next_text);
            base = self.with_carried(base, &theirs, &ours, &text);
            let step = merge_texts(&base, &text, &next_text, favour(place));
            text = step.text;
            has_overlap |= step.has_overlap;
        }
        Merged { text, has_overlap }
    }

    fn base(&mut self, mut common: Vec<Id>, level: u32) -> String {
        if level > MOST_MERGE_LEVELS {
            common.truncate(1);
        }
        let key = (level, common);
        if let Some(known) = self.bases.get(&key) {
            return known.clone();
        }
        let text = self.merged(&key.1, &|_| Favour::Both, level).text;
        self.bases.insert(key, text.clone());
        text
    }

    /// An edit made during a conflict has seen the other side's further edits, without replacing that side.
    /// Those count as common, so that it can change or remove them.
    fn with_carried(
        &self,
        mut base: String,
        own: &HashSet<Id>,
        other: &HashSet<Id>,
        other_text: &str,
    ) -> String {
        let mut carriers: Vec<Id> = own.difference(other).copied().collect();
        carriers.retain(|&version| self.versions.carrying_base(version).is_some());
        self.versions.sort(&mut carriers);
        for version in carriers {
            let before = self
                .versions
                .carrying_base(version)
                .map(|id| self.versions.text(id));
            let seen = self.versions.seen_by(version);
            let carried = merge_texts(&before.unwrap_or_default(), &base, &seen, Favour::Older);
            base = with_shared_edits(&base, &carried.text, other_text);
        }
        base
    }

    fn overlap(&mut self, tips: &[Id], shown_text: &str) -> Overlap {
        let versions = self.versions;
        let mut overlap = Overlap {
            shown: versions.writer(tips[tips.len() - 1]),
            others: Vec::new(),
            both: self.merged(tips, &|_| Favour::Both, 0).text,
        };
        for (own_place, &tip) in tips.iter().enumerate() {
            let mut clashes = |version: Id| {
                let mut others = tips.iter().filter(|&&other| other != tip);
                others.any(|&other| {
                    self.merged(&[version, other], &|_| Favour::Both, 0)
                        .has_overlap
                })
            };
            if !clashes(tip) {
                continue;
            }
            // Adding lines to one side doesn't make its contested words one's own.
            let earlier = versions.before_additions(tip);
            let writer = versions.writer(if clashes(earlier) { earlier } else { tip });
            let favour = |place: usize| {
                if place > own_place {
                    Favour::Older
                } else {
                    Favour::Newer
                }
            };
            let text = self.merged(tips, &favour, 0).text;
            if text == shown_text {
                overlap.shown = writer;
            } else if overlap.others.iter().all(|(_, other)| *other != text) {
                overlap.others.insert(0, (writer, text));
            }
        }
        overlap
    }
}
