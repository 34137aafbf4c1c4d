//! A month, or a week or a day by the hour.

mod dots;
mod event;
mod month;
mod planning;
mod screen;
mod timetable;

pub use screen::Calendar;
