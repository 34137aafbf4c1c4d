//! Reads a length of time.

use super::fault::Fault;
use super::parsing::parse_all;
use crate::error::Result;
use crate::strings::{lookup, normalize};
use crate::time::grammar::{self, Cursor, Setting, Unit};
use crate::time::{DAY_MINUTES, Length, Minutes};

const LONGEST_ESTIMATE: u32 = 999 * 60;
const ANSWERS: [(&str, Option<Length>); 2] = [
    ("true|yes|1|on|はい|あり", Some(Length::Unsaid)),
    ("|false|no|none|0|off|いいえ|なし", None),
];

fn about_minutes(cursor: &mut Cursor) -> Option<u32> {
    cursor.eat("about|around|~|約");
    let minutes = grammar::minutes(cursor)?;
    cursor.eat("程度|ほど|ぐらい");
    Some(minutes)
}

impl Minutes {
    /// A bare number is refused, since it may be minutes or hours.
    pub fn parse(text: &str) -> Result<Self> {
        let minutes = parse_all(text, Setting::DateField, about_minutes);
        let minutes = minutes.filter(|minutes| (1..=LONGEST_ESTIMATE).contains(minutes));
        minutes
            .map(Self)
            .ok_or_else(|| Fault::NoSuchLength.about(text))
    }

    /// The hours of a day, where a bare number is hours.
    pub fn parse_hours(text: &str) -> Result<Self> {
        let minutes = match normalize(text).parse::<f64>() {
            Ok(hours) => Some(Self((hours * 60.0).round() as u32)),
            Err(_) => Self::parse(text).ok(),
        };
        minutes
            .filter(|minutes| (1..=DAY_MINUTES).contains(&minutes.0))
            .ok_or_else(|| {
                error!(
                    Invalid,
                    "takes the hours of a day, such as 4, 6.5 or 5h30m, up to 24.",
                    "1日の時間を 4、6.5、5時間30分 のように24時間までで指定してください。"
                )
            })
    }
}

impl Length {
    /// Whether something is an appointment, or how long a one: `true`, `1h`, `3d`. `None` is a task.
    pub fn parse(text: &str) -> Result<Option<Self>> {
        if let Some(answer) = lookup(&ANSWERS, &normalize(text)) {
            return Ok(answer);
        }
        let length = parse_all(text, Setting::DateField, |cursor| {
            cursor.longest(&[
                |cursor| Some(Self::Minutes(Minutes(grammar::minutes(cursor)?))),
                |cursor| {
                    let days = grammar::amount(cursor).filter(|days| days.unit == Unit::Day)?;
                    Some(Self::Days(days.count.try_into().ok()?))
                },
            ])
        });
        match length {
            Some(length) if length.is_valid() => Ok(Some(length)),
            _ => refuse!(
                Invalid,
                "takes true or false.",
                "true か false を指定してください。"
            ),
        }
    }
}
