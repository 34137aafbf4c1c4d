//! How two states of an entity differ. A write's reply and history both tell these.

use chrono::NaiveDate;

use crate::field::TaskField;
use crate::log::stored::{Deletion, Rolled};
use crate::log::{Field, Property, Stored};
use crate::model::{Task, Value};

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
    OccurrenceDone {
        date: NaiveDate,
        next: Option<NaiveDate>,
    },
    OccurrenceReopened(NaiveDate),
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
    /// Between two states of a task, but for its description.
    pub fn between(before: &Task, after: &Task) -> Self {
        let mut moves = Self::default();
        for (field, from) in shown_values(before) {
            moves.note(field, Some(from), None);
        }
        for (field, to) in shown_values(after) {
            moves.note(field, None, Some(to));
        }
        moves
    }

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
        (Field::Done(date), None) => Difference::OccurrenceReopened(*date),
        (Field::Done(date), Some(done)) => Difference::OccurrenceDone {
            date: *date,
            next: Rolled::decode(done).map(|done| done.next),
        },
        (_, to) => Difference::Value {
            field: field.clone(),
            from: Value::of_edit(field, step.from.as_deref()),
            to: Value::of_edit(field, to),
        },
    }
}

/// The stored fields, but with the dates of the present occurrence as plain dates.
fn shown_values(task: &Task) -> Vec<(Field, String)> {
    let mut values = Vec::new();
    for tip in task.record.winners() {
        if let Some(value) = &tip.value
            && !tip.field.is_date()
            && tip.field != Field::TEXT
        {
            values.push((tip.field.clone(), value.clone()));
        }
    }
    for (field, date) in [(TaskField::Start, task.start), (TaskField::Due, task.due)] {
        if let Some(date) = date.encode() {
            values.push((field.into(), date));
        }
    }
    values
}
