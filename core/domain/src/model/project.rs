use std::collections::HashMap;

use crate::log::Field;
use crate::sorting::sort_by;
use crate::text::{fold, one_line};
use crate::{Entity, Id, Key, Result};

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
    /// One whose creation was undone is gone, unless another device has meanwhile put a task in it.
    pub fn load(find: &dyn Fn(Key) -> Result<Vec<Entity>>) -> Result<Self> {
        let mut present = Vec::new();
        for project in find(Key::PROJECTS)? {
            if project.record().get(&Field::Deleted).is_none()
                || !find(Key::in_project(project.id()))?.is_empty()
            {
                present.push(project);
            }
        }
        Ok(Self::new(&present))
    }

    fn new<'a>(entities: &'a [Entity]) -> Self {
        let named = |entity: &'a Entity| Some((fold(&one_line(entity.project()?.0)), entity));
        let mut named: Vec<(String, &Entity)> = entities.iter().filter_map(named).collect();
        let age = |entity: &Entity| {
            (
                entity.record().tips(&Field::Name).first().map(|tip| tip.at),
                entity.id(),
            )
        };
        sort_by(&mut named, |a, b| {
            a.0.cmp(&b.0).then_with(|| age(a.1).cmp(&age(b.1)))
        });
        let mut projects = Self::default();
        for group in named.chunk_by(|a, b| a.0 == b.0) {
            let group: Vec<&Entity> = group.iter().map(|member| member.1).collect();
            let goals = group
                .iter()
                .filter_map(|entity| entity.record().tips(&Field::Goal).first());
            let goal = goals
                .filter(|tip| tip.value.is_some())
                .max_by_key(|tip| (tip.at, tip.change));
            projects.push(Project {
                id: group[0].id(),
                name: one_line(group[0].record().get(&Field::Name).unwrap_or_default()),
                goal: goal.and_then(|tip| tip.value.as_deref()).map(one_line),
                archived: group
                    .iter()
                    .all(|entity| entity.record().get(&Field::Archived).is_some()),
                members: group.iter().map(|entity| entity.id()).collect(),
            });
        }
        projects
    }

    pub fn push(&mut self, project: Project) {
        self.by_name.insert(fold(&project.name), self.all.len());
        self.by_member
            .extend(project.members.iter().map(|&id| (id, self.all.len())));
        self.all.push(project);
    }

    pub fn get(&self, member: Id) -> Option<&Project> {
        self.all.get(*self.by_member.get(&member)?)
    }

    pub fn named(&self, name: &str) -> Option<&Project> {
        self.all.get(*self.by_name.get(&fold(name))?)
    }
}
