//! The Handler repeat that comes nearest to a list of occurrences.

use chrono::{Datelike, NaiveDate, WeekdaySet};
use handler_domain::time::{Cadence, Calendar, MonthDay, Repeat, Rule, Series, When, add_days};
use rrule::Frequency;

use super::listing::Occurrence;
use super::rule::Rrule;

/// Two zones' summer times can set an occurrence off by so many minutes.
const MOST_DRIFT: i64 = 180;

pub(super) struct Match {
    pub repeat: Repeat,
    pub pairs: Vec<Pair>,
}

/// An occurrence of the repeat, with the rule's own if it has one there.
pub(super) struct Pair {
    pub usual: When,
    pub actual: Option<When>,
}

impl Match {
    pub fn is_exact(&self) -> bool {
        self.differences() == 0
    }

    /// Whether it differs from the rule in its times of day at most.
    pub fn has_no_other_days(&self) -> bool {
        self.pairs.iter().all(|pair| pair.actual.is_some())
    }

    fn differences(&self) -> usize {
        let differs = |pair: &&Pair| pair.actual != Some(pair.usual);
        self.pairs.iter().filter(differs).count()
    }
}

pub(super) fn nearest(rule: &Rrule, occurrences: &[Occurrence]) -> Option<Match> {
    let days: Vec<NaiveDate> = occurrences.iter().map(|one| one.steady).collect();
    let mut nearest: Option<Match> = None;
    // The first may be off the rule, as when it was postponed.
    let without_first = days.get(1..).unwrap_or_default();
    for repeat in [&days, without_first]
        .into_iter()
        .flat_map(|days| candidates(rule, days))
    {
        let Some(paired) = paired(repeat, occurrences) else {
            continue;
        };
        if paired.is_exact() {
            return Some(paired);
        }
        if nearest
            .as_ref()
            .is_none_or(|best| paired.differences() < best.differences())
        {
            nearest = Some(paired);
        }
    }
    nearest
}

/// `None` where the repeat lacks an occurrence, or so many of its own would be left out that its words would mislead.
fn paired(repeat: Repeat, occurrences: &[Occurrence]) -> Option<Match> {
    let first = occurrences.first()?;
    let due = first.due;
    let series = Series {
        repeat,
        due,
        start: None,
    };
    // The standard knows no holidays.
    let calendar = Calendar::default();
    let mut actuals = occurrences.iter().map(|one| one.due).peekable();
    let mut pairs = Vec::new();
    for day in series
        .days(due.date, due.date, &calendar)
        .take(occurrences.len() * 7 / 4 + 1)
    {
        let usual = due.on(day);
        let off = usual.minutes_until(*actuals.peek()?);
        if off < -MOST_DRIFT {
            return None;
        }
        let actual = actuals.next_if(|_| off <= MOST_DRIFT);
        pairs.push(Pair { usual, actual });
        if actuals.peek().is_none() {
            return Some(Match { repeat, pairs });
        }
    }
    None
}

/// Those that could give these days, plainest first.
fn candidates(rule: &Rrule, days: &[NaiveDate]) -> Vec<Repeat> {
    if days.len() < 2 {
        return Vec::new();
    }
    let every = |count: fn(NaiveDate) -> i32| common_step(days.iter().copied().map(count)).max(1);
    let weeks = every(|day| (day.num_days_from_ce() - 1).div_euclid(7));
    let months = every(|day| 12 * day.year() + day.month() as i32);
    let weekdays: WeekdaySet = days.iter().map(Datelike::weekday).collect();

    let mut repeats = Vec::new();
    match rule.frequency() {
        Frequency::Daily if rule.skips_days_off => repeats.push(repeat(1, Cadence::BusinessDays)),
        Frequency::Daily => {
            repeats.push(repeat(every(|day| day.num_days_from_ce()), Cadence::Days))
        }
        Frequency::Weekly if !rule.names_days() => {
            repeats.push(repeat(weeks, Cadence::Weeks(WeekdaySet::EMPTY)))
        }
        Frequency::Weekly => {}
        _ => repeats.extend(by_months(rule, months, days)),
    }
    repeats.push(repeat(weeks, Cadence::Weeks(weekdays)));
    repeats.retain(Repeat::is_valid);
    repeats
}

fn by_months(rule: &Rrule, months: u32, days: &[NaiveDate]) -> Vec<Repeat> {
    let mut repeats = Vec::new();
    if rule.frequency() == Frequency::Yearly && months.is_multiple_of(12) {
        repeats.push(repeat(months / 12, Cadence::Years));
    }
    if !rule.names_days() {
        repeats.push(repeat(months, Cadence::Months(None)));
    }
    let each = |name: fn(NaiveDate) -> MonthDay| days.iter().copied().map(name).collect();
    let latest = days.iter().map(Datelike::day).max().unwrap_or(1);
    let mut named: Vec<Vec<MonthDay>> = vec![
        each(|day| MonthDay::Day(day.day())),
        vec![MonthDay::Day(latest)],
        each(|day| MonthDay::Nth(day.day().div_ceil(7) as i8, day.weekday())),
        each(|day| {
            let place = if is_last(day, 7) {
                -1
            } else {
                day.day().div_ceil(7) as i8
            };
            MonthDay::Nth(place, day.weekday())
        }),
    ];
    if days.iter().any(|&day| is_last(day, 1) && day.day() < 31) {
        let by_end = |day: NaiveDate| {
            if is_last(day, 1) {
                MonthDay::Last
            } else {
                MonthDay::Day(day.day())
            }
        };
        named.insert(0, each(by_end));
    }
    if rule.skips_days_off {
        named.extend([
            vec![MonthDay::FirstBusinessDay],
            vec![MonthDay::LastBusinessDay],
        ]);
    }
    let mut monthly: Vec<Repeat> = named
        .iter()
        .filter_map(|days| Repeat::monthly(months, days))
        .collect();
    // Two dates fit `the 12th and the 9th` as well as they fit `the 2nd Tuesday`.
    monthly.sort_by_key(|repeat| repeat.month_days().len());
    repeats.extend(monthly);
    repeats
}

fn repeat(every: u32, cadence: Cadence) -> Repeat {
    let after_completion = false;
    Rule {
        every,
        cadence,
        after_completion,
    }
    .into()
}

/// Whether a day is among so many that end its month.
fn is_last(day: NaiveDate, among: i64) -> bool {
    add_days(day, among).month() != day.month()
}

/// The longest step that reaches each of these from the one before. It is 0 for a single one.
fn common_step(counts: impl Iterator<Item = i32> + Clone) -> u32 {
    let gaps = counts.clone().zip(counts.skip(1));
    gaps.fold(0, |step, (one, next)| {
        greatest_common_divisor(step, next.abs_diff(one))
    })
}

fn greatest_common_divisor(a: u32, b: u32) -> u32 {
    if b == 0 {
        a
    } else {
        greatest_common_divisor(b, a % b)
    }
}
