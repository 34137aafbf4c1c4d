//! A component with its rule, its added and excluded dates, and the occurrences that were changed.

use std::collections::BTreeMap;

use handler_domain::field::TaskField;
use handler_domain::time::{Clock, Dates, When};
use handler_domain::{Result, Status};
use icalendar::parser::Component;

use super::components::{is_event, parameter, properties, value};
use super::properties::row;
use super::timing::Timing;
use super::zones::Zones;
use crate::read::intake::Intake;
use crate::read::repeats::{Edits, Rrule, moved};
use crate::read::row::Row;
use crate::read::zoned::Zoned;
use crate::syntax::ical::{DERIVED, own_property};

pub(super) struct Calendar {
    zones: Zones,
    /// By the UID of their series.
    changed: BTreeMap<String, Vec<Changed>>,
}

/// An occurrence that has a component of its own.
struct Changed {
    /// Where its rule had it.
    was_at: Option<Zoned>,
    row: Row,
}

impl Calendar {
    pub fn new(zones: Zones) -> Self {
        let changed = BTreeMap::new();
        Self { zones, changed }
    }

    pub fn note_occurrence(
        &mut self,
        intake: &mut Intake,
        line: u64,
        one: &Component,
    ) -> Result<()> {
        if value(one, DERIVED).is_some() {
            return Ok(());
        }
        if properties(one, "RECURRENCE-ID").any(|id| parameter(id, "RANGE").is_some()) {
            let reason = tr!(
                intake.lang(),
                "a change to all later occurrences was taken for this one alone",
                "以降のすべての回への変更は、この回だけに反映します"
            );
            intake.doubt(line, reason);
        }
        let timing = Timing::of(one, &self.zones);
        let changed = Changed {
            was_at: self.zones.time(one, "RECURRENCE-ID"),
            row: row(intake, line, one, &timing, &self.zones)?,
        };
        let uid = value(one, "UID").unwrap_or_default();
        self.changed
            .entry(uid.to_owned())
            .or_default()
            .push(changed);
        Ok(())
    }

    pub fn take(&mut self, intake: &mut Intake, line: u64, one: &Component) -> Result<()> {
        let timing = Timing::of(one, &self.zones);
        let mut row = row(intake, line, one, &timing, &self.zones)?;
        let clock = intake.context.clock;
        let today = Zoned::floating(clock.today().into());
        // The standard counts from the start, and knows an occurrence by it.
        let first = timing
            .start
            .as_ref()
            .or(timing.end.as_ref())
            .unwrap_or(&today);
        // Handler's own property says all of its repeat.
        let is_foreign = value(one, &own_property(TaskField::Repeat)).is_none();
        let mut rules = properties(one, "RRULE")
            .filter(|_| is_foreign)
            .map(|rule| rule.val.as_str());
        let rule = rules
            .next()
            .and_then(|text| intake.take_rule(&mut row, text, first));
        for further in rules {
            intake.keep_in_doubt(&mut row, "RRULE", further);
        }
        let added = if is_foreign {
            self.zones.times(one, "RDATE")
        } else {
            Vec::new()
        };
        if rule.is_none() && added.is_empty() {
            return intake.push(row).map(drop);
        }

        row.task.due.get_or_insert(first.local(&clock));
        let series = Series {
            first,
            own: row.dates(),
            clock,
        };
        let mut edits = Edits::new();
        for excluded in self.zones.times(one, "EXDATE") {
            series.edit(&mut edits, &excluded, None);
        }
        let uid = value(one, "UID").unwrap_or_default();
        let changed = self.changed.remove(uid).unwrap_or_default();
        let mut singles = series.take_changed(&row, changed, &mut edits);
        let others = added.iter().map(|time| series.dates_at(time));
        let mut listed: Vec<Dates> = others.filter(|&dates| dates != series.own).collect();
        if rule.is_none() {
            listed.insert(0, series.own);
        }
        for dates in listed {
            let edit = dates.due.and_then(|due| edits.remove(&due.date));
            singles.extend(
                edit.unwrap_or(Some(dates))
                    .map(|dates| row.occurrence(dates)),
            );
        }
        if let Some(rule) = rule {
            let anchor = anchor(&rule, first, &timing, one);
            intake.push_repeating(row, &rule, anchor, edits)?;
        }
        singles
            .into_iter()
            .try_for_each(|single| intake.push(single).map(drop))
    }

    /// An invitation to one occurrence comes without its series.
    pub fn finish(self, intake: &mut Intake) -> Result<()> {
        for Changed { row, .. } in self.changed.into_values().flatten() {
            intake.push(row)?;
        }
        Ok(())
    }
}

/// Apps for tasks count from the due date, where the rule allows it.
fn anchor<'t>(rule: &Rrule, first: &'t Zoned, timing: &'t Timing, one: &Component) -> &'t Zoned {
    let due = timing
        .end
        .as_ref()
        .filter(|due| !is_event(one) && rule.gives(due));
    due.unwrap_or(first)
}

/// The first occurrence, from which the others take their form.
struct Series<'a> {
    first: &'a Zoned,
    own: Dates,
    clock: Clock,
}

impl Series<'_> {
    fn dates_at(&self, time: &Zoned) -> Dates {
        // Some apps name an occurrence by its day alone, or a whole day by its midnight.
        let local: When = if time.is_all_day || self.first.is_all_day {
            let wall = time.wall.date().and_time(self.first.wall.time());
            self.first.at(wall).local(&self.clock)
        } else {
            time.local(&self.clock)
        };
        moved(self.own, self.first.local(&self.clock), local)
    }

    fn edit(&self, edits: &mut Edits, was_at: &Zoned, dates: Option<Dates>) {
        edits.extend(self.dates_at(was_at).due.map(|due| (due.date, dates)));
    }

    /// Gives those that differ in more than their dates, and so are tasks of their own.
    fn take_changed(&self, series: &Row, changed: Vec<Changed>, edits: &mut Edits) -> Vec<Row> {
        let mut singles = Vec::new();
        for Changed { was_at, mut row } in changed {
            let Some(was_at) = was_at else {
                singles.push(row);
                continue;
            };
            if row.task.due.is_none() {
                row.set_dates(self.dates_at(&was_at));
            }
            if row.task.status == Status::Dropped {
                self.edit(edits, &was_at, None);
            } else if says_nothing_new(&row, series) {
                self.edit(edits, &was_at, Some(row.dates()));
            } else {
                self.edit(edits, &was_at, None);
                if row.task.title.is_empty() {
                    row.task.title.clone_from(&series.task.title);
                }
                singles.push(row);
            }
        }
        singles
    }
}

/// Apps either copy a series' texts into a changed occurrence, or leave them out.
fn says_nothing_new(occurrence: &Row, series: &Row) -> bool {
    let is_same = |own: &str, usual: &str| own.is_empty() || own == usual;
    is_same(&occurrence.task.title, &series.task.title)
        && is_same(&occurrence.task.description, &series.task.description)
        && occurrence.task.status.is_open()
        && occurrence
            .kept
            .iter()
            .all(|line| series.kept.contains(line))
}
