//! Numbers counted from history. Imported records are not activity.

use std::collections::HashSet;
use std::sync::Arc;

use chrono::{Datelike, NaiveDate, Timelike};

use super::fold::{Run, Topic};
use super::{Shelf, sort_tasks};
use crate::log::{Field, Kind, Value};
use crate::sorting::{sort_by, sort_by_key};
use crate::time::{DAY, Instant, Period, When, add_days};
use crate::{Book, Completion, Event, Id, Result, Span, Status, Task};

const MOST_NAMED: usize = 3;

/// Durations are in days, each list sorted.
#[derive(Clone, Debug, PartialEq)]
pub struct Trends {
    pub period: Period,
    pub weeks: Vec<Week>,
    /// Completions, from Monday on.
    pub by_weekday: [usize; 7],
    pub by_hour: [usize; 24],
    pub(super) project: Option<Option<Id>>,
    pub(super) added_to_done: Vec<f64>,
    pub(super) doing_to_done: Vec<f64>,
    /// For each completion that had a due date.
    pub(super) on_time: Vec<bool>,
    /// How far each postponement went.
    pub(super) slips: Vec<f64>,
    /// How often a due date was moved, either way.
    pub(super) reschedulings: usize,
    pub(super) waits: Vec<f64>,
    pub(super) still_waiting: usize,
    pub(super) most_postponed: Vec<(Arc<Task>, usize)>,
    pub(super) longest_untouched: Vec<Arc<Task>>,
}

/// A calendar week, or the part of it that is in the period.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Week {
    pub period: Period,
    pub added: usize,
    pub done: usize,
}

impl Trends {
    /// Below this sample size, it is too few to tell.
    pub const FEWEST: usize = 5;

    pub fn done(&self) -> usize {
        self.by_weekday.iter().sum()
    }

    fn week_of(&mut self, date: NaiveDate) -> Option<&mut Week> {
        let place = self.weeks.partition_point(|week| week.period.last < date);
        self.weeks.get_mut(place)
    }
}

impl Book<'_> {
    pub fn trends(&self, project: Option<&str>, days: u32) -> Result<Trends> {
        let project = project.map(|name| self.project_filter(name)).transpose()?;
        let counts = |task: &Task| {
            !task.is_milestone() && project.is_none_or(|project| self.project_id(task) == project)
        };
        let mut period = Period::ending(self.today, days);
        // Weeks before recording began would read as weeks in which nothing was done.
        period.first = period
            .first
            .max(
                self.clock
                    .local(self.head.recording_since.unwrap_or(self.clock.now))
                    .date,
            )
            .min(self.today);
        let mut trends = self.empty_trends(period, project);

        let mut postponed = Vec::new();
        let mut with_history = Vec::new();
        for run in self.fold(
            &self
                .store
                .events(Span::Time(period.instants(&self.clock)))?,
            None,
        ) {
            let Some(task) = self
                .live(Some(run.entity))?
                .filter(|task| run.kind == Kind::Task && counts(task))
            else {
                continue;
            };
            match run.topic {
                Topic::Created => trends
                    .week_of(self.clock.local(run.stamp.at).date)
                    .into_iter()
                    .for_each(|week| week.added += 1),
                Topic::Field(Field::WaitingOn) => with_history.push(task.id),
                Topic::Field(Field::Status) if task.status == Status::Done => {
                    with_history.push(task.id)
                }
                _ => {}
            }
            if let Some(days) = due_moved_by(&run) {
                trends.reschedulings += 1;
                if days > 0 {
                    trends.slips.push(days as f64);
                    postponed.push(task);
                }
            }
        }
        for (task, completion) in self
            .completions(period)?
            .iter()
            .filter(|(task, done)| counts(task) && !done.imported)
        {
            self.count_completion(&mut trends, task, completion);
        }
        for events in self.events_of_each(with_history.into_iter().collect::<HashSet<_>>())? {
            count_spells(&mut trends, events, period.instants(&self.clock));
        }

        let mut open = self.shelf(Shelf::Open)?;
        open.retain(|task| counts(task) && (project.is_some() || !self.is_archived(task)));
        trends.still_waiting = open.iter().filter(|task| task.is_waiting()).count();
        open.retain(|task| self.clock.days_since(task.touched) >= 7);
        sort_tasks(&mut open, &|a, b| {
            (a.touched, a.number).cmp(&(b.touched, b.number))
        });
        trends.longest_untouched = open.into_iter().take(MOST_NAMED).collect();
        crate::book::sort_by_number(&mut postponed);
        trends.most_postponed = postponed
            .chunk_by(|a, b| a.id == b.id)
            .map(|same| (same[0].clone(), same.len()))
            .collect();
        sort_by(&mut trends.most_postponed, |a, b| b.1.cmp(&a.1));
        trends.most_postponed.truncate(MOST_NAMED);
        for durations in [
            &mut trends.added_to_done,
            &mut trends.doing_to_done,
            &mut trends.slips,
            &mut trends.waits,
        ] {
            sort_by(durations, f64::total_cmp);
        }
        Ok(trends)
    }

    fn empty_trends(&self, period: Period, project: Option<Option<Id>>) -> Trends {
        let starts = std::iter::successors(
            Some(self.settings.calendar.start_of_week(period.first)),
            |&day| Some(add_days(day, 7)),
        );
        let week = |first: NaiveDate| Period {
            first: first.max(period.first),
            last: add_days(first, 6).min(period.last),
        };
        Trends {
            period,
            weeks: starts
                .take_while(|&day| day <= period.last)
                .map(|day| Week {
                    period: week(day),
                    added: 0,
                    done: 0,
                })
                .collect(),
            by_weekday: [0; 7],
            by_hour: [0; 24],
            project,
            added_to_done: Vec::new(),
            doing_to_done: Vec::new(),
            on_time: Vec::new(),
            slips: Vec::new(),
            reschedulings: 0,
            waits: Vec::new(),
            still_waiting: 0,
            most_postponed: Vec::new(),
            longest_untouched: Vec::new(),
        }
    }

    fn count_completion(&self, trends: &mut Trends, task: &Task, completion: &Completion) {
        let when = self.clock.local(completion.at);
        trends
            .week_of(when.date)
            .into_iter()
            .for_each(|week| week.done += 1);
        trends.by_weekday[when.date.weekday().num_days_from_monday() as usize] += 1;
        trends.by_hour[when.time.unwrap_or_default().hour() as usize] += 1;
        let due = match completion.occurrence {
            Some(date) => task
                .record
                .get(&Field::DueOf(date))
                .and_then(When::from_iso)
                .or(Some(date.into())),
            None => task.due,
        };
        trends.on_time.extend(due.map(|due| when.date <= due.date));
        if completion.occurrence.is_none() && !task.is_imported() {
            trends
                .added_to_done
                .push(in_days(completion.at - task.created));
        }
    }
}

/// Adds one task's spells of doing and of waiting that ended in the period.
fn count_spells(trends: &mut Trends, mut events: Vec<Event>, during: std::ops::Range<Instant>) {
    sort_by_key(&mut events, |event| (event.stamp.at, event.position));
    let (mut doing_since, mut waiting_since, mut worked) = (None, None, None);
    for event in events
        .iter()
        .filter(|event| event.stamp.via != crate::log::Via::Import)
    {
        let at = event.stamp.at;
        let value = |field: &Field| match &event.edit(field)?.value {
            Value::Set { to, .. } => Some(to.as_deref()),
            Value::Patch { .. } => None,
        };
        let status = value(&Field::Status).map(Status::from_stored);
        match status {
            Some(Status::Doing) => doing_since = doing_since.or(Some(at)),
            Some(Status::Done) => {
                worked = doing_since
                    .filter(|_| during.contains(&at))
                    .map(|since| in_days(at - since))
            }
            _ => {}
        }
        match value(&Field::WaitingOn) {
            Some(Some(_)) => waiting_since = waiting_since.or(Some(at)),
            None if status.is_none_or(Status::is_open) => {}
            _ => trends.waits.extend(
                waiting_since
                    .take()
                    .filter(|_| during.contains(&at))
                    .map(|since| in_days(at - since)),
            ),
        }
    }
    trends.doing_to_done.extend(worked);
}

fn due_moved_by(run: &Run) -> Option<i64> {
    run.moves.iter().find_map(|(field, step)| {
        let usual = match field {
            Field::Due => None,
            Field::DueOf(date) => Some(*date),
            _ => return None,
        };
        let date = |stored: &Option<String>| {
            stored
                .as_deref()
                .and_then(When::from_iso)
                .map(|when| when.date)
                .or(usual)
        };
        Some((date(&step.to)? - date(&step.from)?).num_days()).filter(|&days| days != 0)
    })
}

fn in_days(duration: Instant) -> f64 {
    duration.max(0) as f64 / DAY as f64
}
