//! Reads a time of day as people write it.

use chrono::NaiveTime;

use super::words::{digits, strip_prefix, strip_suffix};

#[derive(Clone, Copy)]
enum HalfDay {
    Morning,
    Later,
}

/// `15:00`, `3pm`, `3:30 pm`, `noon`, `15時`, `午後3時半`. Seconds are dropped.
pub(super) fn time_of_day(text: &str) -> Option<NaiveTime> {
    if matches!(text, "noon" | "正午") {
        return NaiveTime::from_hms_opt(12, 0, 0);
    }
    let (clock, half_day) = split_half_day(text);
    let (hour, minute) = hour_and_minute(clock, half_day.is_some())?;
    let hour = match (hour, half_day) {
        (_, None) => hour,
        // Midnight, but of which day?
        (0..=4 | 12, _) if text.starts_with('夜') => return None,
        (0..=12, Some(HalfDay::Morning)) => hour % 12,
        (0..=12, Some(HalfDay::Later)) => hour % 12 + 12,
        _ => return None,
    };
    NaiveTime::from_hms_opt(hour, minute, 0)
}

fn split_half_day(text: &str) -> (&str, Option<HalfDay>) {
    if let Some(clock) = strip_suffix(text, "am|a.m.").or(strip_prefix(text, "午前|朝")) {
        return (clock, Some(HalfDay::Morning));
    }
    if let Some(clock) = strip_suffix(text, "pm|p.m.").or(strip_prefix(text, "午後|夜")) {
        return (clock, Some(HalfDay::Later));
    }
    (text, None)
}

fn hour_and_minute(clock: &str, may_be_bare: bool) -> Option<(u32, u32)> {
    if let Some((hour, rest)) = clock.split_once('時') {
        let minute = match rest {
            "" => 0,
            "半" => 30,
            minute => digits(minute.trim_end_matches('分'))?,
        };
        return Some((digits(hour)?, minute));
    }
    let parts: Vec<&str> = clock.split(':').collect();
    match parts[..] {
        [hour] if may_be_bare => Some((digits(hour)?, 0)),
        [hour, minute] if minute.len() == 2 => digits(hour).zip(digits(minute)),
        [hour, minute, second] if second.parse::<f32>().is_ok() => digits(hour).zip(digits(minute)),
        _ => None,
    }
}
