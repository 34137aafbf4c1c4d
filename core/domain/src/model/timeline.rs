//! A task in time: its dates, its occurrences, and how it stands at a given moment.

use chrono::NaiveDate;

use super::Task;
use crate::arrange::Arrange;
use crate::field::Status;
use crate::log::{Field, Property};
use crate::time::{Calendar, Clock, Dates, End, Period, Slot, When, add_days};

/// No search for occurrences goes past this many of them.
const MOST_OCCURRENCES: usize = 1_000;

#[doc(hidden)]
impl Task {
    pub fn dates(&self) -> Dates {
        Dates {
            start: self.start,
            due: self.due,
            length: self.length,
        }
    }

    pub fn slot(&self) -> Option<Slot> {
        self.dates().slot()
    }

    pub fn is_appointment(&self) -> bool {
        self.length.is_some()
    }

    /// Whether it is an appointment that is over. It is then not open, although nobody closed it.
    pub fn is_past(&self) -> bool {
        self.is_past
    }

    /// Whether it gets done once: it is neither a chore that comes round nor an appointment.
    pub fn is_work(&self) -> bool {
        self.occurrence.is_none() && !self.is_appointment()
    }

    /// Whether it starts, is planned or is due after a day, and is not late.
    pub fn is_for_later(&self, day: NaiveDate) -> bool {
        let mut dates = [self.start, self.plan, self.due].into_iter().flatten();
        !self.is_overdue(day) && dates.any(|when| when.date > day)
    }

    /// The date that its rule gave the present occurrence.
    pub fn occurrence_date(&self) -> Option<NaiveDate> {
        Some(self.occurrence.as_ref()?.date)
    }
}

impl Task {
    /// Those of an occurrence. A task that doesn't repeat has only its own.
    pub(crate) fn dates_of(&self, date: NaiveDate) -> Dates {
        match &self.occurrence {
            Some(occurrence) => occurrence.dates(&self.record, date),
            None => self.dates(),
        }
    }

    pub(super) fn set_dates(&mut self, dates: Dates) {
        self.start = dates.start;
        self.due = dates.due;
        self.length = dates.length.filter(|_| dates.due.is_some());
    }

    /// The task as one of its occurrences has it.
    pub(crate) fn at(&self, date: NaiveDate) -> Self {
        let mut task = self.clone();
        task.set_dates(self.dates_of(date));
        if let Some(occurrence) = &mut task.occurrence
            && occurrence.date != date
        {
            occurrence.date = date;
            task.plan = None;
        }
        task
    }

    /// Whether an occurrence was completed or skipped.
    #[doc(hidden)]
    pub fn is_settled(&self, date: NaiveDate) -> bool {
        self.record.has(Field::Done(date)) || self.record.has(Field::Skipped(date))
    }

    /// The occurrences from the first open one on that were moved, whether settled or not.
    pub(crate) fn moved_occurrences(&self, calendar: &Calendar) -> Vec<NaiveDate> {
        let Some(occurrence) = &self.occurrence else {
            return Vec::new();
        };
        let set = self.record.winners().filter(|tip| tip.value.is_some());
        let mut dates: Vec<NaiveDate> = set.filter_map(|tip| tip.field.moves()).collect();
        dates.retain(|&date| date > occurrence.first_open && self.has_occurrence(date, calendar));
        // A device that didn't know of the repeat moves the first one without naming it.
        dates.push(occurrence.first_open);
        dates.arrange_by(Ord::cmp);
        dates.dedup();
        dates
    }

    /// Of one that counts from each completion, only the present one is known.
    pub(crate) fn has_occurrence(&self, date: NaiveDate, calendar: &Calendar) -> bool {
        self.occurrence.as_ref().is_some_and(|occurrence| {
            let series = &occurrence.series;
            date == occurrence.first_open
                || self.is_settled(date)
                || !series.repeat.rule.after_completion && series.has_day(date, calendar)
        })
    }

    /// The rule's days from one on that are neither completed nor skipped.
    fn open_days<'a>(
        &'a self,
        from: NaiveDate,
        calendar: &'a Calendar,
    ) -> impl Iterator<Item = NaiveDate> + 'a {
        let days = self.occurrence.iter().flat_map(move |occurrence| {
            let series = &occurrence.series;
            let most = if series.repeat.rule.after_completion {
                1
            } else {
                MOST_OCCURRENCES
            };
            let from = if most == 1 {
                occurrence.first_open
            } else {
                from
            };
            series
                .days(occurrence.first_open, from, calendar)
                .take(most)
        });
        days.filter(|&date| !self.is_settled(date))
    }

    /// The open occurrences that may be on or after a day: the moved ones, and the rule's while `goes_on`.
    fn candidates(
        &self,
        from: NaiveDate,
        calendar: &Calendar,
        mut goes_on: impl FnMut(Dates, NaiveDate) -> bool,
    ) -> Vec<(NaiveDate, Dates)> {
        let Some(occurrence) = &self.occurrence else {
            return Vec::new();
        };
        let usual = occurrence.usual_dates(&self.record, from);
        let earliest = add_days(from, -usual.length.map_or(0, |length| length.reach()));
        let mut dates = self.moved_occurrences(calendar);
        dates.retain(|&date| !self.is_settled(date) && occurrence.series.reaches(date));
        for date in self.open_days(earliest, calendar) {
            dates.push(date);
            if !goes_on(self.dates_of(date), date) {
                break;
            }
        }
        dates.arrange_by(Ord::cmp);
        dates.dedup();
        let mut found: Vec<_> = dates
            .into_iter()
            .map(|date| (date, self.dates_of(date)))
            .collect();
        found.arrange_by_key(|(_, dates)| dates.main());
        found
    }

    /// The open occurrences that touch a period, soonest first, each with the date that its rule gave.
    pub(crate) fn occurrences(
        &self,
        period: Period,
        calendar: &Calendar,
    ) -> Vec<(NaiveDate, Dates)> {
        let mut found = self.candidates(period.first, calendar, |_, date| date < period.last);
        found.retain(|(_, dates)| dates.due_days().is_some_and(|days| days.meets(period)));
        found
    }

    /// The earliest day of the rule whose occurrence is still to come. A later one may have been moved before it.
    pub(crate) fn first_ahead(&self, now: When, calendar: &Calendar) -> Option<NaiveDate> {
        let present = self.occurrence_date().filter(|_| self.is_appointment())?;

        let mut ahead = self.candidates(now.date, calendar, |_, date| date < present);
        ahead.retain(|(_, dates)| dates.slot().is_some_and(|slot| !slot.is_over(now)));
        ahead.into_iter().map(|(date, _)| date).min()
    }

    /// The task as time has left it, where that differs from what is stored. A read never writes.
    pub(super) fn as_of(&self, now: When, clock: &Clock, calendar: &Calendar) -> Option<Self> {
        if self.is_appointment() {
            // One that was called off stays at the occurrence that it had reached.
            let closed = self
                .record
                .value(Property::Closed)
                .filter(|_| !self.status.is_open());
            return self.appointment_as_of(closed.map_or(now, |at| clock.local(at)), calendar);
        }
        if !self.is_open() {
            return None;
        }
        let occurrence = self.occurrence.as_ref()?;
        if !self.is_settled(occurrence.date) && occurrence.series.reaches(occurrence.date) {
            return None;
        }
        // Another device settled this one out of turn, or went past an end that it didn't know of.
        if let Some(date) = self.open_days(occurrence.date, calendar).next() {
            return Some(self.at(date));
        }
        (!occurrence.series.repeat.rule.after_completion
            || !occurrence.series.reaches(occurrence.date))
        .then(|| {
            let last = self
                .completions
                .iter()
                .rev()
                .find_map(|done| done.occurrence);
            let mut task = self.at(last.unwrap_or(occurrence.date));
            task.status = Status::Done;
            task
        })
    }

    fn appointment_as_of(&self, now: When, calendar: &Calendar) -> Option<Self> {
        let is_over = |dates: Dates| dates.slot().is_none_or(|slot| slot.is_over(now));
        let past = |mut task: Self| {
            task.is_past = task.is_open();
            task
        };
        let Some(occurrence) = &self.occurrence else {
            return is_over(self.dates()).then(|| past(self.clone()));
        };
        let is_ahead_in_place = |dates: Dates, date: NaiveDate| {
            !is_over(dates) && dates == occurrence.usual_dates(&self.record, date)
        };
        let near = self.candidates(now.date, calendar, |dates, date| {
            !is_ahead_in_place(dates, date)
        });
        match near.into_iter().find(|&(_, dates)| !is_over(dates)) {
            Some((date, _)) => (date != occurrence.date).then(|| self.at(date)),
            None => {
                let from = match occurrence.series.repeat.end {
                    Some(End::Until(last)) => add_days(last, -(MOST_OCCURRENCES as i64) + 1),
                    _ => occurrence.first_open,
                };
                let last = self.open_days(from, calendar).last();
                Some(past(self.at(last.unwrap_or(occurrence.date))))
            }
        }
    }
}
