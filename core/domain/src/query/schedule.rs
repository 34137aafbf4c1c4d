//! Day by day: what takes place, what is planned and due, and how full each day is.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use chrono::NaiveDate;

use super::order::sort_by_due;
use super::ownership::is_delegated;
use super::visits::{self, Visit};
use super::{Book, Scope};
use crate::argument;
use crate::arrange::Arrange;
use crate::error::Result;
use crate::id::Id;
use crate::model::{Key, Task};
use crate::time::{Cadence, DAY_MINUTES, Minutes, Period, When};

const LONGEST_DAYS: i64 = 366;

#[derive(Clone, Copy)]
pub struct ScheduleQuery {
    pub period: Period,
    pub scope: Scope,
    /// Those of a working day.
    pub hours: Minutes,
}

pub struct Schedule {
    pub days: Vec<Day>,
    /// Those with no plan, where the period has today. They are in no day's load.
    pub overdue: Vec<Arc<Task>>,
}

pub struct Day {
    pub date: NaiveDate,
    /// All-day appointments, then whatever has a time in clock order, then the rest.
    pub entries: Vec<Entry>,
    pub load: Load,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Load {
    /// Appointments, and the estimates of what is planned, or due with no plan.
    pub minutes: u32,
    /// The same, in the projects that were not asked for.
    pub elsewhere: u32,
    /// How many of those that are listed don't say how long they take.
    pub unestimated: usize,
    /// Whether an all-day appointment with no estimate takes the day.
    pub is_taken: bool,
    /// `None` on a day off.
    pub hours: Option<Minutes>,
}

#[derive(Clone, Debug)]
pub struct Entry {
    pub visit: Visit,
    pub role: Role,
    /// In minutes from midnight. It is empty where only a time is known.
    pub hours: Option<Range<u32>>,
    /// Whether it counts in this day's load. A deadline doesn't, where the work is planned for another day.
    pub is_work: bool,
}

/// Why something is on a day.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    Appointment,
    Milestone,
    /// It may be due that day too.
    Planned,
    /// It was planned for an earlier day.
    Carried,
    Due,
    /// It has no other date.
    Starts,
}

/// Plans that stand in for the stored ones. With `None`, a task is left out.
pub(super) type Replanned = HashMap<Id, Option<NaiveDate>>;

impl Load {
    pub fn total(self) -> u32 {
        self.minutes + self.elsewhere
    }

    pub fn is_over(self) -> bool {
        self.hours.is_some_and(|hours| self.total() > hours.0)
    }
}

pub fn schedule(book: &Book, query: ScheduleQuery) -> Result<Schedule> {
    check_length(query.period)?;
    replanned(book, query, &Replanned::new())
}

pub(super) fn check_length(period: Period) -> Result<()> {
    if period.count_days() > LONGEST_DAYS {
        refuse!(
            TooLarge in argument::PERIOD,
            "takes at most 366 days.",
            "366日までです。";
            "At most 366 days can be shown at once.",
            "一度に表示できるのは366日までです。"
        );
    }
    Ok(())
}

pub(super) fn replanned(book: &Book, query: ScheduleQuery, plans: &Replanned) -> Result<Schedule> {
    let empty_day = |date: NaiveDate| Day {
        date,
        entries: Vec::new(),
        load: Load {
            hours: book
                .settings
                .calendar
                .is_business_day(date)
                .then_some(query.hours),
            ..Load::default()
        },
    };
    let mut sheet = Sheet {
        book,
        query,
        days: query.period.days().map(empty_day).collect(),
    };
    let mut tasks = book.tasks(Key::OPEN)?;
    tasks.extend(book.tasks(Key::MILESTONES)?);
    tasks.retain(|task| {
        task.status.is_open() && (query.scope.shows(book, task) || !book.is_archived(task))
    });
    sort_by_due(&mut tasks);
    let mut overdue = Vec::new();
    for task in &tasks {
        let plan = match plans.get(&task.id) {
            Some(None) => continue,
            Some(&Some(day)) => Some(day.into()),
            None => task.plan.filter(|_| !task.is_appointment()),
        };
        sheet.take(task, plan);
        let is_unplanned_debt = plan.is_none() && task.is_overdue(book.today);
        if is_unplanned_debt && query.period.contains(book.today) && query.scope.shows(book, task) {
            overdue.push(task.clone());
        }
    }
    for day in &mut sheet.days {
        day.entries.arrange_by_key(Entry::place);
    }
    Ok(Schedule {
        days: sheet.days,
        overdue,
    })
}

impl Entry {
    fn place(&self) -> (u32, Role) {
        let minute = match (&self.hours, self.role) {
            (Some(hours), _) => 1 + hours.start,
            (None, Role::Appointment) => 0,
            (None, _) => 1 + DAY_MINUTES,
        };
        (minute, self.role)
    }

    /// How long it takes, if that is known.
    pub fn minutes(&self) -> Option<u32> {
        let own = self.hours.as_ref().filter(|hours| !hours.is_empty());
        let estimate = self.visit.task.estimate.map(|estimate| estimate.0);
        match self.role {
            Role::Planned | Role::Carried => estimate,
            _ => own.map(|hours| hours.end - hours.start).or(estimate),
        }
    }
}

/// The hours of a plan with a time. They end with the day.
pub(super) fn planned_hours(task: &Task, plan: When) -> Option<Range<u32>> {
    plan.time?;
    let begin = plan.minute_from(plan.date) as u32;
    Some(begin..DAY_MINUTES.min(begin + task.estimate.unwrap_or_default().0))
}

/// The hours that something takes up on a day, or the time at which it is due.
pub(super) fn due_hours(visit: &Visit, day: NaiveDate) -> Option<Range<u32>> {
    let slot = visit.dates.slot().or(visit.dates.due.map(Into::into))?;
    slot.hours_on(day)
}

/// A birthday leaves its day free.
fn is_an_anniversary(visit: &Visit) -> bool {
    let is_yearly = visit
        .task
        .repeat()
        .is_some_and(|rule| rule.cadence == Cadence::Years);
    is_yearly && visit.dates.slot().is_some_and(|slot| slot.end().is_none())
}

struct Sheet<'a> {
    book: &'a Book<'a>,
    query: ScheduleQuery,
    days: Vec<Day>,
}

impl Sheet<'_> {
    fn take(&mut self, task: &Arc<Task>, plan: Option<When>) {
        let period = self.query.period;
        let plan_day = plan.map(|plan| plan.date.max(self.book.today));
        let mut is_planned_apart = true;
        for visit in visits::during(self.book, task, period) {
            let is_planned = plan.is_some() && visit.is_present();
            let role = match task {
                _ if task.is_milestone() => Role::Milestone,
                _ if task.is_appointment() => Role::Appointment,
                _ => Role::Due,
            };
            let days = visit.dates.due_days().into_iter().flat_map(Period::days);
            for day in days.filter(|&day| period.contains(day)) {
                let hours = due_hours(&visit, day);
                if is_planned && plan_day == Some(day) {
                    // One entry does for both, and keeps whichever has a time.
                    if hours.is_none() || plan.is_some_and(|plan| plan.time.is_some()) {
                        continue;
                    }
                    is_planned_apart = false;
                }
                let is_work = role != Role::Milestone && !(is_planned && is_planned_apart);
                let visit = visit.clone();
                self.put(
                    day,
                    Entry {
                        visit,
                        role,
                        hours,
                        is_work,
                    },
                );
            }
        }
        let visit = Visit::present(task);
        match (plan.zip(plan_day), task.start) {
            (Some((plan, day)), _) if is_planned_apart => {
                let (role, hours) = if plan.date == day {
                    (Role::Planned, planned_hours(task, plan))
                } else {
                    (Role::Carried, None)
                };
                self.put(
                    day,
                    Entry {
                        visit,
                        role,
                        hours,
                        is_work: true,
                    },
                );
            }
            (None, Some(start)) if task.due.is_none() => {
                let minute = start.minute_from(start.date) as u32;
                let hours = start.time.map(|_| minute..minute);
                self.put(
                    start.date,
                    Entry {
                        visit,
                        role: Role::Starts,
                        hours,
                        is_work: false,
                    },
                );
            }
            _ => {}
        }
    }

    fn put(&mut self, date: NaiveDate, entry: Entry) {
        let place = usize::try_from((date - self.query.period.first).num_days()).ok();
        let Some(day) = place.and_then(|place| self.days.get_mut(place)) else {
            return;
        };
        let is_shown = self.query.scope.shows(self.book, &entry.visit.task);
        let is_all_day = entry.role == Role::Appointment && entry.hours.is_none();
        match entry.minutes() {
            _ if !entry.is_work || is_delegated(self.book, &entry.visit.task) => {}
            Some(minutes) if is_shown => day.load.minutes += minutes,
            Some(minutes) => day.load.elsewhere += minutes,
            None if is_all_day => day.load.is_taken |= !is_an_anniversary(&entry.visit),
            None => day.load.unestimated += usize::from(is_shown),
        }
        if is_shown {
            day.entries.push(entry);
        }
    }
}
