//! How two states of an entity differ. A write's reply and history both tell these.

use chrono::NaiveDate;

use crate::log::stored::{Deletion, Rolled, SeriesName};
use crate::log::{Field, Property, Stored};
use crate::model::Value;
use crate::time::When;

#[derive(Clone, Debug, PartialEq)]
pub enum Difference {
    Value {
        field: Field,
        from: Value,
        to: Value,
    },
    /// Tags, dependencies or days off. `field` is any member's.
    Members {
        field: Field,
        added: Vec<Value>,
        removed: Vec<Value>,
    },
    /// Its creation was undone.
    Removed,
    Deleted,
    Restored,
    Archived,
    Unarchived,
    OccurrenceSettled {
        date: NaiveDate,
        is_skipped: bool,
        /// `None` where it was out of turn.
        next: Option<NaiveDate>,
    },
    OccurrenceReopened {
        date: NaiveDate,
        was_skipped: bool,
    },
    /// The dates before this are of one occurrence, and not the present one.
    OnlyOnce,
    /// It was done then, and recorded later.
    DoneOn(When),
}

impl Difference {
    /// Whether the same rule begins anew, with other dates.
    pub(crate) fn is_new_series(&self) -> bool {
        matches!(self, Self::Value { from: from @ Value::Repeat(_), to, .. } if from == to)
    }
}

/// Fields on their way from one stored value to another, by field. A map would cost each line of history a kilobyte.
#[derive(Debug, Default)]
pub(crate) struct Moves(Vec<(Field, Move)>);

#[derive(Debug)]
pub(crate) struct Move {
    pub from: Option<String>,
    pub to: Option<String>,
}

impl Moves {
    /// A field that is noted again keeps where it first came from.
    pub fn note(&mut self, field: impl Into<Field>, from: Option<String>, to: Option<String>) {
        let field = field.into();
        match self.0.binary_search_by(|(known, _)| known.cmp(&field)) {
            Ok(place) => self.0[place].1.to = to,
            Err(place) => self.0.insert(place, (field, Move { from, to })),
        }
    }

    /// Whether a further edit of a field begins where these left it.
    pub fn leads_on_from(&self, field: &Field, was: &Option<String>) -> bool {
        let place = self.0.binary_search_by(|(known, _)| known.cmp(field));
        place.ok().is_none_or(|place| self.0[place].1.to == *was)
    }

    /// Those that end somewhere else than they began.
    pub fn real(&self) -> impl Iterator<Item = (&Field, &Move)> {
        let all = self.0.iter().map(|(field, step)| (field, step));
        all.filter(|(_, step)| step.from != step.to)
    }

    /// Single values first, and then each set.
    pub fn differences(&self) -> Vec<Difference> {
        let mut singles = Vec::new();
        let mut members = Vec::new();
        for (field, step) in self.real().filter(|(field, _)| !field.is_bookkeeping()) {
            match SetMove::of(field, step) {
                Some(member) => members.push(member),
                None => singles.push(difference(field, step)),
            }
        }
        let sets = members.chunk_by(|a, b| a.field.rank() == b.field.rank());
        singles.extend(sets.map(SetMove::together));
        singles
    }
}

/// One member joining or leaving a set.
struct SetMove<'a> {
    field: &'a Field,
    member: Value,
    joins: bool,
}

impl<'a> SetMove<'a> {
    fn of(field: &'a Field, step: &Move) -> Option<Self> {
        let member = match field {
            Field::Tag(tag) => Value::Text(tag.clone()),
            Field::After(id) => Value::Task(*id),
            Field::DayOff(date) => Value::day(*date),
            _ => return None,
        };
        let joins = step.to.is_some();
        Some(Self {
            field,
            member,
            joins,
        })
    }

    /// `moves` are of one set, and not empty.
    fn together(moves: &[Self]) -> Difference {
        let those = |joins: bool| {
            let chosen = moves.iter().filter(|step| step.joins == joins);
            chosen.map(|step| step.member.clone()).collect()
        };
        Difference::Members {
            field: moves[0].field.clone(),
            added: those(true),
            removed: those(false),
        }
    }
}

fn difference(field: &Field, step: &Move) -> Difference {
    match (field, step.to.as_deref()) {
        (Field::Property(Property::Deleted), None) => Difference::Restored,
        (Field::Property(Property::Deleted), Some(why)) => match Deletion::decode(why) {
            Some(Deletion::Undone) => Difference::Removed,
            _ => Difference::Deleted,
        },
        (Field::Property(Property::Archived), None) => Difference::Unarchived,
        (Field::Property(Property::Archived), Some(_)) => Difference::Archived,
        (Field::Done(date) | Field::Skipped(date), None) => Difference::OccurrenceReopened {
            date: *date,
            was_skipped: matches!(field, Field::Skipped(_)),
        },
        (Field::Done(date) | Field::Skipped(date), Some(mark)) => {
            let mark = Rolled::decode(mark);
            let in_turn = mark
                .as_ref()
                .filter(|mark| mark.series != SeriesName::alone());
            Difference::OccurrenceSettled {
                date: *date,
                is_skipped: matches!(field, Field::Skipped(_)),
                next: in_turn.map(|mark| mark.next),
            }
        }
        (_, to) => Difference::Value {
            field: field.clone(),
            from: Value::of_edit(field, step.from.as_deref()),
            to: Value::of_edit(field, to),
        },
    }
}
