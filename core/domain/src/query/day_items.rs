//! The items of `Today`, and those of a day that have a time.

use std::collections::HashSet;
use std::ops::Range;
use std::sync::Arc;

use super::overlaps::are_kin;
use super::schedule::{Day, Role};
use super::visits::Visit;
use super::{Book, alarms};
use crate::arrange::Arrange;
use crate::id::Id;
use crate::model::Task;
use crate::time::Reminder;

pub struct Item {
    pub visit: Visit,
    pub ground: Ground,
    /// In minutes from midnight.
    pub hours: Option<Range<u32>>,
    /// The task or milestone that makes it matter more.
    pub serves: Option<Arc<Task>>,
    /// Those of its importance.
    pub points: u8,
    /// An earlier item whose hours this one shares, other than its parent or subtask.
    pub overlaps: Option<Arc<Task>>,
}

/// Why something is listed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ground {
    Appointment,
    Milestone,
    Reminder,
    MissedReminder,
    Overdue,
    Due,
    Planned,
    Starts,
    Doing,
    Ready,
}

impl Item {
    pub(super) fn new(visit: Visit, ground: Ground) -> Self {
        Self {
            visit,
            ground,
            hours: None,
            serves: None,
            points: 0,
            overlaps: None,
        }
    }

    pub fn task(&self) -> &Arc<Task> {
        &self.visit.task
    }
}

/// A day's appointments and milestones, and whatever else has a time on it.
pub(super) fn timed(book: &Book, day: &Day, open: &[Arc<Task>]) -> Vec<Item> {
    let mut items = Vec::new();
    for entry in &day.entries {
        let ground = match entry.role {
            Role::Appointment => Ground::Appointment,
            Role::Milestone => Ground::Milestone,
            _ if entry.hours.is_none() => continue,
            Role::Planned | Role::Carried => Ground::Planned,
            Role::Due => Ground::Due,
            Role::Starts => Ground::Starts,
        };
        items.push(Item {
            hours: entry.hours.clone(),
            ..Item::new(entry.visit.clone(), ground)
        });
    }
    let mut listed: HashSet<Id> = items.iter().map(|item| item.task().id).collect();
    for task in open {
        let rings = match task.remind {
            Some(Reminder::At(when)) if !alarms::is_missed(book, task) => Some(when),
            _ => None,
        };
        for (when, ground) in [(task.start, Ground::Starts), (rings, Ground::Reminder)] {
            if let Some(when) = when.filter(|when| when.date == day.date && when.time.is_some())
                && listed.insert(task.id)
            {
                let minute = when.minute_from(day.date) as u32;
                items.push(Item {
                    hours: Some(minute..minute),
                    ..Item::new(Visit::present(task), ground)
                });
            }
        }
    }
    items.arrange_by_key(|item| item.hours.as_ref().map(|hours| hours.start));
    mark_overlaps(&mut items);
    items
}

/// `items` are in clock order. Each names the earlier one that runs the longest.
fn mark_overlaps(items: &mut [Item]) {
    let mut latest_end_first: Vec<(u32, Arc<Task>)> = Vec::new();
    for item in items {
        let Some(hours) = item.hours.clone().filter(|hours| !hours.is_empty()) else {
            continue;
        };
        item.overlaps = latest_end_first
            .iter()
            .take_while(|(end, _)| hours.start < *end)
            .map(|(_, task)| task)
            .find(|task| !are_kin(task, item.task()))
            .cloned();
        let place = latest_end_first.partition_point(|(end, _)| *end >= hours.end);
        latest_end_first.insert(place, (hours.end, item.task().clone()));
    }
}

/// Or else an appointment that takes all day. One that began the day before is no news.
pub(super) fn first_at_a_time(mut items: Vec<Item>, day: &Day) -> Option<Item> {
    let goes_on = |item: &Item| {
        item.visit
            .dates
            .slot()
            .is_some_and(|slot| slot.begin.date < day.date)
    };
    items.retain(|item| !goes_on(item));
    items.retain(|item| item.hours.is_some() || item.ground == Ground::Appointment);
    items.into_iter().min_by_key(|item| item.hours.is_none())
}
