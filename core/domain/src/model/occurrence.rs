use chrono::NaiveDate;

use crate::log::stored::{MovedStart, Rolled, SeriesName};
use crate::log::{Field, Record};
use crate::time::{DAY, Instant, Series, When};

/// Where a repeating task stands in its series.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Occurrence {
    pub series: Series,
    /// The date that the rule gave. Rescheduling doesn't change it.
    pub date: NaiveDate,
    /// How many of the series are behind it.
    count: u32,
    /// When the one before it was completed.
    reached: Option<Instant>,
}

impl Occurrence {
    /// The one that follows a task's completions, of this series or of earlier ones.
    pub fn after(series: Series, completions: &[Rolled]) -> Self {
        let name = SeriesName::of(&series);
        let own = completions.iter().filter(|done| done.series == name);
        let latest = own.max_by_key(|done| (done.count, done.next));
        Self {
            series,
            date: latest.map_or(series.due.date, |done| done.next),
            count: latest.map_or(0, |done| done.count),
            reached: latest.map(|done| done.at),
        }
    }

    /// Whether a clock that was far ahead gave it its date.
    pub fn is_from_the_future(&self, now: Instant) -> bool {
        self.reached.is_some_and(|at| at > now.saturating_add(DAY))
    }

    /// The date of the occurrence whose completion led to this one.
    pub fn previous(&self, record: &Record) -> Option<NaiveDate> {
        let name = SeriesName::of(&self.series);
        let leads_here = |done: Rolled| {
            done.series == name && done.count == self.count && done.next == self.date
        };
        record.winners().find_map(|tip| match tip.field {
            Field::Done(date) => leads_here(record.value(tip.field.clone())?).then_some(date),
            _ => None,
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

    pub fn usual_due(&self) -> When {
        self.series.due.on(self.date)
    }

    pub fn usual_start(&self) -> Option<When> {
        self.series.start_of(self.date)
    }

    pub fn due(&self, record: &Record, plain: Option<When>) -> When {
        let moved = record.value(Field::DueOf(self.date));
        moved.or(self.if_first(plain)).unwrap_or(self.usual_due())
    }

    pub fn start(&self, record: &Record, plain: Option<When>) -> Option<When> {
        match record.value(Field::StartOf(self.date)) {
            Some(MovedStart(moved)) => moved,
            None => self.if_first(plain).or(self.usual_start()),
        }
    }

    /// A plain date is the series' own, unless a device that didn't know of the repeat has moved it.
    fn if_first(&self, plain: Option<When>) -> Option<When> {
        plain.filter(|_| self.count == 0)
    }
}
