//! A component with its rule, its added and excluded dates, and the occurrences that were changed.

use std::collections::{BTreeMap, HashSet};

use handler_domain::field::TaskField;
use handler_domain::time::{Clock, Dates, When};
use handler_domain::{Priority, Result, Status};
use icalendar::parser::Component;

use super::components::{is_event, parameter, properties, value};
use super::properties::row;
use super::timing::Timing;
use super::zones::Zones;
use crate::read::intake::Intake;
use crate::read::repeats::{Edits, Rrule, moved};
use crate::read::row::Row;
use crate::read::zoned::{Zone, Zoned};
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
        let foreign = |name: &'static str| properties(one, name).filter(move |_| is_foreign);
        let mut rule = None;
        for text in foreign("RRULE").map(|rule| rule.val.as_str()) {
            match rule {
                None => rule = intake.take_rule(&mut row, text, first)?,
                Some(_) => intake.keep_in_doubt(&mut row, "RRULE", text),
            }
        }
        // A task's completed occurrences stay behind when its rule is taken off.
        let uid = value(one, "UID").filter(|_| rule.is_some() || is_event(one));
        let changed = uid.and_then(|uid| self.changed.remove(uid));
        if rule.is_none() && changed.is_none() && foreign("RDATE").next().is_none() {
            return intake.push(row).map(drop);
        }

        row.task.due.get_or_insert(first.local(&clock));
        let own = row.dates();
        let series = Series { first, own, clock };
        let mut edits = Edits::new();
        let given = rule.is_none().then(|| first.clone());
        for added in given.into_iter().chain(self.zones.times(one, "RDATE")) {
            series.edit(&mut edits, &added, Some(series.dates_at(&added)));
        }
        for excluded in self.zones.times(one, "EXDATE") {
            series.edit(&mut edits, &excluded, None);
        }
        let singles = series.take_changed(&row, changed.unwrap_or_default(), &mut edits);
        if let Some(mut rule) = rule {
            // A task for the last weekday of a month is for a day on which people work.
            rule.skips_days_off |= !is_event(one) && rule.is_monthly();
            let anchor = anchor(&rule, first, &timing, one);
            intake.push_repeating(row, &rule, anchor, edits)?;
        } else {
            intake.push_apart(&row, first, edits)?;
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
        } else if matches!(time.zone, Zone::Floating) {
            self.first.at(time.wall).local(&self.clock)
        } else {
            time.local(&self.clock)
        };
        moved(self.own, self.first.local(&self.clock), local)
    }

    fn edit(&self, edits: &mut Edits, was_at: &Zoned, dates: Option<Dates>) {
        edits.extend(self.dates_at(was_at).due.map(|due| (due, dates)));
    }

    /// Gives those that differ in more than their dates, and so are tasks of their own.
    fn take_changed(&self, series: &Row, changed: Vec<Changed>, edits: &mut Edits) -> Vec<Row> {
        let mut singles = Vec::new();
        let usual_lines: HashSet<&String> = series.kept.iter().chain(&series.task.tags).collect();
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
            } else if says_nothing_new(&row, series, &usual_lines) {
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
fn says_nothing_new(occurrence: &Row, series: &Row, usual_lines: &HashSet<&String>) -> bool {
    let is_same = |own: &str, usual: &str| own.is_empty() || own == usual;
    let (own, usual) = (&occurrence.task, &series.task);
    is_same(&own.title, &usual.title)
        && is_same(&own.description, &usual.description)
        && own.status.is_open()
        && [usual.priority, Priority::default()].contains(&own.priority)
        && [series.supplement.remind, None].contains(&occurrence.supplement.remind)
        && occurrence
            .kept
            .iter()
            .chain(&own.tags)
            .all(|line| usual_lines.contains(line))
}
