//! Calendar dates, instants, holidays and repeats, and the words that people use for them.

mod calendar;
mod grammar;
mod japan;
mod month_day;
mod names;
mod period;
mod reading;
mod repeat;
mod repeat_text;
mod sentence;
mod when;

pub use calendar::{Calendar, Holidays};
pub use month_day::MonthDay;
pub use names::{month_name, weekday_name};
pub use period::Period;
pub use reading::{DateOrder, DateReader};
pub(crate) use reading::{Grain, no_such_date};
#[doc(hidden)]
pub use reading::{PhraseReader, Recurrence};
#[doc(hidden)]
pub use repeat::Repeat;
pub use repeat::{Cadence, Rule};
pub(crate) use repeat::{Series, WORK_WEEK};
pub(crate) use sentence::{Found, Timing, is_clock_time};
pub(crate) use when::LAST_INSTANT;
pub use when::{Clock, DAY, Instant, MINUTE, When, add_days, add_months};
