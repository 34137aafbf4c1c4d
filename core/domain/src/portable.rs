//! Tasks outside any store: what an import brings and an export takes.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use crate::time::{Instant, When};
use crate::{Book, Id, Key, Lang, Priority, Result, Status, Task};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Portable {
    pub tasks: Vec<PortableTask>,
    pub milestones: Vec<PortableTask>,
    pub projects: Vec<PortableProject>,
    pub scratchpad: String,
    pub days_off: Vec<(When, String)>,
    /// The rows of an imported file that were skipped or are in doubt.
    pub remarks: Vec<Remark>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PortableTask {
    /// Where it is in its file.
    pub line: u64,
    /// The id that its file gives it, by which a second import knows it.
    pub uid: Option<String>,
    pub title: String,
    pub description: String,
    pub project: Option<String>,
    pub status: Status,
    pub priority: Priority,
    pub start: Option<When>,
    pub due: Option<When>,
    /// Words that [`Rule::parse`](crate::time::Rule::parse) reads.
    pub repeat: Option<String>,
    pub tags: Vec<String>,
    /// A place in [`Portable::tasks`]. So are the members of `after`.
    pub parent: Option<usize>,
    pub after: Vec<usize>,
    pub milestone: Option<String>,
    pub waiting_on: Option<String>,
    pub done_when: Option<String>,
    pub created: Option<Instant>,
    pub closed: Option<Instant>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct PortableProject {
    pub name: String,
    pub goal: Option<String>,
    pub archived: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Remark {
    pub line: u64,
    /// Whether the row was left out, rather than taken with a doubt.
    pub skipped: bool,
    pub reason: String,
}

impl Book<'_> {
    /// Everything but history and deleted tasks.
    pub fn export(&self) -> Result<Portable> {
        let mut tasks = [self.tasks(Key::OPEN)?, self.tasks(Key::CLOSED)?].concat();
        crate::read::sort_by_order(&mut tasks);
        let places: HashMap<Id, usize> = tasks
            .iter()
            .enumerate()
            .map(|(place, task)| (task.id, place))
            .collect();
        let projects = self.projects().iter().cloned();
        Ok(Portable {
            tasks: tasks
                .iter()
                .map(|task| self.portable(task, &places))
                .collect::<Result<_>>()?,
            milestones: self
                .milestones()?
                .iter()
                .map(|task| self.portable(task, &places))
                .collect::<Result<_>>()?,
            projects: projects
                .map(|p| PortableProject {
                    name: p.name,
                    goal: p.goal,
                    archived: p.archived,
                })
                .collect(),
            scratchpad: self.scratchpad()?.0,
            days_off: self
                .settings
                .calendar
                .days_off
                .iter()
                .map(|(&date, name)| (date.into(), name.clone()))
                .collect(),
            remarks: Vec::new(),
        })
    }

    fn portable(&self, task: &Task, places: &HashMap<Id, usize>) -> Result<PortableTask> {
        Ok(PortableTask {
            line: 0,
            uid: Some(task.id.to_string()),
            title: task.title.clone(),
            description: task.description().to_owned(),
            project: self.project_of(task).map(|project| project.name.clone()),
            status: task.status,
            priority: task.priority,
            start: task.start,
            due: task.due,
            repeat: task.repeat().map(|rule| rule.text(Lang::En)),
            tags: task.tags.clone(),
            parent: self
                .parent(task)?
                .and_then(|parent| places.get(&parent.id).copied()),
            after: self
                .prerequisites(task)?
                .iter()
                .filter_map(|earlier| places.get(&earlier.id).copied())
                .collect(),
            milestone: self
                .live(task.milestone)?
                .map(|milestone| milestone.title.clone()),
            waiting_on: task.waiting_on.clone(),
            done_when: task.done_when.clone(),
            created: Some(task.created),
            closed: task.done_at(),
        })
    }
}
