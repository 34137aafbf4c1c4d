//! Calendar dates, instants, holidays and repeats, and the words that people use for them.

mod calendar;
mod japan;
mod period;
mod phrase;
mod repeat;
mod repeat_parsing;
mod repeat_text;
mod time_of_day;
mod when;
mod words;

pub use calendar::{Calendar, Holidays};
pub use period::Period;
pub(crate) use phrase::no_such_date;
pub use phrase::{DateOrder, DateReader};
pub use repeat::{Cadence, MonthDay, Rule};
pub(crate) use repeat::{Series, WORK_WEEK};
pub(crate) use when::LAST_INSTANT;
pub use when::{Clock, DAY, Instant, MINUTE, When, add_days, add_months};
pub use words::{month_name, weekday_name};
