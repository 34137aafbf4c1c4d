//! A rule's occurrences on the person's own clock, as far ahead as they are checked.

use chrono::NaiveDate;
use handler_domain::Result;
use handler_domain::time::{Calendar, End, Repeat, Series, When, add_days, add_months};

use super::rule::Rrule;
use crate::read::intake::Intake;
use crate::read::zoned::{Zoned, shifted};

/// So many are enough to tell even a rare rule's interval.
const FEWEST: usize = 8;
/// Where exceptions are needed, they begin so many days ago, and stop after so many occurrences.
const DAYS_BACK: i64 = 31;
const MOST_NARROWED: usize = 800;
/// A series that ends after so few is never narrowed.
const KEPT_WHOLE: usize = 100;
const MONTHS_ONE_BY_ONE: i64 = 2 * 12;
/// No edit is looked for beyond it.
const FURTHEST_MONTHS: i64 = 100 * 12;

pub(super) struct Occurrence {
    pub due: When,
    /// The day that it would have if no zone ever changed its clocks.
    pub steady: NaiveDate,
}

pub(super) struct Listing {
    pub occurrences: Vec<Occurrence>,
    rest: Rest,
}

/// What a rule has after the occurrences that were listed.
#[derive(Clone, Copy, PartialEq)]
enum Rest {
    Nothing,
    Endless,
    Until(When),
    Times(u32),
}

impl Listing {
    /// `due` goes with the occurrence at `anchor`.
    pub fn of(
        rule: &Rrule,
        anchor: &Zoned,
        due: When,
        last_edit: Option<When>,
        intake: &mut Intake,
    ) -> Result<Self> {
        let clock = intake.context.clock;
        let origin = anchor.local(&clock);
        let due_at = |at: When| shifted(due, origin, at);
        let from = clock.today().max(due.date);
        let last_edit = last_edit.map_or(from, |at| add_days(at.date, 1));
        let horizon = add_months(from, rule.months_checked())
            .max(last_edit.min(add_months(from, FURTHEST_MONTHS)));

        let mut occurrences: Vec<Occurrence> = Vec::new();
        let mut rest = Rest::Nothing;
        rule.each(anchor, &clock, &mut intake.effort, |place, at| {
            let own_due = due_at(at.local(&clock));
            if own_due.date > horizon && occurrences.len() >= FEWEST {
                rest = match (rule.count, rule.until(anchor, &clock)) {
                    (Some(count), _) => Rest::Times(count - place),
                    (None, Some(until)) => Rest::Until(due_at(until)),
                    (None, None) => Rest::Endless,
                };
                return false;
            }
            // Birthdays without a year are written as of 1604.
            if own_due.is_in_range() {
                let steady = add_days(due.date, (at.wall.date() - anchor.wall.date()).num_days());
                occurrences.push(Occurrence {
                    due: own_due,
                    steady,
                });
            }
            true
        })?;
        Ok(Self { occurrences, rest })
    }

    /// Keeps those for which exceptions are worth storing, and says whether the rule has others.
    /// Those long before `today` go too, if it is given.
    pub fn narrow(&mut self, today: Option<NaiveDate>) -> bool {
        let count = self.occurrences.len();
        if count <= KEPT_WHOLE && self.rest == Rest::Nothing {
            return false;
        }
        let since = today.map_or(NaiveDate::MIN, |today| add_days(today, -DAYS_BACK));
        let past = self.occurrences.partition_point(|one| one.due.date < since);
        self.occurrences
            .drain(..past.min(count.saturating_sub(FEWEST)));
        self.occurrences.truncate(MOST_NARROWED);
        let went_on = std::mem::replace(&mut self.rest, Rest::Nothing) != Rest::Nothing;
        went_on || self.occurrences.len() < count
    }

    /// Tasks that stand by themselves are made for less far ahead.
    pub fn keep_nearest(&mut self, today: NaiveDate) {
        let end = add_months(today, MONTHS_ONE_BY_ONE);
        let near = self.occurrences.partition_point(|one| one.due.date <= end);
        self.occurrences.truncate(near.max(FEWEST));
    }

    /// That of the repeat which was paired with these occurrences, from its `first` to its `last`.
    pub fn end(&self, repeat: Repeat, first: When, last: When) -> Option<End> {
        let day = match self.rest {
            Rest::Nothing => last.date,
            Rest::Endless => return None,
            Rest::Until(until) if until < last.on(until.date) => add_days(until.date, -1),
            Rest::Until(until) => until.date,
            Rest::Times(more) => {
                let series = Series {
                    repeat,
                    due: first,
                    start: None,
                };
                let calendar = Calendar::default();
                let days = series.days(first.date, last.date, &calendar);
                // One that outlasts a lifetime has no end worth keeping.
                let far = add_months(last.date, FURTHEST_MONTHS);
                days.take_while(|&day| day < far).nth(more as usize)?
            }
        };
        When::from(day).is_in_range().then_some(End::Until(day))
    }
}
