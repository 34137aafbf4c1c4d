//! Rules for repeating tasks, and the days that they fall on.

use chrono::{Datelike, NaiveDate, Weekday, WeekdaySet};

use super::month_day::{MonthDay, MonthDays};
use super::{Calendar, add_days};

const LONGEST_INTERVAL: u32 = 999;
const SHORTEST_MONTH: u32 = 28;
pub const WORK_WEEK: WeekdaySet = WeekdaySet::from_array([
    Weekday::Mon,
    Weekday::Tue,
    Weekday::Wed,
    Weekday::Thu,
    Weekday::Fri,
]);
pub(super) const WEEKEND: WeekdaySet = WeekdaySet::from_array([Weekday::Sat, Weekday::Sun]);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rule {
    pub every: u32,
    pub cadence: Cadence,
    /// Whether the next date is counted from the day of completion.
    pub after_completion: bool,
}

/// Where a cadence names no day, it keeps the day of the first occurrence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cadence {
    Days,
    BusinessDays,
    Weeks(WeekdaySet),
    Months(Option<MonthDay>),
    Years,
}

/// A rule, which may end, or fall on several days of a month. [`Rule`] has room for neither.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Repeat {
    /// With the first of those days.
    pub rule: Rule,
    other_days: MonthDays,
    pub end: Option<End>,
}

/// Where a series stops.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    Until(NaiveDate),
    /// A series keeps this only where it counts from each completion. Any other knows its last day.
    Times(u32),
}

impl Rule {
    /// Where a new series begins.
    pub fn first_on_or_after(&self, date: NaiveDate, calendar: &Calendar) -> NaiveDate {
        Repeat::from(*self).first_on_or_after(date, calendar)
    }
}

impl From<Rule> for Repeat {
    fn from(rule: Rule) -> Self {
        Self {
            rule,
            other_days: MonthDays::default(),
            end: None,
        }
    }
}

impl Repeat {
    /// Every so many months, on these days in any order.
    pub fn monthly(every: u32, days: &[MonthDay]) -> Option<Self> {
        let days: Vec<MonthDay> = MonthDays::of(days)?.iter().collect();
        let (&first, others) = days.split_first()?;
        let rule = Rule {
            every,
            cadence: Cadence::Months(Some(first)),
            after_completion: false,
        };
        Self::from(rule).also_on(others)
    }

    pub(crate) fn also_on(self, days: &[MonthDay]) -> Option<Self> {
        let other_days = MonthDays::of(days)?;
        Some(Self { other_days, ..self })
    }

    #[must_use]
    pub fn ending(self, end: Option<End>) -> Self {
        Self { end, ..self }
    }

    /// The same days, named so that they hold wherever a series begins. `anchor` is a day of it.
    #[must_use]
    pub fn pinned_to(mut self, anchor: NaiveDate) -> Self {
        let its_day = Cadence::Months(Some(MonthDay::Day(anchor.day())));
        match self.rule.cadence {
            _ if self.rule.after_completion => {}
            Cadence::Months(None) if anchor.day() > SHORTEST_MONTH => self.rule.cadence = its_day,
            Cadence::Years if (anchor.month(), anchor.day()) == (2, 29) => {
                self.rule.every = (12 * self.rule.every).min(LONGEST_INTERVAL);
                self.rule.cadence = its_day;
            }
            _ => {}
        }
        self
    }

    /// Those that the rule itself doesn't name.
    pub(crate) fn other_days(&self) -> impl Iterator<Item = MonthDay> {
        self.other_days.iter()
    }

    /// The days of a month that it names, if it is of that kind.
    pub fn month_days(&self) -> Vec<MonthDay> {
        match self.rule.cadence {
            Cadence::Months(Some(first)) => [first].into_iter().chain(self.other_days()).collect(),
            _ => Vec::new(),
        }
    }

    /// Whether its interval and its days are ones that can come round.
    pub fn is_valid(&self) -> bool {
        // The set of other days can hold no others.
        let has_such_days = match self.rule.cadence {
            Cadence::Months(Some(day)) => day.is_valid(),
            _ => true,
        };
        has_such_days && (1..=LONGEST_INTERVAL).contains(&self.rule.every)
    }

    /// Where a new series begins.
    pub fn first_on_or_after(&self, date: NaiveDate, calendar: &Calendar) -> NaiveDate {
        let mut each_time = *self;
        each_time.rule.every = 1;
        each_time.first_from(date, date, calendar)
    }

    /// The first day from `from` on that the rule allows, counting intervals from `anchor`.
    pub(super) fn first_from(
        &self,
        from: NaiveDate,
        anchor: NaiveDate,
        calendar: &Calendar,
    ) -> NaiveDate {
        if self.rule.cadence == Cadence::BusinessDays {
            let steps = if from > anchor {
                self.rule.every.into()
            } else {
                1
            };
            return calendar.add_business_days(add_days(from, -1), steps);
        }
        let mut days = from.iter_days().take((self.rule.every as usize + 1) * 366);
        days.find(|&day| self.falls_on(day, anchor, calendar))
            .unwrap_or(from)
    }

    fn falls_on(&self, day: NaiveDate, anchor: NaiveDate, calendar: &Calendar) -> bool {
        let months = i64::from(day.year() - anchor.year()) * 12 + i64::from(day.month())
            - i64::from(anchor.month());
        let monday =
            |date: NaiveDate| add_days(date, -i64::from(date.weekday().num_days_from_monday()));
        let every = i64::from(self.rule.every);
        match self.rule.cadence {
            Cadence::Days => (day - anchor).num_days() % every == 0,
            Cadence::BusinessDays => calendar.is_business_day(day),
            Cadence::Weeks(days) => {
                let days = if days.is_empty() {
                    WeekdaySet::single(anchor.weekday())
                } else {
                    days
                };
                days.contains(day.weekday())
                    && (monday(day) - monday(anchor)).num_weeks() % every == 0
            }
            Cadence::Months(on) => {
                let first = on.unwrap_or(MonthDay::Day(anchor.day()));
                let mut days = [first].into_iter().chain(self.other_days());
                months % every == 0 && days.any(|named| named.is(day, calendar))
            }
            Cadence::Years => {
                months % (12 * every) == 0 && MonthDay::Day(anchor.day()).is(day, calendar)
            }
        }
    }
}
