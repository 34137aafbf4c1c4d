//! The values of a row that are dates, repeats or lengths of time.

use chrono::{Datelike, NaiveDate, NaiveTime};
use handler_domain::field::{Supplement, TaskField};
use handler_domain::time::{
    Cadence, DateOrder, DateReader, End, Instant, Length, Minutes, PhraseReader, Recurrence, Rule,
    Series, When, add_days,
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

    pub(super) fn take_repeat(&self, row: &mut Row, text: &str) -> bool {
        // People type repeats, so `at 3` is in the afternoon.
        let read = |reader: PhraseReader| {
            let is_from_file = false;
            PhraseReader {
                is_from_file,
                ..reader
            }
            .read_repeat(text)
            .ok()
        };
        let Some(mut recurrence) = read(self.dates()) else {
            return false;
        };
        // `starting 1 Nov` may well have been said before that day.
        let nearest = read(self.nearest_dates()).and_then(|recurrence| recurrence.from);
        if recurrence.repeat.rule.cadence != Cadence::Years
            && let Some((from, nearest)) = recurrence.from.zip(nearest)
            && is_same_day_of_the_year(from, nearest)
        {
            recurrence.from = Some(nearest);
        }
        row.recurrence = Some(recurrence);
        true
    }

    /// A time or a day in a repeat's words makes the due date, unless the row has one of its own.
    pub(super) fn settle_repeat(&mut self, row: &mut Row) {
        let Some(recurrence) = row.recurrence.take() else {
            return;
        };
        let reader = self.dates();
        let today = reader.dates.today;
        let earliest = row.task.start.map_or(today, |start| start.date.max(today));
        let mut due = row
            .task
            .due
            .unwrap_or_else(|| reader.first_due(&recurrence, earliest));
        due.time = due.time.or(recurrence.time);
        let repeat = reader.repeat_from(&recurrence, due.date);
        if row.task.due.is_none() && !matches!(repeat.end, Some(End::Times(_))) {
            // The file says when the repeat began, and not that it is overdue.
            let series = Series {
                repeat,
                due,
                start: None,
            };
            let next = series.days(due.date, today, &self.context.calendar).next();
            due.date = next.unwrap_or(due.date);
        }
        if row.task.due.is_none() && !fixes_its_days(&recurrence) {
            let words = repeat.text(self.lang());
            let reason = tr!(
                self.lang(),
                "the file has no date for \"{words}\"; it was taken to begin on {}",
                "「{words}」の日付がファイルにないため、{} からとしました",
                due.date
            );
            self.doubt(row.task.line, reason);
        }
        row.task.repeat = Some(repeat.stored_name());
        row.task.due = Some(due);
        if recurrence.length != Length::Unsaid {
            row.supplement.length = Some(recurrence.length);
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
        self.lang() == Lang::Ja && self.options.date_order.is_none()
    }

    fn dates(&self) -> PhraseReader<'_> {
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

    fn nearest_dates(&self) -> PhraseReader<'_> {
        let mut reader = self.dates();
        reader.dates.today = add_days(reader.dates.today, -HALF_A_YEAR_WITHOUT_GRACE);
        reader
    }

    fn date(&self, text: &str, mut reader: PhraseReader) -> Result<Option<When>> {
        // In this form even midnight is an instant: Taskwarrior writes every date so.
        if let Some(at) = cells::compact_stamp(text) {
            return Ok(Some(self.context.clock.local(at)));
        }
        let text = cells::without_zone(text);
        if self.has_months_first && !cells::has_year(text) {
            reader.dates.order.get_or_insert(DateOrder::MonthFirst);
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
        let at = cells::stamp(text).or(self.date(text, past)?.map(instant));
        Ok(at.filter(|&at| at >= 0))
    }
}

fn is_same_day_of_the_year(one: NaiveDate, other: NaiveDate) -> bool {
    (one.month(), one.day()) == (other.month(), other.day())
}

/// Whether its words alone say on which days it falls, as `every year` and `every other monday` don't.
fn fixes_its_days(recurrence: &Recurrence) -> bool {
    let Rule { every, cadence, .. } = recurrence.repeat.rule;
    let names_days = match cadence {
        Cadence::Days | Cadence::BusinessDays => true,
        Cadence::Weeks(days) => !days.is_empty(),
        Cadence::Months(day) => day.is_some(),
        Cadence::Years => false,
    };
    recurrence.from.is_some() || (names_days && every == 1)
}
