//! An iCalendar rule, and the times that it gives.

use std::str::FromStr;

use chrono::{Month, NaiveDate, TimeZone, Weekday, WeekdaySet};
use handler_domain::Result;
use handler_domain::time::{Clock, WORK_WEEK, When};
use rrule::{Frequency, NWeekday, RRule, RRuleSet, Tz, Unvalidated};

use crate::read::effort::Effort;
use crate::read::zoned::{Zone, Zoned};
use crate::syntax::ical::weekday_code;

/// What a search for a date that never comes is counted as.
const FRUITLESS_SEARCH: u32 = 20_000;

pub struct Rrule {
    pub text: String,
    /// Whether its weekdays stand for business days, which the standard can't say.
    pub skips_days_off: bool,
    pub(super) count: Option<u32>,
    until: Option<Zoned>,
    /// Without its end, which is counted here: the first time is one of them, even if the rule doesn't give it.
    endless: RRule<Unvalidated>,
}

impl Rrule {
    /// `None` for one that is malformed, or comes round more than once a day.
    /// The library's own parser would add a megabyte of regular expressions to the page's worker.
    pub fn parse(text: &str) -> Option<Self> {
        let upper = text.to_ascii_uppercase().replace(' ', "");
        let parts = upper
            .trim_start_matches("RRULE:")
            .split(';')
            .filter(|part| !part.is_empty());
        let parts: Vec<(&str, &str)> = parts
            .map(|part| part.split_once('='))
            .collect::<Option<_>>()?;
        let frequency = match parts.iter().find(|(name, _)| *name == "FREQ")?.1 {
            "DAILY" => Frequency::Daily,
            "WEEKLY" => Frequency::Weekly,
            "MONTHLY" => Frequency::Monthly,
            "YEARLY" => Frequency::Yearly,
            _ => return None,
        };
        let rule = Self {
            text: text.to_owned(),
            skips_days_off: false,
            count: None,
            until: None,
            endless: RRule::new(frequency),
        };
        parts
            .into_iter()
            .try_fold(rule, |rule, (name, value)| rule.with(name, value))
    }

    fn with(mut self, name: &str, value: &str) -> Option<Self> {
        let is_daily = self.frequency() == Frequency::Daily;
        let is_short = is_daily || self.frequency() == Frequency::Weekly;
        let rule = self.endless;
        self.endless = match (name, value) {
            ("FREQ", _) | ("RSCALE", "GREGORIAN") | ("SKIP", "OMIT") => rule,
            ("BYDAY", _) if is_short && value.contains(|c: char| c.is_ascii_digit()) => {
                return None;
            }
            ("INTERVAL", _) => rule.interval(value.parse().ok().filter(|&every| every > 0)?),
            ("WKST", _) => rule.week_start(weekday(value)?),
            ("BYDAY", _) => rule.by_weekday(each(value, placed_weekday)?),
            ("BYMONTHDAY", _) => rule.by_month_day(each(value, number)?),
            ("BYYEARDAY", _) => rule.by_year_day(each(value, number)?),
            ("BYWEEKNO", _) => rule.by_week_no(each(value, number)?),
            ("BYMONTH", _) => rule.by_month(&each(value, month)?),
            ("BYSETPOS", _) => rule.by_set_pos(each(value, number)?),
            ("BYHOUR", _) => rule.by_hour(vec![number(value)?]),
            ("BYMINUTE", _) => rule.by_minute(vec![number(value)?]),
            ("BYSECOND", _) => rule.by_second(vec![number(value)?]),
            ("COUNT", _) => {
                self.count = Some(number(value).filter(|&count| count > 0)?);
                rule
            }
            ("UNTIL", _) => {
                self.until = Some(Zoned::parse(value, &Zone::Floating)?);
                rule
            }
            ("TT_SKIP", "WEEKEND" | "HOLIDAY,WEEKEND" | "WEEKEND,HOLIDAY") if is_daily => {
                self.skips_days_off = value.contains("HOLIDAY");
                rule.by_weekday(work_week())
            }
            // TickTick's first or last workday of a month. It comes after the day that it replaces.
            ("TT_WORKDAY", "1" | "-1") => {
                self.skips_days_off = true;
                rule.by_month_day(Vec::new())
                    .by_weekday(work_week())
                    .by_set_pos(each(value, number)?)
            }
            _ if name.starts_with("X-") => rule,
            _ => return None,
        };
        Some(self)
    }

    pub(super) fn frequency(&self) -> Frequency {
        self.endless.get_freq()
    }

    pub fn is_monthly(&self) -> bool {
        self.frequency() == Frequency::Monthly
    }

    /// Whether it names weekdays or days of the month, rather than keep those of its first time.
    pub(super) fn names_days(&self) -> bool {
        !self.endless.get_by_weekday().is_empty() || !self.endless.get_by_month_day().is_empty()
    }

    /// How far ahead its dates are compared with a repeat's: past two changes of the clocks, or two leap years.
    pub(super) fn months_checked(&self) -> i64 {
        match self.frequency() {
            Frequency::Monthly | Frequency::Yearly => 10 * 12,
            _ => 2 * 12,
        }
    }

    /// The library counts on the wall clock, as though that were UTC. Zones are applied afterwards.
    fn times_from(&self, first: &Zoned) -> Option<RRuleSet> {
        let start = Tz::UTC.from_utc_datetime(&first.wall);
        Some(self.endless.clone().build(start).ok()?.limit())
    }

    /// As [`Self::parse`], but also `None` where its parts don't go together, as February and the 30th don't.
    pub fn counting_from(text: &str, first: &Zoned, effort: &mut Effort) -> Result<Option<Self>> {
        let Some(rule) = Self::parse(text) else {
            return Ok(None);
        };
        let has_times = rule.earliest_day(first).is_some();
        effort.spend(if has_times { 1 } else { FRUITLESS_SEARCH })?;
        Ok(has_times.then_some(rule))
    }

    fn earliest_day(&self, first: &Zoned) -> Option<NaiveDate> {
        Some(self.times_from(first)?.into_iter().next()?.date_naive())
    }

    /// Whether it gives a time of itself, when it counts from there.
    pub fn gives(&self, time: &Zoned) -> bool {
        self.earliest_day(time) == Some(time.wall.date())
    }

    /// The latest time that it may give, on the person's clock.
    pub(super) fn until(&self, first: &Zoned, clock: &Clock) -> Option<When> {
        let until = self.until.as_ref()?;
        let last = match until.zone {
            _ if until.is_all_day => first.at(until.wall.date().and_time(first.wall.time())),
            Zone::Floating => first.at(until.wall),
            _ => until.clone(),
        };
        Some(last.local(clock))
    }

    /// Calls `take` with each time and its place, from `first` on, until it answers `false`.
    pub fn each(
        &self,
        first: &Zoned,
        clock: &Clock,
        effort: &mut Effort,
        mut take: impl FnMut(u32, &Zoned) -> bool,
    ) -> Result<()> {
        let until = self.until(first, clock);
        let times = self.times_from(first);
        let given = times.iter().flatten().map(|time| time.naive_utc());
        let later = given.filter(|wall| wall.date() > first.wall.date());
        for (place, wall) in (0..).zip(std::iter::once(first.wall).chain(later)) {
            effort.spend(1)?;
            let time = first.at(wall);
            let is_past_its_end = self.count == Some(place)
                || (place > 0 && until.is_some_and(|until| time.local(clock) > until));
            if is_past_its_end || !take(place, &time) {
                return Ok(());
            }
        }
        effort.spend(FRUITLESS_SEARCH)
    }
}

fn work_week() -> Vec<NWeekday> {
    WORK_WEEK.iter(Weekday::Mon).map(NWeekday::Every).collect()
}

fn each<T>(list: &str, read: fn(&str) -> Option<T>) -> Option<Vec<T>> {
    list.split(',').map(read).collect()
}

fn number<T: FromStr>(text: &str) -> Option<T> {
    text.parse().ok()
}

fn month(text: &str) -> Option<Month> {
    number::<u8>(text)?.try_into().ok()
}

fn weekday(code: &str) -> Option<Weekday> {
    WeekdaySet::ALL
        .iter(Weekday::Mon)
        .find(|&day| weekday_code(day) == code)
}

/// `TU`, or `2TU` for the second.
fn placed_weekday(code: &str) -> Option<NWeekday> {
    let (place, day) = code.split_at_checked(code.len().checked_sub(2)?)?;
    let place = match place {
        "" => None,
        _ => Some(number(place)?),
    };
    Some(NWeekday::new(place, weekday(day)?))
}
