use std::collections::{BTreeMap, HashMap};

use crate::log::Field;
use crate::text::{fold, one_line};
use crate::{Entity, Id};

/// All the project records whose names are equal but for case and width, read as one.
#[derive(Clone, Debug, PartialEq)]
pub struct Project {
    /// The id of the record that has had the name longest.
    pub id: Id,
    pub name: String,
    pub goal: Option<String>,
    pub archived: bool,
    pub(crate) members: Vec<Id>,
}

#[derive(Default)]
pub(crate) struct Projects {
    /// By folded name.
    pub all: Vec<Project>,
    by_name: HashMap<String, usize>,
    by_member: HashMap<Id, usize>,
}

impl Projects {
    pub fn new(entities: &[Entity]) -> Self {
        let mut groups: BTreeMap<String, Vec<&Entity>> = BTreeMap::new();
        for entity in entities {
            if let Some((name, ..)) = entity.project() {
                groups.entry(fold(&one_line(name))).or_default().push(entity);
            }
        }
        let mut projects = Self::default();
        for mut group in groups.into_values() {
            group.sort_by_key(|entity| (entity.record().tips(&Field::Name).first().map(|tip| tip.at), entity.id()));
            let goals = group.iter().filter_map(|entity| entity.record().tips(&Field::Goal).first());
            let goal = goals.filter(|tip| tip.value.is_some()).max_by_key(|tip| (tip.at, tip.change));
            projects.push(Project {
                id: group[0].id(),
                name: one_line(group[0].record().get(&Field::Name).unwrap_or_default()),
                goal: goal.and_then(|tip| tip.value.as_deref()).map(one_line),
                archived: group.iter().all(|entity| entity.record().get(&Field::Archived).is_some()),
                members: group.iter().map(|entity| entity.id()).collect(),
            });
        }
        projects
    }

    pub fn push(&mut self, project: Project) {
        self.by_name.insert(fold(&project.name), self.all.len());
        self.by_member.extend(project.members.iter().map(|&id| (id, self.all.len())));
        self.all.push(project);
    }

    pub fn get(&self, member: Id) -> Option<&Project> {
        self.all.get(*self.by_member.get(&member)?)
    }

    pub fn named(&self, name: &str) -> Option<&Project> {
        self.all.get(*self.by_name.get(&fold(name))?)
    }
}
