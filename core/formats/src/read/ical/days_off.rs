//! iCalendar's all-day VEVENT as days off.

use std::collections::HashSet;

use chrono::NaiveDate;
use handler_domain::Result;
use handler_domain::text::{clip, normalize};
use handler_domain::time::{Slot, When, add_months};
use icalendar::parser::Component;

use super::components::{changed_and_others, says, sources, text_of, value};
use super::timing::Timing;
use super::zones::Zones;
use crate::read::intake::Intake;
use crate::read::repeats::Rrule;
use crate::read::zoned::Zoned;

/// A repeating event is taken this far ahead.
const MONTHS_AHEAD: i64 = 10 * 12;
const MOST_DAYS_OFF: usize = 20_000;
/// How Google's calendars of holidays begin the description of a day on which people work.
const OBSERVANCES: [&str; 2] = ["observance", "祭日"];

/// The occurrences that have an event of their own, by their UID and their usual day.
type Replaced = HashSet<(String, NaiveDate)>;

pub fn read(intake: &mut Intake, bytes: &[u8]) -> Result<()> {
    let events = sources(&text_of(intake, bytes)?, &["VEVENT"])?;
    if events.is_empty() {
        refuse!(
            NotFound,
            "The file holds no events (VEVENT).",
            "予定（VEVENT）がありません。"
        );
    }
    let mut replaced = Replaced::new();
    let (changed, others) = changed_and_others(events);
    for source in changed.into_iter().chain(others) {
        source.parse(intake, |intake, line, event| {
            take(intake, line, event, &mut replaced)
        })?;
    }
    // What lies ahead comes first, for the preview.
    let today = intake.context.clock.today();
    intake
        .data
        .days_off
        .sort_by_key(|(day, _)| (day.date < today, day.date));
    intake.data.days_off.dedup_by_key(|(day, _)| *day);
    Ok(())
}

pub(super) fn is_of_holidays(calendar_name: &str) -> bool {
    let name = normalize(calendar_name);
    ["holiday", "祝日", "休日"]
        .iter()
        .any(|word| name.contains(word))
}

fn take(intake: &mut Intake, line: u64, event: &Component, replaced: &mut Replaced) -> Result<()> {
    let lang = intake.lang();
    let zones = Zones::default();
    let days_in = |name: &'static str| zones.times(event, name).map(|time| time.wall.date());
    let uid = value(event, "UID").unwrap_or_default();
    let usual_day = days_in("RECURRENCE-ID").next();
    replaced.extend(usual_day.map(|day| (uid.to_owned(), day)));

    let name = value(event, "SUMMARY").filter(|name| !name.is_empty());
    let name = clip(name.unwrap_or(lang.pick("Day off", "休み")), 100);
    let timing = Timing::of(event, &zones);
    let about = normalize(value(event, "DESCRIPTION").unwrap_or_default());
    let (first, slot) = match (&timing.start, timing.slot(&intake.context.clock)) {
        _ if says(event, "STATUS", "CANCELLED") => {
            intake.skip(
                line,
                tr!(
                    lang,
                    "\"{name}\" is cancelled",
                    "「{name}」は取り消されています"
                ),
            );
            return Ok(());
        }
        _ if OBSERVANCES.iter().any(|word| about.starts_with(word)) => {
            let reason = tr!(
                lang,
                "\"{name}\" is an observance, not a day off",
                "「{name}」は祭日で、休みの日ではありません"
            );
            intake.skip(line, reason);
            return Ok(());
        }
        (Some(first), Some(Ok(slot))) if first.is_all_day => (first, slot),
        _ => {
            let reason = tr!(
                lang,
                "it is not an all-day event of up to a year",
                "1年以内の終日の予定ではありません"
            );
            intake.skip(line, reason);
            return Ok(());
        }
    };
    let excluded: HashSet<NaiveDate> = days_in("EXDATE").collect();
    for begin in beginnings(intake, line, event, first)?
        .into_iter()
        .chain(days_in("RDATE"))
    {
        let is_replaced = usual_day.is_none() && replaced.contains(&(uid.to_owned(), begin));
        if !is_replaced && !excluded.contains(&begin) {
            add_days_off(
                intake,
                Slot {
                    begin: begin.into(),
                    ..slot
                },
                &name,
            )?;
        }
    }
    Ok(())
}

fn beginnings(
    intake: &mut Intake,
    line: u64,
    event: &Component,
    first: &Zoned,
) -> Result<Vec<NaiveDate>> {
    let Some(text) = value(event, "RRULE") else {
        return Ok(vec![first.wall.date()]);
    };
    let Some(rule) = Rrule::counting_from(text, first, &mut intake.effort)? else {
        let reason = tr!(
            intake.lang(),
            "only the first date of \"{text}\" was taken",
            "「{text}」は最初の日だけ取り込みました"
        );
        intake.doubt(line, reason);
        return Ok(vec![first.wall.date()]);
    };
    let clock = intake.context.clock;
    let horizon = add_months(clock.today().max(first.wall.date()), MONTHS_AHEAD);
    let mut days = Vec::new();
    rule.each(first, &clock, &mut intake.effort, |_, time| {
        let is_wanted = time.wall.date() <= horizon;
        days.extend(is_wanted.then_some(time.wall.date()));
        is_wanted
    })?;
    Ok(days)
}

fn add_days_off(intake: &mut Intake, slot: Slot, name: &str) -> Result<()> {
    let days = slot.days().days().map(When::from).filter(When::is_in_range);
    intake
        .data
        .days_off
        .extend(days.map(|day| (day, name.to_owned())));
    if intake.data.days_off.len() > MOST_DAYS_OFF {
        refuse!(
            TooLarge,
            "The file has more than 20,000 days off.",
            "休みの日が20,000日を超えています。"
        );
    }
    Ok(())
}
