//! A row's repeat in words, and the day on which it begins.

use handler_domain::time::{Cadence, End, Length, PhraseReader, Recurrence, Rule, Series};

use super::intake::Intake;
use super::intake_dates::is_same_day_of_the_year;
use super::row::Row;

impl Intake<'_> {
    pub(super) fn take_repeat(&self, row: &mut Row, text: &str) -> bool {
        // People type repeats, so `at 3` is in the afternoon. An app writes `5:30` by the 24-hour clock.
        let is_from_file = text.contains([':', '：']);
        let read = |reader: PhraseReader| {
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
        let given = row.task.due.or(row.supplement.plan).or(row.task.start);
        let earliest = given.map_or(today, |given| given.date);
        let mut due = row
            .task
            .due
            .unwrap_or_else(|| reader.first_due(&recurrence, earliest));
        due.time = due.time.or(recurrence.time);
        let repeat = reader.repeat_from(&recurrence, due.date);
        if given.is_none() && !matches!(repeat.end, Some(End::Times(_))) {
            // The file says when the repeat began, and not that it is overdue.
            let series = Series {
                repeat,
                due,
                start: None,
            };
            let next = series.days(due.date, today, &self.context.calendar).next();
            due.date = next.unwrap_or(due.date);
        }
        if given.is_none() && !fixes_its_days(&recurrence) {
            let title = &row.task.title;
            let reason = tr!(
                self.lang(),
                "the file has no date for the repeat of \"{title}\"; it was taken to begin on {}",
                "「{title}」の繰り返しの日付がファイルにないため、{} からとしました",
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
