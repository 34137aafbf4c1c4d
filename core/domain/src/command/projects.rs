//! Projects and milestones.

use super::draft::{Draft, Values};
use super::tasks::title;
use crate::log::{Field, Kind};
use crate::model::{Projects, YES};
use crate::read::{Move, Moves, Style};
use crate::text::{checked_line, fold};
use crate::{Id, MilestoneInput, Project, ProjectInput, Result, TaskInput};

impl Draft<'_> {
    /// The project with this name, made now if there is none. An empty name is no project.
    pub(super) fn project_or_new(&mut self, name: &str) -> Result<Option<Id>> {
        let Some(name) =
            checked_line("project", name)?.filter(|name| !crate::read::means_no_project(name))
        else {
            return Ok(None);
        };
        if let Some(project) = self.book.projects.named(&name) {
            return Ok(Some(project.id));
        }
        let id = self.new_id();
        self.set(id, Kind::Project, vec![(Field::Name, Some(name.clone()))])?;
        self.book.projects.push(Project {
            id,
            name,
            goal: None,
            archived: false,
            members: vec![id],
        });
        self.reply.new_projects.push(id);
        Ok(Some(id))
    }

    pub(super) fn set_project(&mut self, input: &ProjectInput) -> Result<()> {
        let lang = self.book.lang;
        let name = title("name", &input.name)?;
        let is_new = self.book.projects.named(&name).is_none();
        if input.rename.is_none() && input.archived.is_none() {
            self.project_or_new(&name)?;
        }
        let before = self.book.project_named(&name)?.clone();
        let new_name = input
            .rename
            .as_deref()
            .map(|name| title("rename", name))
            .transpose()?;
        let other = new_name
            .as_ref()
            .and_then(|name| self.book.projects.named(name))
            .filter(|other| other.id != before.id)
            .cloned();

        let mut values = Values::new();
        values.extend(new_name.map(|name| {
            (
                Field::Name,
                Some(other.as_ref().map_or(name, |other| other.name.clone())),
            )
        }));
        values.extend(
            input
                .archived
                .map(|archived| (Field::Archived, archived.then(|| YES.to_owned()))),
        );
        if let Some(goal) = &input.goal {
            values.push((Field::Goal, checked_line("goal", goal)?));
        }
        before
            .members
            .iter()
            .try_for_each(|&id| self.set(id, Kind::Project, values.clone()))?;
        self.book.projects = Projects::load(&|key| self.book.find(key))?;

        let after = self.book.projects.get(before.id).unwrap_or(&before);
        if !before.members.iter().any(|&id| self.has_changed(id)) {
            self.reply.unchanged(
                &tr!(lang, "project {}", "プロジェクト {}", after.name),
                lang,
            );
            return Ok(());
        }
        let parts = match other {
            Some(_) => vec![tr!(lang, "merged with {}", "{} を統合", before.name)],
            None => self
                .book
                .describe(&project_moves(&before, after), Style::Full)?,
        };
        let verb = if is_new {
            lang.pick("added", "追加")
        } else {
            lang.pick("updated", "更新")
        };
        let details = if parts.is_empty() {
            String::new()
        } else {
            format!(" | {}", parts.join(", "))
        };
        self.reply.changed(tr!(
            lang,
            "{verb} project {}{details}",
            "{verb} プロジェクト {}{details}",
            after.name
        ));
        Ok(())
    }

    pub(super) fn set_milestone(&mut self, input: &MilestoneInput) -> Result<()> {
        let name = title("name", &input.name)?;
        let project = input
            .project
            .as_deref()
            .map(|name| self.book.projects.named(name).map(|project| project.id));
        let by_number = fold(&name).parse::<u32>().is_ok()
            || fold(&name).starts_with('#')
            || Id::parse(&name).is_some();
        // The same name in another project is another milestone.
        let elsewhere = |milestone: &crate::Task| {
            fold(&milestone.title) == fold(&name)
                && milestone.project.is_some()
                && project.is_some_and(|id| id != self.book.project_id(milestone))
        };
        let existing = self
            .book
            .find_milestone(&name, project.flatten())?
            .filter(|found| !elsewhere(found));
        let MilestoneInput {
            project,
            rename,
            due,
            status,
            ..
        } = input.clone();
        let fields = TaskInput {
            title: rename,
            project,
            due,
            status,
            ..TaskInput::default()
        };
        match existing {
            Some(milestone) => self.update(&[(milestone.id.to_string(), fields)]),
            None if by_number || fields.title.is_some() => self
                .book
                .milestone_named(&name, None)
                .map(drop)
                .and_then(|()| {
                    refuse!(
                        "name: give the milestone's number, to move and rename it at once.",
                        "name: 移動と名前の変更を同時に行うには、番号で指定してください。"
                    )
                }),
            None => {
                let id = self.new_milestone(name)?;
                self.edit(id, &fields)?;
                self.say_added(id)
            }
        }
    }

    pub(super) fn new_milestone(&mut self, name: String) -> Result<Id> {
        let (id, mut values) = (self.new_id(), self.birth()?);
        values.push((Field::Title, Some(name)));
        self.set(id, Kind::Milestone, values)?;
        Ok(id)
    }
}

fn project_moves(before: &Project, after: &Project) -> Moves {
    let archived = |project: &Project| project.archived.then(|| YES.to_owned());
    let mut moves = Moves::new();
    moves.extend([
        (
            Field::Name,
            Move {
                from: Some(before.name.clone()),
                to: Some(after.name.clone()),
            },
        ),
        (
            Field::Goal,
            Move {
                from: before.goal.clone(),
                to: after.goal.clone(),
            },
        ),
        (
            Field::Archived,
            Move {
                from: archived(before),
                to: archived(after),
            },
        ),
    ]);
    moves
}
