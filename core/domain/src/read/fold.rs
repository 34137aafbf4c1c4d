//! Folding is a view: one actor's successive edits of one field read as one, from first value to last.

use std::collections::HashMap;

use super::{Move, Moves};
use crate::log::{Edit, Field, Kind, Splice, Stamp, Value, Via, compose};
use crate::sorting::{sort_by, sort_by_key};
use crate::time::MINUTE;
use crate::{Book, Event, Id};

/// What a run of edits is about. A bar dragged in a chart moves both dates, so they are one topic.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Topic {
    Created,
    /// A whole import, by how many tasks it brought.
    Import(usize),
    Dates,
    Tags,
    After,
    DaysOff,
    /// A milestone's tasks. Its moves are keyed as `After(task)`.
    Links,
    Field(Field),
}

/// One line of history.
#[derive(Debug)]
pub(super) struct Run {
    pub entity: Id,
    pub kind: Kind,
    pub topic: Topic,
    /// Of its last change.
    pub stamp: Stamp,
    pub changes: Vec<Id>,
    pub moves: Moves,
    pub splices: Vec<Splice>,
    /// Where its last edit came among all.
    rank: usize,
}

struct Folder {
    window: i64,
    runs: Vec<Run>,
    open: HashMap<(Id, Topic), usize>,
    edits_seen: usize,
}

impl Book<'_> {
    /// Lines of history, oldest first. With a `focus`, those of that entity alone.
    pub(super) fn fold(&self, events: &[Event], focus: Option<Id>) -> Vec<Run> {
        let mut order: Vec<&Event> = events.iter().collect();
        sort_by_key(&mut order, |event| (event.stamp.at, event.position));
        for change in order
            .chunk_by_mut(|a, b| a.position == b.position)
            .filter(|change| !is_bulk(change))
        {
            sort_by_key(change, |event| self.number_of(event.entity));
        }
        let window = i64::from(self.settings.fold_minutes) * MINUTE;
        let mut folder = Folder {
            window,
            runs: Vec::new(),
            open: HashMap::new(),
            edits_seen: 0,
        };
        for change in order.chunk_by(|a, b| a.position == b.position) {
            if focus.is_none() && is_bulk(change) {
                let tasks = change
                    .iter()
                    .filter(|event| event.kind == Kind::Task)
                    .count();
                folder.run(
                    &change[0].stamp,
                    change[0].stamp.id,
                    Kind::Task,
                    Topic::Import(tasks),
                );
            } else {
                change.iter().for_each(|event| folder.take(event, focus));
            }
        }
        let mut runs = folder.runs;
        for run in &mut runs {
            run.splices = compose(&run.splices);
            run.moves.retain(|_, step| step.from != step.to);
        }
        runs.retain(|run| {
            matches!(run.topic, Topic::Created | Topic::Import(_))
                || !run.moves.is_empty()
                || !run.splices.is_empty()
        });
        runs.retain(|run| focus.is_none_or(|id| run.entity == id));
        sort_by_key(&mut runs, |run| run.rank);
        runs
    }
}

impl Folder {
    fn take(&mut self, event: &Event, focus: Option<Id>) {
        let Event {
            stamp,
            entity,
            kind,
            ..
        } = event;
        let is_for_milestone = focus.is_some_and(|id| id != *entity);
        if event.creates() && !is_for_milestone {
            // A project made on the way is told by the task that made it.
            if *kind != Kind::Project || stamp.op == "set_project" || focus.is_some() {
                self.run(stamp, *entity, *kind, Topic::Created);
            }
            return;
        }
        for edit in event
            .edits
            .iter()
            .filter(|edit| !edit.field.is_bookkeeping())
        {
            match (&edit.field, &edit.value) {
                (Field::Milestone, Value::Set { to, was }) if focus != Some(*entity) => {
                    for (milestone, joins) in [(was, false), (to, true)] {
                        let Some(milestone) = milestone
                            .as_deref()
                            .and_then(Id::parse)
                            .filter(|_| was != to)
                        else {
                            continue;
                        };
                        let [was, to] = [!joins, joins].map(|is_in| is_in.then(String::new));
                        self.run(stamp, milestone, Kind::Milestone, Topic::Links)
                            .note(Field::After(*entity), was, to);
                    }
                }
                _ if is_for_milestone => {}
                (field, Value::Set { to, was }) => {
                    self.run(stamp, *entity, *kind, topic(edit)).note(
                        field.clone(),
                        was.clone(),
                        to.clone(),
                    );
                }
                (_, Value::Patch { splices, .. }) => self
                    .run(stamp, *entity, *kind, topic(edit))
                    .splices
                    .extend_from_slice(splices),
            }
        }
    }

    /// The run that an edit continues, or a new one.
    fn run(&mut self, stamp: &Stamp, entity: Id, kind: Kind, topic: Topic) -> &mut Run {
        let continues = |run: &Run| {
            run.stamp.id == stamp.id
                || (run.stamp.actor == stamp.actor
                    && self.window > 0
                    && stamp.at - run.stamp.at <= self.window)
        };
        let key = (entity, topic);
        let place = self
            .open
            .get(&key)
            .copied()
            .filter(|&place| continues(&self.runs[place]))
            .unwrap_or_else(|| {
                let (topic, stamp) = (key.1.clone(), stamp.clone());
                self.runs.push(Run {
                    entity,
                    kind,
                    topic,
                    stamp,
                    changes: Vec::new(),
                    moves: Moves::new(),
                    splices: Vec::new(),
                    rank: 0,
                });
                self.open.insert(key, self.runs.len() - 1);
                self.runs.len() - 1
            });
        self.edits_seen += 1;
        let run = &mut self.runs[place];
        if run.changes.last() != Some(&stamp.id) {
            run.changes.push(stamp.id);
            run.stamp.clone_from(stamp);
        }
        run.rank = self.edits_seen;
        run
    }
}

impl Run {
    fn note(&mut self, field: Field, was: Option<String>, to: Option<String>) {
        self.moves
            .entry(field)
            .or_insert(Move {
                from: was,
                to: None,
            })
            .to = to;
    }

    /// Imported records are not activity.
    pub fn is_activity(&self) -> bool {
        !matches!(self.topic, Topic::Import(_))
    }
}

/// An import, or the undoing of a large one, reads as one line.
fn is_bulk(change: &[&Event]) -> bool {
    change[0].stamp.via == Via::Import || (change.len() > 1_000 && change[0].stamp.op == "undo")
}

fn topic(edit: &Edit) -> Topic {
    match edit.field {
        Field::Start | Field::Due | Field::StartOf(_) | Field::DueOf(_) => Topic::Dates,
        Field::Tag(_) => Topic::Tags,
        Field::After(_) => Topic::After,
        Field::DayOff(_) => Topic::DaysOff,
        _ => Topic::Field(edit.field.clone()),
    }
}

/// `code 5, user 2`: the busiest first.
pub(super) fn by_actor<'a>(stamps: impl IntoIterator<Item = &'a Stamp>) -> String {
    let mut actors: Vec<&str> = stamps
        .into_iter()
        .map(|stamp| stamp.actor.as_str())
        .collect();
    sort_by(&mut actors, Ord::cmp);
    let mut counts: Vec<&[&str]> = actors.chunk_by(|a, b| a == b).collect();
    sort_by(&mut counts, |a, b| b.len().cmp(&a.len()));
    counts
        .iter()
        .take(10)
        .map(|same| format!("{} {}", same[0], same.len()))
        .collect::<Vec<_>>()
        .join(", ")
}
