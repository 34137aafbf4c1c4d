//! What the standard has no property for goes in one of Handler's own.

use chrono::Weekday;
use handler_domain::field::TaskField;

pub(crate) const OWN_PREFIX: &str = "X-HANDLER-";
/// The days that stand for business days, since the standard knows no holidays.
pub(crate) const WORK_WEEK: &str = "MO,TU,WE,TH,FR";

/// `X-HANDLER-WAITING-ON`.
pub(crate) fn own_property(field: TaskField) -> String {
    OWN_PREFIX.to_owned() + &field.name().to_ascii_uppercase().replace('_', "-")
}

/// Marks what is written for other apps alone, since Handler's own properties say it too.
pub(crate) const DERIVED: &str = "X-HANDLER-DERIVED";
pub(crate) const EXCEPTIONS: &str = "X-HANDLER-EXCEPTIONS";

/// `MO`.
pub(crate) fn weekday_code(day: Weekday) -> String {
    day.to_string()[..2].to_uppercase()
}
