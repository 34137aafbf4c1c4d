//! Numbers counted from history. Imported records are not activity.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::ops::Range;
use std::sync::Arc;

use chrono::{Datelike, NaiveDate, Timelike};

use super::causality::in_order;
use super::folding::{FoldedRun, Topic, fold_for_counting};
use super::history::events_of_each;
use super::order::sort_by_number;
use super::shelf::{self, Completed, Shelf};
use super::{Book, Scope};
use crate::arrange::Arrange;
use crate::error::Result;
use crate::field::{Status, TaskField};
use crate::id::Id;
use crate::log::{EditValue, EntityKind, Event, Field, Stored, Via};
use crate::model::Task;
use crate::store::Span;
use crate::time::{DAY, Instant, Period, When, add_days};

const MOST_NAMED: usize = 3;
const UNTOUCHED_DAYS: i64 = 7;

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

/// Durations are in days, each list sorted.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Samples {
    pub added_to_done: Vec<f64>,
    pub doing_to_done: Vec<f64>,
    /// For each completion that had a due date.
    pub on_time: Vec<bool>,
    /// How far each postponement went.
    pub slips: Vec<f64>,
    /// How often a due date was moved, either way.
    pub reschedulings: usize,
    pub waits: Vec<f64>,
    pub still_waiting: usize,
    pub most_postponed: Vec<Postponed>,
    pub longest_untouched: Vec<Arc<Task>>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Postponed {
    pub task: Arc<Task>,
    pub times: usize,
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

    let with_spells = trends.count_edits(book)?;
    for done in shelf::completions(book, period)? {
        if trends.counts(book, &done.task) && !done.completion.imported {
            trends.count_completion(book, &done);
        }
    }
    for events in events_of_each(book, with_spells)? {
        trends.samples.count_spells(
            in_order(&events, book.clock.now),
            &period.instants(&book.clock),
        );
    }
    trends.count_open_tasks(book)?;

    let samples = &mut trends.samples;
    for durations in [
        &mut samples.added_to_done,
        &mut samples.doing_to_done,
        &mut samples.slips,
        &mut samples.waits,
    ] {
        durations.arrange_by(f64::total_cmp);
    }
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

impl Trends {
    fn counts(&self, book: &Book, task: &Task) -> bool {
        !task.is_milestone() && self.scope.includes(book.project_id(task))
    }

    fn week_of(&mut self, date: NaiveDate) -> Option<&mut Week> {
        let place = self.weeks.partition_point(|week| week.period.last < date);
        self.weeks.get_mut(place)
    }

    /// Counts additions and reschedulings. Gives the tasks in which a spell may have ended.
    fn count_edits(&mut self, book: &Book) -> Result<HashSet<Id>> {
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
        events.shrink_to_fit();
        let mut with_spells = HashSet::new();
        let mut postponed = Vec::new();
        for run in fold_for_counting(book, &events) {
            let Some(task) = book.live(Some(run.entity))? else {
                continue;
            };
            if run.kind != EntityKind::Task || !self.counts(book, &task) {
                continue;
            }
            if run.topic == Topic::Created
                && let Some(week) = self.week_of(book.clock.local(run.stamp.at).date)
            {
                week.added += 1;
            }
            let is_about = |field: TaskField| run.topic == Topic::Field(field.into());
            let finishes = is_about(TaskField::Status) && task.status == Status::Done;
            if finishes || is_about(TaskField::WaitingOn) {
                with_spells.insert(task.id);
            }
            if let Some(days) = due_moved_by(&run).filter(|_| !task.is_appointment()) {
                self.samples.reschedulings += 1;
                if days > 0 {
                    self.samples.slips.push(days as f64);
                    postponed.push(task);
                }
            }
        }
        self.samples.most_postponed = most_often(postponed);
        Ok(with_spells)
    }

    fn count_completion(&mut self, book: &Book, Completed { task, completion }: &Completed) {
        let when = book.clock.recalled(completion.at);
        if let Some(week) = self.week_of(when.date) {
            week.done += 1;
        }
        self.by_weekday[when.date.weekday().num_days_from_monday() as usize] += 1;
        if let Some(time) = when.time {
            self.by_hour[time.hour() as usize] += 1;
        }
        let due: Option<When> = match completion.occurrence {
            Some(date) => task.record.value(Field::DueOf(date)).or(Some(date.into())),
            None => task.due,
        };
        if let Some(due) = due {
            self.samples.on_time.push(when.date <= due.date);
        }
        if completion.occurrence.is_none() && !task.is_imported() {
            self.samples
                .added_to_done
                .push(in_days(completion.at - task.created));
        }
    }

    fn count_open_tasks(&mut self, book: &Book) -> Result<()> {
        let mut open = shelf::tasks(book, Shelf::Open)?;
        open.retain(|task| self.scope.shows(book, task));
        self.samples.still_waiting = open.iter().filter(|task| task.is_waiting()).count();
        open.retain(|task| {
            !task.is_appointment() && book.clock.days_since(task.touched) >= UNTOUCHED_DAYS
        });
        open.arrange_by_key(|task| (task.touched, task.number));
        open.truncate(MOST_NAMED);
        self.samples.longest_untouched = open;
        Ok(())
    }
}

impl Samples {
    /// Adds one task's spells of doing and of waiting that ended in the period.
    fn count_spells(&mut self, mut events: Vec<&Event>, during: &Range<Instant>) {
        events.retain(|event| event.stamp.via != Via::Import);
        let mut doing_since = None;
        let mut waiting_since = None;
        let mut worked = None;
        for event in events {
            let at = event.stamp.at;
            let ending_now = |since: Option<Instant>| {
                since
                    .filter(|_| during.contains(&at))
                    .map(|since| in_days(at - since))
            };
            let status = new_value(event, TaskField::Status)
                .map(|stored| stored.and_then(Status::decode).unwrap_or_default());
            match status {
                Some(Status::Doing) => doing_since = doing_since.or(Some(at)),
                Some(Status::Done) => worked = ending_now(doing_since),
                _ => {}
            }
            let wait = new_value(event, TaskField::WaitingOn);
            let closes = status.is_some_and(|status| !status.is_open());
            if let Some(Some(_)) = wait {
                waiting_since = waiting_since.or(Some(at));
            } else if wait.is_some() || closes {
                self.waits.extend(ending_now(waiting_since.take()));
            }
        }
        self.doing_to_done.extend(worked);
    }
}

/// What an event set a field to, if it set it.
fn new_value(event: &Event, field: TaskField) -> Option<Option<&str>> {
    match &event.edit(&field.into())?.value {
        EditValue::Set { to, .. } => Some(to.as_deref()),
        EditValue::Patch { .. } => None,
    }
}

/// `tasks` has a task once for each time.
fn most_often(mut tasks: Vec<Arc<Task>>) -> Vec<Postponed> {
    sort_by_number(&mut tasks);
    let count = |same: &[Arc<Task>]| Postponed {
        task: same[0].clone(),
        times: same.len(),
    };
    let mut counted: Vec<Postponed> = tasks.chunk_by(|a, b| a.id == b.id).map(count).collect();
    counted.arrange_by_key(|postponed| Reverse(postponed.times));
    counted.truncate(MOST_NAMED);
    counted
}

fn due_moved_by(run: &FoldedRun) -> Option<i64> {
    run.moves.real().find_map(|(field, step)| {
        let usual = match field {
            Field::Task(TaskField::Due) => None,
            Field::DueOf(date) => Some(*date),
            _ => return None,
        };
        let date = |stored: &Option<String>| {
            let moved = stored.as_deref().and_then(When::decode);
            moved.map(|when| when.date).or(usual)
        };
        let days = (date(&step.to)? - date(&step.from)?).num_days();
        (days != 0).then_some(days)
    })
}

fn in_days(duration: Instant) -> f64 {
    duration.max(0) as f64 / DAY as f64
}
