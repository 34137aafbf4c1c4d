//! How derived state is kept in caches. Unlike the log, this may change with the cache version.

use std::fmt;

use chrono::{Datelike, NaiveDate};
use serde::de::{self, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::checksum::checksum;
use super::stored::{Field, Member};
use crate::error::{Error, Result};

/// The bytes end in a seal, their checksum, so that a damaged cache is rebuilt rather than believed.
pub(crate) fn encode(value: &impl Serialize) -> Result<Vec<u8>> {
    let mut bytes = postcard::to_stdvec(value).map_err(damaged)?;
    bytes.extend(checksum(&bytes).to_le_bytes());
    Ok(bytes)
}

pub(crate) fn decode<'a, T: Deserialize<'a>>(bytes: &'a [u8]) -> Result<T> {
    match bytes.split_last_chunk() {
        Some((content, seal)) if checksum(content).to_le_bytes() == *seal => {
            decode_unsealed(content)
        }
        _ => Err(damaged("checksum")),
    }
}

pub(crate) fn decode_unsealed<'a, T: Deserialize<'a>>(bytes: &'a [u8]) -> Result<T> {
    postcard::from_bytes(bytes).map_err(damaged)
}

fn damaged(cause: impl fmt::Display) -> Error {
    error!(
        Damaged,
        "The cache is damaged ({cause}). The tasks are not: try again, and it is rebuilt.",
        "キャッシュが壊れています（{cause}）。タスクは無事です。やり直すと作り直されます。"
    )
}

/// A field is its rank, and then its member.
impl Serialize for Field {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let rank = self.rank();
        match self.member() {
            Member::None => (rank, ()).serialize(serializer),
            Member::Text(text) => (rank, text).serialize(serializer),
            Member::Task(id) => (rank, id).serialize(serializer),
            Member::Date(date) => (rank, date.num_days_from_ce()).serialize(serializer),
        }
    }
}

impl<'de> Deserialize<'de> for Field {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_tuple(2, RankAndMember)
    }
}

struct RankAndMember;

impl<'de> Visitor<'de> for RankAndMember {
    type Value = Field;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a field's rank and member")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut parts: A) -> Result<Field, A::Error> {
        let unreadable = || de::Error::custom("not a field");
        let rank = parts.next_element()?.ok_or_else(unreadable)?;
        let mut field = Field::of_rank(rank).ok_or_else(unreadable)?;
        match &mut field {
            Field::Task(_) | Field::Property(_) => {}
            Field::Tag(tag) => *tag = parts.next_element()?.ok_or_else(unreadable)?,
            Field::After(id) => *id = parts.next_element()?.ok_or_else(unreadable)?,
            Field::StartOf(date)
            | Field::DueOf(date)
            | Field::Done(date)
            | Field::Skipped(date)
            | Field::LengthOf(date)
            | Field::DayOff(date) => {
                let day = parts.next_element()?.ok_or_else(unreadable)?;
                *date = NaiveDate::from_num_days_from_ce_opt(day).ok_or_else(unreadable)?;
            }
        }
        Ok(field)
    }
}
