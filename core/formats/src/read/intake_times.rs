//! Times of day that a table has in columns of their own, beside their dates.

use chrono::NaiveTime;
use handler_domain::Result;
use handler_domain::field::TaskField;
use handler_domain::time::{DAY_MINUTES, Dates, Slot, When};

use super::cells;
use super::intake::Intake;
use super::row::Row;
use super::zoned::minutes_between;
use crate::column::Column;

impl Intake<'_> {
    /// Such a column may have its dates too.
    pub(super) fn take_time(
        &mut self,
        row: &mut Row,
        field: TaskField,
        text: &str,
    ) -> Result<bool> {
        if !cells::is_time_of_day(text) {
            return Ok(cells::looks_like_a_date(text) && self.take_dates(row, field, text)?);
        }
        let on_any_day = self.date(&format!("2000-01-01 {text}"), self.dates())?;
        let time = on_any_day.and_then(|when| when.time);
        match field {
            TaskField::Start => row.start_time = time,
            _ => row.end_time = time,
        }
        Ok(time.is_some())
    }

    pub(super) fn settle_times(&mut self, row: &mut Row) {
        let (start, due) = (row.task.start, row.task.due);
        let (Some(first), Some(last)) = (start.or(due), due.or(start)) else {
            let times = [
                (Column::StartTime, row.start_time),
                (Column::DueTime, row.end_time),
            ];
            for (column, time) in times {
                if let Some(time) = time {
                    row.keep(
                        &column.label(self.lang()),
                        &time.format("%H:%M").to_string(),
                    );
                }
            }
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
}

/// Hours of one day, or whole days, are an appointment, unless the row says how it stands as a task.
fn set_hours(row: &mut Row, mut begin: When, mut end: When) {
    if end < begin && end.date == begin.date {
        end = end.plus_days(1);
    }
    let mut is_appointment = minutes_between(begin, end) <= DAY_MINUTES.into();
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
