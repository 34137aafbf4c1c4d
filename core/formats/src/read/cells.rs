//! Values as other tools and people write them.

use chrono::{DateTime, Datelike, NaiveDate, NaiveDateTime, NaiveTime, TimeDelta};
use handler_domain::text::{lookup, narrow, normalize};
use handler_domain::time::{DateOrder, Instant, When};
use handler_domain::{Lang, Priority};
use iso8601::Duration;
use serde_json::{Map, Value};

pub(super) type Object = Map<String, Value>;

/// Words without the emoji that decorate them: `High 🔥`.
pub(super) fn undecorated(text: &str) -> String {
    normalize(text.trim_matches(|c: char| !c.is_alphanumeric()))
}

pub(super) fn is_placeholder(text: &str) -> bool {
    text.len() <= 6
        && matches!(
            normalize(text).as_str(),
            "-" | "—" | "–" | "n/a" | "#n/a" | "null"
        )
}

pub(super) fn tick(text: &str) -> Option<bool> {
    lookup(
        &[
            (
                "yes|y|true|1|x|done|checked|✓|✔|✅|☑|○|〇|はい|済|完了",
                true,
            ),
            ("no|n|false|0|unchecked|☐|いいえ|未", false),
        ],
        &normalize(text),
    )
}

pub(super) fn priority(text: &str) -> Option<Priority> {
    let words = undecorated(text);
    let plain = words
        .trim_end_matches(" priority")
        .trim_start_matches("priority ")
        .trim_start_matches("very ")
        .trim_end_matches(".0");
    let labelled = || {
        Priority::ALL
            .into_iter()
            .find(|priority| normalize(priority.label(Lang::En)) == plain)
    };
    let levels = [("a|最優先|大", "1"), ("b|標準", "3"), ("c|小", "5")];
    let plain = lookup(&levels, plain).unwrap_or(plain);
    Priority::parse(plain).ok().or_else(labelled)
}

/// An ISO 8601 duration such as `-PT15M`, in minutes. Months and years have no fixed length.
pub(super) fn duration(text: &str) -> Option<i64> {
    let text = text.trim().to_ascii_uppercase();
    let sign = if text.starts_with('-') { -1 } else { 1 };
    let unsigned = text.trim_start_matches(['-', '+']);
    let (rest, duration) = iso8601::parsers::parse_duration(unsigned.as_bytes()).ok()?;
    let is_fixed = matches!(
        duration,
        Duration::Weeks(_)
            | Duration::YMDHMS {
                year: 0,
                month: 0,
                ..
            }
    );
    let minutes = i32::try_from(std::time::Duration::from(duration).as_secs() / 60).ok()?;
    (is_fixed && rest.is_empty()).then_some(sign * i64::from(minutes))
}

/// The titles in Notion's `Title (path.md), Other (https://www.notion.so/…)`.
fn relations(text: &str) -> Option<Vec<String>> {
    let is_notions =
        |path: &str| path.ends_with(".md") || path.ends_with(".csv") || path.contains("notion.");
    let mut titles = Vec::new();
    // A title may have brackets of its own.
    let mut title = String::new();
    for part in text.split_inclusive("), ") {
        let unclosed = part.trim_end_matches(", ").strip_suffix(')');
        match unclosed.and_then(|rest| rest.rsplit_once(" (")) {
            Some((rest, path)) if is_notions(path) => {
                titles.push(std::mem::take(&mut title) + rest)
            }
            _ => title += part,
        }
    }
    title.is_empty().then_some(titles)
}

/// Notion's related pages by their titles, or else the text as one name.
pub(super) fn names(text: &str) -> Vec<String> {
    relations(text).unwrap_or_else(|| vec![text.to_owned()])
}

/// A JSON value as a cell would have it.
pub(super) fn text_of(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(members) => members.iter().map(text_of).collect::<Vec<_>>().join(", "),
        other => other.to_string(),
    }
}

pub(super) fn list(text: &str) -> Vec<String> {
    let plain = || {
        text.split([',', ';', '、', '，', '\n'])
            .map(str::trim)
            .filter(|item| !item.is_empty())
            .map(str::to_owned)
            .collect()
    };
    relations(text).unwrap_or_else(plain)
}

/// A time that says its zone: ISO 8601, or the compact UTC form of iCalendar and Taskwarrior.
pub(super) fn stamp(text: &str) -> Option<Instant> {
    let at = DateTime::parse_from_str(text, "%+").ok();
    at.and_then(|at| instant(at.naive_utc()))
        .or_else(|| compact_stamp(text))
}

pub(super) fn compact_stamp(text: &str) -> Option<Instant> {
    instant(NaiveDateTime::parse_from_str(text, "%Y%m%dT%H%M%SZ").ok()?)
}

/// The person's clock knows no other years.
fn instant(utc: NaiveDateTime) -> Option<Instant> {
    let is_known = (1970..9999).contains(&utc.year());
    is_known.then(|| utc.and_utc().timestamp_millis())
}

/// Notion adds the writer's zone, as in `3:00 PM (GMT+9)`. The time stays what they saw.
pub(super) fn without_zone(text: &str) -> &str {
    let is_zone = |zone: &str| {
        zone.starts_with(|c: char| c.is_ascii_uppercase()) && !zone.contains(char::is_lowercase)
    };
    text.strip_suffix(')')
        .and_then(|rest| rest.rsplit_once(" ("))
        .filter(|(_, zone)| is_zone(zone))
        .map_or(text, |(date, _)| date)
}

/// A spreadsheet's count of days, where a cell lost its date format. It covers 1982 to 2091.
pub(super) fn serial_date(text: &str) -> Option<When> {
    const DAY_IN_MINUTES: f64 = 1440.0;
    let days: f64 = text
        .parse()
        .ok()
        .filter(|days| (30_000.0..70_000.0).contains(days))?;
    let start = NaiveDate::from_ymd_opt(1899, 12, 30)?.and_time(NaiveTime::MIN);
    let at = start + TimeDelta::minutes((days * DAY_IN_MINUTES).round() as i64);
    Some(When {
        date: at.date(),
        time: Some(at.time()).filter(|&time| time != NaiveTime::MIN),
    })
}

pub(super) fn range(text: &str) -> (&str, Option<&str>) {
    let ends = ["→", "->", "〜", "～", " – "]
        .iter()
        .find_map(|mark| text.split_once(mark));
    ends.map_or((text, None), |(first, last)| {
        (first.trim(), Some(without_zone(last.trim())))
    })
}

fn numbers(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_numeric())
        .filter(|number| !number.is_empty())
}

pub(super) fn has_year(text: &str) -> bool {
    let date = text.split(' ').next().unwrap_or_default();
    numbers(text).any(|number| number.chars().count() >= 4)
        || date.matches(['/', '.', '-']).count() == 2
        || text.contains('年')
}

pub(super) fn has_seconds(text: &str) -> bool {
    text.matches(':').count() >= 2 || text.ends_with(" 0:00")
}

/// The order that a date such as `25/12/2026` gives away.
pub(super) fn order_shown(text: &str, is_year_first: bool) -> Option<DateOrder> {
    let date = text.trim().split(' ').next().filter(|date| {
        date.chars()
            .all(|c| c.is_ascii_digit() || "/.-".contains(c))
    })?;
    if is_year_first && numbers(date).nth(2).is_some_and(|last| last.len() < 4) {
        return None;
    }
    let mut parts = numbers(date).map(|number| number.parse::<u32>().ok());
    match (parts.next()??, parts.next()??) {
        (13..=31, 1..=12) => Some(DateOrder::DayFirst),
        (1..=12, 13..=31) => Some(DateOrder::MonthFirst),
        _ => None,
    }
}

/// `2027/1/5` or `2027年1月5日`. Whoever writes these puts the month first where there is no year.
pub(super) fn is_year_month_day(text: &str) -> bool {
    let text = narrow(text.trim());
    let (year, rest) = text.split_at_checked(4).unwrap_or_default();
    year.parse::<u16>().is_ok() && rest.starts_with(['/', '年'])
}

pub(super) fn looks_like_a_date(text: &str) -> bool {
    let day = text.trim().get(..10).unwrap_or_default();
    is_year_month_day(text) || When::from_iso(day).is_some()
}

/// `15:30`, `3:30 PM` or `15時`, with no day.
pub(super) fn is_time_of_day(text: &str) -> bool {
    let text = normalize(text);
    let is_of_a_time = |c: char| c.is_ascii_digit() || ":. apm時分半午前後".contains(c);
    text.contains([':', '時']) && text.chars().all(is_of_a_time)
}

/// The three numbers of a date such as `27/1/5`, whose year has at most two digits.
pub(super) fn short_numbers(text: &str) -> Option<[u32; 3]> {
    let parts = text
        .split(['/', '.', '-'])
        .map(|part| part.parse().ok().filter(|_| part.len() <= 2));
    parts.collect::<Option<Vec<u32>>>()?.try_into().ok()
}

/// The two ends of `10:00-11:00`, or a time alone.
pub(super) fn hours(text: &str) -> (&str, Option<&str>) {
    let ends = text.split_once(['-', '–', '~', '～', '〜']);
    ends.map_or((text.trim(), None), |(from, to)| {
        (from.trim(), Some(to.trim()))
    })
}
