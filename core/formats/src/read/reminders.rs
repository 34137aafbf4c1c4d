//! Other apps' alarms. A task has one reminder, and they may have several.

use handler_domain::time::{DAY_MINUTES, Minutes, Reminder, When};

use super::intake::Intake;
use super::row::Row;
use crate::column::Column;

/// When an alarm rings for a task's first occurrence.
#[derive(Clone, Copy)]
pub(super) enum Ringing {
    /// It is counted from one of the task's dates.
    Relative(When),
    Fixed(When),
}

impl Ringing {
    /// So many minutes after a time, or after a day begins.
    pub fn after(when: When, minutes: i64) -> Self {
        Self::Relative(when.plus_minutes(minutes))
    }

    fn reminder(self, event: Option<When>) -> Option<Reminder> {
        let (at, event) = match self {
            Self::Fixed(at) => return at.is_in_range().then_some(Reminder::At(at)),
            Self::Relative(at) => (at, event?),
        };
        let days = u32::try_from((event.date - at.date).num_days()).ok();
        let days = days.filter(|&days| days < Reminder::LONGEST_DAYS)?;
        if event.time.is_none() {
            let time = Minutes(at.minute_from(at.date) as u32);
            return Some(Reminder::DaysBefore(days, Some(time)));
        }
        let lead = u32::try_from(at.minutes_until(event)).ok()?;
        if days > 0 && lead == days * DAY_MINUTES {
            return Some(Reminder::DaysBefore(days, None));
        }
        Some(Reminder::Before(Minutes(lead)))
    }
}

impl Intake<'_> {
    /// Call it once the row has its dates. `text` is the alarm as its file has it.
    pub(super) fn take_alarm(&mut self, row: &mut Row, text: &str, ringing: Option<Ringing>) {
        let lang = self.lang();
        let label = Column::Remind.label(lang);
        let Some(reminder) = ringing.and_then(|ringing| ringing.reminder(row.dates().main()))
        else {
            self.keep_in_doubt(row, &label, text);
            return;
        };
        if *row.supplement.remind.get_or_insert(reminder) != reminder {
            row.keep(&label, &reminder.text(lang));
            let reason = tr!(
                lang,
                "a task has one reminder; a further one is in the description",
                "通知は1件につき1つのため、2つ目以降は説明に残します"
            );
            self.doubt(row.task.line, reason);
        }
    }
}
