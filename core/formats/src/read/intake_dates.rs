//! The values of a row that are dates, repeats or lengths of time.

use chrono::NaiveTime;
use handler_domain::field::{Supplement, TaskField};
use handler_domain::time::{DateReader, Instant, Length, Minutes, PhraseReader, When};
use handler_domain::{Lang, Result};

use super::cells::{self};
use super::intake::Intake;
use super::row::Row;

impl Intake<'_> {
    pub(super) fn take_schedule(
        &self,
        supplement: &mut Supplement,
        field: TaskField,
        text: &str,
    ) -> Result<bool> {
        Ok(match field {
            TaskField::Plan => {
                supplement.plan = self.date(text, self.dates())?;
                supplement.plan.is_some()
            }
            TaskField::Estimate => {
                supplement.estimate = Minutes::parse(text).ok();
                supplement.estimate.is_some()
            }
            TaskField::Remind => {
                supplement.remind = self.dates().read_reminder(text, true).ok();
                supplement.remind.is_some()
            }
            _ => Length::parse(text)
                .map(|length| supplement.length = length)
                .is_ok(),
        })
    }

    /// A time or a day in its words makes the due date, unless the row has one of its own.
    pub(super) fn take_repeat(&self, row: &mut Row, text: &str) -> bool {
        // People type repeats, so `at 3` is in the afternoon.
        let reader = PhraseReader {
            is_from_file: false,
            ..self.dates()
        };
        let Ok(recurrence) = reader.read_repeat(text) else {
            return false;
        };
        let first = row.task.due.map_or(
            reader.first_due(&recurrence, reader.dates.today).date,
            |due| due.date,
        );
        row.task.repeat = Some(reader.repeat_from(&recurrence, first).stored_name());
        if recurrence.length != Length::Unsaid {
            row.supplement.length = Some(recurrence.length);
        }
        if let Some(due) = &mut row.task.due {
            due.time = due.time.or(recurrence.time);
        } else if recurrence.time.is_some() || recurrence.from.is_some() {
            row.task.due = Some(reader.first_due(&recurrence, reader.dates.today));
        }
        true
    }

    /// A date, or a range that gives both.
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
        if let Some(last) = last {
            let to = if cells::has_year(last) {
                self.date(last, self.dates())?
            } else {
                self.dates()
                    .read(last, Some(from.date.into()))
                    .ok()
                    .flatten()
            };
            if to.is_none() {
                return Ok(false);
            }
            row.task.start = Some(from);
            row.task.due = to;
        } else if field == TaskField::Start {
            row.task.start = Some(from);
        } else {
            // A repeat in an earlier column may have given the time.
            let repeats_at = row
                .task
                .repeat
                .as_ref()
                .and(row.task.due)
                .and_then(|due| due.time);
            from.time = from.time.or(repeats_at);
            row.task.due = Some(from);
        }
        if !cells::has_year(first) {
            let reason = tr!(
                self.lang(),
                "\"{first}\" has no year; it was taken as {}",
                "「{first}」には年がないため、{} としました",
                from.date
            );
            self.doubt(row.task.line, reason);
        }
        Ok(true)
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

    fn date(&self, text: &str, reader: PhraseReader) -> Result<Option<When>> {
        // In this form even midnight is an instant: Taskwarrior writes every date so.
        if let Some(at) = cells::compact_stamp(text) {
            return Ok(Some(self.context.clock.local(at)));
        }
        let text = cells::without_zone(text);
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
