//! Every version of one long text, and what they come to where several stand side by side.

use std::collections::{HashMap, HashSet};

use serde::{Deserialize, Serialize};

use super::change::{EditValue, Event, Stamp};
use super::patch::own_splices;
use super::stored::{Field, Property, Splice};
use super::strays::{Link, Role, carry_over};
use super::three_way::{Favour, Merged, merge_texts};
use crate::arrange::Arrange;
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
    /// Whether it has text from a device that an erasure had not reached, which may hold the secret.
    pub crosses_erasure: bool,
}

/// The ways to read a text whose edits overlap. Each has all the edits that don't.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Overlap {
    /// The change that wrote what is shown.
    pub shown: Id,
    pub others: Vec<(Id, String)>,
    pub both: String,
}

/// What an erasure does to a version that doesn't follow from it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Fate {
    /// It came before.
    Erased,
    /// It was written meanwhile, on top of what was erased. Only its own words are kept.
    Stray,
}

pub(crate) struct TextVersions<'a> {
    patches: HashMap<Id, Patch<'a>>,
    /// The versions whose patches lead back to the empty text.
    complete: HashSet<Id>,
    pub fates: HashMap<Id, Fate>,
    /// The latest erasure, whose text strays are carried over to.
    anchor: Option<Id>,
}

struct Patch<'a> {
    stamp: &'a Stamp,
    base: Option<Id>,
    splices: &'a [Splice],
    replaces: &'a [Id],
    erases: bool,
}

impl<'a> TextVersions<'a> {
    /// `events` are those of one entity.
    pub fn new(events: &'a [Event]) -> Self {
        let mut versions = Self {
            patches: HashMap::new(),
            complete: HashSet::new(),
            fates: HashMap::new(),
            anchor: None,
        };
        for event in events {
            if let Some(edit) = event.edit(&Field::TEXT)
                && let EditValue::Patch { base, ref splices } = edit.value
            {
                let patch = Patch {
                    stamp: &event.stamp,
                    base,
                    splices,
                    replaces: &edit.replaces,
                    erases: event.erases(),
                };
                versions.patches.insert(event.stamp.id, patch);
            }
        }
        let erasures = versions.standing_erasures(events);
        versions.anchor = erasures.last().copied();
        versions.mark_erased(&erasures);
        versions.mark_complete(&erasures);
        versions
    }

    /// Those that no later one has replaced, oldest first.
    fn standing_erasures(&self, events: &[Event]) -> Vec<Id> {
        let mut erasures = Vec::new();
        let mut replaced: Vec<Id> = Vec::new();
        for event in events {
            if let Some(edit) = event.edit(&Property::Erased.into()) {
                erasures.push(event.stamp.id);
                replaced.extend(&edit.replaces);
            }
        }
        erasures.retain(|id| !replaced.contains(id) && self.patches.contains_key(id));
        self.sort(&mut erasures);
        erasures
    }

    fn sort(&self, versions: &mut [Id]) {
        versions.arrange_by_key(|id| (self.patches.get(id).map(|patch| patch.stamp.at), *id));
    }

    fn mark_erased(&mut self, erasures: &[Id]) {
        let mut reached = erasures.to_vec();
        while let Some(version) = reached.pop() {
            for &earlier in self.patches[&version].replaces {
                if self.patches.contains_key(&earlier)
                    && self.fates.insert(earlier, Fate::Erased).is_none()
                {
                    reached.push(earlier);
                }
            }
        }
    }

    fn mark_complete(&mut self, erasures: &[Id]) {
        let mut built_on: HashMap<Option<Id>, Vec<Id>> = HashMap::new();
        for (&id, patch) in &self.patches {
            let base = patch.base.filter(|_| !self.fates.contains_key(&id));
            built_on.entry(base).or_default().push(id);
        }
        let mut reached = built_on.remove(&None).unwrap_or_default();
        while let Some(version) = reached.pop() {
            let is_stray = match self.patches[&version].base {
                Some(base) => self.fates.contains_key(&base),
                None => !erasures.is_empty() && !erasures.contains(&version),
            };
            if is_stray {
                self.fates.entry(version).or_insert(Fate::Stray);
            }
            self.complete.insert(version);
            reached.extend(built_on.remove(&Some(version)).unwrap_or_default());
        }
    }

    /// A patch counts only once the text under it has arrived.
    pub fn is_complete(&self, version: Id) -> bool {
        self.complete.contains(&version)
    }

    pub fn is_erased(&self, version: Id) -> bool {
        self.fates.get(&version) == Some(&Fate::Erased)
    }

    /// The text that a change left. An erased one's is empty.
    pub fn text(&self, version: Id) -> String {
        if !self.is_complete(version) {
            return String::new();
        }
        match self.fates.get(&version) {
            None => applied(String::new(), self.chain(version)),
            Some(Fate::Erased) => String::new(),
            Some(Fate::Stray) => self.stray_text(version),
        }
    }

    /// The text that a change's author was looking at.
    pub fn seen_by(&self, version: Id) -> String {
        match self.patches.get(&version) {
            Some(patch) if !self.fates.contains_key(&version) => {
                let carried = patch.splices.len() - own_splices(patch.splices).len();
                let base = patch.base.map(|base| self.text(base));
                applied(base.unwrap_or_default(), &patch.splices[..carried])
            }
            _ => self.text(version),
        }
    }

    /// The splices that lead from the empty text to a complete version.
    fn chain(&self, version: Id) -> Vec<&'a Splice> {
        let bases = std::iter::successors(Some(version), |id| self.patches[id].base);
        let patches: Vec<&[Splice]> = bases.map(|id| self.patches[&id].splices).collect();
        patches.into_iter().rev().flatten().collect()
    }

    /// The versions that lead to an erasure or a stray, as far back as they have arrived.
    fn links(&self, version: Id) -> Vec<Link<'a>> {
        let mut links = Vec::new();
        let mut next = Some(version);
        while let Some((&id, patch)) = next.and_then(|id| self.patches.get_key_value(&id))
            && links.len() < self.patches.len()
        {
            let (role, before) = match (self.fates.get(&id), patch.replaces) {
                (Some(Fate::Stray), _) => (Role::Stray, patch.base),
                (_, &[only]) if patch.erases => (Role::Erasure, Some(only)),
                _ if patch.erases => (Role::Erasure, None),
                _ => (Role::Erased, patch.base),
            };
            let splices = patch.splices;
            links.push(Link { id, splices, role });
            next = before;
        }
        links.reverse();
        links
    }

    /// It has the words of the other strays that it merged too, since what it carried in is masked.
    fn stray_text(&self, version: Id) -> String {
        let Some(anchor) = self.anchor.filter(|id| !self.fates.contains_key(id)) else {
            return String::new();
        };
        let kept = self.text(anchor);
        let to_erasure = self.links(anchor);
        let mut ends: Vec<Id> = self.ancestry(&[version]).into_iter().collect();
        ends.retain(|id| self.fates.contains_key(id));
        let bases: HashSet<Id> = ends.iter().filter_map(|id| self.patches[id].base).collect();
        ends.retain(|id| !bases.contains(id));
        self.sort(&mut ends);
        let mut text = kept.clone();
        for end in ends {
            let edited = carry_over(&kept, &to_erasure, &self.links(end));
            text = merge_texts(&kept, &text, &edited, Favour::Both).text;
        }
        text
    }

    /// The edit that an undo puts back in conflict, where this version is such an undo.
    fn reinstated_by(&self, version: Id) -> Option<Id> {
        let &[settlement, reinstated] = self.patches.get(&version)?.replaces else {
            return None;
        };
        let settled = self.patches.get(&settlement)?.replaces;
        settled.contains(&reinstated).then_some(reinstated)
    }

    fn parents(&self, version: Id) -> Vec<Id> {
        if let Some(reinstated) = self.reinstated_by(version) {
            return vec![reinstated];
        }
        let Some(patch) = self.patches.get(&version) else {
            return Vec::new();
        };
        let mut parents = patch.replaces.to_vec();
        parents.extend(patch.base);
        if self.fates.contains_key(&version) {
            parents.extend(self.anchor);
        }
        parents.retain(|&id| self.is_complete(id) && !self.is_erased(id));
        parents
    }

    /// These versions, and all that led to them.
    fn ancestry(&self, versions: &[Id]) -> HashSet<Id> {
        let mut found = HashSet::new();
        let mut reached = versions.to_vec();
        while let Some(version) = reached.pop() {
            if found.insert(version) {
                reached.extend(self.parents(version));
            }
        }
        found
    }

    /// The latest versions that led to both, oldest first.
    fn common(&self, these: &[Id], that: Id) -> Vec<Id> {
        let theirs = self.ancestry(&[that]);
        let mut common: Vec<Id> = self.ancestry(these).into_iter().collect();
        common.retain(|version| theirs.contains(version));
        let earlier: HashSet<Id> = common.iter().flat_map(|&id| self.parents(id)).collect();
        common.retain(|version| !earlier.contains(version));
        self.sort(&mut common);
        common
    }

    /// Merges versions, oldest first. `favour` is asked for each but the first, by its place.
    fn merged(&self, versions: &[Id], favour: &dyn Fn(usize) -> Favour, level: u32) -> Merged {
        let mut text = versions
            .first()
            .map(|&id| self.text(id))
            .unwrap_or_default();
        let mut has_overlap = false;
        for (place, &next) in versions.iter().enumerate().skip(1) {
            let mut common = self.common(&versions[..place], next);
            if level == MOST_MERGE_LEVELS {
                common.truncate(1);
            }
            let base = self.merged(&common, &|_| Favour::Both, level + 1).text;
            let step = merge_texts(&base, &text, &self.text(next), favour(place));
            text = step.text;
            has_overlap |= step.has_overlap;
        }
        Merged { text, has_overlap }
    }

    /// What the tips come to, winner first. `None` where the one tip's own text is the text.
    pub fn blend(&self, tips: &[Id]) -> Option<Blend> {
        let sound = tips.iter().copied().find(|id| !self.fates.contains_key(id));
        if tips.is_empty() || (tips.len() == 1 && sound.is_some()) {
            return None;
        }
        let base = sound.or(self.anchor)?;
        let oldest_first: Vec<Id> = tips.iter().rev().copied().collect();
        let Merged { text, has_overlap } = self.merged(&oldest_first, &|_| Favour::Newer, 0);
        let overlap = has_overlap.then(|| self.overlap(&oldest_first, &text));
        let builds_on = match &overlap {
            Some(_) => &tips[..1],
            None => tips,
        };
        Some(Blend {
            builds_on: builds_on.to_vec(),
            base,
            base_text: self.text(base),
            text,
            overlap,
            crosses_erasure: self.anchor.is_some()
                && !tips.iter().all(|&tip| self.follows_anchor(tip)),
        })
    }

    fn follows_anchor(&self, version: Id) -> bool {
        let bases = std::iter::successors(Some(version), |id| self.patches.get(id)?.base);
        !self.fates.contains_key(&version) && bases.last() == self.anchor
    }

    fn overlap(&self, tips: &[Id], shown_text: &str) -> Overlap {
        let clash = |a: Id, b: Id| a != b && self.merged(&[a, b], &|_| Favour::Both, 0).has_overlap;
        let mut overlap = Overlap {
            shown: self.writer(tips[tips.len() - 1]),
            others: Vec::new(),
            both: self.merged(tips, &|_| Favour::Both, 0).text,
        };
        for (own_place, &tip) in tips.iter().enumerate() {
            if !tips.iter().any(|&other| clash(tip, other)) {
                continue;
            }
            let favour = |place: usize| {
                if place > own_place {
                    Favour::Older
                } else {
                    Favour::Newer
                }
            };
            let text = self.merged(tips, &favour, 0).text;
            if text == shown_text {
                overlap.shown = self.writer(tip);
            } else if overlap.others.iter().all(|(_, other)| *other != text) {
                overlap.others.insert(0, (self.writer(tip), text));
            }
        }
        overlap
    }

    /// An undo that brings a conflict back doesn't make either version its own.
    fn writer(&self, version: Id) -> Id {
        let undos = std::iter::successors(Some(version), |&undo| self.reinstated_by(undo));
        undos.take(self.patches.len()).last().unwrap_or(version)
    }
}

fn applied<'a>(mut text: String, splices: impl IntoIterator<Item = &'a Splice>) -> String {
    for splice in splices {
        splice.apply(&mut text);
    }
    text
}

pub(crate) fn append_line(text: &mut String, line: &str) {
    if !text.is_empty() && !text.ends_with('\n') {
        text.push('\n');
    }
    text.push_str(line);
}
