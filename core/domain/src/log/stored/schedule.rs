//! Lengths of time and reminders.

use super::values::{Stored, encode_when};
use crate::time::{DAY_MINUTES, Length, Minutes, Reminder, When};

impl Stored for Minutes {
    fn encode(&self) -> Option<String> {
        self.0.encode()
    }

    fn decode(text: &str) -> Option<Self> {
        u16::try_from(u32::decode(text)?)
            .ok()
            .map(|minutes| Self(minutes.into()))
    }
}

impl Stored for Length {
    fn encode(&self) -> Option<String> {
        Some(match self {
            Self::Unsaid => "yes".to_owned(),
            Self::Minutes(Minutes(minutes)) => format!("{minutes}m"),
            Self::Days(days) => format!("{days}d"),
        })
    }

    /// Whatever else it says, it is an appointment.
    fn decode(text: &str) -> Option<Self> {
        let count = |unit: char| u32::decode(text.strip_suffix(unit)?);
        let minutes = count('m').map(Minutes).map(Self::Minutes);
        let length = minutes.or(count('d').map(Self::Days));
        Some(
            length
                .filter(|length| length.is_valid())
                .unwrap_or_default(),
        )
    }
}

impl Stored for Reminder {
    fn encode(&self) -> Option<String> {
        Some(match *self {
            Self::Off => "off".to_owned(),
            Self::Before(Minutes(minutes)) => format!("minutes {minutes}"),
            Self::DaysBefore(days, None) => format!("days {days}"),
            Self::DaysBefore(days, Some(Minutes(minute))) => format!("days {days} {minute}"),
            Self::At(when) => format!("at {}", encode_when(when)),
        })
    }

    fn decode(text: &str) -> Option<Self> {
        let up_to = |most: u32, text: &str| u32::decode(text).filter(|&count| count <= most);
        let days = |text: &str| up_to(Self::LONGEST_DAYS, text);
        match text.split(' ').collect::<Vec<_>>()[..] {
            ["off"] => Some(Self::Off),
            ["minutes", count] => up_to(Self::LONGEST_DAYS * DAY_MINUTES, count)
                .map(Minutes)
                .map(Self::Before),
            ["days", count] => Some(Self::DaysBefore(days(count)?, None)),
            ["days", count, minute] => {
                let time = Minutes(up_to(DAY_MINUTES - 1, minute)?);
                Some(Self::DaysBefore(days(count)?, Some(time)))
            }
            ["at", when] => When::decode(when).map(Self::At),
            _ => None,
        }
    }
}
