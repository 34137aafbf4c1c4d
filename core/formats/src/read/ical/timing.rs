//! When a task or an event takes place, and when its alarms ring.

use chrono::NaiveTime;
use handler_domain::field::TaskField;
use handler_domain::time::{Clock, Dates, Length, Slot, When, add_days};
use icalendar::parser::Component;

use super::components::{is_event, own_id, parameter, properties, says, value};
use super::zones::Zones;
use crate::read::cells;
use crate::read::intake::Intake;
use crate::read::reminders::Ringing;
use crate::read::row::Row;
use crate::read::zoned::{Zone, Zoned, later};
use crate::syntax::ical::{DERIVED, EXCEPTIONS, own_property};

pub(super) struct Timing {
    pub start: Option<Zoned>,
    /// A task's due date, or the moment after an event.
    pub end: Option<Zoned>,
    duration: Option<i64>,
}

impl Timing {
    pub fn of(component: &Component, zones: &Zones) -> Self {
        // Outlook writes a whole day as its midnights.
        let is_all_day = says(component, "X-MICROSOFT-CDO-ALLDAYEVENT", "TRUE");
        let time = |name: &str| {
            let mut time = zones.time(component, name)?;
            time.is_all_day |= is_all_day && time.wall.time() == NaiveTime::MIN;
            Some(time)
        };
        Self {
            start: time("DTSTART"),
            end: time("DUE").or_else(|| time("DTEND")),
            duration: value(component, "DURATION").and_then(cells::duration),
        }
    }

    fn local_start(&self, clock: &Clock) -> Option<When> {
        Some(self.start.as_ref()?.local(clock))
    }

    fn local_end(&self, clock: &Clock) -> Option<When> {
        let by_duration = || Some(later(self.local_start(clock)?, self.duration?));
        self.end
            .as_ref()
            .map(|end| end.local(clock))
            .or_else(by_duration)
    }

    /// That of an event. `Err` has its beginning, where its end comes first or over a year later.
    pub fn slot(&self, clock: &Clock) -> Option<Result<Slot, When>> {
        let begin = self.local_start(clock)?;
        let end = match self.local_end(clock) {
            // The day after its last.
            Some(end) if begin.time.is_none() => add_days(end.date, -1).max(begin.date).into(),
            Some(end) => end,
            None => begin,
        };
        Some(Slot::between(begin, end).ok_or(begin))
    }

    pub fn set_for_event(&self, intake: &mut Intake, row: &mut Row, event: &Component) {
        let slot = match self.slot(&intake.context.clock) {
            None => return,
            Some(Ok(slot)) => slot,
            Some(Err(begin)) => {
                let end = self.local_end(&intake.context.clock).unwrap_or(begin);
                intake.keep_in_doubt(row, "DTEND", &end.spaced());
                Slot {
                    begin,
                    length: Length::Unsaid,
                }
            }
        };
        // A repeat's later occurrences may be in range.
        if slot.begin.is_in_range() || value(event, "RRULE").is_some() {
            row.set_dates(Dates::of_appointment(slot));
        }
        // Handler writes a deadline as an event that leaves its time free.
        if own_id(event).is_some() && says(event, "TRANSP", "TRANSPARENT") {
            row.supplement.length = None;
        }
    }

    /// Handler's own properties say more than the standard's, and are read with the others.
    pub fn set_for_task(&self, clock: &Clock, row: &mut Row, todo: &Component) {
        let has_own = |field: TaskField| value(todo, &own_property(field)).is_some();
        let (start, due) = (self.local_start(clock), self.local_end(clock));
        if !has_own(TaskField::Due) {
            row.task.due = due.filter(When::is_in_range);
        }
        let is_said_otherwise = has_own(TaskField::Start)
            || has_own(TaskField::Appointment)
            || value(todo, EXCEPTIONS).is_some();
        // A repeat needs a start, so apps copy the due date into it.
        if !is_said_otherwise && start != due {
            row.task.start = start.filter(When::is_in_range);
        }
    }

    pub fn take_alarms(&self, intake: &mut Intake, row: &mut Row, component: &Component) {
        let clock = intake.context.clock;
        let (start, end) = (self.local_start(&clock), self.local_end(&clock));
        // Handler's tasks have their reminders in a property, and its events don't.
        let is_task = !is_event(component);
        // Apple gives a repeating task's alarm as the time of its present occurrence.
        let as_given = match value(component, "RRULE") {
            Some(_) if is_task => Ringing::Relative,
            _ => Ringing::Fixed,
        };
        for alarm in &component.components {
            // Apple writes an alarm that does nothing where the person set none.
            if says(alarm, "ACTION", "NONE") || (is_task && value(alarm, DERIVED).is_some()) {
                continue;
            }
            let Some(trigger) = properties(alarm, "TRIGGER").next() else {
                continue;
            };
            let text = trigger.val.as_str();
            let is_from_end =
                parameter(trigger, "RELATED").is_some_and(|to| to.eq_ignore_ascii_case("END"));
            let from = if is_from_end {
                end.or(start)
            } else {
                start.or(end)
            };
            let ringing = match cells::duration(text) {
                Some(minutes) => from.map(|from| Ringing::after(from, minutes)),
                None => Zoned::parse(text, &Zone::Floating)
                    .map(|at| at.local(&clock))
                    .map(as_given),
            };
            intake.take_alarm(row, text, ringing);
        }
    }
}
