//! Folding is a view: one actor's successive edits of one field read as one, from first value to last.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::Book;
use super::differences::Moves;
use crate::error::Result;
use crate::field::TaskField;
use crate::id::Id;
use crate::log::{
    Edit, EditValue, EntityKind, Event, Field, Op, Splice, Stamp, Stored, Via, compose,
};
use crate::time::MINUTE;

/// The undoing of more than this many entities reads as one line.
const MOST_UNDONE_ONE_BY_ONE: usize = 1_000;

/// What a run of edits is about. A bar dragged in a chart moves both dates, so they are one topic.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Topic {
    Created,
    /// A whole import, or the undoing of a large change.
    Bulk {
        tasks: usize,
    },
    Dates,
    Tags,
    After,
    DaysOff,
    /// A milestone's tasks.
    Links,
    Field(Field),
}

/// The edits behind one line of history.
#[derive(Debug)]
pub(super) struct FoldedRun {
    pub entity: Id,
    pub kind: EntityKind,
    pub topic: Topic,
    /// Of its last change.
    pub stamp: Stamp,
    pub changes: Vec<Id>,
    pub moves: Moves,
    pub splices: Vec<Splice>,
    /// The tasks that joined or left a milestone.
    pub links: HashMap<Id, Membership>,
    /// Where its last edit came among all.
    last_edit: usize,
}

#[derive(Debug)]
pub(super) struct Membership {
    was_in: bool,
    pub is_in: bool,
}

/// Runs, oldest first. With a `focus`, those of that entity alone.
pub(super) fn fold(book: &Book, events: &[Event], focus: Option<Id>) -> Vec<FoldedRun> {
    let mut ordered: Vec<&Event> = events.iter().collect();
    ordered.sort_by_key(|event| (event.stamp.at, event.position));
    let mut runs = Runs {
        window: i64::from(book.settings.fold_minutes) * MINUTE,
        focus,
        all: Vec::new(),
        latest: HashMap::new(),
        edits_seen: 0,
    };
    for change in ordered.chunk_by_mut(|a, b| a.position == b.position) {
        if !is_bulk(change) {
            change.sort_by_cached_key(|event| book.number_of(event.entity));
        } else if focus.is_none() {
            runs.take_bulk(change);
            continue;
        }
        for event in change {
            runs.take(event);
        }
    }
    runs.finish()
}

fn is_bulk(change: &[&Event]) -> bool {
    let stamp = &change[0].stamp;
    stamp.via == Via::Import || (change.len() > MOST_UNDONE_ONE_BY_ONE && stamp.is_by(Op::Undo))
}

struct Runs {
    window: i64,
    focus: Option<Id>,
    all: Vec<FoldedRun>,
    /// The place of the latest run of each entity and topic.
    latest: HashMap<(Id, Topic), usize>,
    edits_seen: usize,
}

impl Runs {
    fn take_bulk(&mut self, change: &[&Event]) {
        let stamp = &change[0].stamp;
        let tasks = change
            .iter()
            .filter(|event| event.kind == EntityKind::Task)
            .count();
        self.run(stamp, stamp.id, EntityKind::Task, Topic::Bulk { tasks });
    }

    fn take(&mut self, event: &Event) {
        let is_focus = self.focus == Some(event.entity);
        // The events of a milestone's tasks are there only to tell when they joined and left.
        let is_only_for_links = self.focus.is_some() && !is_focus;
        if event.creates() && !is_only_for_links {
            // A project made on the way is told by the task that made it.
            if event.kind != EntityKind::Project || event.stamp.is_by(Op::SetProject) || is_focus {
                self.run(&event.stamp, event.entity, event.kind, Topic::Created);
            }
            return;
        }
        for edit in event
            .edits
            .iter()
            .filter(|edit| !edit.field.is_bookkeeping())
        {
            if edit.field == Field::Task(TaskField::Milestone) && !is_focus {
                self.take_link(event, edit);
            } else if !is_only_for_links {
                self.take_edit(event, edit);
            }
        }
    }

    fn take_edit(&mut self, event: &Event, edit: &Edit) {
        let run = self.run(&event.stamp, event.entity, event.kind, topic(&edit.field));
        match &edit.value {
            EditValue::Set { to, was } => {
                run.moves.note(edit.field.clone(), was.clone(), to.clone())
            }
            EditValue::Patch { splices, .. } => run.splices.extend_from_slice(splices),
        }
    }

    /// A task's move between milestones is told as an edit of each milestone.
    fn take_link(&mut self, event: &Event, edit: &Edit) {
        let EditValue::Set { to, was } = &edit.value else {
            return;
        };
        if to == was {
            return;
        }
        for (milestone, joins) in [(was, false), (to, true)] {
            if let Some(milestone) = milestone.as_deref().and_then(Id::decode) {
                let run = self.run(&event.stamp, milestone, EntityKind::Milestone, Topic::Links);
                let membership = run.links.entry(event.entity).or_insert(Membership {
                    was_in: !joins,
                    is_in: joins,
                });
                membership.is_in = joins;
            }
        }
    }

    /// The run that an edit continues, or a new one.
    fn run(&mut self, stamp: &Stamp, entity: Id, kind: EntityKind, topic: Topic) -> &mut FoldedRun {
        let key = (entity, topic);
        let place = match self.latest.get(&key) {
            Some(&place) if self.continues(&self.all[place], stamp) => place,
            _ => {
                let place = self.all.len();
                self.all
                    .push(FoldedRun::new(entity, kind, key.1.clone(), stamp.clone()));
                self.latest.insert(key, place);
                place
            }
        };
        self.edits_seen += 1;
        let run = &mut self.all[place];
        if run.changes.last() != Some(&stamp.id) {
            run.changes.push(stamp.id);
            run.stamp.clone_from(stamp);
        }
        run.last_edit = self.edits_seen;
        run
    }

    fn continues(&self, run: &FoldedRun, stamp: &Stamp) -> bool {
        let is_soon_after = self.window > 0 && stamp.at - run.stamp.at <= self.window;
        run.stamp.id == stamp.id || (run.stamp.actor == stamp.actor && is_soon_after)
    }

    /// A round trip reads as nothing.
    fn finish(self) -> Vec<FoldedRun> {
        let mut runs = self.all;
        for run in &mut runs {
            run.splices = compose(&run.splices);
            run.links.retain(|_, link| link.was_in != link.is_in);
        }
        runs.retain(|run| run.says_something() && self.focus.is_none_or(|id| run.entity == id));
        runs.sort_by_cached_key(|run| run.last_edit);
        runs
    }
}

impl FoldedRun {
    fn new(entity: Id, kind: EntityKind, topic: Topic, stamp: Stamp) -> Self {
        Self {
            entity,
            kind,
            topic,
            stamp,
            changes: Vec::new(),
            moves: Moves::default(),
            splices: Vec::new(),
            links: HashMap::new(),
            last_edit: 0,
        }
    }

    fn says_something(&self) -> bool {
        matches!(self.topic, Topic::Created | Topic::Bulk { .. })
            || self.moves.real().next().is_some()
            || !self.splices.is_empty()
            || !self.links.is_empty()
    }

    /// Imported records are not activity.
    pub fn is_activity(&self) -> bool {
        !matches!(self.topic, Topic::Bulk { .. })
    }

    /// `Some(None)` is a task without a project; `None` is neither a task nor a project.
    pub fn project(&self, book: &Book) -> Result<Option<Option<Id>>> {
        if self.kind == EntityKind::Project {
            return Ok(book
                .projects
                .get(self.entity)
                .map(|project| Some(project.id)));
        }
        Ok(book.task(self.entity)?.map(|task| book.project_id(&task)))
    }
}

fn topic(field: &Field) -> Topic {
    match field {
        Field::Tag(_) => Topic::Tags,
        Field::After(_) => Topic::After,
        Field::DayOff(_) => Topic::DaysOff,
        _ if field.is_date() => Topic::Dates,
        _ => Topic::Field(field.clone()),
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ActorCount {
    pub actor: String,
    pub changes: usize,
}

/// The busiest first.
pub(super) fn by_actor<'a>(stamps: impl IntoIterator<Item = &'a Stamp>) -> Vec<ActorCount> {
    let mut tally: HashMap<&str, usize> = HashMap::new();
    for stamp in stamps {
        *tally.entry(&stamp.actor).or_default() += 1;
    }
    let mut tally: Vec<(&str, usize)> = tally.into_iter().collect();
    tally.sort_by_key(|&(actor, changes)| (Reverse(changes), actor));
    let count = |(actor, changes): (&str, usize)| ActorCount {
        actor: actor.to_owned(),
        changes,
    };
    tally.into_iter().map(count).collect()
}
