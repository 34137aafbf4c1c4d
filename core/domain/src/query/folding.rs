//! Folding is a view: one actor's successive edits of one field read as one, from first value to last.
//!
//! It shortens history, but never hides words that were removed.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::Book;
use super::causality::in_order;
use super::differences::Moves;
use crate::arrange::Arrange;
use crate::error::Result;
use crate::field::{FieldKind, Status, TaskField};
use crate::id::Id;
use crate::log::stored::Deletion;
use crate::log::{
    Edit, EditValue, EntityKind, Event, Field, Op, Property, Splice, Stamp, Stored, Via,
    carried_splices, extend_net, own_splices, takes_back,
};
use crate::time::MINUTE;

/// The undoing of more than this many entities reads as one line.
const MOST_UNDONE_ONE_BY_ONE: usize = 1_000;
/// So does that of more additions than this, as of an import.
const MOST_REMOVED_ONE_BY_ONE: usize = 10;

/// What a run of edits is about. A bar dragged in a chart moves both dates, so they are one topic.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Topic {
    Created,
    Erased,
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
    /// The version of a long text that it began with.
    pub base: Option<Id>,
    /// What a line of text said in between, and no longer does.
    pub displaced: Vec<String>,
    /// The field whose concurrent edits it began by replacing.
    pub settled: Option<Field>,
    /// How many things its one change touched, where they are several.
    pub shared_by: Option<usize>,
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
///
/// A change to several things folds with no other, so that it can be shown, and undone, as one.
pub(super) fn fold(book: &Book, events: &[Event], focus: Option<Id>) -> Vec<FoldedRun> {
    Runs::new(book, focus, focus.is_none()).take_all(book, events)
}

/// As [`fold`], where only the net effect on each task matters.
pub(super) fn fold_for_counting(book: &Book, events: &[Event]) -> Vec<FoldedRun> {
    Runs::new(book, None, false).take_all(book, events)
}

/// How many things a change touched, where they are several.
pub(super) fn shared_by<'a>(change: impl IntoIterator<Item = &'a Event>) -> Option<usize> {
    let told = change.into_iter().filter(|event| is_told(event)).count();
    (told > 1).then_some(told)
}

/// A project made on the way is told by the task that made it.
fn is_told(event: &Event) -> bool {
    if event.creates() {
        return event.kind != EntityKind::Project || event.stamp.is_by(Op::SetProject);
    }
    event.erases() || event.edits.iter().any(|edit| !edit.field.is_bookkeeping())
}

fn is_bulk(change: &[&Event]) -> bool {
    let stamp = &change[0].stamp;
    let removed = change.iter().filter(|event| is_removal(event)).count();
    let is_large = change.len() > MOST_UNDONE_ONE_BY_ONE || removed > MOST_REMOVED_ONE_BY_ONE;
    stamp.via == Via::Import || (is_large && stamp.is_by(Op::Undo))
}

/// Whether it takes back a creation, or brings that back.
fn is_removal(event: &Event) -> bool {
    let edit = event.edit(&Property::Deleted.into());
    let Some(EditValue::Set { to, was }) = edit.map(|edit| &edit.value) else {
        return false;
    };
    to.as_deref().or(was.as_deref()).and_then(Deletion::decode) == Some(Deletion::Undone)
}

struct Runs {
    window: i64,
    focus: Option<Id>,
    keeps_changes_whole: bool,
    /// That of the change being taken.
    shared_by: Option<usize>,
    all: Vec<FoldedRun>,
    /// The place of the latest run of each entity and topic.
    latest: HashMap<(Id, Topic), usize>,
    edits_seen: usize,
}

impl Runs {
    fn new(book: &Book, focus: Option<Id>, keeps_changes_whole: bool) -> Self {
        Self {
            window: i64::from(book.settings.fold_minutes) * MINUTE,
            focus,
            keeps_changes_whole,
            shared_by: None,
            all: Vec::new(),
            latest: HashMap::new(),
            edits_seen: 0,
        }
    }

    fn take_all(mut self, book: &Book, events: &[Event]) -> Vec<FoldedRun> {
        let mut ordered = in_order(events, book.clock.now);
        for change in ordered.chunk_by_mut(|a, b| a.position == b.position) {
            self.shared_by = None;
            if !is_bulk(change) {
                change.arrange_by_key(|event| book.number_of(event.entity));
            } else if self.focus.is_none() {
                self.take_bulk(change);
                continue;
            }
            if self.keeps_changes_whole {
                self.shared_by = shared_by(change.iter().copied());
            }
            for event in change {
                self.take(event);
            }
        }
        self.finish()
    }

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
            if is_told(event) || is_focus {
                self.run(&event.stamp, event.entity, event.kind, Topic::Created);
            }
            return;
        }
        if event.erases() && !is_only_for_links {
            self.latest.remove(&(event.entity, Topic::Erased));
            self.run(&event.stamp, event.entity, event.kind, Topic::Erased);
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
        let key = (event.entity, topic(&edit.field));
        if let Some(&place) = self.latest.get(&key)
            && self.all[place].stamp.id != event.stamp.id
            && !self.all[place].can_take(edit)
        {
            self.latest.remove(&key);
        }
        let run = self.run(&event.stamp, event.entity, event.kind, key.1);
        let is_first = run.changes.len() == 1;
        if edit.replaces.len() > 1 {
            run.settled = Some(edit.field.clone());
        }
        match &edit.value {
            EditValue::Set { to, was } => {
                if let Some(was) = was
                    && !is_first
                    && is_a_line_of_text(&edit.field)
                    && !to.as_ref().is_some_and(|to| to.contains(was))
                {
                    run.displaced.push(was.clone());
                }
                run.moves.note(edit.field.clone(), was.clone(), to.clone());
            }
            EditValue::Patch { base, splices } => {
                if is_first {
                    run.base = *base;
                }
                let own: Vec<Splice> = own_splices(splices).iter().map(Splice::legible).collect();
                extend_net(&mut run.splices, &own);
            }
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
                let mut run = FoldedRun::new(entity, kind, key.1.clone(), stamp.clone());
                run.shared_by = self.shared_by.filter(|_| run.topic != Topic::Links);
                self.all.push(run);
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
        let is_soon_after = self.window > 0 && (stamp.at - run.stamp.at).abs() <= self.window;
        let is_same_hand = run.stamp.actor == stamp.actor
            && run.stamp.conversation == stamp.conversation
            && run.stamp.via == stamp.via;
        // A milestone's line is about all the tasks that joined it.
        let stands_apart = run.topic != Topic::Links && run.shared_by.or(self.shared_by).is_some();
        run.stamp.id == stamp.id || (is_same_hand && is_soon_after && !stands_apart)
    }

    /// A round trip reads as nothing, unless it is looked at closely and lost words on the way.
    fn finish(self) -> Vec<FoldedRun> {
        let mut runs = self.all;
        for run in &mut runs {
            run.links.retain(|_, link| link.was_in != link.is_in);
        }
        runs.retain(|run| match self.focus {
            Some(id) => run.entity == id && (run.says_something() || !run.displaced.is_empty()),
            None => run.says_something(),
        });
        runs.arrange_by_key(|run| run.last_edit);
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
            base: None,
            displaced: Vec::new(),
            settled: None,
            shared_by: None,
            links: HashMap::new(),
            last_edit: 0,
        }
    }

    /// An edit continues a run only from what the run left, and a patch only if it keeps the run's words.
    fn can_take(&self, edit: &Edit) -> bool {
        if edit.replaces.len() > 1 || self.is_taken_over_by(edit) {
            return false;
        }
        match &edit.value {
            EditValue::Set { was, .. } => self.moves.leads_on_from(&edit.field, was),
            EditValue::Patch { base, splices } => {
                *base == Some(self.stamp.id)
                    && carried_splices(splices).is_empty()
                    && !takes_back(&self.splices, splices)
            }
        }
    }

    /// A conversation that stops a task and starts it again has taken it over, which is no round trip.
    fn is_taken_over_by(&self, edit: &Edit) -> bool {
        let EditValue::Set { to: Some(to), .. } = &edit.value else {
            return false;
        };
        let starts =
            edit.field == TaskField::Status.into() && Status::decode(to) == Some(Status::Doing);
        starts && self.stamp.conversation.is_some()
    }

    fn says_something(&self) -> bool {
        matches!(
            self.topic,
            Topic::Created | Topic::Erased | Topic::Bulk { .. }
        ) || (self.settled.is_some() && self.changes.len() == 1)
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

fn is_a_line_of_text(field: &Field) -> bool {
    match field {
        Field::Task(field) => matches!(field.kind(), FieldKind::Title | FieldKind::Line(_)),
        _ => matches!(field, Field::Property(Property::Goal | Property::Name)),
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
    tally.arrange_by_key(|&(actor, changes)| (Reverse(changes), actor));
    let count = |(actor, changes): (&str, usize)| ActorCount {
        actor: actor.to_owned(),
        changes,
    };
    tally.into_iter().map(count).collect()
}
