//! Repeat rules, their series, and what is stored of one occurrence.
//!
//! A stored rule looks like English, but is a code of its own. A series is
//! named by a hash of it, so another spelling would orphan every completion.

use chrono::{NaiveDate, Weekday, WeekdaySet};

use super::values::{Stored, decode_date, encode_date, encode_weekday, encode_when};
use crate::strings::hex;
use crate::time::{Cadence, End, Instant, MonthDay, Repeat, Rule, Series, WORK_WEEK, When};

const AFTER_COMPLETION: &str = " after completion";
const EVERY_WEEKDAY: &str = "every weekday";
const PLACES_IN_MONTH: [(i8, &str); 5] =
    [(1, "1st"), (2, "2nd"), (3, "3rd"), (4, "4th"), (-1, "last")];

/// Each cadence, with no day named.
const BARE_CADENCES: [Cadence; 5] = [
    Cadence::Days,
    Cadence::BusinessDays,
    Cadence::Weeks(WeekdaySet::EMPTY),
    Cadence::Months(None),
    Cadence::Years,
];

impl Rule {
    /// What the log, the SQL tables and exported files call it.
    #[doc(hidden)]
    pub fn stored_name(&self) -> String {
        self.name_with(std::iter::empty())
    }

    fn name_with(&self, other_days: impl Iterator<Item = MonthDay>) -> String {
        let interval = encode_interval(self.every, self.cadence);
        let mut name = match self.cadence {
            Cadence::Weeks(WORK_WEEK) if self.every == 1 => EVERY_WEEKDAY.to_owned(),
            Cadence::Weeks(days) if !days.is_empty() => {
                let days: Vec<&str> = days.iter(Weekday::Mon).map(encode_weekday).collect();
                format!("{interval} on {}", days.join(","))
            }
            Cadence::Months(Some(day)) => format!("{interval} on {}", encode_month_day(day)),
            Cadence::Days
            | Cadence::BusinessDays
            | Cadence::Weeks(_)
            | Cadence::Months(None)
            | Cadence::Years => interval,
        };
        for day in other_days {
            name += &format!(" and {}", encode_month_day(day));
        }
        if self.after_completion {
            name += AFTER_COMPLETION;
        }
        name
    }

    pub(super) fn from_stored(name: &str) -> Option<Self> {
        let after_completion = name.ends_with(AFTER_COMPLETION);
        let name = name.strip_suffix(AFTER_COMPLETION).unwrap_or(name);
        let rule = |every: u32, cadence: Cadence| Self {
            every,
            cadence,
            after_completion,
        };
        if name == EVERY_WEEKDAY {
            return Some(rule(1, Cadence::Weeks(WORK_WEEK)));
        }
        let (interval, days) = match name.split_once(" on ") {
            Some((interval, days)) => (interval, Some(days)),
            None => (name, None),
        };
        let count = interval.split(' ').find_map(|word| word.parse().ok());
        let every = count.unwrap_or(1);
        let bare = BARE_CADENCES
            .into_iter()
            .find(|&cadence| encode_interval(every, cadence) == interval)?;
        let cadence = match (bare, days) {
            (_, None) => bare,
            (Cadence::Weeks(_), Some(days)) => Cadence::Weeks(
                days.split(',')
                    .map(Weekday::decode)
                    .collect::<Option<_>>()?,
            ),
            (Cadence::Months(_), Some(day)) => Cadence::Months(Some(decode_month_day(day)?)),
            (Cadence::Days | Cadence::BusinessDays | Cadence::Years, Some(_)) => return None,
        };
        Some(rule(every, cadence)).filter(|&rule| Repeat::from(rule).is_valid())
    }
}

impl Repeat {
    /// What the SQL tables and exported files call it.
    pub fn stored_name(&self) -> String {
        let rule = self.rule.name_with(self.other_days());
        match self.end {
            None => rule,
            Some(End::Until(last)) => format!("{rule} until {}", encode_date(last)),
            Some(End::Times(times)) => format!("{rule} for {times} times"),
        }
    }
}

fn encode_interval(every: u32, cadence: Cadence) -> String {
    let (once, units) = match cadence {
        Cadence::Days => ("daily", "days"),
        Cadence::BusinessDays => ("every business day", "business days"),
        Cadence::Weeks(_) => ("weekly", "weeks"),
        Cadence::Months(_) => ("monthly", "months"),
        Cadence::Years => ("yearly", "years"),
    };
    match every {
        1 => once.to_owned(),
        _ => format!("every {every} {units}"),
    }
}

fn encode_month_day(day: MonthDay) -> String {
    match day {
        MonthDay::Day(day) => format!("day {day}"),
        MonthDay::Last => "the last day".to_owned(),
        MonthDay::FirstBusinessDay => "the first business day".to_owned(),
        MonthDay::LastBusinessDay => "the last business day".to_owned(),
        MonthDay::Nth(place, weekday) => {
            let named = PLACES_IN_MONTH.iter().find(|(known, _)| *known == place);
            let place = named.map_or("last", |(_, name)| name);
            format!("the {place} {}", encode_weekday(weekday))
        }
    }
}

fn decode_month_day(text: &str) -> Option<MonthDay> {
    let named = [
        MonthDay::Last,
        MonthDay::FirstBusinessDay,
        MonthDay::LastBusinessDay,
    ];
    if let Some(day) = named.into_iter().find(|&day| encode_month_day(day) == text) {
        return Some(day);
    }
    if let Some(number) = text.strip_prefix("day ") {
        return number.parse().ok().map(MonthDay::Day);
    }
    let (place, weekday) = text.strip_prefix("the ")?.split_once(' ')?;
    let (place, _) = PLACES_IN_MONTH.iter().find(|(_, name)| *name == place)?;
    Some(MonthDay::Nth(*place, Weekday::decode(weekday)?))
}

/// `monthly; due 2027-01-31`, and perhaps `; start 2027-01-25`. Every version reads this much, so it
/// alone names the series.
fn encode_series(series: &Series) -> String {
    let mut text = format!(
        "{}; due {}",
        series.repeat.rule.stored_name(),
        encode_when(series.due)
    );
    if let Some(start) = series.start {
        text += &format!("; start {}", encode_when(start));
    }
    text
}

impl Stored for Series {
    fn encode(&self) -> Option<String> {
        let others = self
            .repeat
            .other_days()
            .map(|day| format!("; also {}", encode_month_day(day)));
        let end = match self.repeat.end {
            None => String::new(),
            Some(End::Until(last)) => format!("; until {}", encode_date(last)),
            Some(End::Times(times)) => format!("; times {times}"),
        };
        Some(encode_series(self) + &others.collect::<String>() + &end)
    }

    fn decode(text: &str) -> Option<Self> {
        let mut parts = text.split("; ");
        let rule = Rule::from_stored(parts.next()?)?;
        let due = When::decode(parts.next()?.strip_prefix("due ")?)?;
        let start = parts
            .clone()
            .next()
            .and_then(|part| part.strip_prefix("start "));
        let start = start.and_then(When::decode);
        let end = parts.clone().find_map(decode_end);
        let others = parts.filter_map(|part| decode_month_day(part.strip_prefix("also ")?));
        let repeat = Repeat::from(rule).ending(end);
        let repeat = repeat
            .also_on(&others.collect::<Vec<_>>())
            .unwrap_or(repeat);
        Some(Self { repeat, due, start })
    }
}

fn decode_end(part: &str) -> Option<End> {
    match part.split_once(' ')? {
        ("until", last) => decode_date(last).map(End::Until),
        ("times", times) => u32::decode(times).map(End::Times),
        _ => None,
    }
}

/// Tells a series' completions from those of a rule that the task had before.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct SeriesName(String);

impl SeriesName {
    /// Stands for an occurrence that was completed or skipped out of turn, and so moves no series on.
    pub fn alone() -> Self {
        Self("alone".to_owned())
    }

    pub fn of(series: &Series) -> Self {
        let hash = hmac_sha256::Hash::hash(encode_series(series).as_bytes());
        Self(hex(&hash[..4]))
    }
}

/// The completion or skipping of an occurrence. The highest `count` of the present series
/// decides the next date, so a device that is behind can't pull it back.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Rolled {
    pub at: Instant,
    pub next: NaiveDate,
    pub count: u32,
    pub series: SeriesName,
}

impl Stored for Rolled {
    fn encode(&self) -> Option<String> {
        let next = encode_date(self.next);
        Some(format!(
            "{} {next} {} {}",
            self.at, self.count, self.series.0
        ))
    }

    fn decode(text: &str) -> Option<Self> {
        let mut parts = text.splitn(4, ' ');
        Some(Self {
            at: Instant::decode(parts.next()?)?,
            next: decode_date(parts.next()?)?,
            count: u32::decode(parts.next()?)?,
            series: SeriesName(parts.next()?.to_owned()),
        })
    }
}

/// An occurrence's own start, or that it has none although its series has one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct MovedStart(pub Option<When>);

impl Stored for MovedStart {
    fn encode(&self) -> Option<String> {
        Some(self.0.map_or_else(|| "none".to_owned(), encode_when))
    }

    fn decode(text: &str) -> Option<Self> {
        Some(Self(When::decode(text)))
    }
}
