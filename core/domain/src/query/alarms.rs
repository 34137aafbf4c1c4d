//! When reminders ring. Each host keeps its own note of those that it has given.

use std::sync::Arc;

use super::Book;
use super::visits::{self, Visit};
use crate::arrange::Arrange;
use crate::error::Result;
use crate::field::TaskField;
use crate::log::Property;
use crate::model::{Key, Task};
use crate::time::{Dates, Instant, MINUTE, Period, Reminder, When, add_days};

/// One that nothing was running to give is still given this many days later.
pub const DAYS_KEPT: i64 = 7;
const LATE_AFTER: Instant = 5 * MINUTE;

#[derive(Clone, Debug)]
pub struct Alarm {
    pub visit: Visit,
    pub at: When,
    /// What it is a warning of.
    pub event: Option<When>,
}

impl Alarm {
    /// The same on every device. Keys sort by time.
    pub fn key(&self) -> String {
        format!("{} {}", self.at, self.visit.task.id)
    }

    /// Whether its key is one that no alarm will have again.
    pub fn is_forgotten(book: &Book, key: &str) -> bool {
        *key < *add_days(book.today, -DAYS_KEPT - 1).to_string()
    }

    pub fn is_late(&self, book: &Book) -> bool {
        book.clock.now - book.clock.instant(self.at) > LATE_AFTER
    }
}

/// Whether the passing of a minute can change anything.
pub fn has_times(book: &Book) -> Result<bool> {
    Ok(!book.find(Key::TIMED)?.is_empty())
}

/// Those whose time has come, oldest first.
pub fn ringing(book: &Book) -> Result<Vec<Alarm>> {
    let recent = Period {
        first: add_days(book.today, -DAYS_KEPT),
        last: book.today,
    };
    let mut all = Vec::new();
    for task in book.tasks(Key::TIMED)? {
        if task.status.is_open() && !book.is_archived(&task) {
            all.extend(alarms(book, &task, recent));
        }
    }
    all.retain(|alarm| recent.contains(alarm.at.date) && alarm.at <= book.now);
    all.arrange_by_key(|alarm| (alarm.at, alarm.visit.task.number));
    Ok(all)
}

/// Those of a task that may ring in a period.
fn alarms(book: &Book, task: &Arc<Task>, period: Period) -> Vec<Alarm> {
    let mut alarms = Vec::new();
    if let Some(at) = task.record.value::<Instant>(Property::Snoozed) {
        alarms.push(Alarm {
            visit: Visit::present(task),
            at: book.clock.local(at),
            event: task.dates().main().or(task.plan),
        });
    }
    let Some(reminder) = task.remind.or(book.routine.reminder) else {
        return alarms;
    };
    let lead = reminder
        .ringing(book.now)
        .map_or(0, |at| (book.today - at.date).num_days());
    let ahead = Period {
        last: add_days(
            period.last,
            lead.clamp(0, Reminder::LONGEST_DAYS.into()) + 1,
        ),
        ..period
    };
    let mut visits = visits::during(book, task, ahead);
    visits.retain(|visit| !visit.is_present() && !matches!(reminder, Reminder::At(_)));
    visits.push(Visit::present(task));
    // The default says nothing of what was over before it was chosen, or before the task was made.
    let since = book
        .clock
        .local(book.routine.reminds_since.max(task.created));
    // Nor does an appointment's own, of the times that it took place before it had one.
    let set_at = task
        .record
        .winner(TaskField::Remind)
        .map(|tip| book.clock.local(tip.at));
    let is_wanted = |alarm: &Alarm| {
        let is_timed = alarm.event.is_some_and(|event| event.time.is_some());
        let was_over = |at: When| {
            alarm
                .visit
                .dates
                .slot()
                .is_some_and(|slot| slot.is_over(at))
        };
        match set_at.filter(|_| task.remind.is_some()) {
            Some(at) => !(task.is_appointment() && was_over(at)),
            None => is_timed && alarm.at >= since,
        }
    };
    for visit in visits {
        alarms.extend(of_visit(&visit, reminder).into_iter().filter(is_wanted));
    }
    alarms
}

fn of_visit(visit: &Visit, reminder: Reminder) -> Vec<Alarm> {
    let plan = visit.task.plan.filter(|_| visit.is_present());
    let alarm = |(at, event): Ringing| Alarm {
        visit: visit.clone(),
        at,
        event,
    };
    times(reminder, visit.dates, plan)
        .into_iter()
        .map(alarm)
        .collect()
}

/// When a reminder rings, and what it is a warning of.
type Ringing = (When, Option<When>);

/// Minutes count back from each time that a task has; days, from the day that it is due.
fn times(reminder: Reminder, dates: Dates, plan: Option<When>) -> Vec<Ringing> {
    let main = dates.main();
    let events = match reminder {
        Reminder::Before(_) if plan != main => vec![plan, main],
        _ if dates.due.is_some() => vec![main],
        _ => vec![plan.or(main)],
    };
    let ringing = |event: Option<When>| match reminder {
        Reminder::At(when) => Some((when, event)),
        _ => Some((reminder.ringing(event?)?, event)),
    };
    events.into_iter().filter_map(ringing).collect()
}

/// Those of a task's own reminder, for its present occurrence.
pub(crate) fn own_times(task: &Task) -> Vec<Ringing> {
    task.remind.map_or_else(Vec::new, |reminder| {
        times(reminder, task.dates(), task.plan)
    })
}

/// Whether a task's own reminder has rung, and the time that it was for has passed with the task undone.
pub fn is_missed(book: &Book, task: &Task) -> bool {
    let is_a_warning = matches!(
        task.remind,
        Some(Reminder::Before(_) | Reminder::DaysBefore(1.., _))
    );
    let a_while_ago = book.now.plus_minutes(-LATE_AFTER / MINUTE);
    let is_over = |&(at, event): &Ringing| {
        event
            .filter(|_| is_a_warning)
            .unwrap_or(at)
            .is_past(a_while_ago)
    };
    task.is_open() && !task.is_appointment() && own_times(task).iter().any(is_over)
}
