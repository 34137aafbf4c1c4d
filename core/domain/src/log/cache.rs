//! How derived state is kept in caches. Unlike the log, this may change with the cache version.

use std::fmt;

use chrono::{Datelike, NaiveDate};
use serde::de::{self, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::stored::{Field, Member};
use crate::error::{Error, Result};

pub(crate) fn encode(value: &impl Serialize) -> Result<Vec<u8>> {
    postcard::to_stdvec(value).map_err(damaged)
}

pub(crate) fn decode<'a, T: Deserialize<'a>>(bytes: &'a [u8]) -> Result<T> {
    postcard::from_bytes(bytes).map_err(damaged)
}

fn damaged(cause: postcard::Error) -> Error {
    error!(
        Damaged,
        "The stored state is damaged ({cause}). Export the data and import it into a new database.",
        "保存された状態が壊れています（{cause}）。データを書き出し、新しいデータベースに取り込んでください。"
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
            Field::StartOf(date) | Field::DueOf(date) | Field::Done(date) | Field::DayOff(date) => {
                let day = parts.next_element()?.ok_or_else(unreadable)?;
                *date = NaiveDate::from_num_days_from_ce_opt(day).ok_or_else(unreadable)?;
            }
        }
        Ok(field)
    }
}
