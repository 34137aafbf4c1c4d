//! What a format's reader and its writer must agree on.

pub(crate) mod exceptions;
pub(crate) mod ical;
pub(crate) mod markdown;
pub(crate) mod table;
pub(crate) mod todotxt;
