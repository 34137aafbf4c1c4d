//! The kinds of entity and their fields, under the names that the log stores.

use std::fmt;

use chrono::NaiveDate;
use serde::{Deserialize, Serialize};

use crate::Id;
use crate::text::lookup;
use crate::time::When;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Kind {
    Task,
    Milestone,
    Project,
    Scratchpad,
    Settings,
}

const KINDS: [(&str, Kind); 5] = [
    ("task", Kind::Task),
    ("milestone", Kind::Milestone),
    ("project", Kind::Project),
    ("scratchpad", Kind::Scratchpad),
    ("settings", Kind::Settings),
];

impl Kind {
    pub fn parse(name: &str) -> Option<Self> {
        lookup(&KINDS, name)
    }

    pub fn name(self) -> &'static str {
        KINDS[self as usize].0
    }
}

/// Sets have a field per member, so that concurrent additions both survive.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) enum Field {
    Number,
    Title,
    Name,
    Status,
    Priority,
    Start,
    Due,
    /// The start of one occurrence of a repeating task.
    StartOf(#[serde(with = "day_number")] NaiveDate),
    DueOf(#[serde(with = "day_number")] NaiveDate),
    Repeat,
    /// The completion of one occurrence.
    Done(#[serde(with = "day_number")] NaiveDate),
    Project,
    Parent,
    Milestone,
    Tag(String),
    After(Id),
    WaitingOn,
    DoneWhen,
    /// A task's description, or the scratchpad.
    Text,
    Deleted,
    Goal,
    Archived,
    Origin,
    Quote,
    Order,
    Created,
    Closed,
    /// What an imported task was called in its file.
    ImportKey,
    Language,
    Holidays,
    WeekStart,
    FoldMinutes,
    DayOff(#[serde(with = "day_number")] NaiveDate),
}

const PLAIN: [(&str, Field); 27] = [
    ("number", Field::Number),
    ("title", Field::Title),
    ("name", Field::Name),
    ("status", Field::Status),
    ("priority", Field::Priority),
    ("start", Field::Start),
    ("due", Field::Due),
    ("repeat", Field::Repeat),
    ("project", Field::Project),
    ("parent", Field::Parent),
    ("milestone", Field::Milestone),
    ("waiting_on", Field::WaitingOn),
    ("done_when", Field::DoneWhen),
    ("text", Field::Text),
    ("deleted", Field::Deleted),
    ("goal", Field::Goal),
    ("archived", Field::Archived),
    ("origin", Field::Origin),
    ("quote", Field::Quote),
    ("order", Field::Order),
    ("created", Field::Created),
    ("closed", Field::Closed),
    ("import_key", Field::ImportKey),
    ("language", Field::Language),
    ("holidays", Field::Holidays),
    ("week_start", Field::WeekStart),
    ("fold_minutes", Field::FoldMinutes),
];

impl Field {
    pub fn parse(name: &str) -> Option<Self> {
        let Some((set, member)) = name.split_once(':') else {
            return PLAIN
                .iter()
                .find(|(known, _)| *known == name)
                .map(|(_, field)| field.clone());
        };
        let date = || When::from_iso(member).map(|when| when.date);
        match set {
            "tag" => Some(Self::Tag(member.to_owned())),
            "after" => Id::parse(member).map(Self::After),
            "start" => date().map(Self::StartOf),
            "due" => date().map(Self::DueOf),
            "done" => date().map(Self::Done),
            "day_off" => date().map(Self::DayOff),
            _ => None,
        }
    }

    /// Bookkeeping syncs like any field, but is never a line of history or a conflict.
    pub fn is_bookkeeping(&self) -> bool {
        use Field::{Closed, Created, ImportKey, Number, Order, Origin, Quote};
        matches!(
            self,
            Number | Origin | Quote | Order | Created | Closed | ImportKey
        )
    }
}

impl fmt::Display for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Tag(tag) => write!(f, "tag:{tag}"),
            Self::After(id) => write!(f, "after:{id}"),
            Self::StartOf(date) => write!(f, "start:{date}"),
            Self::DueOf(date) => write!(f, "due:{date}"),
            Self::Done(date) => write!(f, "done:{date}"),
            Self::DayOff(date) => write!(f, "day_off:{date}"),
            plain => f.write_str(
                PLAIN
                    .iter()
                    .find(|(_, field)| field == plain)
                    .map_or("", |(name, _)| name),
            ),
        }
    }
}

/// How caches hold a date.
mod day_number {
    use chrono::{Datelike, NaiveDate};
    use serde::{Deserialize, Deserializer, Serializer};

    pub fn serialize<S: Serializer>(date: &NaiveDate, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_i32(date.num_days_from_ce())
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<NaiveDate, D::Error> {
        NaiveDate::from_num_days_from_ce_opt(i32::deserialize(deserializer)?)
            .ok_or_else(|| serde::de::Error::custom("not a date"))
    }
}
