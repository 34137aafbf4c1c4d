//! Numbers counted from history. Imported records are not activity, and neither is what was undone.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use chrono::{Datelike, NaiveDate, Timelike};

use super::folding::{Topic, fold_for_counting};
use super::history::events_of_each;
use super::importance::Ranking;
use super::ownership::is_person;
use super::shelf::{self, Completed};
pub use super::slips::Postponed;
use super::slips::{self, Move};
use super::spells::{Spells, in_days};
use super::{Book, Scope, undone};
use crate::arrange::Arrange;
use crate::error::Result;
use crate::field::{Status, TaskField};
use crate::id::Id;
use crate::log::{Field, Stamp, Via};
use crate::model::Task;
use crate::store::Span;
use crate::time::{Period, When, add_days};

const MOST_NAMED: usize = 3;
const MOST_MILESTONES: usize = 10;
const UNTOUCHED_DAYS: i64 = 7;

/// Its counts are of work that is done once, by anyone: repeats and appointments are not in them.
#[derive(Clone, Debug, PartialEq)]
pub struct Trends {
    pub period: Period,
    pub weeks: Vec<Week>,
    /// Completions, from Monday on.
    pub by_weekday: [usize; 7],
    pub by_hour: [usize; 24],
    pub(crate) scope: Scope,
    samples: Samples,
}

/// A calendar week, or the part of it that is in the period.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Week {
    pub period: Period,
    pub added: usize,
    pub done: usize,
}

/// Durations are in days.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Samples {
    /// The person first, then the busiest.
    pub workers: Vec<Worker>,
    /// For each completed occurrence, whether it was on time.
    pub repeats: Vec<bool>,
    pub repeats_postponed: usize,
    /// How far each postponement went.
    pub slips: Vec<f64>,
    /// How often a due date was moved, either way.
    pub reschedulings: usize,
    pub milestone_slips: Vec<Postponed>,
    pub waits: Vec<f64>,
    pub still_waiting: usize,
    pub most_postponed: Vec<Postponed>,
    pub longest_untouched: Vec<Arc<Task>>,
}

/// What one actor added and marked done.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Worker {
    pub name: String,
    pub is_person: bool,
    pub added: usize,
    pub done: usize,
    pub added_to_done: Vec<f64>,
    pub doing_to_done: Vec<f64>,
    /// For each completion that had a due date.
    pub on_time: Vec<bool>,
    pub by_weekday: [usize; 7],
    pub by_hour: [usize; 24],
}

impl Trends {
    /// Below this sample size, it is too few to tell.
    pub const FEWEST: usize = 5;

    pub fn done(&self) -> usize {
        self.by_weekday.iter().sum()
    }

    #[doc(hidden)]
    pub fn samples(&self) -> &Samples {
        &self.samples
    }
}

pub fn trends(book: &Book, project: Option<&str>, days: u32) -> Result<Trends> {
    let scope = Scope::named(book, project)?;
    let mut period = Period::ending(book.today, days);
    // Weeks before recording began would read as weeks in which nothing was done.
    let began = book
        .clock
        .local(book.head.recording_since.unwrap_or(book.clock.now));
    period.first = period.first.max(began.date).min(book.today);
    let mut trends = Trends {
        period,
        weeks: empty_weeks(book, period),
        by_weekday: [0; 7],
        by_hour: [0; 24],
        scope,
        samples: Samples::default(),
    };

    let edits = trends.count_edits(book)?;
    let mut worked = HashMap::new();
    for events in events_of_each(book, edits.with_spells)? {
        let events = undone::standing(book, events);
        let spells = Spells::of(&events, &period.instants(&book.clock));
        trends.samples.waits.extend(spells.waits);
        worked.extend(events.first().map(|event| event.entity).zip(spells.worked));
    }
    for done in shelf::completions(book, period)? {
        if !trends.counts(book, &done.task) || done.completion.imported {
            continue;
        }
        let id = done.task.id;
        if done.completion.occurrence.is_some() {
            trends.samples.repeats.extend(is_on_time(book, &done));
        } else if let Some(stamp) = edits.closers.get(&id) {
            trends.count_completion(book, &done, stamp, worked.get(&id).copied());
        }
    }
    trends.count_open_tasks(book)?;
    let workers = &mut trends.samples.workers;
    workers.arrange_by_key(|own| {
        (
            !own.is_person,
            Reverse(own.done + own.added),
            own.name.clone(),
        )
    });
    Ok(trends)
}

fn empty_weeks(book: &Book, period: Period) -> Vec<Week> {
    let mut weeks = Vec::new();
    let mut start = book.settings.calendar.start_of_week(period.first);
    while start <= period.last {
        weeks.push(Week {
            period: Period {
                first: start.max(period.first),
                last: add_days(start, 6).min(period.last),
            },
            added: 0,
            done: 0,
        });
        start = add_days(start, 7);
    }
    weeks
}

/// What the period's edits leave to be looked at more closely.
#[derive(Default)]
struct Edits {
    /// The tasks in which a spell may have ended.
    with_spells: HashSet<Id>,
    /// By task, the last change of its status.
    closers: HashMap<Id, Stamp>,
}

impl Trends {
    fn counts(&self, book: &Book, task: &Task) -> bool {
        !task.is_appointment() && self.scope.includes(book.project_id(task))
    }

    fn week_of(&mut self, date: NaiveDate) -> Option<&mut Week> {
        let place = self.weeks.partition_point(|week| week.period.last < date);
        self.weeks.get_mut(place)
    }

    fn worker(&mut self, book: &Book, stamp: &Stamp) -> &mut Worker {
        let is_person = stamp.via == Via::Page || is_person(book, &stamp.actor);
        let name = if is_person {
            &book.settings.name
        } else {
            &stamp.actor
        };
        let workers = &mut self.samples.workers;
        let place = workers
            .iter()
            .position(|known| known.name == *name)
            .unwrap_or_else(|| {
                workers.push(Worker {
                    name: name.clone(),
                    is_person,
                    ..Worker::default()
                });
                workers.len() - 1
            });
        &mut workers[place]
    }

    /// Counts additions and reschedulings.
    fn count_edits(&mut self, book: &Book) -> Result<Edits> {
        let mut events = book
            .store
            .events(Span::Time(self.period.instants(&book.clock)))?;
        // Years of repeats are most of a log, and completions are counted from the tasks themselves.
        events.retain(|event| {
            !event
                .edits
                .iter()
                .all(|edit| edit.field.settles().is_some())
        });
        let events = undone::standing(book, events);
        let mut edits = Edits::default();
        for event in events
            .iter()
            .filter(|event| event.edit(&TaskField::Status.into()).is_some())
        {
            edits.closers.insert(event.entity, event.stamp.clone());
        }
        let (mut of_work, mut of_milestones) = (Vec::new(), Vec::new());
        for run in fold_for_counting(book, &events) {
            let Some(task) = book
                .live(Some(run.entity))?
                .filter(|task| self.counts(book, task))
            else {
                continue;
            };
            let moved = Move::in_run(&run, &task);
            if task.is_milestone() {
                of_milestones.extend(moved);
                continue;
            }
            if !task.is_work() {
                self.samples.repeats_postponed +=
                    usize::from(moved.is_some_and(|own| own.days() > 0));
                continue;
            }
            of_work.extend(moved);
            if run.topic == Topic::Created
                && let Some(week) = self.week_of(book.clock.local(run.stamp.at).date)
            {
                week.added += 1;
                self.worker(book, &run.stamp).added += 1;
            }
            let is_about = |field: TaskField| run.topic == Topic::Field(field.into());
            let finishes = is_about(TaskField::Status) && task.status == Status::Done;
            if finishes || is_about(TaskField::WaitingOn) {
                edits.with_spells.insert(task.id);
            }
        }
        let samples = &mut self.samples;
        let later = of_work.iter().map(Move::days).filter(|&days| days > 0);
        samples.slips = later.map(|days| days as f64).collect();
        samples.reschedulings = of_work.len();
        samples.most_postponed = slips::postponed(&of_work, MOST_NAMED);
        samples.milestone_slips = slips::postponed(&of_milestones, MOST_MILESTONES);
        Ok(edits)
    }

    fn count_completion(&mut self, book: &Book, done: &Completed, by: &Stamp, worked: Option<f64>) {
        let at = done.completion.at;
        let when = book.clock.recalled(at);
        let weekday = when.date.weekday().num_days_from_monday() as usize;
        let hour = when.time.map(|time| time.hour() as usize);
        let worker = self.worker(book, by);
        worker.done += 1;
        worker.by_weekday[weekday] += 1;
        worker.on_time.extend(is_on_time(book, done));
        worker.doing_to_done.extend(worked);
        if !done.task.is_imported() {
            worker.added_to_done.push(in_days(at - done.task.created));
        }
        if let Some(hour) = hour {
            worker.by_hour[hour] += 1;
            self.by_hour[hour] += 1;
        }
        self.by_weekday[weekday] += 1;
        if let Some(week) = self.week_of(when.date) {
            week.done += 1;
        }
    }

    /// Only what could have been worked on counts as left untouched.
    fn count_open_tasks(&mut self, book: &Book) -> Result<()> {
        let Ranking {
            mut open, needs, ..
        } = Ranking::new(book)?;
        open.retain(|task| self.scope.shows(book, task));
        self.samples.still_waiting = open.iter().filter(|task| task.is_waiting()).count();
        open.retain(|task| {
            let is_held =
                task.is_waiting() || !needs.of(task).is_empty() || task.is_for_later(book.today);
            task.is_work() && !is_held && book.clock.days_since(task.touched) >= UNTOUCHED_DAYS
        });
        open.arrange_by_key(|task| (task.touched, task.number, task.id));
        open.truncate(MOST_NAMED);
        self.samples.longest_untouched = open;
        Ok(())
    }
}

/// `None` where it had no due date.
fn is_on_time(book: &Book, Completed { task, completion }: &Completed) -> Option<bool> {
    let due: When = match completion.occurrence {
        Some(date) => task.record.value(Field::DueOf(date)).unwrap_or(date.into()),
        None => task.due?,
    };
    Some(book.clock.recalled(completion.at).date <= due.date)
}
