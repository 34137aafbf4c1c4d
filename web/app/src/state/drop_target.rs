//! The places that take a dragged task. An element says which it is in `data-drop`.

use std::fmt;

use chrono::NaiveDate;
use handler_domain::time::When;
use handler_domain::{Id, Status};
use web_sys::Element;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum DropTarget {
    /// A column of the board.
    Status(Status),
    /// A cell of the calendar.
    Day(NaiveDate),
    /// Another task's place in the manual order.
    Row(Id),
    /// A track of the Gantt chart.
    Days { first: NaiveDate, day_width: i64 },
    /// The part of a timetable's day that has no hours.
    AllDay(NaiveDate),
    /// The hours of a timetable's day, from this one on.
    Hours { day: NaiveDate, first: u32 },
    /// The tasks beside a timetable.
    Unplanned,
}

impl fmt::Display for DropTarget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Status(status) => write!(f, "status {}", status.stored_name()),
            Self::Day(day) => write!(f, "day {day}"),
            Self::Row(id) => write!(f, "row {id}"),
            Self::Days { first, day_width } => write!(f, "days {first} {day_width}"),
            Self::AllDay(day) => write!(f, "all-day {day}"),
            Self::Hours { day, first } => write!(f, "hours {day} {first}"),
            Self::Unplanned => write!(f, "unplanned"),
        }
    }
}

impl DropTarget {
    fn from_attribute(attribute: &str) -> Option<Self> {
        let date = |text: &str| When::from_iso(text).map(|when| when.date);
        match attribute.split(' ').collect::<Vec<_>>()[..] {
            ["status", status] => Status::parse(status).ok().map(Self::Status),
            ["day", day] => date(day).map(Self::Day),
            ["row", id] => Id::parse(id).map(Self::Row),
            ["days", first, day_width] => Some(Self::Days {
                first: date(first)?,
                day_width: day_width.parse().ok()?,
            }),
            ["all-day", day] => date(day).map(Self::AllDay),
            ["hours", day, first] => Some(Self::Hours {
                day: date(day)?,
                first: first.parse().ok()?,
            }),
            ["unplanned"] => Some(Self::Unplanned),
            _ => None,
        }
    }

    pub fn of(element: &Element) -> Option<Self> {
        Self::from_attribute(&element.get_attribute("data-drop")?)
    }
}
