//! Times of day that a table has in columns of their own, beside their dates.

use chrono::NaiveTime;
use handler_domain::Result;
use handler_domain::field::TaskField;
use handler_domain::time::{DAY_MINUTES, Dates, Slot, When};

use super::cells;
use super::intake::Intake;
use super::row::Row;

impl Intake<'_> {
    /// Such a column may have its dates too.
    pub(super) fn take_time(
        &mut self,
        row: &mut Row,
        field: TaskField,
        text: &str,
    ) -> Result<bool> {
        if cells::looks_like_a_date(text) {
            return self.take_dates(row, field, text);
        }
        let (from, to) = cells::hours(text);
        let Some(from) = self.time_of_day(from) else {
            return Ok(false);
        };
        match to.map(|to| self.time_of_day(to)) {
            Some(None) => return Ok(false),
            Some(to) => (row.start_time, row.end_time) = (Some(from), to),
            None if field == TaskField::Start => row.start_time = Some(from),
            None => row.end_time = Some(from),
        }
        Ok(true)
    }

    fn time_of_day(&self, text: &str) -> Option<NaiveTime> {
        // Someone who types `1:30` may mean the afternoon.
        let is_unclear = matches!(text.as_bytes(), [b'1'..=b'6', b':', _, _]);
        let on_any_day =
            (cells::is_time_of_day(text) && !is_unclear).then(|| format!("2000-01-01 {text}"))?;
        self.date(&on_any_day, self.dates()).ok()??.time
    }

    pub(super) fn settle_times(&mut self, row: &mut Row) {
        let (start, due) = (row.task.start, row.task.due);
        let (Some(first), Some(last)) = (start.or(due), due.or(start)) else {
            self.keep_times(row);
            return;
        };
        let at = |day: When, time: NaiveTime| When {
            time: Some(time),
            ..day
        };
        match (row.start_time, row.end_time) {
            (Some(from), Some(to)) => set_hours(row, at(first, from), at(last, to)),
            (Some(time), None) if start.is_some() => row.task.start = Some(at(first, time)),
            (None, Some(time)) if due.is_none() => row.task.start = Some(at(first, time)),
            (Some(time), None) | (None, Some(time)) => row.task.due = Some(at(last, time)),
            (None, None) => {}
        }
    }

    fn keep_times(&mut self, row: &mut Row) {
        let times = [row.start_time, row.end_time].into_iter().flatten();
        let times: Vec<String> = times.map(|time| time.format("%H:%M").to_string()).collect();
        if times.is_empty() {
            return;
        }
        let (lang, times) = (self.lang(), times.join("–"));
        row.keep(lang.pick("Time", "時刻"), &times);
        let reason = tr!(
            lang,
            "\"{times}\" has no date; it is in the description",
            "「{times}」には日付がないため、説明に残します"
        );
        self.doubt(row.task.line, reason);
    }
}

/// Hours of one day, or whole days, are an appointment, unless the row says how it stands as a task.
fn set_hours(row: &mut Row, mut begin: When, mut end: When) {
    if end < begin && end.date == begin.date {
        end = end.plus_days(1);
    }
    let mut is_appointment = begin.minutes_until(end) <= DAY_MINUTES.into();
    if [begin.time, end.time] == [Some(NaiveTime::MIN); 2] {
        // Calendars write whole days from midnight to midnight.
        begin = begin.date.into();
        end = When::from(end.date).plus_days(-1).max(begin);
        is_appointment = true;
    }
    match Slot::between(begin, end).filter(|_| is_appointment && !row.has_status) {
        Some(slot) => row.set_dates(Dates::of_appointment(slot)),
        None => (row.task.start, row.task.due) = (Some(begin), Some(end)),
    }
}
