//! A repeat as RFC 5545 has it: a rule, and the dates to add and to leave out so that it gives Handler's.

use chrono::{NaiveDate, Weekday};
use handler_domain::field::{Exception, Parcel};
use handler_domain::time::{
    Cadence, Calendar, Dates, End, MonthDay, Repeat, Series, When, add_months,
};
use icalendar::Component;

use super::ical_time::{date, floating};
use crate::options::Context;
use crate::syntax::ical::{WORK_WEEK, weekday_code};

/// Dates that no rule gives are listed for this long.
const LISTED_MONTHS: i64 = 24;
const SHORTEST_MONTH: u32 = 28;

#[derive(Default)]
pub(super) struct Recurring<'a> {
    rule: Option<String>,
    added: Vec<When>,
    left_out: Vec<When>,
    exceptions: &'a [Exception],
}

impl<'a> Recurring<'a> {
    /// It is empty for a task that doesn't repeat, or is closed.
    pub fn of(parcel: &'a Parcel, place: usize, context: &Context) -> Self {
        let task = &parcel.data.tasks[place];
        let repeat = task
            .repeat
            .as_deref()
            .and_then(|words| Repeat::parse(words).ok());
        let first = parcel
            .usual_dates(place)
            .main()
            .filter(|_| task.status.is_open());
        let (Some(repeat), Some(due)) = (repeat, first) else {
            return Self::default();
        };
        let repeat = repeat.pinned_to(due.date);
        let series = Series {
            repeat,
            due,
            start: None,
        };
        let horizon = add_months(due.date.max(context.clock.today()), LISTED_MONTHS);
        let days = |calendar: &Calendar| -> Vec<NaiveDate> {
            let later = series.days(due.date, due.date, calendar).skip(1);
            later.take_while(|&day| day <= horizon).collect()
        };
        let rule = rule(repeat, due);
        // A standard rule knows no holidays.
        let (own, by_rule) = match &rule {
            // Some readers take only the listed dates, so the first is listed too.
            None => (
                [vec![due.date], days(&context.calendar)].concat(),
                Vec::new(),
            ),
            Some(_) if heeds_days_off(repeat) => {
                (days(&context.calendar), days(&Calendar::default()))
            }
            Some(_) => (Vec::new(), Vec::new()),
        };
        let only_in = |one: &[NaiveDate], other: &[NaiveDate]| -> Vec<When> {
            let days = one.iter().filter(|day| other.binary_search(day).is_err());
            days.map(|&day| due.on(day)).collect()
        };
        let exceptions = &parcel.supplement(place).exceptions[..];
        let skipped = exceptions
            .iter()
            .filter(|exception| exception.moved.is_none());
        let mut left_out = only_in(&by_rule, &own);
        left_out.extend(skipped.filter_map(|exception| exception.usual.main()));
        Self {
            rule,
            added: only_in(&own, &by_rule),
            left_out,
            exceptions,
        }
    }

    pub fn add_to(&self, component: &mut impl Component) {
        if let Some(rule) = &self.rule {
            component.add_property("RRULE", rule);
        }
        for (name, dates) in [("RDATE", &self.added), ("EXDATE", &self.left_out)] {
            for &when in dates {
                component.append_multi_property(date(name, when));
            }
        }
    }

    /// Each moved occurrence, after the time by which the rule knows it.
    pub fn moved(&self) -> impl Iterator<Item = (When, Dates)> + use<'a> {
        self.exceptions
            .iter()
            .filter_map(|exception| exception.usual.main().zip(exception.moved))
    }
}

fn heeds_days_off(repeat: Repeat) -> bool {
    let is_by_business =
        |day: &MonthDay| matches!(day, MonthDay::FirstBusinessDay | MonthDay::LastBusinessDay);
    repeat.rule.cadence == Cadence::BusinessDays || repeat.month_days().iter().any(is_by_business)
}

/// `None` where no one rule gives its days. One that counts from completion is as if done on time.
fn rule(repeat: Repeat, first: When) -> Option<String> {
    let every = repeat.rule.every;
    let cadence = match repeat.rule.cadence {
        Cadence::Days => "DAILY".to_owned(),
        Cadence::BusinessDays if every == 1 => format!("DAILY;BYDAY={WORK_WEEK}"),
        Cadence::BusinessDays => return None,
        Cadence::Weeks(days) if days.is_empty() => "WEEKLY".to_owned(),
        Cadence::Weeks(days) => {
            let codes: Vec<String> = days.iter(Weekday::Mon).map(weekday_code).collect();
            format!("WEEKLY;BYDAY={}", codes.join(","))
        }
        Cadence::Months(None) => "MONTHLY".to_owned(),
        Cadence::Months(Some(_)) => format!("MONTHLY;{}", month_days(&repeat.month_days())?),
        Cadence::Years => "YEARLY".to_owned(),
    };
    let end = match repeat.end {
        None => String::new(),
        Some(End::Until(last)) => format!(";UNTIL={}", floating(first.on(last))),
        Some(End::Times(times)) => format!(";COUNT={times}"),
    };
    Some(format!("FREQ={cadence};INTERVAL={every}{end}"))
}

/// One rule can't join days of different kinds.
fn month_days(days: &[MonthDay]) -> Option<String> {
    // The standard passes over a month that is too short, so this takes the last of the days that it has.
    if let [MonthDay::Day(day @ 29..=30)] = *days {
        let up_to: Vec<String> = (SHORTEST_MONTH..=day).map(|day| day.to_string()).collect();
        return Some(format!("BYMONTHDAY={};BYSETPOS=-1", up_to.join(",")));
    }
    let (parts, values): (Vec<String>, Vec<String>) = days
        .iter()
        .map(|&day| month_day(day))
        .collect::<Option<_>>()?;
    let part = parts
        .first()
        .filter(|first| parts.iter().all(|part| part == *first))?;
    Some(format!("{part}={}", values.join(",")))
}

/// The part of a rule that names such days, and its value for this one.
fn month_day(day: MonthDay) -> Option<(String, String)> {
    let among_work_days = format!("BYDAY={WORK_WEEK};BYSETPOS");
    Some(match day {
        MonthDay::Day(31) | MonthDay::Last => ("BYMONTHDAY".into(), "-1".into()),
        MonthDay::Day(29 | 30) => return None,
        MonthDay::Day(day) => ("BYMONTHDAY".into(), day.to_string()),
        MonthDay::FirstBusinessDay => (among_work_days, "1".into()),
        MonthDay::LastBusinessDay => (among_work_days, "-1".into()),
        MonthDay::Nth(place, day) => ("BYDAY".into(), format!("{place}{}", weekday_code(day))),
    })
}
