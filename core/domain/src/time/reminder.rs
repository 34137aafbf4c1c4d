//! When the person wants to be told of a task.

use chrono::NaiveTime;
use serde::{Deserialize, Serialize};

use super::{Minutes, When};
use crate::lang::Lang;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Reminder {
    /// Not even the default one.
    Off,
    Before(Minutes),
    /// Without a time, it keeps the task's own.
    DaysBefore(u32, Option<Minutes>),
    /// It stays where it is when the task's dates move.
    At(When),
}

impl Reminder {
    /// When a day's reminder rings, if neither it nor its task has a time.
    pub const USUAL_TIME: Option<NaiveTime> = NaiveTime::from_hms_opt(9, 0, 0);

    /// When it rings for something at a given time.
    pub fn ringing(self, event: When) -> Option<When> {
        match self {
            Self::Off => None,
            Self::Before(Minutes(minutes)) => {
                event.time?;
                Some(event.plus_minutes(-i64::from(minutes)))
            }
            Self::DaysBefore(days, time) => {
                let day = event.plus_days(-i64::from(days));
                Some(match time {
                    Some(Minutes(minute)) => When::at_minute(day.date, minute.into()),
                    None => When {
                        time: day.time.or(Self::USUAL_TIME),
                        ..day
                    },
                })
            }
            Self::At(when) => Some(when),
        }
    }

    /// Words that read back as it.
    pub fn text(self, lang: Lang) -> String {
        let clock = |Minutes(minute): Minutes| format!("{:02}:{:02}", minute / 60, minute % 60);
        match self {
            Self::Off => tr!(lang, "off", "オフ"),
            Self::Before(Minutes(0)) => tr!(lang, "on time", "定刻"),
            Self::Before(lead) => tr!(lang, "{} before", "{}前", lead.text(lang)),
            Self::DaysBefore(0, None) => tr!(lang, "on the day", "当日"),
            Self::DaysBefore(0, Some(time)) => tr!(lang, "on the day {}", "当日{}", clock(time)),
            Self::DaysBefore(days, None) => tr!(lang, "{days}d before", "{days}日前"),
            Self::DaysBefore(days, Some(time)) => {
                tr!(lang, "{days}d before {}", "{days}日前{}", clock(time))
            }
            Self::At(when) => when.spaced(),
        }
    }
}
