use std::collections::HashMap;

use super::{Colour, Entity, Key};
use crate::arrange::Arrange;
use crate::error::Result;
use crate::id::Id;
use crate::log::{Property, Record};
use crate::strings::{normalize, one_line};

/// All the project records whose names are equal but for case and width, read as one.
#[derive(Clone, Debug, PartialEq)]
pub struct Project {
    /// The id of the record that has had the name longest.
    pub id: Id,
    pub name: String,
    pub goal: Option<String>,
    pub archived: bool,
    #[doc(hidden)]
    pub colour: Colour,
    pub(crate) members: Vec<Id>,
}

impl Project {
    /// `records` are not empty, and the one that has had the name longest is first.
    fn of(records: &[&Record]) -> Self {
        let goals = records
            .iter()
            .filter_map(|record| record.winner(Property::Goal));
        let latest_goal = goals
            .filter(|tip| tip.value.is_some())
            .max_by_key(|tip| (tip.at, tip.change));
        Self {
            id: records[0].id,
            name: name_in(records[0]),
            goal: latest_goal
                .and_then(|tip| tip.value.as_deref())
                .map(one_line),
            archived: records.iter().all(|record| record.has(Property::Archived)),
            colour: Colour::default(),
            members: records.iter().map(|record| record.id).collect(),
        }
    }
}

fn name_in(record: &Record) -> String {
    one_line(record.words(Property::Name).unwrap_or_default())
}

/// Whether a name is the heading under which tasks without a project are listed.
pub(crate) fn means_no_project(name: &str) -> bool {
    let name = normalize(name);
    matches!(
        name.trim_matches(['(', ')']),
        "no project" | "none" | "プロジェクトなし" | "なし"
    )
}

#[derive(Default)]
pub(crate) struct Projects {
    /// By normalized name.
    pub all: Vec<Project>,
    by_name: HashMap<String, usize>,
    by_member: HashMap<Id, usize>,
    /// The names of those whose creation was undone. History still speaks of them.
    removed: HashMap<Id, String>,
}

impl Projects {
    pub fn load(find: impl Fn(Key) -> Result<Vec<Entity>>) -> Result<Self> {
        let entities = find(Key::PROJECTS)?;
        let mut projects = Self::default();
        let mut named: Vec<(String, &Record)> = Vec::new();
        for entity in &entities {
            let record = entity.record();
            // One whose creation was undone stays if another device has meanwhile put a task in it.
            if !record.has(Property::Deleted) || !find(Key::in_project(record.id))?.is_empty() {
                named.push((normalize(&name_in(record)), record));
            } else {
                projects.removed.insert(record.id, name_in(record));
            }
        }
        let age = |record: &Record| (record.winner(Property::Name).map(|tip| tip.at), record.id);
        named.arrange_by(|(a_name, a), (b_name, b)| (a_name, age(a)).cmp(&(b_name, age(b))));
        let mut eldest = Vec::new();
        for namesakes in named.chunk_by(|(a, _), (b, _)| a == b) {
            let records: Vec<&Record> = namesakes.iter().map(|&(_, record)| record).collect();
            eldest.push((projects.all.len(), records[0]));
            projects.push(Project::of(&records));
        }
        eldest.arrange_by(|(_, a), (_, b)| age(a).cmp(&age(b)));
        projects.give_colours(&eldest);
        Ok(projects)
    }

    /// Oldest first, and whatever has been chosen, so that neither a new project nor a choice changes another's.
    fn give_colours(&mut self, records: &[(usize, &Record)]) {
        let mut taken = Vec::new();
        for &(place, record) in records {
            let own = Colour::picked_by(record.id, &taken);
            if !taken.contains(&own) {
                taken.push(own);
            }
            self.all[place].colour = record.value(Property::Colour).unwrap_or(own);
        }
    }

    pub fn push(&mut self, project: Project) {
        let place = self.all.len();
        self.by_name.insert(normalize(&project.name), place);
        for &member in &project.members {
            self.by_member.insert(member, place);
        }
        self.all.push(project);
    }

    pub fn get(&self, member: Id) -> Option<&Project> {
        self.all.get(*self.by_member.get(&member)?)
    }

    /// What a project is called, or was when it was removed. `None` for one that has not arrived.
    pub fn last_name(&self, member: Id) -> Option<&str> {
        let present = self.get(member).map(|project| &project.name);
        present.or(self.removed.get(&member)).map(String::as_str)
    }

    pub fn named(&self, name: &str) -> Option<&Project> {
        self.all.get(*self.by_name.get(&normalize(name))?)
    }
}
