//! How two states of an entity differ. A write's reply and history both tell these.

use chrono::NaiveDate;

use crate::arrange::Arrange;
use crate::field::TaskField;
use crate::log::stored::{Deletion, Rolled, SeriesName};
use crate::log::{Field, Property, Stored};
use crate::model::{Task, Value};
use crate::time::{Dates, Instant, When};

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

/// Between two states of a task, but for its description.
pub(crate) fn between(before: &Task, after: &Task) -> Vec<Difference> {
    let mut moves = Moves::default();
    for (field, from) in undated_values(before) {
        moves.note(field, Some(from), None);
    }
    for (field, to) in undated_values(after) {
        moves.note(field, None, Some(to));
    }
    let mut differences = moves.differences();
    let moved = moved_occurrences(before, after);
    let mut of_dates = Vec::new();
    for &date in &moved {
        of_dates.extend(between_dates(before.dates_of(date), after.dates_of(date)));
        if before.occurrence_date() != Some(date) {
            of_dates.push(Difference::OnlyOnce);
        }
    }
    if moved.is_empty() {
        of_dates = between_dates(before.dates(), after.dates());
    }
    let comes_first = |difference: &&Difference| matches!(difference, Difference::Value { field, .. } if *field < TaskField::Start.into());
    let place = differences.iter().take_while(comes_first).count();
    differences.splice(place..place, of_dates);
    tell_true_dates(&mut differences, after, Instant::MAX);
    differences
}

fn undated_values(task: &Task) -> Vec<(Field, String)> {
    let tips = task.record.winners();
    let undated = tips.filter(|tip| !tip.field.is_date() && tip.field != Field::TEXT);
    undated
        .filter_map(|tip| Some((tip.field.clone(), tip.value.clone()?)))
        .collect()
}

/// Those of a series that both states have.
fn moved_occurrences(before: &Task, after: &Task) -> Vec<NaiveDate> {
    let name = |task: &Task| Some(SeriesName::of(&task.occurrence.as_ref()?.series));
    if name(before).is_none() || name(before) != name(after) {
        return Vec::new();
    }
    let mut dates: Vec<NaiveDate> = after
        .record
        .winners()
        .filter_map(|tip| tip.field.moves())
        .collect();
    dates.retain(|&date| before.dates_of(date) != after.dates_of(date));
    dates.arrange_by(Ord::cmp);
    dates.dedup();
    dates
}

fn between_dates(before: Dates, after: Dates) -> Vec<Difference> {
    let slot = |dates: Dates| {
        dates
            .length
            .and(dates.slot())
            .map_or(Value::Empty, Value::Slot)
    };
    let date = |when: Option<When>| when.map_or(Value::Empty, Value::Date);
    let mut values = vec![(TaskField::Appointment, slot(before), slot(after))];
    if after.length.is_none() {
        let before = if before.length.is_some() {
            Dates::default()
        } else {
            before
        };
        values.push((TaskField::Start, date(before.start), date(after.start)));
        values.push((TaskField::Due, date(before.due), date(after.due)));
    }
    values.retain(|(_, from, to)| from != to);
    let difference = |(field, from, to): (TaskField, Value, Value)| Difference::Value {
        field: field.into(),
        from,
        to,
    };
    values.into_iter().map(difference).collect()
}

/// The log names an occurrence by the date that its rule gave. A reader needs where it really was at the time.
pub(crate) fn tell_true_dates(differences: &mut [Difference], task: &Task, at: Instant) {
    let true_date = |date: &mut NaiveDate| {
        let moved = task
            .record
            .winner(Field::DueOf(*date))
            .filter(|tip| tip.at <= at);
        if let Some(due) = moved.and_then(|tip| When::decode(tip.value.as_deref()?)) {
            *date = due.date;
        }
    };
    let series = task.occurrence.as_ref().map(|occurrence| occurrence.series);
    for difference in differences {
        match difference {
            Difference::OccurrenceSettled { date, next, .. } => {
                true_date(date);
                next.iter_mut().for_each(true_date);
            }
            Difference::OccurrenceReopened { date, .. } => true_date(date),
            Difference::Value {
                field: Field::DueOf(date),
                from,
                to,
            } => {
                let usual = series.filter(|series| series.due.date <= *date);
                for value in [from, to] {
                    if let Some(series) = usual.filter(|_| *value == Value::day(*date)) {
                        *value = Value::Date(series.due.on(*date));
                    }
                }
            }
            _ => {}
        }
    }
}
