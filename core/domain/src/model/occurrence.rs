use chrono::NaiveDate;

use crate::field::TaskField;
use crate::log::stored::{MovedStart, Rolled, SeriesName};
use crate::log::{Field, Record};
use crate::time::{DAY, Dates, End, Instant, Repeat, Series};

/// Where a repeating task stands in its series.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Occurrence {
    pub series: Series,
    /// The date that the rule gave. Rescheduling doesn't change it.
    pub date: NaiveDate,
    /// Where completions have brought the series. An appointment moves on from there by itself.
    pub first_open: NaiveDate,
    /// How many of the series are behind it.
    pub count: u32,
    /// When the one before it was completed.
    reached: Option<Instant>,
}

impl Occurrence {
    /// The one that follows a task's completions and skips, of this series or of earlier ones.
    pub fn after(series: Series, completions: &[Rolled]) -> Self {
        let name = SeriesName::of(&series);
        let own = completions.iter().filter(|done| done.series == name);
        let latest = own.max_by_key(|done| (done.count, done.next));
        let date = latest.map_or(series.due.date, |done| done.next);
        Self {
            series,
            date,
            first_open: date,
            count: latest.map_or(0, |done| done.count),
            reached: latest.map(|done| done.at),
        }
    }

    /// Whether a clock that was far ahead gave it its date.
    pub fn is_from_the_future(&self, now: Instant) -> bool {
        self.reached.is_some_and(|at| at > now.saturating_add(DAY))
    }

    /// The completion or the skip that led to this one.
    pub fn previous(&self, record: &Record) -> Option<(Field, Rolled)> {
        let name = SeriesName::of(&self.series);
        let leads_here = |done: &Rolled| {
            done.series == name && done.count == self.count && done.next == self.first_open
        };
        let mut marks = record.winners().filter(|tip| tip.field.settles().is_some());
        marks.find_map(|tip| {
            let mark = record.value(tip.field.clone()).filter(leads_here)?;
            Some((tip.field.clone(), mark))
        })
    }

    pub fn completed(&self, at: Instant, next: NaiveDate) -> Rolled {
        Rolled {
            at,
            next,
            count: self.count.saturating_add(1),
            series: SeriesName::of(&self.series),
        }
    }

    /// For another occurrence, which leaves this one where it is.
    pub fn completed_alone(&self, at: Instant) -> Rolled {
        Rolled {
            at,
            next: self.date,
            count: 0,
            series: SeriesName::alone(),
        }
    }

    /// With the times that are left, where it counts them.
    pub fn repeat(&self) -> Repeat {
        let repeat = self.series.repeat;
        match repeat.end {
            Some(End::Times(times)) => {
                repeat.ending(Some(End::Times(times.saturating_sub(self.count).max(1))))
            }
            _ => repeat,
        }
    }

    /// Where the rule puts the occurrence of a day.
    pub fn usual_dates(&self, record: &Record, date: NaiveDate) -> Dates {
        Dates {
            start: self.series.start_of(date),
            due: Some(self.series.due.on(date)),
            length: record.value(TaskField::Appointment),
        }
    }

    pub fn dates(&self, record: &Record, date: NaiveDate) -> Dates {
        let usual = self.usual_dates(record, date);
        // A plain date is the series' own, unless a device that didn't know of the repeat has moved it.
        let is_first = self.count == 0 && date == self.series.due.date;
        let plain = |field: TaskField| record.value(field).filter(|_| is_first);
        let start = match record.value(Field::StartOf(date)) {
            Some(MovedStart(moved)) => moved,
            None => plain(TaskField::Start).or(usual.start),
        };
        let due = record.value(Field::DueOf(date));
        let length = |usual| record.value(Field::LengthOf(date)).unwrap_or(usual);
        Dates {
            start,
            due: due.or(plain(TaskField::Due)).or(usual.due),
            length: usual.length.map(length),
        }
    }
}
