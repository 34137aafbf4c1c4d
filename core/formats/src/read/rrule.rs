//! An iCalendar repeat rule, in words that Handler reads.

use handler_domain::time::Repeat;

use crate::syntax::ical::WORK_WEEK;

const KNOWN_PARTS: [&str; 7] = [
    "FREQ",
    "INTERVAL",
    "BYDAY",
    "BYMONTHDAY",
    "BYMONTH",
    "BYSETPOS",
    "WKST",
];

/// Each part's name and value, in capitals.
pub(super) struct Rrule<'a>(Vec<(&'a str, &'a str)>);

impl<'a> Rrule<'a> {
    pub fn new(text: &'a str) -> Self {
        Self(
            text.split(';')
                .filter_map(|part| part.split_once('='))
                .collect(),
        )
    }

    fn part(&self, name: &str) -> Option<&'a str> {
        let (_, value) = self.0.iter().find(|(own, _)| *own == name)?;
        Some(value)
    }

    /// Whether it says more than its words do, such as when it ends.
    pub fn has_unknown_parts(&self) -> bool {
        self.0.iter().any(|(name, _)| !KNOWN_PARTS.contains(name))
    }

    pub fn words(&self) -> Option<String> {
        let every = self.part("INTERVAL").unwrap_or("1");
        let words = format!("every {every} {}", self.cadence()?);
        Repeat::parse(&words).is_ok().then_some(words)
    }

    fn cadence(&self) -> Option<String> {
        let frequency = self.part("FREQ")?;
        if self
            .part("BYMONTH")
            .is_some_and(|months| months.contains(',') || frequency != "YEARLY")
        {
            return None;
        }
        Some(
            match (
                frequency,
                self.part("BYDAY"),
                self.part("BYMONTHDAY"),
                self.part("BYSETPOS"),
            ) {
                ("DAILY", None, None, None) => "days".to_owned(),
                ("WEEKLY", None, None, None) => "weeks".to_owned(),
                ("WEEKLY" | "DAILY", Some(days), None, None) => {
                    let days: Vec<&str> = days.split(',').map(weekday).collect::<Option<_>>()?;
                    format!("weeks on {}", days.join(","))
                }
                ("MONTHLY", None, None, None) => "months".to_owned(),
                ("MONTHLY", None, Some(days), None) => {
                    let days: Vec<String> = days.split(',').map(numbered_day).collect();
                    format!("months on {}", days.join(" and "))
                }
                ("MONTHLY", Some(WORK_WEEK), None, Some("1")) => {
                    "months on the first business day".to_owned()
                }
                ("MONTHLY", Some(WORK_WEEK), None, Some("-1")) => {
                    "months on the last business day".to_owned()
                }
                ("MONTHLY", Some(days), None, place) if place.is_none() || !days.contains(',') => {
                    let days = days.split(',').map(|day| placed_weekday(day, place));
                    format!(
                        "months on {}",
                        days.collect::<Option<Vec<_>>>()?.join(" and ")
                    )
                }
                ("YEARLY", None, _, None) => "years".to_owned(),
                _ => return None,
            },
        )
    }
}

fn numbered_day(number: &str) -> String {
    match number {
        "-1" => "the last day".to_owned(),
        _ => format!("day {number}"),
    }
}

/// `2TU`, or `TU` with its place given apart.
fn placed_weekday(code: &str, place: Option<&str>) -> Option<String> {
    let (own_place, day) = code.split_at_checked(code.len().checked_sub(2)?)?;
    let place = ordinal(place.unwrap_or(own_place))?;
    Some(format!("the {place} {}", weekday(day)?))
}

fn weekday(code: &str) -> Option<&'static str> {
    let days = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"];
    days.into_iter()
        .find(|day| day[..2].eq_ignore_ascii_case(code))
}

fn ordinal(place: &str) -> Option<&'static str> {
    match place.trim_start_matches('+') {
        "1" => Some("first"),
        "2" => Some("second"),
        "3" => Some("third"),
        "4" => Some("fourth"),
        "-1" => Some("last"),
        _ => None,
    }
}
