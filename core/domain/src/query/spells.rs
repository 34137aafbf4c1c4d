//! How long a task was in progress, and how long it waited.

use std::ops::Range;

use crate::field::{Status, TaskField};
use crate::log::{EditValue, Event, Stored, Via};
use crate::time::{DAY, Instant};

/// Those of one task that ended in a period, in days.
#[derive(Default)]
pub(super) struct Spells {
    pub worked: Option<f64>,
    pub waits: Vec<f64>,
}

impl Spells {
    /// `events` are the task's, oldest first.
    pub fn of(events: &[Event], during: &Range<Instant>) -> Self {
        let mut spells = Self::default();
        let mut doing_since = None;
        let mut waiting_since = None;
        for event in events.iter().filter(|event| event.stamp.via != Via::Import) {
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
                Some(Status::Done) => spells.worked = ending_now(doing_since),
                _ => {}
            }
            let wait = new_value(event, TaskField::WaitingOn);
            let closes = status.is_some_and(|status| !status.is_open());
            if let Some(Some(_)) = wait {
                waiting_since = waiting_since.or(Some(at));
            } else if wait.is_some() || closes {
                spells.waits.extend(ending_now(waiting_since.take()));
            }
        }
        spells
    }
}

/// What an event set a field to, if it set it.
fn new_value(event: &Event, field: TaskField) -> Option<Option<&str>> {
    match &event.edit(&field.into())?.value {
        EditValue::Set { to, .. } => Some(to.as_deref()),
        EditValue::Patch { .. } => None,
    }
}

pub(super) fn in_days(duration: Instant) -> f64 {
    duration.max(0) as f64 / DAY as f64
}
