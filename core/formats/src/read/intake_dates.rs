//! The values of a row that are dates, repeats or lengths of time.

use chrono::{Datelike, NaiveDate, NaiveTime};
use handler_domain::field::{Supplement, TaskField};
use handler_domain::time::{
    DateOrder, DateReader, Instant, Length, Minutes, PhraseReader, When, add_days,
};
use handler_domain::{Lang, Result};

use super::cells;
use super::intake::Intake;
use super::row::Row;

/// A reader takes a date without a year to lie ahead, or in the last 30 days. Set back by this much,
/// it takes the nearest.
const HALF_A_YEAR_WITHOUT_GRACE: i64 = 152;

impl Intake<'_> {
    pub(super) fn take_schedule(
        &self,
        supplement: &mut Supplement,
        field: TaskField,
        text: &str,
    ) -> bool {
        match field {
            TaskField::Estimate => {
                let in_words = cells::duration(text).map(|minutes| format!("{minutes}m"));
                supplement.estimate = Minutes::parse(in_words.as_deref().unwrap_or(text)).ok();
                supplement.estimate.is_some()
            }
            TaskField::Remind => {
                supplement.remind = self.dates().read_reminder(text, true).ok();
                supplement.remind.is_some()
            }
            _ => Length::parse(text)
                .map(|length| supplement.length = length)
                .is_ok(),
        }
    }

    /// A date, or a range that gives the start and the due date.
    pub(super) fn take_dates(
        &mut self,
        row: &mut Row,
        field: TaskField,
        text: &str,
    ) -> Result<bool> {
        let (first, last) = cells::range(text);
        if cells::is_time_of_day(first) {
            return Ok(false);
        }
        let Some(mut from) = self.date(first, self.dates())? else {
            return Ok(false);
        };
        // Spreadsheets and databases write midnight where there is no time.
        if from.time == Some(NaiveTime::MIN) && cells::has_seconds(first) {
            from.time = None;
        }
        let names_its_day = cells::has_year(first) || self.names_its_day(from.date, first);
        let Some(last) = last else {
            row.set_date(field, from, first, names_its_day);
            return Ok(true);
        };
        let to = if cells::has_year(last) {
            self.date(last, self.dates())?
        } else {
            self.dates()
                .read(last, Some(from.date.into()))
                .ok()
                .flatten()
        };
        let Some(to) = to.filter(|_| field != TaskField::Plan) else {
            return Ok(false);
        };
        if to.date < from.date {
            // A deadline that was brought forward.
            row.keep(&field.label().heading(self.lang()), text);
            *row.date_mut(field) = Some(to);
            return Ok(true);
        }
        row.set_date(TaskField::Start, from, first, names_its_day);
        if cells::has_year(first) {
            row.task.due = Some(to);
        } else {
            // An end such as `25日` or `15:00` takes its month from the beginning.
            row.set_date(TaskField::Due, to, last, names_its_day);
        }
        Ok(true)
    }

    /// Whether `text`, which was read as `date`, means that month and day on whichever day it is read.
    fn names_its_day(&self, date: NaiveDate, text: &str) -> bool {
        let earlier = self.date(text, self.nearest_dates());
        matches!(earlier, Ok(Some(earlier)) if is_same_day_of_the_year(date, earlier.date))
    }

    /// Whether `27/01/05` begins with its year.
    pub fn is_year_first(&self) -> bool {
        (self.lang() == Lang::Ja || self.has_months_first) && self.options.date_order.is_none()
    }

    pub(super) fn dates(&self) -> PhraseReader<'_> {
        let dates = DateReader {
            today: self.context.clock.today(),
            calendar: &self.context.calendar,
            order: self.date_order,
            looks_back: false,
        };
        PhraseReader {
            clock: Some(self.context.clock),
            is_year_first: self.is_year_first(),
            is_from_file: true,
            ..dates.into()
        }
    }

    pub(super) fn nearest_dates(&self) -> PhraseReader<'_> {
        let mut reader = self.dates();
        reader.dates.today = add_days(reader.dates.today, -HALF_A_YEAR_WITHOUT_GRACE);
        reader
    }

    pub(super) fn date(&self, text: &str, mut reader: PhraseReader) -> Result<Option<When>> {
        // In this form even midnight is an instant: Taskwarrior writes every date so.
        if let Some(at) = cells::compact_stamp(text) {
            return Ok(Some(self.context.clock.local(at)));
        }
        let text = cells::without_zone(text);
        if self.has_months_first && !cells::has_year(text) {
            reader.dates.order.get_or_insert(DateOrder::MonthFirst);
        }
        match cells::short_numbers(text).filter(|_| self.has_months_first) {
            Some([year @ 13..100, month, day]) => {
                return Ok(NaiveDate::from_ymd_opt(2000 + year as i32, month, day).map(When::from));
            }
            // It may be a year of Reiwa as well as a month.
            Some([_, 0..13, _]) if self.date_order.is_none() => return Ok(None),
            _ => {}
        }
        let when = When::from_iso(text)
            .or_else(|| reader.absolute(text))
            .or_else(|| cells::serial_date(text));
        if when.is_none() && reader.is_ambiguous(text) {
            refuse!(
                Ambiguous,
                "In \"{text}\" the day and the month can't be told apart. Say which comes first with --date-order dmy or --date-order mdy.",
                "「{text}」は月と日の順序が分かりません。--date-order mdy（月が先）か --date-order dmy（日が先）を指定してください。";
                "In \"{text}\" the day and the month can't be told apart. Choose the date order above.",
                "「{text}」は月と日の順序が分かりません。上の欄で日付の順序を選んでください。"
            );
        }
        Ok(when)
    }

    /// A past time. A bare date stands for its noon, which is the same day in most zones.
    pub(super) fn instant(&self, text: &str) -> Result<Option<Instant>> {
        let mut past = self.dates();
        past.dates.looks_back = true;
        let instant = |when: When| {
            let time = when.time.or(NaiveTime::from_hms_opt(12, 0, 0));
            self.context.clock.instant(When { time, ..when })
        };
        let at = match cells::stamp(text) {
            Some(at) => Some(at),
            None => self.date(text, past)?.map(instant),
        };
        Ok(at.filter(|&at| at >= 0))
    }
}

pub(super) fn is_same_day_of_the_year(one: NaiveDate, other: NaiveDate) -> bool {
    (one.month(), one.day()) == (other.month(), other.day())
}
