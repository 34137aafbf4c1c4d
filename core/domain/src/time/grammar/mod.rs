//! The one grammar of dates, times, repeats and periods, in English and Japanese.
//!
//! It knows no calendar and no clock: it turns tokens into what was said, and `reading` turns that
//! into dates. A rule is a function from a [`Cursor`] to an `Option`. One that fails may leave the
//! cursor anywhere, so a rule that is optional runs inside [`Cursor::attempt`].

mod amount;
mod calendar_date;
mod clock;
mod cursor;
mod day;
mod ending;
mod numeric_date;
mod period;
mod phrase;
mod reminder;
mod repeat;
mod repeat_days;
mod said;
mod tokens;
mod words;

pub(super) use amount::{amount, minutes};
pub(super) use cursor::{Cursor, Setting};
pub(super) use period::{period, range};
pub(super) use phrase::{Lead, lead, phrase, phrases, trailing_particle};
pub(super) use reminder::{Warning, warning};
pub(super) use said::{
    Amount, ClockTime, Day, Half, Hours, Month, Part, Phrase, Range, Reach, Stretch, Unit, Which,
    Year, Zone,
};
pub(super) use tokens::{Kind, Token, tokens};
pub(super) use words::is_proper_noun;
