//! The text that stands for each type of value.

use chrono::{Datelike, NaiveDate, Timelike, Weekday};

use crate::field::{Priority, Status};
use crate::id::Id;
use crate::lang::Lang;
use crate::time::{Holidays, Instant, LAST_INSTANT, When};

/// A value that an edit can hold.
pub(crate) trait Stored: Sized {
    /// An empty value, or the default one, is stored as no text.
    fn encode(&self) -> Option<String>;
    fn decode(text: &str) -> Option<Self>;
}

impl<T: Stored> Stored for Option<T> {
    fn encode(&self) -> Option<String> {
        self.as_ref()?.encode()
    }

    fn decode(text: &str) -> Option<Self> {
        Some(T::decode(text))
    }
}

/// People's own words.
impl Stored for String {
    fn encode(&self) -> Option<String> {
        Some(self.clone())
    }

    fn decode(text: &str) -> Option<Self> {
        Some(text.to_owned())
    }
}

/// A flag, or whether a set has a member.
impl Stored for bool {
    fn encode(&self) -> Option<String> {
        self.then(|| "yes".to_owned())
    }

    fn decode(_: &str) -> Option<Self> {
        Some(true)
    }
}

impl Stored for u32 {
    fn encode(&self) -> Option<String> {
        Some(self.to_string())
    }

    fn decode(text: &str) -> Option<Self> {
        text.parse().ok()
    }
}

/// A place in the manual order.
impl Stored for f64 {
    fn encode(&self) -> Option<String> {
        Some(self.to_string())
    }

    fn decode(text: &str) -> Option<Self> {
        text.parse().ok().filter(|order: &Self| order.is_finite())
    }
}

impl Stored for Instant {
    fn encode(&self) -> Option<String> {
        Some(self.to_string())
    }

    fn decode(text: &str) -> Option<Self> {
        let at = text.parse().ok()?;
        (0..=LAST_INSTANT).contains(&at).then_some(at)
    }
}

impl Stored for Id {
    fn encode(&self) -> Option<String> {
        Some(self.to_string())
    }

    fn decode(text: &str) -> Option<Self> {
        Self::parse(text)
    }
}

pub(super) fn encode_date(date: NaiveDate) -> String {
    format!("{:04}-{:02}-{:02}", date.year(), date.month(), date.day())
}

pub(super) fn decode_date(text: &str) -> Option<NaiveDate> {
    Some(When::decode(text)?.date)
}

pub(super) fn encode_when(when: When) -> String {
    let date = encode_date(when.date);
    match when.time {
        Some(time) => format!("{date}T{:02}:{:02}", time.hour(), time.minute()),
        None => date,
    }
}

impl Stored for When {
    fn encode(&self) -> Option<String> {
        Some(encode_when(*self))
    }

    fn decode(text: &str) -> Option<Self> {
        Self::from_iso(text)
    }
}

impl Status {
    /// What the log, the SQL tables and files for programs call it.
    #[doc(hidden)]
    pub fn stored_name(self) -> &'static str {
        match self {
            Self::Todo => "todo",
            Self::Doing => "doing",
            Self::Done => "done",
            Self::Dropped => "dropped",
        }
    }
}

impl Stored for Status {
    fn encode(&self) -> Option<String> {
        (*self != Self::Todo).then(|| self.stored_name().to_owned())
    }

    fn decode(text: &str) -> Option<Self> {
        Self::ALL
            .into_iter()
            .find(|status| status.stored_name() == text)
    }
}

impl Stored for Priority {
    fn encode(&self) -> Option<String> {
        (*self != Self::default()).then(|| self.level().to_string())
    }

    fn decode(text: &str) -> Option<Self> {
        text.parse::<u8>().ok()?.try_into().ok()
    }
}

/// Why an entity is gone.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Deletion {
    /// Its creation was undone.
    Undone,
    /// This task was deleted: the entity itself, or the ancestor that took it along.
    With(Id),
}

impl Stored for Deletion {
    fn encode(&self) -> Option<String> {
        match self {
            Self::Undone => Some("undone".to_owned()),
            Self::With(task) => task.encode(),
        }
    }

    fn decode(text: &str) -> Option<Self> {
        match text {
            "undone" => Some(Self::Undone),
            task => Id::decode(task).map(Self::With),
        }
    }
}

impl Stored for Lang {
    fn encode(&self) -> Option<String> {
        Some(self.pick("en", "ja").to_owned())
    }

    fn decode(text: &str) -> Option<Self> {
        match text {
            "en" => Some(Self::En),
            "ja" => Some(Self::Ja),
            _ => None,
        }
    }
}

impl Stored for Holidays {
    fn encode(&self) -> Option<String> {
        let name = match self {
            Self::Japan => "jp",
            Self::None => "none",
        };
        Some(name.to_owned())
    }

    fn decode(text: &str) -> Option<Self> {
        match text {
            "jp" => Some(Self::Japan),
            "none" => Some(Self::None),
            _ => None,
        }
    }
}

pub(super) fn encode_weekday(day: Weekday) -> &'static str {
    match day {
        Weekday::Mon => "Mon",
        Weekday::Tue => "Tue",
        Weekday::Wed => "Wed",
        Weekday::Thu => "Thu",
        Weekday::Fri => "Fri",
        Weekday::Sat => "Sat",
        Weekday::Sun => "Sun",
    }
}

impl Stored for Weekday {
    fn encode(&self) -> Option<String> {
        Some(encode_weekday(*self).to_owned())
    }

    fn decode(text: &str) -> Option<Self> {
        text.parse().ok()
    }
}
