//! Parents, dependencies and milestones.
//!
//! Commands refuse cycles, but two devices can each make half of one. Every device then cuts it at
//! the same place: the link that leaves its task with the lowest id.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use chrono::NaiveDate;

use crate::time::Period;
use crate::{Book, Id, Key, Result, Task};

/// A kind of link from a task to others.
pub(crate) type Link = fn(&Task) -> &[Id];

pub(crate) const PARENT: Link = |task| task.parent.as_slice();
pub(crate) const AFTER: Link = |task| &task.after;

impl Book<'_> {
    /// Whether links lead from one task to another, through ids no lower than `floor`.
    pub(crate) fn leads(&self, link: Link, from: Id, to: Id, floor: Id) -> Result<bool> {
        let mut seen = HashSet::new();
        let mut pending = vec![from];
        while let Some(id) = pending.pop() {
            if id == to {
                return Ok(true);
            }
            if id >= floor
                && seen.insert(id)
                && let Some(task) = self.task(id)?
            {
                pending.extend(link(&task));
            }
        }
        Ok(false)
    }

    pub(crate) fn is_cut(&self, link: Link, from: &Task, to: Id) -> Result<bool> {
        self.leads(link, to, from.id, from.id)
    }

    fn targets(&self, link: Link, task: &Task) -> Result<Vec<Arc<Task>>> {
        let mut targets = Vec::new();
        for &id in link(task) {
            if !self.is_cut(link, task, id)? {
                targets.extend(self.live(Some(id))?);
            }
        }
        crate::book::sort_by_number(&mut targets);
        Ok(targets)
    }

    /// The tasks that link to this one, deleted ones included.
    fn sources(&self, link: Link, task: &Task) -> Result<Vec<Arc<Task>>> {
        let mut sources = Vec::new();
        for source in self.tasks(Key::refers_to(task.id))? {
            if link(&source).contains(&task.id) && !self.is_cut(link, &source, task.id)? {
                sources.push(source);
            }
        }
        Ok(sources)
    }

    pub fn parent(&self, task: &Task) -> Result<Option<Arc<Task>>> {
        Ok(self.targets(PARENT, task)?.pop())
    }

    pub fn subtasks(&self, task: &Task) -> Result<Vec<Arc<Task>>> {
        let mut subtasks = self.sources(PARENT, task)?;
        subtasks.retain(|subtask| !subtask.deleted);
        crate::read::sort_by_order(&mut subtasks);
        Ok(subtasks)
    }

    /// Subtasks at every depth, deleted ones included.
    pub(crate) fn descendants(&self, task: &Task) -> Result<Vec<Arc<Task>>> {
        let mut found = self.sources(PARENT, task)?;
        let mut visited = 0;
        while let Some(next) = found.get(visited) {
            found.extend(self.sources(PARENT, next)?);
            visited += 1;
        }
        Ok(found)
    }

    /// Tasks in their manual order, each with its depth, and subtasks after their parents.
    pub fn outline(&self, mut tasks: Vec<Arc<Task>>) -> Result<Vec<(Arc<Task>, usize)>> {
        crate::read::sort_by_order(&mut tasks);
        let listed: HashSet<Id> = tasks.iter().map(|task| task.id).collect();
        let mut under: HashMap<Option<Id>, Vec<Arc<Task>>> = HashMap::new();
        for task in tasks.into_iter().rev() {
            let parent = self
                .parent(&task)?
                .map(|parent| parent.id)
                .filter(|parent| listed.contains(parent));
            under.entry(parent).or_default().push(task);
        }
        let mut take = |parent: Option<Id>, depth: usize| {
            under
                .remove(&parent)
                .into_iter()
                .flatten()
                .map(move |task| (task, depth))
        };
        let (mut outline, mut pending) = (Vec::new(), take(None, 0).collect::<Vec<_>>());
        while let Some((task, depth)) = pending.pop() {
            pending.extend(take(Some(task.id), depth + 1));
            outline.push((task, depth));
        }
        Ok(outline)
    }

    /// The tasks that this one comes after.
    pub fn prerequisites(&self, task: &Task) -> Result<Vec<Arc<Task>>> {
        self.targets(AFTER, task)
    }

    /// The prerequisites that are still open.
    pub fn blockers(&self, task: &Task) -> Result<Vec<Arc<Task>>> {
        Ok(self
            .prerequisites(task)?
            .into_iter()
            .filter(|blocker| blocker.is_open())
            .collect())
    }

    /// The open tasks that come after this one.
    pub fn dependents(&self, task: &Task) -> Result<Vec<Arc<Task>>> {
        Ok(self
            .sources(AFTER, task)?
            .into_iter()
            .filter(|dependent| dependent.is_open())
            .collect())
    }

    /// A milestone's tasks, without the deleted and the dropped.
    pub fn linked(&self, milestone: &Task) -> Result<Vec<Arc<Task>>> {
        let mut linked = self.tasks(Key::refers_to(milestone.id))?;
        linked.retain(|task| {
            task.milestone == Some(milestone.id)
                && !task.deleted
                && task.status != crate::Status::Dropped
        });
        Ok(linked)
    }

    /// How many of a milestone's tasks are done, and how many it has.
    pub fn progress(&self, milestone: &Task) -> Result<(usize, usize)> {
        let linked = self.linked(milestone)?;
        Ok((
            linked.iter().filter(|task| !task.is_open()).count(),
            linked.len(),
        ))
    }

    /// The days in a period on which a repeating task will come round again.
    pub fn coming_repeats(&self, task: &Task, period: Period) -> Vec<NaiveDate> {
        let Some(occurrence) = task.occurrence.as_ref().filter(|_| task.is_open()) else {
            return Vec::new();
        };
        let after = |&date: &NaiveDate| {
            Some(
                occurrence
                    .series
                    .next(date, date.max(self.today), &self.settings.calendar),
            )
            .filter(|&next| next > date)
        };
        let coming = std::iter::successors(after(&occurrence.date), after)
            .take_while(|&date| date <= period.last);
        coming.filter(|&date| date >= period.first).collect()
    }
}
