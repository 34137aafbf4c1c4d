//! Every version of one long text, and how they follow from each other.

use std::collections::{HashMap, HashSet};

use super::change::{EditValue, Event, Stamp, Withdrawal};
use super::patch::{carried_splices, own_splices};
use super::stored::{Field, Property, Splice};
use super::strays::{Link, Role, carry_over};
use super::three_way::{Favour, merge_texts};
use crate::arrange::Arrange;
use crate::id::Id;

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
    pub anchor: Option<Id>,
    /// Whether a device wrote before that erasure reached it.
    pub crosses_erasure: bool,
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
            crosses_erasure: false,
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
        versions.mark_erased(&erasures, events);
        versions.mark_complete(&erasures);
        let has_strays = versions.fates.values().any(|&fate| fate == Fate::Stray);
        versions.crosses_erasure = has_strays || erasures.len() > 1;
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

    /// Oldest first.
    pub fn sort(&self, versions: &mut [Id]) {
        versions.arrange_by_key(|id| (self.patches.get(id).map(|patch| patch.stamp.at), *id));
    }

    /// An erasure lists the versions that it erases, since a copy may lack those that link them.
    fn mark_erased(&mut self, erasures: &[Id], events: &[Event]) {
        let mut reached = erasures.to_vec();
        for event in events {
            if let Some(edit) = event.edit(&Property::Erased.into())
                && let EditValue::Set {
                    was: Some(list), ..
                } = &edit.value
            {
                for id in list.split(' ').filter_map(Id::parse) {
                    if self.patches.contains_key(&id)
                        && self.fates.insert(id, Fate::Erased).is_none()
                    {
                        reached.push(id);
                    }
                }
            }
        }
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
                let base = patch.base.map(|base| self.text(base));
                applied(base.unwrap_or_default(), carried_splices(patch.splices))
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
        let replaced_by = |id: Id| Some(self.patches.get(&id)?.replaces);
        Some(Withdrawal::in_edit(replaced_by(version)?, replaced_by)?.reinstated)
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
    pub fn ancestry(&self, versions: &[Id]) -> HashSet<Id> {
        let mut found = HashSet::new();
        let mut reached = versions.to_vec();
        while let Some(version) = reached.pop() {
            if found.insert(version) {
                reached.extend(self.parents(version));
            }
        }
        found
    }

    /// Those that led to none of the others, oldest first. `versions` holds its own ancestry.
    pub fn latest_of(&self, mut versions: Vec<Id>) -> Vec<Id> {
        let earlier: HashSet<Id> = versions.iter().flat_map(|&id| self.parents(id)).collect();
        versions.retain(|version| !earlier.contains(version));
        self.sort(&mut versions);
        versions
    }

    /// The base of a version that carried in words from another, which it didn't replace.
    pub fn carrying_base(&self, version: Id) -> Option<Id> {
        let patch = self.patches.get(&version)?;
        let carries = !carried_splices(patch.splices).is_empty();
        let is_sound = !self.fates.contains_key(&version);
        patch
            .base
            .filter(|_| carries && is_sound && patch.replaces.len() == 1)
    }

    /// The version before those that only added lines to it.
    pub fn before_additions(&self, version: Id) -> Id {
        let adds_lines = |splice: &Splice| {
            splice.cut.is_empty() && (splice.put.starts_with('\n') || splice.put.ends_with('\n'))
        };
        let before = |id: &Id| {
            let patch = self.patches.get(id)?;
            let only_adds = own_splices(patch.splices).iter().all(adds_lines);
            patch
                .base
                .filter(|&base| only_adds && patch.replaces == [base] && !self.is_erased(base))
        };
        let earlier = std::iter::successors(Some(version), before);
        earlier.take(self.patches.len()).last().unwrap_or(version)
    }

    /// The versions that an erasure would erase.
    pub fn readable(&self) -> Vec<Id> {
        let mut versions: Vec<Id> = self.complete.iter().copied().collect();
        self.sort(&mut versions);
        versions
    }

    /// An undo that brings a conflict back doesn't make either version its own.
    pub fn writer(&self, version: Id) -> Id {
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
