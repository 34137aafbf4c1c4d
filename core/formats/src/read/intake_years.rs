//! The year of a date that was written without one. A file looks back as often as ahead.

use chrono::{Datelike, NaiveDate};
use handler_domain::field::TaskField;
use handler_domain::time::{Instant, add_days};

use super::intake::Intake;
use super::row::{Row, Yearless};

const HALF_A_YEAR: i64 = 182;
/// A task can be due so many days before it was written down.
const LEEWAY: i64 = 30;
/// A task can be done so many days early, and a list for one year can reach as far into the next.
const SOON: i64 = 90;

impl Intake<'_> {
    pub(super) fn settle_years(&mut self, row: &mut Row) {
        let mut yearless = std::mem::take(&mut row.yearless);
        let has_dated_start = !yearless.iter().any(|date| date.field == TaskField::Start);
        // The others follow the due date.
        yearless.sort_by_key(|date| date.field != TaskField::Due);
        for date in yearless {
            if !date.names_its_day {
                self.settle_relative(row, &date);
                continue;
            }
            let Some(read) = row.date_mut(date.field).map(|when| when.date) else {
                continue;
            };
            let middle = match (date.field, row.task.start, row.task.due) {
                (TaskField::Due, Some(start), _) if has_dated_start => {
                    add_days(start.date, HALF_A_YEAR)
                }
                (TaskField::Start, _, Some(due)) => add_days(due.date, -HALF_A_YEAR),
                (TaskField::Plan, _, Some(due)) => due.date,
                _ => self.likeliest_day(row, read),
            };
            let (text, taken) = (date.text, in_nearest_year(read, middle));
            let when = row.date_mut(date.field);
            *when = when.map(|when| when.on(taken));
            let reason = tr!(
                self.lang(),
                "\"{text}\" has no year; it was taken as {taken}",
                "「{text}」には年がないため、{taken} としました"
            );
            self.doubt(row.task.line, reason);
        }
    }

    /// Words such as `next week` count from the day on which the row was written, where that is known.
    fn settle_relative(&mut self, row: &mut Row, Yearless { field, text, .. }: &Yearless) {
        let mut reader = self.dates();
        if let Some(created) = row.task.created {
            reader.dates.today = self.context.clock.local(created).date;
        }
        let (from, reread) = (reader.dates.today, self.date(text, reader).ok().flatten());
        let when = row.date_mut(*field);
        *when = reread.or(*when);
        let Some(taken) = when.map(|when| when.date) else {
            return;
        };
        row.keep(&field.label().heading(self.lang()), text);
        let reason = tr!(
            self.lang(),
            "\"{text}\" was counted from {from}, and taken as {taken}",
            "「{text}」は {from} から数えて {taken} としました"
        );
        self.doubt(row.task.line, reason);
    }

    /// The middle of the twelve months in which a row's dates most likely lie.
    fn likeliest_day(&self, row: &Row, date: NaiveDate) -> NaiveDate {
        let clock = self.context.clock;
        let (day, today) = (|at: Instant| clock.local(at).date, clock.today());
        let is_soon = (0..SOON).contains(&(in_nearest_year(date, today) - today).num_days());
        let runs_on = |middle: &NaiveDate| {
            is_soon && row.task.status.is_open() && middle.year() == today.year()
        };
        let period = self.period.filter(|middle| !runs_on(middle));
        match (row.task.closed, row.task.created, period) {
            (Some(closed), ..) => day(closed),
            (None, Some(created), _) => add_days(day(created), HALF_A_YEAR - LEEWAY),
            (None, None, Some(middle)) => middle,
            _ if row.task.status.is_open() => today,
            _ => add_days(today, SOON - HALF_A_YEAR),
        }
    }
}

fn in_nearest_year(date: NaiveDate, middle: NaiveDate) -> NaiveDate {
    // Two years either way always reach a February 29.
    let years = middle.year() - 2..=middle.year() + 2;
    let dates = years.filter_map(|year| date.with_year(year));
    dates
        .min_by_key(|&date| (date - middle).abs())
        .unwrap_or(date)
}
