//! A rule with the dates of its first occurrence, and the days that follow from them.

use chrono::NaiveDate;

use super::{Cadence, Calendar, End, Repeat, When, add_days};

/// Later occurrences are counted from the first, so "monthly" from the 31st survives February.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Series {
    pub repeat: Repeat,
    pub due: When,
    pub start: Option<When>,
}

impl Series {
    /// The rule's next day after one of its own, whether or not the series has ended by then.
    pub(crate) fn after(&self, date: NaiveDate, calendar: &Calendar) -> NaiveDate {
        let anchor = if self.repeat.rule.after_completion {
            date
        } else {
            self.due.date.min(date)
        };
        self.repeat.first_from(add_days(date, 1), anchor, calendar)
    }

    /// Its days from `first`, which is one of them, but for those before `from`.
    pub fn days<'a>(
        &'a self,
        first: NaiveDate,
        from: NaiveDate,
        calendar: &'a Calendar,
    ) -> impl Iterator<Item = NaiveDate> + 'a {
        let rule = self.repeat.rule;
        let is_counted_off =
            rule.after_completion || rule.cadence == Cadence::BusinessDays && rule.every > 1;
        let entry = if from > first && !is_counted_off {
            self.repeat.first_from(from, self.due.date, calendar)
        } else {
            first
        };
        let next = |&date: &NaiveDate| Some(self.after(date, calendar)).filter(|&next| next > date);
        std::iter::successors(Some(entry), next)
            .take_while(|&date| self.reaches(date))
            .skip_while(move |&date| date < from)
    }

    pub(crate) fn has_day(&self, date: NaiveDate, calendar: &Calendar) -> bool {
        self.days(self.due.date, date, calendar).next() == Some(date)
    }

    /// Whether it has not ended before a day.
    pub(crate) fn reaches(&self, date: NaiveDate) -> bool {
        match self.repeat.end {
            Some(End::Until(last)) => date <= last,
            Some(End::Times(_)) | None => When::from(date).is_in_range(),
        }
    }

    pub(crate) fn start_of(&self, occurrence: NaiveDate) -> Option<When> {
        let start = self.start?;
        let lead = (self.due.date - start.date).num_days();
        Some(start.on(add_days(occurrence, -lead)))
    }

    /// What is left of it from one of its days on.
    pub(crate) fn rest(&self, date: NaiveDate) -> Self {
        let pinned = self.repeat.pinned_to(self.due.date);
        let keeps_its_days = self.repeat.pinned_to(date) == pinned;
        Self {
            repeat: if keeps_its_days { self.repeat } else { pinned },
            due: self.due.on(date),
            start: self.start_of(date),
        }
    }

    /// With an end that was said on the occurrence of a day, when so many were behind it.
    pub(crate) fn ending(
        mut self,
        end: Option<End>,
        (date, behind): (NaiveDate, u32),
        calendar: &Calendar,
    ) -> Self {
        self.repeat.end = None;
        self.repeat.end = match end {
            Some(End::Times(times)) if self.repeat.rule.after_completion => {
                Some(End::Times(times.saturating_add(behind)))
            }
            Some(End::Times(times)) => {
                let days = self.days(date, date, calendar);
                days.take(times as usize).last().map(End::Until)
            }
            until => until,
        };
        self
    }
}
