//! Calendar dates, instants, holidays and repeats, and the words that people use for them.

mod calendar;
mod conventions;
mod dates;
mod grammar;
mod japan;
mod month_day;
mod names;
mod period;
mod reading;
mod reminder;
mod repeat;
mod repeat_text;
mod sentence;
mod series;
mod slot;
mod when;

pub use calendar::{Calendar, Holidays};
pub use month_day::MonthDay;
pub use names::{month_name, weekday_name};
pub use period::Period;
pub use reading::{DateOrder, DateReader};
pub(crate) use reading::{Grain, Offset, no_such_date};
#[doc(hidden)]
pub use reading::{PhraseReader, Recurrence};
pub use repeat::{Cadence, Rule};
pub(crate) use sentence::{Found, Timing, is_clock_time};
pub(crate) use when::LAST_INSTANT;
pub use when::{Clock, DAY, Instant, MINUTE, When, add_days, add_months};
#[doc(hidden)]
pub use {
    conventions::Conventions,
    dates::Dates,
    names::full_weekday_name,
    reminder::Reminder,
    repeat::WORK_WEEK,
    repeat::{End, Repeat},
    series::Series,
    slot::{DAY_MINUTES, Length, Minutes, Slot},
};
