//! iCalendar's all-day VEVENT as days off.

use chrono::{Datelike, NaiveDate};
use handler_domain::Result;
use handler_domain::time::add_months;
use icalendar::parser::Component;

use super::ical_components::{each, value};
use super::intake::Intake;

/// A yearly event is taken this far ahead.
const YEARS_AHEAD: i64 = 10;
const MOST_DAYS_OFF: usize = 20_000;

pub(super) fn read(intake: &mut Intake, text: &str) -> Result<()> {
    if each(intake, text, "VEVENT", day_off)? == 0 {
        refuse!(
            NotFound,
            "The file holds no events (VEVENT).",
            "予定（VEVENT）がありません。"
        );
    }
    Ok(())
}

fn day_off(intake: &mut Intake, line: u64, event: &Component) -> Result<()> {
    let lang = intake.lang();
    let Some(first) = date(event, "DTSTART") else {
        intake.skip(
            line,
            tr!(
                lang,
                "it is not an all-day event",
                "終日の予定ではありません"
            ),
        );
        return Ok(());
    };
    let days = date(event, "DTEND").map_or(1, |end| (end - first).num_days().clamp(1, 366));
    let mut further_years = 0;
    if let Some(rule) = value(event, "RRULE") {
        if rule.eq_ignore_ascii_case("FREQ=YEARLY") {
            let years_past = intake.context.clock.today().year() - first.year();
            further_years = i64::from(years_past.max(0)) + YEARS_AHEAD;
        } else {
            intake.doubt(
                line,
                tr!(
                    lang,
                    "only the first date of {rule} was taken",
                    "{rule} は最初の日だけ取り込みました"
                ),
            );
        }
    }
    let name = value(event, "SUMMARY").filter(|name| !name.is_empty());
    let name = name.unwrap_or(lang.pick("Day off", "休み"));
    for year in 0..=further_years {
        for day in add_months(first, 12 * year).iter_days().take(days as usize) {
            intake.data.days_off.push((day.into(), name.to_owned()));
        }
        if intake.data.days_off.len() > MOST_DAYS_OFF {
            refuse!(
                TooLarge,
                "The file has more than 20,000 days off.",
                "休みの日が20,000日を超えています。"
            );
        }
    }
    Ok(())
}

fn date(event: &Component, name: &str) -> Option<NaiveDate> {
    let date = NaiveDate::parse_from_str(value(event, name)?, "%Y%m%d").ok()?;
    (1900..9000).contains(&date.year()).then_some(date)
}
