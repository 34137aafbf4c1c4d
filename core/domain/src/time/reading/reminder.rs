//! The reminder that some words come to.

use super::fault::Fault;
use super::parsing::parse_all;
use super::reader::PhraseReader;
use super::time_of_day::TimeOfDay;
use crate::error::Result;
use crate::time::grammar::{self, Day, Phrase, Setting, Warning};
use crate::time::{DAY_MINUTES, Minutes, Reminder, When};

impl Reminder {
    /// It rings at most this many days before its task.
    pub const LONGEST_DAYS: u32 = 60;

    /// One that keeps its distance from a task, and so needs no calendar.
    pub fn parse(text: &str) -> Result<Self> {
        let warning = parse_all(text, Setting::DateField, grammar::warning);
        of_warning(warning).map_err(|fault| fault.about(text))
    }
}

fn of_warning(warning: Option<Warning>) -> Result<Reminder, Fault> {
    match warning {
        Some(Warning::Off) => Ok(Reminder::Off),
        Some(Warning::Minutes(lead)) if lead <= Reminder::LONGEST_DAYS * DAY_MINUTES => {
            Ok(Reminder::Before(Minutes(lead)))
        }
        Some(Warning::Days(days @ ..=Reminder::LONGEST_DAYS, time)) => days_before(days, &time),
        _ => Err(Fault::NoSuchReminder),
    }
}

/// `2営業日前` is meant from the task, and would be read from today.
fn counts_back(phrase: &Phrase) -> bool {
    matches!(phrase.day, Some(Day::FromNow(amount)) if amount.count < 0)
}

fn days_before(days: u32, time: &Phrase) -> Result<Reminder, Fault> {
    match TimeOfDay::of(time, false)? {
        Some(time) if time.is_next_day() => {
            let days = days.checked_sub(1).ok_or(Fault::NoSuchReminder)?;
            Ok(Reminder::DaysBefore(
                days,
                Some(Minutes(time.minutes() - DAY_MINUTES)),
            ))
        }
        time => Ok(Reminder::DaysBefore(
            days,
            time.map(|time| Minutes(time.minutes())),
        )),
    }
}

impl PhraseReader<'_> {
    /// A time alone is on the task's own day, if it has one to come. Else it is the next such time.
    pub fn read_reminder(&self, text: &str, has_a_day: bool) -> Result<Reminder> {
        self.reminder(text, has_a_day)
            .map_err(|fault| fault.about(text))
    }

    fn reminder(&self, text: &str, has_a_day: bool) -> Result<Reminder, Fault> {
        if let Some(warning) = parse_all(text, Setting::DateField, grammar::warning) {
            return of_warning(Some(warning));
        }
        let phrase = parse_all(text, Setting::DateField, grammar::phrase);
        let phrase = phrase
            .filter(|said| said.repeat.is_none() && !counts_back(said))
            .ok_or(Fault::NoSuchReminder)?;
        let is_local = phrase.clock.is_none_or(|clock| clock.zone.is_none());
        if phrase.day.is_none() && has_a_day && is_local && !phrase.has_end() {
            return days_before(0, &phrase);
        }
        let when = self.when(&phrase, None).map_err(|fault| match fault {
            Fault::NotUnderstood => Fault::NoSuchReminder,
            other => other,
        })?;
        Ok(Reminder::At(When {
            time: when.time.or(Reminder::USUAL_TIME),
            ..when
        }))
    }
}
